#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#define ACTION "write the file"

static int locate(Destination *destination, const char *path)
{
    *destination = (Destination){.path = pawl_path("%s", path)};
    int code = pawl_path_follow(&destination->path);
    destination->is_descriptor =
        pawl_path_is_descriptor(destination->path.text, &destination->own_descriptor);
    destination->exists = stat(path, &destination->status) == 0;
    bool can_be_new = errno == ENOENT && !destination->is_descriptor && pawl_path_name(path)[0];
    if (!code && !destination->exists && !can_be_new) {
        code = errno;
    }
    mode_t mode = destination->status.st_mode;
    destination->is_stream = destination->is_descriptor || S_ISFIFO(mode) || S_ISCHR(mode);
    return code;
}

bool pawl_file_is_stream(const char *path)
{
    Destination destination;
    return locate(&destination, path) == 0 && destination.is_stream;
}

static int refusal_to_write(const Destination *destination)
{
    const char *path = destination->path.text;
    if (S_ISDIR(destination->status.st_mode)) {
        return EISDIR;
    }
    if (destination->own_descriptor >= 0) {
        return (fcntl(destination->own_descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY ? EBADF : 0;
    }
    if (destination->exists && access(path, W_OK) != 0) {
        return errno;
    }
    return destination->is_stream || access(pawl_path_folder(path).text, W_OK) == 0 ? 0 : errno;
}

bool pawl_destination_find(Destination *destination, const char *path, PawlError *error)
{
    int code = locate(destination, path);
    mode_t mode = destination->status.st_mode;
    if (!code && destination->exists && !destination->is_stream && !S_ISDIR(mode)) {
        /* A read-only file is refused even for root. */
        const char *fault = !S_ISREG(mode)   ? "a disk or a socket"
                            : !(mode & 0222) ? "read-only"
                                             : NULL;
        if (fault) {
            return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot " ACTION ": it is %s", fault);
        }
    }
    code = code ? code : refusal_to_write(destination);
    return !code || pawl_fail_system(error, ACTION, code);
}

static int write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t put = write(file, bytes, size);
        if (put >= 0) {
            bytes += put;
            size -= (size_t)put;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static int append(const Destination *destination, const void *bytes, size_t size)
{
    if (destination->own_descriptor >= 0) {
        /* Keeps the order of what the program prints and what is written here. */
        fflush(NULL);
        lseek(destination->own_descriptor, 0, SEEK_END);
        return write_all(destination->own_descriptor, bytes, size);
    }
    int file = open(destination->path.text, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    int code = write_all(file, bytes, size);
    return close(file) != 0 && !code ? errno : code;
}

/* Makes a rename durable. The file is already whole, so a failure here loses nothing. */
static void sync_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static int replace(const Destination *destination, const void *bytes, size_t size)
{
    PawlPath folder = pawl_path_folder(destination->path.text);
    PawlPath temporary;
    int file = -1;
    int code = pawl_temporary_create(folder.text, &temporary, &file);
    if (code) {
        return code;
    }
    if (destination->exists) {
        fchmod(file, destination->status.st_mode & 0777);
    }
    code = write_all(file, bytes, size);
    if (!code && (fsync(file) != 0 || rename(temporary.text, destination->path.text) != 0)) {
        code = errno;
    }
    if (code) {
        unlink(temporary.text);
    } else {
        sync_folder(folder.text);
    }
    close(file);
    return code;
}

bool pawl_file_write(const char *path, const void *bytes, size_t size, PawlError *error)
{
    Destination destination;
    if (!pawl_destination_find(&destination, path, error)) {
        return false;
    }
    int code = (destination.is_stream ? append : replace)(&destination, bytes, size);
    return !code || pawl_fail_system(error, ACTION, code);
}
