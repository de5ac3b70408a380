/* Levels inside a PawlLevelWrapper. */
#ifndef PAWL_LEVEL_WRAPPER_H
#define PAWL_LEVEL_WRAPPER_H

#include "format.h"

#include <pawl/game/kinds.h>

/* As pawl_level_read, for the files of `game`, which may be NULL or have no wrapper. */
PawlLevel *pawl_level_read_for(const PawlKindsDesc *game, const char *json, size_t size,
                               size_t limit, PawlIssues *issues);

/* Notes the wrapper in the level, and gives the place to read it from. False: read no further. */
bool pawl_level_unwrap(PawlLevel *level, const PawlKindsDesc *game, const PawlJson *file,
                       PawlJson *inner);
/* The level's object in the file, which is added if need be. NULL if out of memory. */
struct json_t *pawl_wrapped_object(const PawlLevel *level, struct json_t *file);
/* Moves the game's keys out of that object again. False if out of memory. */
bool pawl_level_rewrap(const PawlLevel *level, struct json_t *file);
/* Makes the paths of the issues from `first` on start at the file, unless they have a line. */
void pawl_level_wrap_paths(const PawlLevel *level, PawlIssues *issues, size_t first);

#endif
