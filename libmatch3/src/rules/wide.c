/* All the rules, for boards of up to 16 x 16. */
#define RULES_NAME pawl_stage_wide_rules
#define GENERAL 1

#include "wide.inc"
