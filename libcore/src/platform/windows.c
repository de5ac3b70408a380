/* Windows, but for its files. Only kernel32 and the C library are needed. */
#define _CRT_RAND_S /* NOLINT: for rand_s */
#include "windows_text.h"

#include <pawl/core/float_mode.h>
#include <pawl/core/stop.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { THREAD_STACK_SIZE = 8 << 20 }; /* as on Linux */

/* The C library has this, but no header for it. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expand, int *new_mode);

void pawl_system_reason(int code, char *text, size_t size)
{
    strerror_s(text, size, code);
}

double pawl_monotonic_time(void)
{
    PAWL_STANDARD_FLOATS;
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

/* Sleep alone wakes only 64 times a second. Before Windows 10 there is no better timer. */
void pawl_sleep(double seconds)
{
    PAWL_STANDARD_FLOATS;
    enum { HIGH_RESOLUTION = 2 };
    double end = pawl_monotonic_time() + seconds;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    double left;
    while ((left = end - pawl_monotonic_time()) > 0) {
        LARGE_INTEGER due = {.QuadPart = -(int64_t)(left * 1e7) - 1};
        if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
            WaitForSingleObject(timer, INFINITE);
        } else {
            Sleep((DWORD)(left * 1e3) + 1);
        }
    }
    if (timer) {
        CloseHandle(timer);
    }
}

int64_t pawl_date(void)
{
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return date_of((int64_t)((uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime));
}

void pawl_format_date(char *text, size_t size, const char *format, int64_t date)
{
    struct tm local;
    if (localtime_s(&local, &(time_t){date / 1000000000}) != 0 ||
        !strftime(text, size, format, &local)) {
        text[0] = '\0';
    }
}

static unsigned __stdcall run_thread(void *argument)
{
    const PawlThread *thread = argument;
    thread->run(thread->user);
    return 0;
}

bool pawl_thread_start(PawlThread *thread, void (*run)(void *user), void *user)
{
    *thread = (PawlThread){.run = run, .user = user};
    thread->handle = _beginthreadex(NULL, THREAD_STACK_SIZE, run_thread, thread,
                                    STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != 0;
}

void pawl_thread_join(PawlThread *thread)
{
    if (thread->handle) {
        WaitForSingleObject((HANDLE)thread->handle, INFINITE);
        CloseHandle((HANDLE)thread->handle);
        thread->handle = 0;
    }
}

uint32_t pawl_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

/* rand_s asks the system's secure generator. */
int pawl_system_entropy(void *bytes, size_t size)
{
    unsigned word = 0;
    for (size_t done = 0; done < size; done += sizeof word) {
        int code = rand_s(&word);
        if (code) {
            return code;
        }
        memcpy((char *)bytes + done, &word, size - done < sizeof word ? size - done : sizeof word);
    }
    return 0;
}

static bool are_main_arguments(int argc, char **argv)
{
    bool same = argc == __argc;
    for (int i = 0; same && i < argc; i++) {
        same = strcmp(argv[i], __argv[i]) == 0;
    }
    return same;
}

/* They last as long as the program. NULL if memory runs out. */
static char **utf8_arguments(int *count)
{
    wchar_t **wide = NULL;
    wchar_t **environment = NULL;
    if (__wgetmainargs(count, &wide, &environment, true, &(int){0}) != 0) {
        return NULL;
    }
    size_t size = 0;
    for (int i = 0; i < *count; i++) {
        size += 3 * wcslen(wide[i]) + 1;
    }
    char **arguments = calloc(1, (*count + 1) * sizeof *arguments + size);
    if (arguments) {
        char *text = (char *)(arguments + *count + 1);
        for (int i = 0, used = 0; i < *count; i++) {
            arguments[i] = text + used;
            used += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], (int)size - used,
                                        NULL, NULL);
        }
    }
    return arguments;
}

/* So that a program has one name, and one data folder, whether it was typed or clicked. */
static void drop_extension(char *program)
{
    char *dot = strrchr(program, '.');
    if (dot && _stricmp(dot, ".exe") == 0) {
        *dot = '\0';
    }
}

