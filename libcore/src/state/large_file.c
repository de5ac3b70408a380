#include "large_file.h"

#include "../files/files.h"

#include <string.h>

enum { HEAD_SIZE = 256 };

bool pawl_large_file_read(const char *path, const char *signature, size_t limit,
                          PawlBuffer *contents, PawlError *error)
{
    struct stat status = {0};
    stat(path, &status);
    /* A pipe cannot be read twice, so it is assumed to have the signature. */
    bool has_signature = S_ISFIFO(status.st_mode);
    if (S_ISREG(status.st_mode) && (uint64_t)status.st_size > PAWL_MAX_FILE_SIZE) {
        size_t start = contents->size;
        if (!pawl_file_read_head(path, HEAD_SIZE, contents, error)) {
            return false;
        }
        has_signature = strstr(contents->data + start, signature) != NULL;
        contents->size = start;
    }
    return pawl_file_read_up_to(path, has_signature ? limit : PAWL_MAX_FILE_SIZE, contents, error);
}
