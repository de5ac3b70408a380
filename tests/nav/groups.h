#ifndef TEST_NAV_GROUPS_H
#define TEST_NAV_GROUPS_H

/* Each returns how many of its tests failed. */
int run_bake_tests(void);
int run_reference_tests(void);
int run_clutter_tests(void);
int run_convex_tests(void);
int run_obstacle_tests(void);
int run_overlay_tests(void);
int run_walk_tests(void);

#endif
