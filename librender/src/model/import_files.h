/* The files that assimp reads, opened as Pawl opens its own. */
#ifndef PAWL_MODEL_IMPORT_FILES_H
#define PAWL_MODEL_IMPORT_FILES_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>

#include <assimp/cfileio.h>

/* They are held to PAWL_MAX_FILE_SIZE and lose their byte-order mark, which assimp would take as
 * part of the first line. */
typedef struct ImportFiles {
    struct aiFileIO io;
    const PawlAllocator *allocator;
    PawlError failure;    /* the first */
    char unreadable[512]; /* and its file */
} ImportFiles;

ImportFiles pawl_import_files(const PawlAllocator *allocator);

#endif
