/* Reading glTF 2.0. Each part is read into the model's arena, after the parts that it refers to,
 * and only if those had no error. So an index that is in range leads to something whole. */
#ifndef PAWL_MODEL_GLTF_H
#define PAWL_MODEL_GLTF_H

#include <pawl/core/json.h>
#include <pawl/core/model_data.h>
#include <pawl/core/path.h>

#define GLTF_NONE (-1)

typedef struct GltfBytes {
    const uint8_t *data; /* NULL if absent */
    size_t size;
} GltfBytes;

/* An accessor, unpacked. */
typedef struct GltfNumbers {
    const float *floats;    /* unless it was read as whole numbers */
    const uint32_t *wholes; /* likewise */
    uint32_t count, width;  /* of elements, and of numbers in each; 0 if it could not be read */
} GltfNumbers;

typedef struct Gltf {
    PawlJson root;
    PawlIssues *issues;
    size_t errors_before;
    const char *path; /* or NULL */
    const PawlModelDesc *desc;
    PawlModelData *model;
    PawlArena scratch; /* for what the model does not keep */
    size_t numbers;    /* counted against PAWL_MAX_MODEL_NUMBERS */

    GltfBytes binary_chunk;
    PawlBuffer *buffers; /* with no capacity, one points into something else */
    size_t buffer_count;
    GltfNumbers *accessors;   /* those that have been unpacked */
    uint32_t *highest_joints; /* that each mesh uses */
    uint32_t *node_numbers;   /* the model's, for each of the file's */
} Gltf;

static inline bool gltf_is_sound(const Gltf *gltf)
{
    return gltf->issues->errors == gltf->errors_before && !gltf->model->arena.failed &&
           !gltf->scratch.failed;
}

static inline uint32_t gltf_u32(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* gltf_references.c */
/* The index under `key` into the file's list of that name. GLTF_NONE if it is absent, or wrong,
 * which is reported. */
int32_t pawl_gltf_index(const Gltf *gltf, const PawlJson *place, const char *key, const char *list);
/* The same, and reports its absence. */
int32_t pawl_gltf_required_index(const Gltf *gltf, const PawlJson *place, const char *key,
                                 const char *list);
/* Its name, in the model's arena, or an empty one. */
const char *pawl_gltf_name(Gltf *gltf, const PawlJson *place);
/* Counts numbers against the limit. False, with an error at `place`, once that is passed. */
bool pawl_gltf_spend(Gltf *gltf, const PawlJson *place, uint64_t numbers);
bool pawl_gltf_is_data_uri(const char *uri);
/* Decodes the data URI under "uri". If it cannot, it reports that, and the result is absent. */
GltfBytes pawl_gltf_uri_data(const PawlJson *place, PawlArena *arena);
/* Finds the file that "uri" names. Returns NULL, or why it must not be opened. */
const char *pawl_gltf_uri_path(const Gltf *gltf, const char *uri, PawlPath *path);

/* gltf_accessors.c */
void pawl_gltf_read_buffers(Gltf *gltf);
void pawl_gltf_free_buffers(Gltf *gltf);
/* The buffer view that `place` names. `stride` is 0 if it has none. */
GltfBytes pawl_gltf_view(const Gltf *gltf, const PawlJson *place, size_t *stride);
/* The accessor under `key`, whose elements must be from `least` to `most` numbers wide. Zeroed if
 * it is absent, or wrong, which is reported. */
GltfNumbers pawl_gltf_floats(Gltf *gltf, const PawlJson *place, const char *key, uint32_t least,
                             uint32_t most);
GltfNumbers pawl_gltf_wholes(Gltf *gltf, const PawlJson *place, const char *key, uint32_t width);

/* gltf_materials.c, gltf_meshes.c, gltf_nodes.c and gltf_clips.c */
void pawl_gltf_read_images(Gltf *gltf);
void pawl_gltf_read_materials(Gltf *gltf);
void pawl_gltf_read_meshes(Gltf *gltf);
void pawl_gltf_read_nodes(Gltf *gltf);
void pawl_gltf_read_clips(Gltf *gltf);

#endif
