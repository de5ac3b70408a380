/* The levels that are too large to be written into every save. Each is kept once in the data
 * folder, under the hash of its text. */
#ifndef PAWL_BRIDGE_LEVEL_TEXTS_H
#define PAWL_BRIDGE_LEVEL_TEXTS_H

#include <pawl/core/buffer.h>
#include <pawl/core/data_folder.h>

typedef struct LevelTextId {
    char digits[17];
} LevelTextId;

/* Writes the text unless it is there. That also removes old ones that no save names. */
bool pawl_level_text_keep(const PawlDataFolder *data, const PawlBuffer *text, LevelTextId *id,
                          PawlError *error);
/* Fails if it is missing or damaged. `id` may be any text, and `data` NULL. */
bool pawl_level_text_read(const PawlDataFolder *data, const char *id, PawlBuffer *text,
                          PawlError *error);

#endif
