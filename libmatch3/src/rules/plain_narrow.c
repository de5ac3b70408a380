/* The rules less all that a bot has no use for in a version 1 stage, for boards of up to 8 x 8. */
#define RULES_NAME pawl_stage_plain_narrow_rules
#define GENERAL 0

#include "narrow.inc"
