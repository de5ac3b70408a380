/* A .glb, from arrays of numbers and a piece of JSON.
 *
 *     GltfWriter file = {0};
 *     GLTF_FLOATS(&file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);    (this is accessor 0)
 *     gltf_finish(&file, "'nodes': [{'mesh': 0}], 'meshes': [...]", &bytes); */
#ifndef SCULPT_GLB_WRITER_H
#define SCULPT_GLB_WRITER_H

#include <pawl/core/buffer.h>

enum { GLTF_BYTE = 5120, GLTF_UBYTE, GLTF_SHORT, GLTF_USHORT, GLTF_UINT = 5125, GLTF_FLOAT };

typedef struct GltfWriter {
    PawlBuffer binary, views, accessors;
    int count;
} GltfWriter;

/* Adds an accessor and its view, and returns the index of both. `more` is further members of the
 * accessor, each after a comma. */
int gltf_add(GltfWriter *file, const char *shape, int type, const float *numbers, size_t count,
             const char *more);
#define GLTF_NUMBERS(file, shape, type, more, ...)                                                 \
    gltf_add(file, shape, type, (const float[]){__VA_ARGS__},                                      \
             PAWL_COUNT(((const float[]){__VA_ARGS__})), more)
#define GLTF_FLOATS(file, shape, ...) GLTF_NUMBERS(file, shape, GLTF_FLOAT, "", __VA_ARGS__)

/* Appends a .glb with these members of the root, in which ' stands for ". Empties the writer. */
void gltf_finish(GltfWriter *file, const char *members, PawlBuffer *bytes);

#endif
