/* Meshes, materials, models and scenery: the resources that a scene destroys with itself. */
#ifndef PAWL_SCENE_RESOURCES_H
#define PAWL_SCENE_RESOURCES_H

#include <pawl/render/image.h>

#include "lighting/lightmap.h"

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
};

enum { MAP_ALBEDO, MAP_NORMAL, MAP_ORM, MAP_COUNT };

/* Three maps packed into two textures, since texture reads are slow on a software renderer. */
typedef struct Maps {
    uint64_t key; /* a hash of their names */
    uint32_t users;
    GLuint albedo;  /* with occlusion multiplied in */
    GLuint surface; /* normal x and y, roughness, metalness */
    bool has_orm, pixelated;
    PawlVec2 size;    /* of the albedo's file; zero for a stand-in */
    PawlVec3 average; /* of the albedo, as linear light */
} Maps;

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
};

/* As pawl_scene_material_create, where a map with pixels takes the place of the file. */
PawlSceneMaterial *pawl_material_from_images(PawlScene *scene, const PawlSceneMaterialDesc *desc,
                                             const PawlImage images[MAP_COUNT], PawlError *error);
/* The frame to show now, or NULL. */
const Maps *pawl_material_maps(const PawlSceneMaterial *material);
/* Sets the filtering of a material's textures for a quality. */
void pawl_maps_filter(const Maps *maps, PawlQuality quality);

struct PawlScenery {
    Resource resource;
    Brushes brushes;
    Faces faces;
    Lightmap *lightmap;
    PawlMesh **casters; /* for each brush that is no box, made when a shadow map first needs it */
};

/* Of one part, where it was built. NULL if the point is in none. */
const PawlSceneMaterial *pawl_scenery_liquid_at(const PawlScenery *scenery, uint32_t part,
                                                PawlVec3 point);

#endif
