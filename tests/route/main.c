#include "groups.h"

#include <stdlib.h>
#include <string.h>

static bool is_long;

bool is_long_run(void)
{
    return is_long;
}

uint64_t how_many(const char *variable, uint64_t quick, uint64_t at_length)
{
    const char *asked = getenv(variable);
    return asked ? strtoull(asked, NULL, 10) : is_long ? at_length : quick;
}

/* With "long", only the groups that generate their levels, and with more of them. */
int main(int argc, char **argv)
{
    is_long = argc > 1 && strcmp(argv[1], "long") == 0;
    int failed = run_machine_tests() + run_planted_tests() + run_jumble_tests();
    if (!is_long) {
        failed += run_proof_tests() + run_cause_tests() + run_feat_tests() + run_flaw_tests() +
                  run_tour_tests();
    }
    return failed != 0;
}
