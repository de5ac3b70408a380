#include "groups.h"

int main(void)
{
    return run_bake_tests() + run_reference_tests() + run_walk_tests() + run_obstacle_tests() +
               run_overlay_tests() + run_clutter_tests() + run_convex_tests() !=
           0;
}
