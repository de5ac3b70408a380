#ifndef PAWL_SCENE_INTERNAL_H
#define PAWL_SCENE_INTERNAL_H

#include "film.h"
#include "programs.h"
#include "resources.h"

/* A mesh as a frame was given it, placed in the world. Its look has a material. */
typedef struct Instance {
    const PawlMesh *mesh;
    PawlTransform transform;
    PawlBounds bounds;
    PawlLook look;
} Instance;

typedef struct Sprite {
    PawlBillboard billboard;
    PawlVec3 end; /* its position, unless it is a streak */
    float depth;
} Sprite;

/* The world, or what the viewer holds. */
typedef struct Stage {
    LIST(Instance) instances;
    LIST(Sprite) sprites;
} Stage;

/* The per-instance attributes of mesh.vert. */
typedef struct CopyData {
    PawlTransform transform;
    PawlVec3 tint;
    float own_glow;
    PawlVec3 glow, ambient, seen;
} CopyData;

/* An instance as one view draws it. Neighbours in order that agree in all but `data` are one call.
 */
typedef struct Copy {
    const PawlMesh *mesh;
    const PawlSceneMaterial *material; /* NULL: only its depth is drawn */
    bool flipped;
    LightSet lights;
    float depth; /* 0 unless it is blended */
    CopyData data;
} Copy;

typedef struct SceneryVertex {
    PawlVec3 position;
    PawlVec2 uv, lightmap_uv;
    PawlVec3 normal, right;
    PawlVec2 chart_corners[2];
} SceneryVertex;

typedef struct FaceDraw {
    const Chart *chart;
    uint32_t order;
    uint32_t first_index;
} FaceDraw;

typedef struct FlatVertex {
    PawlVec3 position;
    PawlVec2 uv;
    float glowing;
    PawlVec3 color;
    float opacity;
} FlatVertex;

typedef LIST(FlatVertex) FlatVertices;

struct PawlScene {
    const PawlAllocator *allocator;
    PawlLog log;
    PawlQuality quality;
    int largest_side; /* of a picture on this device */
    float resolution;
    Resource *newest;
    uint32_t serials;
    LIST(Maps *) maps;
    LIST(uint64_t) warned; /* hashes of file names */
    PawlSceneMaterial *plain;

    Programs programs;
    Film film;
    Shadows shadows; /* zeroed at low quality */
    GLuint blank_albedo, blank_surface, marks, clouds;
    GLuint copy_buffer, no_vertices;
    Stream scenery_stream, flat_stream;

    /* What the frame was given. */
    PawlCamera camera;
    PawlAtmosphere atmosphere;
    const PawlScenery *scenery;
    Lights lights;
    Stage world, held;
    bool holding;
    float held_field_of_view;
    LIST(PawlDecal) decals;
    FlatVertices lines;

    /* What is made of it. */
    View view;
    Occlusion occlusion;
    FaceIndices seen_faces;
    LIST(FaceDraw) face_draws;
    LIST(SceneryVertex) scenery_vertices;
    LIST(uint32_t) scenery_indices;
    LIST(Copy) copies;
    LIST(CopyData) copy_data;
    FlatVertices flat_vertices;
    PawlSceneStats stats;
};

#define scene_add(scene, list, ...)                                                                \
    ((scene)->stats.dropped += !list_add((scene)->allocator, list, __VA_ARGS__))

static inline const Solids *scene_solids(const PawlScene *scene)
{
    return scene->scenery ? &scene->scenery->solids : NULL;
}

static inline const Shadows *scene_shadows(const PawlScene *scene)
{
    return scene->quality == PAWL_QUALITY_LOW ? NULL : &scene->shadows;
}

/* Logs that a stand-in is used, once for each file. */
void pawl_scene_warn_of(PawlScene *scene, const char *path, const PawlError *cause);

/* draw_state.c */
const Program *pawl_scene_use(PawlScene *scene, ProgramName name, const View *view);
void pawl_scene_bind_material(PawlScene *scene, const Program *program,
                              const PawlSceneMaterial *material);
void pawl_scene_bind_lights(PawlScene *scene, const Program *program, const LightSet *set);
/* Draws one triangle over the viewport. */
void pawl_scene_cover(PawlScene *scene);

/* draw_scenery.c */
void pawl_scenery_prepare(PawlScene *scene);
void pawl_scenery_draw_depth(PawlScene *scene);
void pawl_scenery_draw(PawlScene *scene, bool opaque);

/* draw_meshes.c */
/* Fills `copies` with what shows of the stage, lit, the opaque ones first; returns their number. */
size_t pawl_copies_prepare(PawlScene *scene, const Stage *stage);
/* Sorts `copies` and sends them to the device. */
void pawl_copies_upload(PawlScene *scene);
void pawl_copies_draw(PawlScene *scene, const View *view, size_t first, size_t last);

/* draw_flats.c */
void pawl_sprites_draw(PawlScene *scene, Stage *stage, const View *view);
void pawl_decals_draw(PawlScene *scene);
void pawl_lines_draw(PawlScene *scene);

/* marks.c */
enum { MARK_SIDE = 64 };
/* Every PawlMark in a row: coverage in red, brightness in green. */
bool pawl_marks_paint(PawlImage *image, const PawlAllocator *allocator, PawlError *error);
bool pawl_clouds_paint(PawlImage *image, const PawlAllocator *allocator, PawlError *error);

#endif
