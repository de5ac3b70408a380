/* Libraries never print: they tell a callback given at creation. */
#ifndef PAWL_CORE_LOG_H
#define PAWL_CORE_LOG_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

typedef enum PawlLogLevel {
    PAWL_LOG_DEBUG,
    PAWL_LOG_INFO,
    PAWL_LOG_WARNING,
    PAWL_LOG_ERROR
} PawlLogLevel;

/* Zeroed, it discards everything. */
typedef struct PawlLog {
    void (*write)(void *user, PawlLogLevel level, const char *message); /* one line, no newline */
    void *user;
    PawlLogLevel least; /* lower levels are dropped */
} PawlLog;

void pawl_log(const PawlLog *log, PawlLogLevel level, const char *format, ...) PAWL_PRINTF(3, 4);
const char *pawl_log_level_name(PawlLogLevel level);

PAWL_END_DECLS

#endif
