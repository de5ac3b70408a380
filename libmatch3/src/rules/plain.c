/* The same rules with all left out that a bot has no use for in a small version 1 stage. */
#define RULES_NAME pawl_stage_plain_rules
#define GENERAL 0

#include "narrow.inc"
