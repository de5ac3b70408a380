/* Files on Windows, through the wide calls. Every file is opened so that it can be renamed or
 * removed meanwhile. The names /dev/null, /dev/stdout and /dev/fd/N work as on Linux. */
#include "windows_text.h"

#include <pawl/core/hash.h>
#include <pawl/core/text.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC"

enum { LONGEST_PLAIN_PATH = MAX_PATH - 13, MOST_AT_ONCE = 1 << 30, MOVE_TRIES = 8 };

static int last_code(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
        return EINVAL;
    case ERROR_INVALID_HANDLE:
        return EBADF;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

static int code_of(BOOL succeeded)
{
    return succeeded ? 0 : last_code();
}

static HANDLE handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file);
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

/* Windows takes a long path only if it is absolute and has a prefix. */
static int widen_path(const char *path, WideText *wide)
{
    WideText given;
    if (!path[0]) {
        return ENOENT;
    }
    if (!widen(strcmp(path, "/dev/null") == 0 ? "NUL" : path, &given)) {
        return strlen(path) >= PATH_LIMIT ? ENAMETOOLONG : EILSEQ;
    }
    DWORD length = GetFullPathNameW(given.text, PATH_LIMIT, wide->text, NULL);
    if (!length || length >= PATH_LIMIT) {
        return length ? ENAMETOOLONG : last_code();
    }
    if (length > LONGEST_PLAIN_PATH && !starts_with(wide->text, LONG_PREFIX)) {
        bool is_share = starts_with(wide->text, L"\\\\");
        given = *wide;
        wcscpy(wide->text, is_share ? LONG_SHARE_PREFIX : LONG_PREFIX);
        wcscat(wide->text, given.text + is_share);
    }
    return 0;
}

/* Opens a file or a folder that exists. */
static int open_existing(const char *path, DWORD access, DWORD flags, HANDLE *handle)
{
    WideText wide;
    int code = widen_path(path, &wide);
    if (code) {
        return code;
    }
    *handle = CreateFileW(wide.text, access, SHARE_ALL, NULL, OPEN_EXISTING,
                          FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
    return code_of(*handle != INVALID_HANDLE_VALUE);
}

static bool has_attribute(const WideText *path, DWORD attribute)
{
    DWORD attributes = GetFileAttributesW(path->text);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute);
}

bool pawl_system_is_separator(char letter)
{
    return letter == '/' || letter == '\\';
}

size_t pawl_system_root_length(const char *path)
{
    if ((path[0] | ' ') >= 'a' && (path[0] | ' ') <= 'z' && path[1] == ':') {
        return 2 + pawl_system_is_separator(path[2]);
    }
    size_t length = strspn(path, "/\\");
    if (length != 2) {
        return length > 0;
    }
    for (int name = 0; name < 2; name++) { /* the server's, and the share's */
        length += strcspn(path + length, "/\\");
        length += path[length] != '\0';
    }
    return length;
}

bool pawl_system_same_name(const char *a, const char *b)
{
    WideText first;
    WideText second;
    if (!widen(a, &first) || !widen(b, &second)) {
        return strcmp(a, b) == 0;
    }
    return CompareStringOrdinal(first.text, -1, second.text, -1, TRUE) == CSTR_EQUAL;
}

int pawl_system_real_path(const char *path, PawlPath *real)
{
    HANDLE handle = NULL;
    int code = open_existing(path, FILE_READ_ATTRIBUTES, 0, &handle);
    if (code) {
        return code;
    }
    WideText wide;
    DWORD length = GetFinalPathNameByHandleW(handle, wide.text, PAWL_COUNT(wide.text), 0);
    CloseHandle(handle);
    /* Some drives, such as those in memory, cannot say. */
    if (!length || length >= PAWL_COUNT(wide.text)) {
        widen_path(path, &wide);
    }
    wchar_t *start = wide.text;
    if (starts_with(start, LONG_SHARE_PREFIX L"\\")) {
        start += wcslen(LONG_SHARE_PREFIX) - 1;
        start[0] = L'\\';
    } else if (starts_with(start, LONG_PREFIX)) {
        start += wcslen(LONG_PREFIX);
    }
    for (wchar_t *at = start; (at = wcschr(at, L'\\'));) {
        *at = L'/';
    }
    return narrow(start, real) ? 0 : ENAMETOOLONG;
}

