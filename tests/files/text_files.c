#include "text_files.h"

#include <stdio.h>

TestPath put_text(const char *name, const char *text)
{
    TestPath path = scratch_path(name);
    assert_true(pawl_path_create_folder(pawl_path_folder(path.text).text, NULL));
    FILE *file = fopen(path.text, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

PawlPath text_of(const char *name)
{
    PawlBuffer contents = {0};
    bool read = pawl_file_read(scratch_path(name).text, &contents, NULL);
    PawlPath text = pawl_path("%s", read ? contents.data : "(absent)");
    pawl_buffer_free(&contents);
    return text;
}
