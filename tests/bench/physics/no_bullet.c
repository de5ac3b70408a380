#include "workloads.h"

Runner *const bullet_runners[TASKS] = {0};
