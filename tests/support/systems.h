/* What tests need of the system. A call that this system cannot serve skips the test, and says why.
 */
#ifndef TEST_SYSTEMS_H
#define TEST_SYSTEMS_H

#include "support.h"

#include <pawl/core/platform.h>

void make_symbolic_link(const char *target, const char *path);
void make_pipe(const char *path);
void make_read_only(const char *path);

/* A write that takes a file past `size` fails, as on a full disk, until the limit is lifted. */
void limit_file_size(uint64_t size);
void lift_file_size_limit(void);

void start_thread(PawlThread *thread, void (*run)(void *user), void *user);

/* The paths of the files under `folder`, at any depth and in order, whose names start and end so.
 */
PawlFolderList find_files(const char *folder, const char *start, const char *end);

#endif
