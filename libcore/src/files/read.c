#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool read_chunks(int file, size_t most, PawlBuffer *contents, PawlError *error)
{
    char chunk[16384];
    for (;;) {
        ssize_t got = read(file, chunk, most < sizeof chunk ? most : sizeof chunk);
        if (got < 0) {
            if (errno == EINTR) {
                continue;
            }
            return pawl_fail_system(error, "read the file", errno);
        }
        pawl_buffer_append(contents, chunk, (size_t)got);
        if (contents->failed) {
            return pawl_fail_memory(error);
        }
        if (got == 0) {
            return true;
        }
        most -= (size_t)got;
    }
}

bool pawl_file_read_head(const char *path, size_t most, PawlBuffer *contents, PawlError *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return pawl_fail_system(error, "read the file", errno);
    }
    bool ok = read_chunks(file, most, contents, error);
    close(file);
    return ok;
}

bool pawl_file_read_up_to(const char *path, size_t limit, PawlBuffer *contents, PawlError *error)
{
    struct stat status;
    size_t before = contents->size;
    bool over =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) && (uint64_t)status.st_size > limit;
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
