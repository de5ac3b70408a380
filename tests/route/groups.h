#ifndef TEST_ROUTE_GROUPS_H
#define TEST_ROUTE_GROUPS_H

#include <stdbool.h>
#include <stdint.h>

bool is_long_run(void);
/* How many levels to generate, unless an environment variable says otherwise. */
uint64_t how_many(const char *variable, uint64_t quick, uint64_t at_length);

/* Each returns how many of its tests failed. */
int run_cause_tests(void);
int run_feat_tests(void);
int run_jumble_tests(void);
int run_machine_tests(void);
int run_planted_tests(void);
int run_proof_tests(void);
int run_flaw_tests(void);
int run_tour_tests(void);

#endif
