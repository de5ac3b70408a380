/* Meshes, materials, models and scenery: the resources that a scene destroys with itself. */
#ifndef PAWL_SCENE_RESOURCES_H
#define PAWL_SCENE_RESOURCES_H

#include <pawl/core/model_data.h>
#include <pawl/render/image.h>

#include "deformation.h"
#include "lighting/lightmap.h"
#include "programs.h"

/* The first member of each. */
typedef struct Resource {
    PawlScene *scene;
    struct Resource *older, *newer;
    void (*release)(struct Resource *resource); /* frees what it holds, however far it was made */
    uint32_t serial;
} Resource;

/* Zeroed but for its first member. */
void *pawl_resource_create(PawlScene *scene, size_t size, void (*release)(Resource *),
                           PawlError *error);
/* Accepts NULL. */
void pawl_resource_destroy(void *memory);

struct PawlMesh {
    Resource resource;
    VertexBuffer buffers;
    PawlBounds bounds;
    PawlVec3 *positions; /* for picking, like the indices */
    uint32_t *indices;
    size_t index_count;
    size_t coarse_count; /* indices of its coarse form, which follow those in the buffer; or 0 */
    Deformation deformation;
    bool has_tangents; /* it was given them */
};

enum { MAP_ALBEDO, MAP_NORMAL, MAP_ORM, MAP_COUNT };

/* Textures that materials share. Three maps that lie alike are packed into two, since texture reads
 * are slow on a software renderer. A model's separate map is an `albedo` alone. */
typedef struct Maps {
    uint64_t key; /* a hash of their names */
    uint32_t users;
    GLuint albedo;  /* with occlusion multiplied in */
    GLuint surface; /* normal x and y, roughness, metalness */
    bool has_orm;
    PawlModelSampler sampler;
    PawlVec2 size;    /* of the albedo's file; zero for a stand-in */
    PawlVec3 average; /* of the albedo, as linear light */
} Maps;

/* The maps with this key, which have no textures yet if they are new. NULL if memory runs out. */
Maps *pawl_maps_acquire(PawlScene *scene, uint64_t key);
/* The same for a material's files, with `albedo` for its own, and with their textures. */
Maps *pawl_maps_acquire_packed(PawlScene *scene, const PawlSceneMaterialDesc *desc,
                               const char *albedo);
/* Accepts NULL. */
void pawl_maps_release(PawlScene *scene, Maps *maps);
/* Sets their wrapping, and their filtering for a quality. */
void pawl_maps_filter(const Maps *maps, PawlQuality quality);

/* Where a map is read, as mesh_surface.glsl takes it: weights of a vertex's two uvs, and an
 * offset. */
typedef struct MapPlacement {
    PawlVec2 u_from[2], v_from[2];
    PawlVec2 origin, unused;
} MapPlacement;

/* A model's maps, each of which has its own size, sampler and place. */
typedef struct SeparateMaps {
    Maps *maps[SLOT_COUNT]; /* any may be NULL */
    MapPlacement placements[SLOT_COUNT];
    float normal_scale, occlusion_strength;
} SeparateMaps;

struct PawlSceneMaterial {
    Resource resource;
    PawlVec3 color;
    float opacity, roughness, metallic, glow, repeats;
    PawlSceneMaterialType type;
    bool glowing;
    PawlVec2 texels;
    PAWL_ARRAY(Maps *) frames; /* one, unless it is animated or has no maps */
    float frames_per_second;
    const PawlSceneMaterial *switched;
    GLuint screen; /* 0 unless it is a screen; the user owns it */
    PawlShading shading;
    PawlVec3 emission;
    PawlAlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    SeparateMaps separate;
    GLuint detail_maps; /* an array texture that it owns, or 0 */
};

/* The frame to show now, or NULL. */
const Maps *pawl_material_maps(const PawlSceneMaterial *material);
/* What a program needs to draw it on scenery. A shading other than the default replaces its own. */
Features pawl_material_features(const PawlSceneMaterial *material, PawlShading shading);
/* The same on a mesh, for the part of it that is solid or for the part that is blended. */
Features pawl_material_mesh_features(const PawlSceneMaterial *material, const PawlMesh *mesh,
                                     PawlShading shading, bool blended);

/* A material that blends by its alpha has both parts: what is wholly opaque in it is drawn as a
 * mask, so that it hides what is behind it in any order, and casts a shadow. */
static inline bool material_has_solid_part(const PawlSceneMaterial *material)
{
    return material->opacity >= 1;
}

static inline bool material_has_blended_part(const PawlSceneMaterial *material)
{
    return material->opacity < 1 || material->alpha_mode == PAWL_ALPHA_BLEND;
}

enum { BRUSHES_IN_A_CASTER = 64 };

struct PawlScenery {
    Resource resource;
    Brushes brushes;
    Faces faces;
    Lightmap *lightmap;
    /* For each part, and then each run of the other brushes. Made when a shadow map needs it. */
    PawlMesh **casters;
    size_t caster_count;
};

/* Of one part, where it was built. NULL if the point is in none. */
const PawlSceneMaterial *pawl_scenery_liquid_at(const PawlScenery *scenery, uint32_t part,
                                                PawlVec3 point);

#endif
