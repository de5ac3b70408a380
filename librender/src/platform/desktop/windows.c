/* The desktop of Windows. GLFW tells it that we draw for dense screens. */
#include "os.h"
#include "platform/system.h"

#include <io.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

#include <shellapi.h>

enum { LONGEST_TEXT = 2048, SHOWN_BYTES = 1200 };

typedef struct WideText {
    wchar_t text[LONGEST_TEXT];
} WideText;

/* Empty if it is too long. */
static WideText widen(const char *text)
{
    WideText wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, LONGEST_TEXT)) {
        wide.text[0] = L'\0';
    }
    return wide;
}

const char *pawl_os_missing_display(void)
{
    return NULL;
}

bool pawl_os_scales_windows(void)
{
    return true;
}

bool pawl_system_open_url(const char *url)
{
    enum { LAST_ERROR_CODE = 32 };
    WideText wide = widen(url);
    return wide.text[0] && (INT_PTR)ShellExecuteW(NULL, L"open", wide.text, NULL, NULL,
                                                  SW_SHOWNORMAL) > LAST_ERROR_CODE;
}

/* Standard error is a temporary file of ours, which goes when the program does. */
static bool keeping_messages;

void pawl_system_keep_messages(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t file[MAX_PATH];
    if (GetFileType((HANDLE)_get_osfhandle(_fileno(stderr))) == FILE_TYPE_UNKNOWN &&
        GetTempPathW(PAWL_COUNT(folder), folder) && GetTempFileNameW(folder, L"paw", 0, file)) {
        keeping_messages = _wfreopen(file, L"w+bTD", stderr) != NULL;
    }
}

void pawl_system_show_messages(const char *title)
{
    if (!keeping_messages) {
        return;
    }
    char text[SHOWN_BYTES + 1] = "";
    bool cut = ftell(stderr) > SHOWN_BYTES;
    fseek(stderr, cut ? -SHOWN_BYTES : 0, cut ? SEEK_END : SEEK_SET);
    size_t length = fread(text, 1, SHOWN_BYTES, stderr);
    fseek(stderr, 0, SEEK_END);
    if (length > 0) {
        const char *line_end = cut ? memchr(text, '\n', length - 1) : NULL;
        SetProcessDPIAware(); /* GLFW may never have started */
        MessageBoxW(NULL, widen(line_end ? line_end + 1 : text).text, widen(title).text,
                    MB_ICONERROR | MB_SETFOREGROUND);
    }
}
