/* Whole files. Messages give the cause; the caller adds the file's name. */
#ifndef PAWL_CORE_FILE_H
#define PAWL_CORE_FILE_H

#include <pawl/core/buffer.h>
#include <pawl/core/error.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_FILE_SIZE ((size_t)16 << 20)

/* Appends the file to `contents`. A file over PAWL_MAX_FILE_SIZE is refused. */
bool pawl_file_read(const char *path, PawlBuffer *contents, PawlError *error);
bool pawl_file_read_up_to(const char *path, size_t limit, PawlBuffer *contents, PawlError *error);

/* Replaces the file atomically and durably: after a failure or a crash it is the old one, whole.
 * Keeps its permissions, follows a symbolic link, and refuses a read-only file. A stream is
 * appended to. See output.h for a path that a user gives. */
bool pawl_file_write(const char *path, const void *bytes, size_t size, PawlError *error);

/* A pipe, a device, or an open descriptor such as /dev/stdout, even if that leads to a file. */
bool pawl_file_is_stream(const char *path);

PAWL_END_DECLS

#endif
