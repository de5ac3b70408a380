#include "files.h"

#include <errno.h>

#define ACTION "write the file"

static int locate(Destination *destination, const char *path)
{
    *destination = (Destination){.path = pawl_path("%s", path)};
    int code = pawl_path_follow(&destination->path);
    destination->is_descriptor =
        pawl_system_is_descriptor(destination->path.text, &destination->own_descriptor);
    int absence = destination->own_descriptor >= 0
                      ? pawl_system_open_info(destination->own_descriptor, &destination->info)
                      : pawl_system_info(path, &destination->info);
    bool can_be_new = absence == ENOENT && !destination->is_descriptor && pawl_path_name(path)[0];
    PawlFileKind kind = destination->info.kind;
    destination->is_stream =
        destination->is_descriptor || kind == PAWL_FILE_PIPE || kind == PAWL_FILE_DEVICE;
    return code || can_be_new ? code : absence;
}

bool pawl_file_is_stream(const char *path)
{
    Destination destination;
    return locate(&destination, path) == 0 && destination.is_stream;
}

static int refusal_to_write(const Destination *destination)
{
    const char *path = destination->path.text;
    if (destination->info.kind == PAWL_FILE_FOLDER) {
        return EISDIR;
    }
    if (destination->own_descriptor >= 0) {
        return pawl_system_open_write_refusal(destination->own_descriptor);
    }
    int code = destination->info.kind ? pawl_system_write_refusal(path) : 0;
    if (code || destination->is_stream) {
        return code;
    }
    PawlPath folder = pawl_path_folder(path);
    return pawl_file_info(folder.text).kind == PAWL_FILE_REGULAR
               ? ENOTDIR
               : pawl_system_write_refusal(folder.text);
}

bool pawl_destination_find(Destination *destination, const char *path, PawlError *error)
{
    int code = locate(destination, path);
    const PawlFileInfo *info = &destination->info;
    if (!code && info->kind && !destination->is_stream && info->kind != PAWL_FILE_FOLDER) {
        /* A read-only file is refused even for root. */
        const char *fault = info->kind != PAWL_FILE_REGULAR ? "a disk or a socket"
                            : info->read_only               ? "read-only"
                                                            : NULL;
        if (fault) {
            return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot " ACTION ": it is %s", fault);
        }
    }
    code = code ? code : refusal_to_write(destination);
    return !code || pawl_fail_system(error, ACTION, code);
}

static int append(const Destination *destination, const void *bytes, size_t size)
{
    if (destination->own_descriptor >= 0) {
        /* Keeps the order of what the program prints and what is written here. */
        fflush(NULL);
        return pawl_system_append(destination->own_descriptor, bytes, size);
    }
    int file = -1;
    int code = pawl_system_open(destination->path.text, OPEN_TO_APPEND, &file);
    if (code) {
        return code;
    }
    code = pawl_system_append(file, bytes, size);
    int closing = pawl_system_close(file);
    return code ? code : closing;
}

static int replace(const Destination *destination, const void *bytes, size_t size)
{
    const char *path = destination->path.text;
    PawlPath temporary;
    int file = -1;
    int code = pawl_temporary_create(pawl_path_folder(path).text, &temporary, &file);
    if (code) {
        return code;
    }
    pawl_system_copy_permissions(file, path);
    code = pawl_system_append(file, bytes, size);
    code = code ? code : pawl_system_commit(file, temporary.text, path);
    if (code) {
        pawl_system_remove(temporary.text);
    }
    pawl_system_close(file);
    pawl_system_files_changed();
    return code;
}

bool pawl_file_write(const char *path, const void *bytes, size_t size, PawlError *error)
{
    Destination destination;
    if (!pawl_destination_find(&destination, path, error)) {
        return false;
    }
    int code = (destination.is_stream ? append : replace)(&destination, bytes, size);
    return !code || pawl_fail_system(error, ACTION, code);
}
