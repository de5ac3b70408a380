#ifndef TEST_ROUTE_GROUPS_H
#define TEST_ROUTE_GROUPS_H

/* Each returns how many of its tests failed. */
int run_cause_tests(void);
int run_feat_tests(void);
int run_jumble_tests(void);
int run_machine_tests(void);
int run_planted_tests(void);
int run_proof_tests(void);
int run_flaw_tests(void);

#endif
