#include "jpeg.h"

#include <pawl/core/file.h>
#include <pawl/core/output.h>

#include <string.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function" /* stb declares more than it defines */
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

static bool is_jpeg(const char *head, size_t size)
{
    return size >= 3 && memcmp(head, "\xFF\xD8\xFF", 3) == 0;
}

static void append(void *buffer, void *bytes, int size)
{
    pawl_buffer_append(buffer, bytes, size);
}

bool jpeg_save(const PawlImage *image, int quality, const char *path, PawlError *error)
{
    static const PawlFileType jpeg_file = {.name = "a JPEG picture", .matches = is_jpeg};
    if (!pawl_output_check(&(PawlOutput){.path = path, .type = &jpeg_file}, error)) {
        return false;
    }
    PawlBuffer file = {0};
    stbi_write_jpg_to_func(append, &file, image->width, image->height, 4, image->pixels, quality);
    bool saved =
        file.failed ? pawl_fail_memory(error) : pawl_file_write(path, file.data, file.size, error);
    pawl_buffer_free(&file);
    return saved;
}
