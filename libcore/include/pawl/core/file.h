/* Whole files. Messages give the cause; the caller adds the file's name. */
#ifndef PAWL_CORE_FILE_H
#define PAWL_CORE_FILE_H

#include <pawl/core/buffer.h>
#include <pawl/core/error.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_FILE_SIZE ((size_t)16 << 20)

/* Appends the file to `contents`. A file over PAWL_MAX_FILE_SIZE is refused. */
bool pawl_file_read(const char *path, PawlBuffer *contents, PawlError *error);

/* Replaces the file atomically and durably: after a failure or a crash it is the old one, whole.
 * Keeps its permissions and follows a symbolic link. A device or pipe is written directly. */
bool pawl_file_write(const char *path, const void *bytes, size_t size, PawlError *error);

PAWL_END_DECLS

#endif
