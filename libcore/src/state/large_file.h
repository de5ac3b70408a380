/* Saves and replays grow with the game, so they may pass the limit that other files are held to. */
#ifndef PAWL_STATE_LARGE_FILE_H
#define PAWL_STATE_LARGE_FILE_H

#include <pawl/core/file.h>

/* Reads up to `limit` if `signature` is near the start, and otherwise as pawl_file_read, so that a
 * large file of another type is refused quickly. */
bool pawl_large_file_read(const char *path, const char *signature, size_t limit,
                          PawlBuffer *contents, PawlError *error);

#endif
