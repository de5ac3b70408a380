/* Polls each file's identity, size and times, which works on every file system. */
#include <pawl/render/watch.h>

#include <pawl/core/hash.h>
#include <pawl/core/platform.h>

#include <string.h>

#define SECONDS_BETWEEN_CHECKS 0.1f

typedef struct PawlWatchedFile {
    char *path;
    uint64_t reported, seen; /* versions of the file; 0 while it is absent */
    bool saved;
} WatchedFile;

static uint64_t version_of(const char *path)
{
    PawlFileInfo file = pawl_file_info(path);
    int64_t facts[] = {(int64_t)file.number, (int64_t)file.size, file.written, file.changed};
    return file.kind == PAWL_FILE_REGULAR ? pawl_hash(facts, sizeof facts, 0) | 1 : 0;
}

static const WatchedFile *find(const PawlWatch *watch, const char *path)
{
    for (size_t i = 0; i < watch->files.count; i++) {
        if (strcmp(watch->files.items[i].path, path) == 0) {
            return &watch->files.items[i];
        }
    }
    return NULL;
}

bool pawl_watch_add(PawlWatch *watch, const char *path, PawlError *error)
{
    if (find(watch, path)) {
        return true;
    }
    uint64_t version = version_of(path);
    WatchedFile file = {
        .path = pawl_copy_string(watch->allocator, path), .reported = version, .seen = version};
    if (!file.path || !pawl_array_push(watch->allocator, &watch->files, file)) {
        pawl_free(watch->allocator, file.path);
        return pawl_fail_memory(error);
    }
    return true;
}

static bool has_new_version(WatchedFile *file)
{
    uint64_t before = file->seen;
    file->seen = version_of(file->path);
    if (!file->seen || file->seen != before || file->seen == file->reported) {
        return false;
    }
    file->reported = file->seen;
    return true;
}

bool pawl_watch_poll(PawlWatch *watch, float seconds)
{
    watch->seconds_since_check += seconds;
    bool due = watch->seconds_since_check >= SECONDS_BETWEEN_CHECKS;
    if (due) {
        watch->seconds_since_check = 0;
    }
    bool any = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        watch->files.items[i].saved = due && has_new_version(&watch->files.items[i]);
        any |= watch->files.items[i].saved;
    }
    return any;
}

bool pawl_watch_saved(const PawlWatch *watch, const char *path)
{
    const WatchedFile *file = find(watch, path);
    return file && file->saved;
}

void pawl_watch_free(PawlWatch *watch)
{
    for (size_t i = 0; i < watch->files.count; i++) {
        pawl_free(watch->allocator, watch->files.items[i].path);
    }
    pawl_array_free(watch->allocator, &watch->files);
    *watch = (PawlWatch){.allocator = watch->allocator};
}