static bool leads_nowhere(FILE *stream)
{
    return GetFileType((HANDLE)_get_osfhandle(_fileno(stream))) == FILE_TYPE_UNKNOWN;
}

/* A program that opens no console of its own prints to the one that started it, if any. */
static void join_parent_console(void)
{
    bool lacks_output = leads_nowhere(stdout);
    bool lacks_errors = leads_nowhere(stderr);
#ifndef _UCRT
    /* Such streams have negative descriptors, with which Wine's msvcrt cannot reopen them. */
    stdout->_file = lacks_output ? 1 : stdout->_file;
    stderr->_file = lacks_errors ? 2 : stderr->_file;
#endif
    if ((lacks_output || lacks_errors) && AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (lacks_output) {
            freopen("CONOUT$", "w+", stdout);
        }
        if (lacks_errors) {
            freopen("CONOUT$", "w+", stderr);
        }
    }
}

static UINT former_code_page;

/* The console outlives the program. */
static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(former_code_page);
}

void pawl_program_start(int *argc, char ***argv)
{
    static char **arguments;
    static int count;
    if (!are_main_arguments(*argc, *argv)) {
        return;
    }
    if (!arguments) {
        arguments = utf8_arguments(&count);
        if (arguments && count > 0) {
            drop_extension(arguments[0]);
        }
        fflush(NULL);
        join_parent_console();
        setvbuf(stderr, NULL, _IONBF, 0); /* even into a file or a pipe, as on other systems */
        _setmode(_fileno(stdin), _O_BINARY);
        _setmode(_fileno(stdout), _O_BINARY);
        _setmode(_fileno(stderr), _O_BINARY);
        former_code_page = GetConsoleOutputCP();
        if (former_code_page && SetConsoleOutputCP(CP_UTF8)) {
            atexit(restore_console);
        }
    }
    if (arguments) {
        *argc = count;
        *argv = arguments;
    }
}

PawlPath pawl_environment(const char *name)
{
    WideText wide_name;
    WideText wide;
    PawlPath value = {""};
    DWORD length = widen(name, &wide_name)
                       ? GetEnvironmentVariableW(wide_name.text, wide.text, PAWL_COUNT(wide.text))
                       : 0;
    if (length > 0 && length < PAWL_COUNT(wide.text)) {
        narrow(wide.text, &value);
    }
    return value;
}

bool pawl_is_terminal(FILE *stream)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int pawl_system_divert_stdout(void)
{
    int former = _dup(_fileno(stdout));
    if (former >= 0) {
        _dup2(_fileno(stderr), _fileno(stdout));
    }
    return former;
}

int pawl_system_program(PawlPath *program)
{
    WideText wide;
    DWORD length = GetModuleFileNameW(NULL, wide.text, PAWL_COUNT(wide.text));
    PawlPath name;
    if (!length || length >= PAWL_COUNT(wide.text) || !narrow(wide.text, &name)) {
        return ENAMETOOLONG;
    }
    return pawl_system_real_path(name.text, program);
}

PawlPath pawl_system_user_data(void)
{
    PawlPath folder = pawl_environment("APPDATA");
    return folder.text[0] ? folder : pawl_path(".");
}

static atomic_int stop_signal;

/* Runs on a thread of its own. Returning FALSE ends the program. */
static BOOL WINAPI note_stop(DWORD event)
{
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
        return atomic_exchange(&stop_signal, SIGINT) == 0;
    }
    /* The console is closing. Windows waits a few seconds, but only until this returns. */
    stop_signal = SIGTERM;
    Sleep(INFINITE);
    return FALSE;
}

PawlStop pawl_stop_catch(void)
{
    stop_signal = 0;
    SetConsoleCtrlHandler(note_stop, FALSE);
    SetConsoleCtrlHandler(note_stop, TRUE);
    return (PawlStop){.caught = 1u << SIGINT | 1u << SIGTERM};
}

int pawl_stop_signal(const PawlStop *stop)
{
    return stop->caught ? stop_signal : 0;
}

void pawl_stop_pass_on(const PawlStop *stop)
{
    if (pawl_stop_signal(stop)) {
        exit((int)CONTROL_C_EXIT);
    }
}
