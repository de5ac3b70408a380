/* Why a survey reaches no exit, found by asking what would change that. */
#ifndef PAWL_ROUTE_EXPLAIN_H
#define PAWL_ROUTE_EXPLAIN_H

#include "survey.h"

typedef struct Cause {
    char text[256];
    uint32_t culprit; /* the object to point at */
    bool at_start;    /* the player starts in the wrong place, so other findings mean nothing */
} Cause;

/* explain.c. Runs the survey again. The level has an exit, which is not reached with `effort`. */
Cause pawl_explain(Survey *survey, Effort effort);
/* Blames a start from which the body cannot be freed. */
Cause pawl_explain_wedged(const Survey *survey);

/* barrier.c. Appends what keeps the player from a colour's keys, or for NONE from the exits, even
 * with every key. */
void pawl_explain_barrier(Survey *survey, Effort effort, uint32_t colour, Cause *cause);

/* gates.c. Appends why a solid stayed where it is in the survey's last run. */
void pawl_explain_shut_gate(const Survey *survey, uint32_t gate, Cause *cause);

void pawl_cause_append(Cause *cause, const char *format, ...) PAWL_PRINTF(2, 3);
/* The object that was reached and gives a colour, or for NONE sets off an exit; or NONE. */
uint32_t pawl_survey_source(const Survey *survey, uint32_t colour);
Assumptions pawl_assumptions_with_all_keys(Effort effort);

#endif
