#include "groups.h"

int main(void)
{
    return run_bake_tests() + run_reference_tests() != 0;
}