/* A file that a cloud drive keeps is a reparse point too, but leads to itself. */
bool pawl_system_read_link(const char *path, PawlPath *target)
{
    WideText wide;
    return widen_path(path, &wide) == 0 && has_attribute(&wide, FILE_ATTRIBUTE_REPARSE_POINT) &&
           pawl_system_real_path(path, target) == 0 && strcmp(path, target->text) != 0;
}

bool pawl_system_is_descriptor(const char *path, int *own)
{
    return pawl_names_descriptor(path, own);
}

int pawl_system_open(const char *path, OpenMode mode, int *file)
{
    /* A probe asks to write, which a new file's writer does not share. */
    static const struct {
        DWORD access, sharing, creation, flags;
    } ways[] = {
        [OPEN_TO_READ] = {GENERIC_READ, SHARE_ALL, OPEN_EXISTING},
        [OPEN_TO_APPEND] = {GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING},
        [OPEN_NEW] = {GENERIC_WRITE, SHARE_ALL & ~FILE_SHARE_WRITE, CREATE_NEW},
        [OPEN_AS_LOCK] = {GENERIC_READ | GENERIC_WRITE, SHARE_ALL, OPEN_ALWAYS},
        [OPEN_TO_PROBE] = {GENERIC_WRITE, SHARE_ALL, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT},
    };
    if (pawl_names_descriptor(path, file)) {
        *file = _dup(*file);
        return *file < 0 ? EBADF : 0;
    }
    WideText wide;
    int code = widen_path(path, &wide);
    if (code) {
        return code;
    }
    HANDLE handle = CreateFileW(wide.text, ways[mode].access, ways[mode].sharing, NULL,
                                ways[mode].creation, ways[mode].flags, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        code = last_code();
        bool is_folder = has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY);
        return mode == OPEN_NEW && (is_folder || code == EBUSY) ? EEXIST
               : is_folder                                      ? EISDIR
                                                                : code;
    }
    *file = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (*file < 0) {
        CloseHandle(handle);
        return EMFILE;
    }
    return 0;
}

int pawl_system_close(int file)
{
    return _close(file) == 0 ? 0 : errno;
}

int pawl_system_read(int file, void *bytes, size_t size, size_t *got)
{
    DWORD count = 0;
    int code = code_of(
        ReadFile(handle_of(file), bytes, size < MOST_AT_ONCE ? size : MOST_AT_ONCE, &count, NULL));
    *got = count;
    return code == EPIPE ? 0 : code; /* which is how a pipe ends */
}

int pawl_system_append(int file, const void *bytes, size_t size)
{
    HANDLE handle = handle_of(file);
    if (GetFileType(handle) == FILE_TYPE_DISK) {
        SetFilePointerEx(handle, (LARGE_INTEGER){.QuadPart = 0}, NULL, FILE_END);
    }
    DWORD put = 0;
    for (size_t done = 0; done < size; done += put) {
        DWORD part = size - done < MOST_AT_ONCE ? size - done : MOST_AT_ONCE;
        if (!WriteFile(handle, (const char *)bytes + done, part, &put, NULL)) {
            return last_code();
        }
    }
    return 0;
}

int pawl_system_truncate(int file, uint64_t size)
{
    LARGE_INTEGER end = {.QuadPart = (int64_t)size};
    return code_of(SetFilePointerEx(handle_of(file), end, NULL, FILE_BEGIN) &&
                   SetEndOfFile(handle_of(file)));
}

/* Nobody can read a locked byte, so it is one far past the end. */
bool pawl_system_lock(int file, OpenMode mode)
{
    OVERLAPPED place = {.OffsetHigh = 1 << 30};
    return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &place) ||
           (mode != OPEN_TO_PROBE && last_code() != EBUSY);
}

/* A new file has the permissions that its folder gives. */
void pawl_system_copy_permissions(int file, const char *path)
{
    (void)file;
    (void)path;
}

int pawl_system_commit(int file, const char *temporary, const char *path)
{
    return FlushFileBuffers(handle_of(file)) ? pawl_system_move(temporary, path) : last_code();
}

