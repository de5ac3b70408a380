/* All the rules, for boards of up to 8 x 8. */
#define RULES_NAME pawl_stage_narrow_rules
#define GENERAL 1

#include "narrow.inc"
