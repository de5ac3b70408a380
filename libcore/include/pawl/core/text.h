/* Text: formatting it, testing it, and hints at typos. */
#ifndef PAWL_CORE_TEXT_H
#define PAWL_CORE_TEXT_H

#include <pawl/core/base.h>

#include <stdarg.h>

PAWL_BEGIN_DECLS

/* As snprintf, but never cuts a UTF-8 character in half. */
void pawl_format(char *text, size_t size, const char *format, ...) PAWL_PRINTF(3, 4);
void pawl_format_v(char *text, size_t size, const char *format, va_list arguments)
    PAWL_PRINTF(3, 0);
/* The same after what `text` holds already. `size` is that of the whole. */
void pawl_format_append(char *text, size_t size, const char *format, ...) PAWL_PRINTF(3, 4);

bool pawl_starts_with(const char *text, const char *start);
bool pawl_ends_with(const char *text, const char *end);
bool pawl_is_utf8(const char *text);

/* Finds the name that was probably meant. Set `typed`, zero the rest, and offer each known name. */
typedef struct PawlNearMiss {
    const char *typed;
    const char *best; /* NULL until a name is close */
    unsigned distance;
    char hint[96]; /* `; did you mean "lift2"?`, or empty */
} PawlNearMiss;

/* Close means the same but for case and one edit, or two in names of eight letters or more. An edit
 * adds, drops, changes or swaps a letter. */
void pawl_near_miss_offer(PawlNearMiss *miss, const char *known);

PAWL_END_DECLS

#endif
