#include "groups.h"

int main(void)
{
    int failed = run_machine_tests() + run_proof_tests() + run_cause_tests() + run_feat_tests() +
                 run_flaw_tests();
    return failed + run_planted_tests() + run_jumble_tests() != 0;
}
