#include "large_file.h"

#include "../files/files.h"

#include <string.h>

enum { HEAD_SIZE = 256 };

bool pawl_large_file_read(const char *path, const char *mark, size_t limit, PawlBuffer *contents,
                          PawlError *error)
{
    struct stat status = {0};
    stat(path, &status);
    /* A pipe cannot be looked into, so it gets the benefit of the doubt. */
    bool marked = S_ISFIFO(status.st_mode);
    if (S_ISREG(status.st_mode) && (uint64_t)status.st_size > PAWL_MAX_FILE_SIZE) {
        size_t start = contents->size;
        if (!pawl_file_read_head(path, HEAD_SIZE, contents, error)) {
            return false;
        }
        marked = strstr(contents->data + start, mark) != NULL;
        contents->size = start;
    }
    return pawl_file_read_up_to(path, marked ? limit : PAWL_MAX_FILE_SIZE, contents, error);
}
