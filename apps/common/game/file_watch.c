#include "file_watch.h"

#include <pawl/core/hash.h>

#include <sys/stat.h>

#define SECONDS_BETWEEN_LOOKS 0.1f

static uint64_t version_of(const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return 0;
    }
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return pawl_hash(facts, sizeof facts, 0) | 1;
}

FileWatch file_watch_start(const char *path)
{
    uint64_t version = version_of(path);
    return (FileWatch){path, version, version, SECONDS_BETWEEN_LOOKS};
}

bool file_watch_saved(FileWatch *watch, float seconds)
{
    watch->wait -= seconds;
    if (watch->wait > 0) {
        return false;
    }
    watch->wait = SECONDS_BETWEEN_LOOKS;
    uint64_t before = watch->seen;
    watch->seen = version_of(watch->path);
    if (!watch->seen || watch->seen != before || watch->seen == watch->reported) {
        return false;
    }
    watch->reported = watch->seen;
    return true;
}
