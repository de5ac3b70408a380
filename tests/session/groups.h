#ifndef TEST_SESSION_GROUPS_H
#define TEST_SESSION_GROUPS_H

#include "party.h"
#include "support.h"

/* Plays on, requires that every confirmed hash has agreed, and destroys the party. */
void party_end_in_agreement(Party *party);

int admission_tests(void);
int desync_tests(void);
int link_tests(void);
int packing_tests(void);
int play_tests(void);
int seat_tests(void);
int soak_tests(void);
int hour_tests(void);
int world_tests(void);

#endif
