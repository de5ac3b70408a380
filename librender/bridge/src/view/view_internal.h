#ifndef PAWL_BRIDGE_VIEW_INTERNAL_H
#define PAWL_BRIDGE_VIEW_INTERNAL_H

#include <pawl/bridge/level_view.h>
#include <pawl/core/array.h>
#include <pawl/core/random.h>
#include <pawl/render/terrain.h>

typedef enum PropStyle {
    PROP_BLOCK, /* a mover, or anything else that is a box of its material */
    PROP_CRATE, /* one with no material */
    PROP_ROUND, /* a sphere or capsule */
    PROP_FIGURE,
    PROP_LOCK, /* the emblem on a locked door */
    PROP_BUTTON,
    PROP_KEY,
    PROP_EXIT,
    PROP_FLAME,
    PROP_LANTERN,
    PROP_PANE
} PropStyle;

/* All that a prop's mesh depends on. Compared as bytes. */
typedef struct PropShape {
    PropStyle style;
    PawlVec3 size;
    PawlVec3 support; /* from its centre to where it is fixed; zero: nowhere */
    float repeats;    /* of its material, per metre */
} PropShape;

/* How the view draws an entity that the game leaves to it. */
typedef struct Prop {
    bool ready;
    PawlShapeKind shape; /* these two are the entity's when it was prepared */
    PawlVec3 size;
    PropStyle style;
    const PawlMesh *mesh, *lock;
    const PawlModel *model;
    int32_t clip; /* of the model; -1: it is still */
    const PawlSceneMaterial *material;
    PawlVec3 color;
    float glow;
} Prop;

/* One for each entity slot. */
typedef struct Track {
    PawlEntity entity;
    const char *template_name; /* a rollback may give the same handle to another template */
    uint32_t teleports;
    PawlBlend feet;  /* not the centre, which jumps when a body crouches */
    PawlBlend error; /* added to that: what is left of corrections */
    float height;
    float eye_heights[2]; /* a player's, in the last two steps */
    Prop prop;
} Track;

typedef struct CachedMesh {
    PropShape shape;
    PawlMesh *mesh;
} CachedMesh;

typedef struct CachedModel {
    const char *name;
    PawlModel *model;
} CachedModel;

typedef struct LevelMaterial {
    PawlSceneMaterial *usual, *switched; /* the second may be NULL */
} LevelMaterial;

/* How one of the level's meshes is drawn: as a model, as a mesh, or not at all. */
typedef struct MeshLook {
    const PawlModel *model;
    PawlMesh *mesh;
    const PawlSceneMaterial *material;
} MeshLook;

typedef struct Stain {
    PawlDecal decal;
    uint32_t step; /* the simulation's, when it was made */
    float seconds; /* that it takes to spread */
} Stain;

typedef struct Stains {
    Stain *ring; /* NULL until there is one */
    uint32_t oldest, count;
    PawlRandom random;
} Stains;

struct PawlLevelView {
    PawlLevelViewDesc desc;
    const PawlAllocator *allocator;
    const PawlLevel *level;
    char *level_path;      /* or empty */
    char *fallback_folder; /* or empty */

    PawlAtmosphere atmosphere;
    LevelMaterial *materials; /* one for each of the level's */
    PawlScenery *scenery;
    PawlSceneTerrain **terrains;
    MeshLook *mesh_looks;
    uint32_t *parts;                  /* for each of the level's entities; 0: it has none */
    PAWL_ARRAY(uint32_t) brush_lines; /* for each of the scenery's brushes */
    PAWL_ARRAY(const PawlLevelLight *) channels; /* from channel 1, a light that each follows */
    float *brightnesses;

    Track *tracks;
    uint32_t steps; /* the simulation's, when the tracks were last fed */
    Stains stains;

    PAWL_ARRAY(CachedMesh) meshes;
    PAWL_ARRAY(CachedModel) models;
};

typedef struct AssetPath {
    char text[2048];
} AssetPath;

/* level_materials.c */
/* Where a file that the level names is, or else where it should be. */
AssetPath pawl_level_view_find(const PawlLevelView *view, const char *name);
bool pawl_level_view_create_materials(PawlLevelView *view, PawlError *error);

/* level_lights.c */
PawlAtmosphere pawl_level_atmosphere(const PawlLevel *level);
/* Gives `desc` its lights, in `lights`, which has room for all of the level's. */
bool pawl_level_view_fix_lights(PawlLevelView *view, PawlSceneryDesc *desc, PawlFixedLight *lights);
void pawl_level_view_add_lights(PawlLevelView *view);
/* Whether it is brightened as maps expect. One that gives its own `ambientColor` is not. */
bool pawl_level_is_lit_like_a_map(const PawlLevel *level);

/* level_scenery.c */
bool pawl_level_view_create_scenery(PawlLevelView *view, PawlError *error);
/* These two are for an entity that is made of brushes. The pose takes them from where the level
 * has them to where the entity is. */
PawlTransform pawl_pose_of_brushes(const PawlSim *sim, const PawlView *entity);
void pawl_level_view_draw_brushes(const PawlLevelView *view, const PawlView *entity);

/* level_ground.c. It comes after the materials and the scenery. */
bool pawl_level_view_create_ground(PawlLevelView *view, PawlError *error);
void pawl_level_view_free_ground(PawlLevelView *view);
void pawl_level_view_draw_ground(const PawlLevelView *view);

/* stains.c */
void pawl_stains_undo_after(Stains *stains, uint32_t step);
void pawl_level_view_draw_stains(const PawlLevelView *view, PawlVec3 eye, float fraction);

/* props.c */
/* Loaded once. NULL if memory has run out. */
const PawlModel *pawl_level_view_model(PawlLevelView *view, const char *name);
/* False until it has been prepared, and again once its entity has another body. */
bool pawl_prop_is_current(const Prop *prop, const PawlView *entity);
void pawl_prop_prepare(PawlLevelView *view, const PawlView *entity, Prop *prop);
/* prop_shapes.c */
void pawl_prop_build(PawlMeshBuilder *builder, const PropShape *shape);
/* prop_drawing.c */
void pawl_prop_draw(const PawlLevelView *view, const PawlView *entity, const Prop *prop,
                    PawlVec3 eye, float seconds);

/* The horizontal axis along which a box is thinner. */
static inline int thin_axis(PawlVec3 size)
{
    return size.x < size.z ? 0 : 2;
}

#endif
