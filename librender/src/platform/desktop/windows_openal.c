/* OpenAL Soft on Windows: found beside the program or in the system's folder, and never unloaded.
 */
#include "os.h"

#include <string.h>
#include <windows.h>

#define DEFINE_CALL(name) __typeof__(pawl_##name) pawl_##name;
PAWL_OPENAL_CALLS(DEFINE_CALL)

static bool find_calls(HMODULE library)
{
#define NAME_AND_PLACE(name) {#name, (void *)&pawl_##name},
    static const struct {
        const char *name;
        void *place;
    } calls[] = {PAWL_OPENAL_CALLS(NAME_AND_PLACE)};
    for (size_t i = 0; i < PAWL_COUNT(calls); i++) {
        FARPROC call = GetProcAddress(library, calls[i].name);
        if (!call) {
            return false;
        }
        memcpy(calls[i].place, (const void *)&call, sizeof call);
    }
    return true;
}

bool pawl_openal_load(void)
{
    /* OpenAL Soft's own downloads use the first name, since OpenAL32.dll may be another maker's. */
    static const wchar_t *const names[] = {L"soft_oal.dll", L"OpenAL32.dll"};
    static bool loaded;
    for (size_t i = 0; !loaded && i < PAWL_COUNT(names); i++) {
        HMODULE library = LoadLibraryExW(names[i], NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
        loaded = library && find_calls(library);
        if (library && !loaded) {
            FreeLibrary(library);
        }
    }
    return loaded;
}

ALCdevice *pawl_os_open_sound(void)
{
    return alcOpenDevice(NULL);
}
