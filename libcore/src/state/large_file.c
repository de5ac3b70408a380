#include "large_file.h"

#include "../files/files.h"

#include <string.h>

enum { HEAD_SIZE = 256 };

bool pawl_large_file_read(const char *path, const char *signature, size_t limit,
                          PawlBuffer *contents, PawlError *error)
{
    PawlFileInfo info = pawl_file_info(path);
    /* A pipe cannot be read twice, so it is assumed to have the signature. */
    bool has_signature = info.kind == PAWL_FILE_PIPE;
    if (info.kind == PAWL_FILE_REGULAR && info.size > PAWL_MAX_FILE_SIZE) {
        size_t start = contents->size;
        if (!pawl_file_read_head(path, HEAD_SIZE, contents, error)) {
            return false;
        }
        has_signature = strstr(contents->data + start, signature) != NULL;
        contents->size = start;
    }
    return pawl_file_read_up_to(path, has_signature ? limit : PAWL_MAX_FILE_SIZE, contents, error);
}
