#include "systems.h"

#include <string.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#define SKIP_BECAUSE(reason) (print_message("%s\n", reason), skip())

#ifdef _WIN32

void make_symbolic_link(const char *target, const char *path)
{
    (void)target;
    (void)path;
    SKIP_BECAUSE("Wine makes no symbolic links, and Windows needs a privilege to.");
}

void make_read_only(const char *path)
{
    wchar_t wide[sizeof(TestPath)];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PAWL_COUNT(wide));
    assert_true(SetFileAttributesW(wide, FILE_ATTRIBUTE_READONLY));
}

#else

void make_symbolic_link(const char *target, const char *path)
{
    assert_int_equal(symlink(target, path), 0);
}

void make_read_only(const char *path)
{
    assert_int_equal(chmod(path, 0444), 0);
}

#endif

#ifdef __linux__

void make_pipe(const char *path)
{
    assert_int_equal(mkfifo(path, 0600), 0);
}

void limit_file_size(uint64_t size)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
}

#else

void make_pipe(const char *path)
{
    (void)path;
    SKIP_BECAUSE("This system cannot make a pipe in a folder.");
}

void limit_file_size(uint64_t size)
{
    (void)size;
    SKIP_BECAUSE("This system cannot limit the size of a file.");
}

#endif

void lift_file_size_limit(void)
{
    limit_file_size(UINT64_MAX);
}

void start_thread(PawlThread *thread, void (*run)(void *user), void *user)
{
#ifdef __EMSCRIPTEN__
    SKIP_BECAUSE("The web has no threads.");
#endif
    assert_true(pawl_thread_start(thread, run, user));
}

static bool is_named(const char *name, const char *start, const char *end)
{
    return strncmp(name, start, strlen(start)) == 0 && strlen(name) >= strlen(end) &&
           strcmp(name + strlen(name) - strlen(end), end) == 0;
}

static void add_files(PawlFolderList *found, const char *folder, const char *start, const char *end)
{
    PawlFolderList list = {0};
    assert_true(pawl_folder_list(&list, folder, NULL));
    for (size_t i = 0; i < list.count; i++) {
        PawlPath path = pawl_path_join(folder, list.items[i]);
        if (pawl_file_info(path.text).kind == PAWL_FILE_FOLDER) {
            add_files(found, path.text, start, end);
        } else if (is_named(list.items[i], start, end)) {
            assert_true(pawl_array_push(NULL, found, pawl_copy_string(NULL, path.text)));
        }
    }
    pawl_folder_list_free(&list);
}

PawlFolderList find_files(const char *folder, const char *start, const char *end)
{
    PawlFolderList found = {0};
    add_files(&found, folder, start, end);
    return found;
}
