#ifndef CORE_TEST_GROUPS_H
#define CORE_TEST_GROUPS_H

#include "support.h"

/* Each returns how many of its tests failed. */
int check_tests(void);
int convex_tests(void);
int spline_tests(void);
int delta_tests(void);
int event_log_tests(void);
int file_tests(void);
int float_mode_tests(void);
int json_tests(void);
int math_tests(void);
int memory_tests(void);
int messages_tests(void);
int recording_tests(void);
int replay_tests(void);
int rollback_tests(void);
int round_trip_tests(void);
int save_tests(void);
int settings_tests(void);
int state_tests(void);
int stream_tests(void);
int versions_tests(void);

/* Calls `attempt` with its first request for memory refused, then its second, and so on until it
 * gets all it asks for. Each failure must say so, and nothing may leak. */
void fail_each_allocation(bool (*attempt)(const PawlAllocator *allocator, PawlError *error));

#endif
