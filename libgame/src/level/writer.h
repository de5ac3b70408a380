/* Writing a level's records and values as JSON, over what the file had in their place. Each *_over
 * function returns a new reference, which is to `old` if that has the same value. */
#ifndef PAWL_LEVEL_WRITER_H
#define PAWL_LEVEL_WRITER_H

#include "format.h"

typedef struct LevelWriter {
    const PawlLevel *level;
    uint32_t version;
    bool embeds; /* it writes what the files that the level names hold too */
    char place[sizeof((PawlError){0}).path]; /* of the object being written */
    PawlError fault;                         /* the first */
} LevelWriter;

void pawl_writer_refuse(LevelWriter *writer, const char *key, const char *why);
/* A jansson call here can only fail for lack of memory: numbers are checked before it, and text
 * is checked in the finished document. */
void pawl_writer_expect_memory(LevelWriter *writer, bool had);
/* Takes `value`. */
void pawl_writer_put(LevelWriter *writer, struct json_t *object, const char *key,
                     struct json_t *value);

/* A copy of `old` if that is an object, or else an empty one. */
struct json_t *pawl_object_over(struct json_t *old);
struct json_t *pawl_value_over(LevelWriter *writer, struct json_t *old, const PawlValue *value);
/* Replaces the object's members with those of `value`, keeping the ones that `own` lists. */
void pawl_write_members(LevelWriter *writer, struct json_t *object, const PawlValue *value,
                        const PawlProperty *own);
/* Adds a key that the object lacks only if its value is not that of `defaults`. */
void pawl_write_record(LevelWriter *writer, struct json_t *object, const PawlProperty *fields,
                       const void *record, const void *defaults);

#endif
