/* Version 2 stages for tests. */
#ifndef TEST_MATCH3_FEATURED_STAGE_H
#define TEST_MATCH3_FEATURED_STAGE_H

#include "stages.h"

/* The stage again as version 2, with the keys of `features` added or replaced. That is an object
 * written with ' for ". NULL if the result is not valid. `issues` may be NULL. */
PawlStage *with_features(const PawlStage *stage, const char *features, PawlIssues *issues);
/* The same for a planned stage, which must come out valid. */
PawlStage *featured_stage(StagePlan plan, const char *features);
/* Any switches, elements of any traits, portals, spawners and goals. It may be unable to start. */
PawlStage *random_featured_stage(PawlRandom *random);
/* The documented example. */
PawlStage *stage_with_every_element(void);

#endif
