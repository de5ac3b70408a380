#include "groups.h"

int main(void)
{
    return run_proof_tests() + run_planted_tests() + run_jumble_tests() != 0;
}
