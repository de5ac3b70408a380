/* Save files: a state block as JSON, keyed by name, so that later versions of a game open them.
 *
 *     pawl_save_write(state, &(PawlSaveDesc){.content_name = "crypt"}, path, &error);
 *     pawl_save_load(state, path, &error);
 *
 * To learn what to build first, use pawl_save_read, pawl_save_extra and pawl_save_restore. */
#ifndef PAWL_CORE_SAVE_H
#define PAWL_CORE_SAVE_H

#include <pawl/core/json.h>
#include <pawl/core/state.h>

PAWL_BEGIN_DECLS

#define PAWL_SAVE_FORMAT 2
#define PAWL_MAX_SAVE_SIZE ((size_t)1 << 30)

typedef struct PawlSave PawlSave;

typedef struct PawlSaveDesc {
    const char *content_name;   /* the level or stage, for people; may be NULL */
    const struct json_t *extra; /* the game's own data, a jansson object; may be NULL */
} PawlSaveDesc;

/* `desc` may be NULL. Both refuse a state or extra data that could not be loaded again. */
bool pawl_save_encode(const PawlState *state, const PawlSaveDesc *desc, PawlBuffer *text,
                      PawlError *error);
/* Atomic and durable: after a failure the file is the previous save. */
bool pawl_save_write(const PawlState *state, const PawlSaveDesc *desc, const char *path,
                     PawlError *error);

/* Opens a save without a world. Returns NULL on failure. */
PawlSave *pawl_save_read(const char *path, const PawlAllocator *allocator, PawlError *error);
PawlSave *pawl_save_parse(const char *text, size_t size, const PawlAllocator *allocator,
                          PawlError *error);
void pawl_save_destroy(PawlSave *save);

/* Both last as long as the save. The name is "" and the place absent if none was given. */
const char *pawl_save_content_name(const PawlSave *save);
PawlJson pawl_save_extra(const PawlSave *save, PawlIssues *issues);

/* Migrates and checks the rows in a scratch block, and only then copies them into `state`. A field
 * or table that the save lacks takes its defaults; one that `state` lacks is ignored. A save of
 * other content or settings is refused. */
bool pawl_save_restore(const PawlSave *save, PawlState *state, PawlError *error);
/* Reads and restores. */
bool pawl_save_load(PawlState *state, const char *path, PawlError *error);

PAWL_END_DECLS

#endif
