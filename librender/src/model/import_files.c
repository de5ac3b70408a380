#include "import_files.h"

#include <pawl/core/file.h>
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

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    ImportFiles *files = (ImportFiles *)io;
    PawlBuffer contents = {.allocator = files->allocator};
    PawlError error = {PAWL_CAUSE_MEMORY, "", "out of memory"};
    bool allowed = pawl_model_may_open(files->desc, path) ||
                   pawl_fail(&error, PAWL_CAUSE_CONTENT, NULL, OUTSIDE_FOLDER);
    OpenFile *open = allowed && pawl_file_read(path, &contents, &error)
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
