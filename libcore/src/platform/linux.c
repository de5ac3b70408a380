#define _GNU_SOURCE /* NOLINT: for F_OFD_SETLK */
#include "system.h"

#include <pawl/core/float_mode.h>

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

void pawl_sleep(double seconds)
{
    PAWL_STANDARD_FLOATS;
    if (seconds > 0) {
        struct timespec left = {.tv_sec = (time_t)seconds};
        left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 1e9);
        while (nanosleep(&left, &left) != 0 && errno == EINTR) {
        }
    }
}

static void *run_thread(void *argument)
{
    const PawlThread *thread = argument;
    thread->run(thread->user);
    return NULL;
}

bool pawl_thread_start(PawlThread *thread, void (*run)(void *user), void *user)
{
    *thread = (PawlThread){.run = run, .user = user};
    pthread_t handle;
    if (pthread_create(&handle, NULL, run_thread, thread) != 0) {
        return false;
    }
    thread->handle = (uintptr_t)handle;
    return true;
}

void pawl_thread_join(PawlThread *thread)
{
    if (thread->handle) {
        pthread_join((pthread_t)thread->handle, NULL);
        thread->handle = 0;
    }
}

uint32_t pawl_core_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

int pawl_system_entropy(void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = getrandom((char *)bytes + done, size - done, 0);
        if (got < 0 && errno != EINTR) {
            return errno;
        }
        done += got < 0 ? 0 : (size_t)got;
    }
    return 0;
}

PawlPath pawl_environment(const char *name)
{
    const char *value = getenv(name);
    return pawl_path("%s", value ? value : "");
}

bool pawl_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

int pawl_system_program(PawlPath *program)
{
    return pawl_system_read_link("/proc/self/exe", program) ? 0 : errno;
}

PawlPath pawl_system_user_data(void)
{
    PawlPath home = pawl_environment("HOME");
    if (!home.text[0]) {
        const struct passwd *user = getpwuid(getuid());
        home = pawl_path("%s", user ? user->pw_dir : ".");
    }
    /* The XDG rules say to ignore a relative path. */
    PawlPath chosen = pawl_environment("XDG_DATA_HOME");
    return pawl_path_is_absolute(chosen.text) ? chosen : pawl_path_join(home.text, ".local/share");
}

bool pawl_system_is_descriptor(const char *path, int *own)
{
    PawlPath folder;
    *own = -1;
    if (!realpath(pawl_path_folder(path).text, folder.text) ||
        strncmp(folder.text, "/proc/", 6) != 0 || strcmp(pawl_path_name(folder.text), "fd") != 0) {
        return false;
    }
    PawlFileInfo named = pawl_file_info(folder.text);
    PawlFileInfo ours = pawl_file_info("/proc/self/fd");
    if (is_same_file(&named, &ours) && access(path, F_OK) == 0) {
        *own = (int)strtol(pawl_path_name(path), NULL, 10);
    }
    return true;
}

int pawl_system_divert_stdout(void)
{
    int former = dup(STDOUT_FILENO);
    if (former >= 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    return former;
}

/* Pawl 0.1 locks a data folder with lockf, which only fcntl's locks exclude. Those need a file that
 * is open for writing, so other files get flock's. */
bool pawl_system_lock(int file, OpenMode mode)
{
    int result = mode == OPEN_AS_LOCK ? fcntl(file, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK})
                                      : flock(file, LOCK_EX | LOCK_NB);
    /* Where the file system has no locks, a writer goes on and a probe assumes the worst. */
    return result == 0 || (mode != OPEN_TO_PROBE && errno != EACCES && errno != EAGAIN);
}

int pawl_system_close(int file)
{
    return close(file) == 0 ? 0 : errno;
}

void pawl_system_files_changed(void)
{
}
