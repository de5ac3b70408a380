#include "text_files.h"

#include <string.h>

PawlPath text_of(const char *name)
{
    PawlBuffer contents = {0};
    bool read = pawl_file_read(scratch_path(name).text, &contents, NULL);
    PawlPath text = pawl_path("%s", read ? contents.data : "(absent)");
    pawl_buffer_free(&contents);
    return text;
}

PawlError refusal(const char *path, const PawlFileType *type, const char *other)
{
    PawlError error = {0};
    bool passed = pawl_output_check(
        &(PawlOutput){.path = path, .type = type, .others = &other, .other_count = 1}, &error);
    assert_int_equal(passed, !error.cause);
    return error;
}

PawlError replay_refusal(const char *name, const char *other)
{
    return refusal(scratch_path(name).text, &pawl_replay_file,
                   other ? scratch_path(other).text : NULL);
}
