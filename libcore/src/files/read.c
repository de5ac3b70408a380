#include "files.h"

static bool read_chunks(int file, size_t most, PawlBuffer *contents, PawlError *error)
{
    char chunk[16384];
    for (;;) {
        size_t got = 0;
        int code = pawl_system_read(file, chunk, most < sizeof chunk ? most : sizeof chunk, &got);
        if (code) {
            return pawl_fail_system(error, "read the file", code);
        }
        pawl_buffer_append(contents, chunk, got);
        if (contents->failed) {
            return pawl_fail_memory(error);
        }
        if (got == 0) {
            return true;
        }
        most -= got;
    }
}

bool pawl_file_read_head(const char *path, size_t most, PawlBuffer *contents, PawlError *error)
{
    int file = -1;
    int code = pawl_system_open(path, OPEN_TO_READ, &file);
    if (code) {
        return pawl_fail_system(error, "read the file", code);
    }
    bool ok = read_chunks(file, most, contents, error);
    pawl_system_close(file);
    return ok;
}

bool pawl_file_read_up_to(const char *path, size_t limit, PawlBuffer *contents, PawlError *error)
{
    PawlFileInfo info = pawl_file_info(path);
    size_t before = contents->size;
    bool over = info.kind == PAWL_FILE_REGULAR && info.size > limit;
    if (!over && !pawl_file_read_head(path, limit + (limit < SIZE_MAX), contents, error)) {
        return false;
    }
    return (!over && contents->size - before <= limit) ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the file is over the limit of %zu MiB",
                     limit >> 20);
}

bool pawl_file_read(const char *path, PawlBuffer *contents, PawlError *error)
{
    return pawl_file_read_up_to(path, PAWL_MAX_FILE_SIZE, contents, error);
}
