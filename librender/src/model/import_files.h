/* The files that assimp reads, opened as Pawl opens its own. */
#ifndef PAWL_MODEL_IMPORT_FILES_H
#define PAWL_MODEL_IMPORT_FILES_H

#include <pawl/core/model_data.h>

#include <assimp/cfileio.h>

#define OUTSIDE_FOLDER "it is outside the folder that this model is confined to"

/* What a material with no Kd is given, since assimp's own default is one that a file may have. */
enum { ABSENT_KD = -1000 };

/* They are held to PAWL_MAX_FILE_SIZE and lose their byte-order mark, which assimp would take as
 * part of the first line. */
typedef struct ImportFiles {
    struct aiFileIO io;
    const PawlAllocator *allocator;
    const PawlModelDesc *desc;
    PawlError failure;    /* the first */
    char unreadable[512]; /* and its file */
} ImportFiles;

ImportFiles pawl_import_files(const PawlAllocator *allocator, const PawlModelDesc *desc);

#endif
