/* What the files of this folder share. A function that returns a code gives 0 or an errno value. */
#ifndef PAWL_FILES_H
#define PAWL_FILES_H

#include "../platform/system.h"

#include <pawl/core/file.h>

/* Appends at most `most` bytes from the start of the file. */
bool pawl_file_read_head(const char *path, size_t most, PawlBuffer *contents, PawlError *error);

/* Follows symbolic links to a name that need not exist, stopping at a descriptor's. Gives a code.
 */
int pawl_path_follow(PawlPath *path);

/* Where a write to some path goes. */
typedef struct Destination {
    PawlPath path; /* with links followed */
    bool is_stream, is_descriptor;
    int own_descriptor; /* or -1 */
    PawlFileInfo info;
} Destination;

/* Fails if a write there is certain to fail. */
bool pawl_destination_find(Destination *destination, const char *path, PawlError *error);

/* Creates a temporary file, which stays locked until `file` is closed. Gives a code. */
int pawl_temporary_create(const char *folder, PawlPath *path, int *file);
/* Removes the temporary files that nobody has locked. */
void pawl_temporaries_clear(const char *folder);

#endif
