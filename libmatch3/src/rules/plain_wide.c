/* The rules less all that a bot has no use for in a version 1 stage, for larger boards. */
#define RULES_NAME pawl_stage_plain_wide_rules
#define GENERAL 0

#include "wide.inc"
