/* What Linux and Emscripten's C library do alike. */
#include "system.h"

#include <pawl/core/float_mode.h>

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= PATH_LIMIT, "realpath writes into a PawlPath");

static int code_of(int result)
{
    return result < 0 ? errno : 0;
}

void pawl_system_reason(int code, char *text, size_t size)
{
    strerror_r(code, text, size);
}

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

double pawl_monotonic_time(void)
{
    PAWL_STANDARD_FLOATS;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)nanoseconds(now) / 1e9;
}

int64_t pawl_date(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

void pawl_format_date(char *text, size_t size, const char *format, int64_t date)
{
    struct tm local;
    if (!localtime_r(&(time_t){(time_t)(date / 1000000000)}, &local) ||
        !strftime(text, size, format, &local)) {
        text[0] = '\0';
    }
}

void pawl_program_start(int *argc, char ***argv) /* NOLINT(readability-non-const-parameter) */
{
    (void)argc;
    (void)argv;
}

bool pawl_system_is_separator(char letter)
{
    return letter == '/';
}

size_t pawl_system_root_length(const char *path)
{
    return path[0] == '/';
}

bool pawl_system_same_name(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

int pawl_system_real_path(const char *path, PawlPath *real)
{
    return realpath(path, real->text) ? 0 : errno;
}

bool pawl_system_read_link(const char *path, PawlPath *target)
{
    *target = (PawlPath){""};
    return readlink(path, target->text, sizeof target->text - 1) > 0;
}

int pawl_system_open(const char *path, OpenMode mode, int *file)
{
    static const int flags[] = {
        [OPEN_TO_READ] = O_RDONLY,
        [OPEN_TO_APPEND] = O_WRONLY | O_APPEND | O_NOCTTY,
        [OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL,
        [OPEN_AS_LOCK] = O_RDWR | O_CREAT,
        [OPEN_TO_PROBE] = O_RDONLY | O_NOFOLLOW | O_NONBLOCK,
    };
    *file = open(path, flags[mode] | O_CLOEXEC, mode == OPEN_AS_LOCK ? 0600 : 0666);
    return code_of(*file);
}

int pawl_system_read(int file, void *bytes, size_t size, size_t *got)
{
    ssize_t count = 0;
    do {
        count = read(file, bytes, size);
    } while (count < 0 && errno == EINTR);
    *got = count < 0 ? 0 : (size_t)count;
    return count < 0 ? errno : 0;
}

int pawl_system_append(int file, const void *bytes, size_t size)
{
    lseek(file, 0, SEEK_END);
    for (size_t done = 0; done < size;) {
        ssize_t put = write(file, (const char *)bytes + done, size - done);
        if (put >= 0) {
            done += (size_t)put;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

int pawl_system_truncate(int file, uint64_t size)
{
    return code_of(ftruncate(file, (off_t)size));
}

void pawl_system_copy_permissions(int file, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        fchmod(file, status.st_mode & 0777);
    }
}

int pawl_system_commit(int file, const char *temporary, const char *path)
{
    if (fsync(file) != 0 || rename(temporary, path) != 0) {
        return errno;
    }
    /* This makes the rename durable. The file is already whole, so a failure loses nothing. */
    int folder = open(pawl_path_folder(path).text, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return 0;
}

/* `result` is that of the call which filled `status`. */
static int describe(int result, const struct stat *status, PawlFileInfo *info)
{
    if (result != 0) {
        *info = (PawlFileInfo){0};
        return errno;
    }
    mode_t mode = status->st_mode;
    *info = (PawlFileInfo){.kind = S_ISREG(mode)    ? PAWL_FILE_REGULAR
                                   : S_ISDIR(mode)  ? PAWL_FILE_FOLDER
                                   : S_ISFIFO(mode) ? PAWL_FILE_PIPE
                                   : S_ISCHR(mode)  ? PAWL_FILE_DEVICE
                                                    : PAWL_FILE_OTHER,
                           .read_only = !(mode & 0222),
                           .size = (uint64_t)status->st_size,
                           .written = nanoseconds(status->st_mtim),
                           .changed = nanoseconds(status->st_ctim),
                           .volume = status->st_dev,
                           .number = status->st_ino};
    return 0;
}

int pawl_system_info(const char *path, PawlFileInfo *info)
{
    struct stat status;
    return describe(stat(path, &status), &status, info);
}

int pawl_system_link_info(const char *path, PawlFileInfo *info)
{
    struct stat status;
    return describe(lstat(path, &status), &status, info);
}

int pawl_system_open_info(int file, PawlFileInfo *info)
{
    struct stat status;
    return describe(fstat(file, &status), &status, info);
}

int pawl_system_write_refusal(const char *path)
{
    return code_of(access(path, W_OK));
}

int pawl_system_open_write_refusal(int file)
{
    return (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY ? EBADF : 0;
}

int pawl_system_move(const char *from, const char *to)
{
    return code_of(rename(from, to));
}

int pawl_system_remove(const char *path)
{
    return code_of(remove(path));
}

int pawl_system_create_folder(const char *path)
{
    return code_of(mkdir(path, 0700));
}

int pawl_system_list(const char *folder, void (*visit)(const char *name, void *user), void *user)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        visit(entry->d_name, user);
    }
    closedir(listing);
    return 0;
}