/* Only a file on a disk has a number, so anything else is known by `name`. */
static int describe(HANDLE handle, uint64_t name, PawlFileInfo *info)
{
    *info = (PawlFileInfo){0};
    DWORD type = handle == INVALID_HANDLE_VALUE ? FILE_TYPE_UNKNOWN : GetFileType(handle);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
        *info = (PawlFileInfo){.kind = type == FILE_TYPE_CHAR ? PAWL_FILE_DEVICE : PAWL_FILE_PIPE,
                               .number = name};
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (type != FILE_TYPE_DISK) {
        return EBADF;
    }
    if (!GetFileInformationByHandle(handle, &facts) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
        return last_code();
    }
    bool is_folder = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *info = (PawlFileInfo){.kind = is_folder ? PAWL_FILE_FOLDER : PAWL_FILE_REGULAR,
                           .read_only =
                               !is_folder && (facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY),
                           .size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                           .written = date_of(times.LastWriteTime.QuadPart),
                           .changed = date_of(times.ChangeTime.QuadPart),
                           .volume = facts.dwVolumeSerialNumber,
                           .number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
    return 0;
}

int pawl_system_open_info(int file, PawlFileInfo *info)
{
    return describe(handle_of(file), (uint64_t)file, info);
}

static int describe_path(const char *path, DWORD flags, PawlFileInfo *info)
{
    static const char pipes[] = "\\\\.\\pipe\\";
    int own = -1;
    if (pawl_names_descriptor(path, &own)) {
        return pawl_system_open_info(own, info);
    }
    /* To open a named pipe is to use it up. */
    if (pawl_starts_with(path, pipes)) {
        *info = (PawlFileInfo){.kind = PAWL_FILE_PIPE, .number = pawl_hash_string(path, 0)};
        return 0;
    }
    *info = (PawlFileInfo){0};
    HANDLE handle = NULL;
    int code = open_existing(path, FILE_READ_ATTRIBUTES, flags, &handle);
    if (!code) {
        code = describe(handle, pawl_hash_string(path, 0), info);
        CloseHandle(handle);
    }
    return code;
}

int pawl_system_info(const char *path, PawlFileInfo *info)
{
    return describe_path(path, 0, info);
}

int pawl_system_link_info(const char *path, PawlFileInfo *info)
{
    return describe_path(path, FILE_FLAG_OPEN_REPARSE_POINT, info);
}

int pawl_system_write_refusal(const char *path)
{
    if (pawl_file_info(path).kind == PAWL_FILE_PIPE) {
        return 0;
    }
    /* For a folder, this access is that of adding a file. */
    HANDLE handle = NULL;
    int code = open_existing(path, FILE_WRITE_DATA, 0, &handle);
    if (!code) {
        CloseHandle(handle);
    }
    return code == EBUSY ? 0 : code;
}

/* Windows tells only once it is tried. */
int pawl_system_open_write_refusal(int file)
{
    return file == _fileno(stdin) ? EBADF : 0;
}

/* A file cannot be replaced while it is open, as a virus scanner or a reader may have it for a
 * moment. The waits add up to a quarter of a second. */
int pawl_system_move(const char *from, const char *to)
{
    WideText source;
    WideText target;
    int code = widen_path(from, &source);
    code = code ? code : widen_path(to, &target);
    if (code) {
        return code;
    }
    for (int attempt = 1;; attempt++) {
        code = code_of(MoveFileExW(source.text, target.text,
                                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
        if ((code != EACCES && code != EBUSY) || attempt == MOVE_TRIES) {
            return code;
        }
        Sleep(1u << attempt);
    }
}

int pawl_system_remove(const char *path)
{
    WideText wide;
    int code = widen_path(path, &wide);
    if (code) {
        return code;
    }
    if (has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY)) {
        return code_of(RemoveDirectoryW(wide.text));
    }
    if (has_attribute(&wide, FILE_ATTRIBUTE_READONLY)) {
        SetFileAttributesW(wide.text, FILE_ATTRIBUTE_NORMAL);
    }
    return code_of(DeleteFileW(wide.text));
}

int pawl_system_create_folder(const char *path)
{
    WideText wide;
    int code = widen_path(path, &wide);
    return code ? code : code_of(CreateDirectoryW(wide.text, NULL));
}

int pawl_system_list(const char *folder, void (*visit)(const char *name, void *user), void *user)
{
    PawlFileInfo info;
    WideText pattern;
    int code = pawl_system_info(folder, &info);
    code = code ? code : widen_path(pawl_path_join(folder, "*").text, &pattern);
    if (code || info.kind != PAWL_FILE_FOLDER) {
        return code ? code : ENOTDIR;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : last_code(); /* an empty drive */
    }
    do {
        PawlPath name;
        narrow(entry.cFileName, &name);
        visit(name.text, user);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return 0;
}

void pawl_system_files_changed(void)
{
}
