/* Why a call failed. */
#ifndef PAWL_CORE_ERROR_H
#define PAWL_CORE_ERROR_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

typedef enum PawlCause {
    PAWL_CAUSE_NONE,
    PAWL_CAUSE_CONTENT, /* the data is wrong, or past a limit */
    PAWL_CAUSE_USAGE,   /* the call is wrong */
    PAWL_CAUSE_SYSTEM,  /* a file or device could not be used */
    PAWL_CAUSE_MEMORY,  /* an allocation failed or a fixed capacity ran out */
} PawlCause;

/* Owned by the caller; pass NULL if the reason is not wanted. */
typedef struct PawlError {
    PawlCause cause;
    char path[128];    /* "$.entities[3].target", "line 4, column 9", or empty */
    char message[256]; /* cut at a character boundary if longer */
    uint32_t line;     /* in the file, from 1; 0 if the fault is on none */
} PawlError;

typedef struct PawlErrorText {
    char text[416];
} PawlErrorText;

/* Fills `error` and returns false, for `return pawl_fail(...)`. `path` may be NULL. */
bool pawl_fail(PawlError *error, PawlCause cause, const char *path, const char *format, ...)
    PAWL_PRINTF(4, 5);
bool pawl_fail_memory(PawlError *error);

/* The line and the path, for people: "line 12: $.entities[3].target". It may be empty. */
PawlErrorText pawl_error_place(const PawlError *error);
/* The place, if there is one, and then the message. */
PawlErrorText pawl_error_text(const PawlError *error);

PAWL_END_DECLS

#endif
