#include <pawl/core/output.h>

#include "files.h"

#include <errno.h>

enum { DEFAULT_HEAD_SIZE = 4096 };

static bool check_others(const PawlOutput *output, PawlError *error)
{
    for (size_t i = 0; i < output->other_count; i++) {
        if (output->others[i] && pawl_path_same(output->path, output->others[i])) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                             "it would overwrite a file that the command also uses, %s",
                             output->others[i]);
        }
    }
    return true;
}

static bool check_type(const PawlOutput *output, PawlError *error)
{
    const PawlFileType *type = output->type;
    PawlBuffer head = {0};
    bool ok = pawl_file_read_head(
        output->path, type->head_size ? type->head_size : DEFAULT_HEAD_SIZE, &head, error);
    if (ok && head.size && !type->matches(head.data, head.size)) {
        ok = pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "it would overwrite a file that is not %s",
                       type->name);
    }
    pawl_buffer_free(&head);
    return ok;
}

bool pawl_output_check(const PawlOutput *output, PawlError *error)
{
    if (!output->path) {
        return true;
    }
    Destination destination;
    if (!pawl_destination_find(&destination, output->path, error)) {
        return false;
    }
    /* A terminal or /dev/null may be used for several outputs. */
    if (destination.info.kind != PAWL_FILE_DEVICE && !check_others(output, error)) {
        return false;
    }
    if (destination.is_stream) {
        return true;
    }
    pawl_temporaries_clear(pawl_path_folder(destination.path.text).text);
    return !destination.info.kind || check_type(output, error);
}

bool pawl_output_claim_next(const char *first, PawlPath *next, PawlError *error)
{
    Destination destination;
    pawl_destination_find(&destination, first, NULL);
    if (destination.is_descriptor || destination.info.kind == PAWL_FILE_DEVICE) {
        *next = pawl_path("%s", first);
        return true;
    }
    for (unsigned number = 2;; number++) {
        *next = pawl_path_numbered(first, "-", number);
        int file = -1;
        int code = pawl_system_open(next->text, OPEN_NEW, &file);
        if (!code) {
            pawl_system_close(file);
            return true;
        }
        if (code != EEXIST) {
            return pawl_fail_system(error, "write the file", code);
        }
    }
}
