/* Temporary files are named ".pawl-0.tmp" and so on. A writer holds a lock on its own, which the
 * system drops however the writer ends. So one that can be locked was left by a crash. */
#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define PREFIX ".pawl-"
#define SUFFIX ".tmp"

static bool is_still_named(int file, const char *path)
{
    struct stat opened;
    struct stat named;
    return fstat(file, &opened) == 0 && lstat(path, &named) == 0 && S_ISREG(named.st_mode) &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

static void remove_if_stale(const char *path)
{
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0) {
        if (flock(file, LOCK_EX | LOCK_NB) == 0 && is_still_named(file, path)) {
            unlink(path);
        }
        close(file);
    }
}

int pawl_temporary_create(const char *folder, PawlPath *path, int *file)
{
    for (unsigned number = 0;; number++) {
        *path = pawl_path("%s/" PREFIX "%u" SUFFIX, folder, number);
        remove_if_stale(path->text);
        *file = open(path->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (*file < 0 && errno != EEXIST) {
            return errno;
        }
        if (*file >= 0) {
            /* Until it is locked, another writer may take it for stale. */
            bool taken = flock(*file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
            if (!taken && is_still_named(*file, path->text)) {
                return 0;
            }
            close(*file);
        }
    }
}

static bool is_temporary(const char *name)
{
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0) {
        return false;
    }
    const char *number = name + strlen(PREFIX);
    size_t digits = strspn(number, "0123456789");
    return digits && strcmp(number + digits, SUFFIX) == 0;
}

void pawl_temporaries_clear(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (is_temporary(entry->d_name)) {
            remove_if_stale(pawl_path_join(folder, entry->d_name).text);
        }
    }
    closedir(listing);
}
