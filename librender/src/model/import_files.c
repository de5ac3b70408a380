#include "import_files.h"

#include <pawl/core/file.h>
#include <pawl/core/path.h>
#include <pawl/core/text.h>

#include <string.h>

typedef struct OpenFile {
    struct aiFile file;
    PawlBuffer contents;
    const char *bytes;
    size_t size, position;
} OpenFile;

static size_t read_items(struct aiFile *file, char *to, size_t size, size_t count)
{
    OpenFile *open = (OpenFile *)file;
    size_t left = size ? (open->size - open->position) / size : 0;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(to, open->bytes + open->position, count * size);
        open->position += count * size;
    }
    return count;
}

static size_t position_in(struct aiFile *file)
{
    return ((OpenFile *)file)->position;
}

static size_t size_of(struct aiFile *file)
{
    return ((OpenFile *)file)->size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    OpenFile *open = (OpenFile *)file;
    offset += origin == aiOrigin_CUR ? open->position : origin == aiOrigin_END ? open->size : 0;
    if (offset > open->size) {
        return aiReturn_FAILURE;
    }
    open->position = offset;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    pawl_buffer_free(&((OpenFile *)file)->contents);
    pawl_free(((ImportFiles *)io)->allocator, file);
}

/* A material's own Kd comes later, and so replaces the mark. */
static bool mark_colors_as_absent(PawlBuffer *contents, PawlError *error)
{
    PawlBuffer marked = {.allocator = contents->allocator};
    for (size_t at = 0, length; at < contents->size; at += length) {
        const char *line = contents->data + at;
        length = strcspn(line, "\r\n");
        length += at + length < contents->size;
        pawl_buffer_append(&marked, line, length);
        if (strncmp(line + strspn(line, " \t\xEF\xBB\xBF"), "newmtl", 6) == 0) {
            pawl_buffer_print(&marked, "\nKd %d %d %d\n", ABSENT_KD, ABSENT_KD, ABSENT_KD);
        }
    }
    pawl_buffer_free(contents);
    *contents = marked;
    return !marked.failed || pawl_fail_memory(error);
}

static bool read_file(const char *path, PawlBuffer *contents, PawlError *error)
{
    bool is_geometry = pawl_path_has_extension(path, ".obj");
    return pawl_file_read(path, contents, error) &&
           (is_geometry || mark_colors_as_absent(contents, error));
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    ImportFiles *files = (ImportFiles *)io;
    PawlBuffer contents = {.allocator = files->allocator};
    PawlError error = {PAWL_CAUSE_MEMORY, "", "out of memory"};
    bool allowed = pawl_model_may_open(files->desc, path) ||
                   pawl_fail(&error, PAWL_CAUSE_CONTENT, NULL, OUTSIDE_FOLDER);
    OpenFile *open = allowed && read_file(path, &contents, &error)
                         ? pawl_alloc(files->allocator, 1, sizeof *open)
                         : NULL;
    if (!open) {
        if (!files->failure.cause) {
            files->failure = error;
            pawl_format(files->unreadable, sizeof files->unreadable, "%s", path);
        }
        pawl_buffer_free(&contents);
        return NULL;
    }
    *open = (OpenFile){{.ReadProc = read_items,
                        .TellProc = position_in,
                        .FileSizeProc = size_of,
                        .SeekProc = seek},
                       contents,
                       contents.data,
                       contents.size};
    if (open->size >= 3 && memcmp(open->bytes, "\xEF\xBB\xBF", 3) == 0) {
        open->bytes += 3;
        open->size -= 3;
    }
    return &open->file;
}

ImportFiles pawl_import_files(const PawlAllocator *allocator, const PawlModelDesc *desc)
{
    return (ImportFiles){{open_file, close_file}, allocator, desc};
}
