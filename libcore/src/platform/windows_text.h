/* Windows takes and gives text as UTF-16. */
#ifndef PAWL_PLATFORM_WINDOWS_TEXT_H
#define PAWL_PLATFORM_WINDOWS_TEXT_H

#include "system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct WideText {
    wchar_t text[sizeof(PawlPath) + 8]; /* with room for the prefix of a long path */
} WideText;

/* False if it is too long, or not UTF-8. */
static inline bool widen(const char *text, WideText *wide)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide->text, PATH_LIMIT);
}

/* False, with `text` empty, if it is too long. */
static inline bool narrow(const wchar_t *wide, PawlPath *text)
{
    bool fits = WideCharToMultiByte(CP_UTF8, 0, wide, -1, text->text, PATH_LIMIT, NULL, NULL);
    text->text[fits ? PATH_LIMIT : 0] = '\0';
    return fits;
}

/* A FILETIME counts tenths of a microsecond since 1601. */
static inline int64_t date_of(int64_t file_time)
{
    return (int64_t)((uint64_t)(file_time - INT64_C(116444736000000000)) * 100);
}

#endif
