#include <pawl/core/file.h>

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_system(PawlError *error, const char *verb, int code)
{
    char reason[128] = "unknown cause";
    strerror_r(code, reason, sizeof reason);
    return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot %s the file: %s", verb, reason);
}

static bool read_all(int file, PawlBuffer *contents, PawlError *error)
{
    char chunk[16384];
    for (size_t total = 0; total <= PAWL_MAX_FILE_SIZE;) {
        ssize_t got = read(file, chunk, sizeof chunk);
        if (got < 0) {
            if (errno == EINTR) {
                continue;
            }
            return fail_system(error, "read", errno);
        }
        pawl_buffer_append(contents, chunk, (size_t)got);
        if (contents->failed) {
            return pawl_fail_memory(error);
        }
        if (got == 0) {
            return true;
        }
        total += (size_t)got;
    }
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the file is over the limit of %zu MiB",
                     PAWL_MAX_FILE_SIZE >> 20);
}

bool pawl_file_read(const char *path, PawlBuffer *contents, PawlError *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return fail_system(error, "read", errno);
    }
    bool ok = read_all(file, contents, error);
    close(file);
    return ok;
}

/* The helpers below return 0 or an errno value. */

static int write_and_close(int file, const char *bytes, size_t size, bool durable)
{
    int code = 0;
    while (size > 0 && !code) {
        ssize_t put = write(file, bytes, size);
        if (put >= 0) {
            bytes += put;
            size -= (size_t)put;
        } else if (errno != EINTR) {
            code = errno;
        }
    }
    if (!code && durable && fsync(file) != 0) {
        code = errno;
    }
    return close(file) != 0 && !code ? errno : code;
}

/* Makes a rename durable. The file is already whole, so a failure here loses nothing. */
static void sync_folder_of(char *path)
{
    int folder = open(dirname(path), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static int replace(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    char temporary[PATH_MAX];
    int file = -1;
    for (unsigned attempt = 0; file < 0; attempt++) {
        if (snprintf(temporary, sizeof temporary, "%s.%u.tmp", path, attempt) >= PATH_MAX) {
            return ENAMETOOLONG;
        }
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST) {
            return errno;
        }
    }
    if (old) {
        fchmod(file, old->st_mode & 0777);
    }
    int code = write_and_close(file, bytes, size, true);
    if (!code && rename(temporary, path) != 0) {
        code = errno;
    }
    if (code) {
        unlink(temporary);
    } else {
        sync_folder_of(temporary);
    }
    return code;
}

/* Replaces `path`, of PATH_MAX bytes, by what it links to, which need not exist. */
static int follow_links(char *path)
{
    char link[PATH_MAX];
    for (int hops = 0; hops < 40; hops++) {
        ssize_t length = readlink(path, link, sizeof link);
        if (length <= 0) {
            return 0;
        }
        char *slash = strrchr(path, '/');
        char *name = slash && link[0] != '/' ? slash + 1 : path;
        if (name - path + length >= PATH_MAX) {
            return ENAMETOOLONG;
        }
        memcpy(name, link, (size_t)length);
        name[length] = '\0';
    }
    return ELOOP;
}

bool pawl_file_write(const char *path, const void *bytes, size_t size, PawlError *error)
{
    struct stat old;
    char target[PATH_MAX];
    int code = 0;
    bool exists = stat(path, &old) == 0;
    if (!exists || S_ISREG(old.st_mode)) {
        bool fits = snprintf(target, sizeof target, "%s", path) < PATH_MAX;
        code = fits ? follow_links(target) : ENAMETOOLONG;
        code = code ? code : replace(target, exists ? &old : NULL, bytes, size);
    } else {
        int file = open(path, O_WRONLY | O_CLOEXEC);
        code = file < 0 ? errno : write_and_close(file, bytes, size, false);
    }
    return !code || fail_system(error, "write", code);
}
