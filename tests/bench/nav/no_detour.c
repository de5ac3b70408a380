#include "workloads.h"

const NavContender detour_contender = {0};
