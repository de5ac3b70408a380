/* A desktop of X11 or Wayland, with ALSA under its sound. */
#include "os.h"
#include "platform/system.h"

#include <dlfcn.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

extern char **environ;

static bool has_value(const char *variable)
{
    const char *value = getenv(variable);
    return value && value[0];
}

const char *pawl_os_missing_display(void)
{
    return has_value("DISPLAY") || has_value("WAYLAND_DISPLAY")
               ? NULL
               : "neither DISPLAY nor WAYLAND_DISPLAY is set";
}

bool pawl_os_scales_windows(void)
{
    return false;
}

/* A desktop sends them to its session's log. */
void pawl_system_keep_messages(void)
{
}

void pawl_system_show_messages(const char *title)
{
    (void)title;
}

bool pawl_system_open_url(const char *url)
{
    char *arguments[] = {"xdg-open", (char *)url, NULL};
    pid_t browser = 0;
    signal(SIGCHLD, SIG_IGN); /* nothing waits for it */
    return posix_spawnp(&browser, arguments[0], NULL, NULL, arguments, environ) == 0;
}

typedef void (*AlsaReporter)(const char *, int, const char *, int, const char *, va_list);

static void ignore_alsa(const char *file, int line, const char *function, int code,
                        const char *format, va_list arguments)
{
    (void)file, (void)line, (void)function, (void)code, (void)format, (void)arguments;
}

/* Sets this thread's handler of ALSA's errors, if OpenAL has loaded ALSA, and returns the old
 * one. */
static AlsaReporter swap_alsa_reporter(AlsaReporter reporter)
{
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NOLOAD);
    if (!alsa) {
        return NULL;
    }
    AlsaReporter (*set)(AlsaReporter) = NULL;
    void *symbol = dlsym(alsa, "snd_lib_error_set_local");
    memcpy(&set, &symbol, sizeof set);
    AlsaReporter previous = set ? set(reporter) : NULL;
    dlclose(alsa);
    return previous;
}

/* Left alone, OpenAL and ALSA print nine lines for each failed try. */
ALCdevice *pawl_os_open_sound(void)
{
    setenv("ALSOFT_LOGLEVEL", "0", 0);
    alcGetString(NULL, ALC_DEFAULT_DEVICE_SPECIFIER); /* loads the backend */
    AlsaReporter previous = swap_alsa_reporter(ignore_alsa);
    ALCdevice *device = alcOpenDevice(NULL);
    swap_alsa_reporter(previous);
    return device;
}
