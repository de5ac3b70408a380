#ifndef PAWL_SCENE_INTERNAL_H
#define PAWL_SCENE_INTERNAL_H

#include "geometry/order.h"
#include "programs.h"
#include "render_targets.h"
#include "resources.h"

#include <pawl/core/heightfield.h>

/* A mesh as a frame was given it, placed in the world. Its look has a material. */
typedef struct Instance {
    const PawlMesh *mesh;
    PawlTransform transform;
    PawlBounds bounds;
    PawlLook look;
    MeshPose pose;
    const struct PawlSceneTerrain *terrain; /* that it is a chunk of, or NULL */
    const struct Chunk *chunk;
    bool has_skirts; /* that may show */
} Instance;

typedef struct Billboard {
    PawlBillboard billboard;
    PawlVec3 end; /* its position, unless it is a streak */
    float depth;
} Billboard;

/* What was submitted for the world, or for the view model. */
typedef struct DrawList {
    PAWL_ARRAY(Instance) instances;
    PAWL_ARRAY(Billboard) billboards;
} DrawList;

/* The per-instance attributes of mesh.vert. */
typedef struct InstanceData {
    PawlTransform transform;
    PawlVec3 tint;
    float own_glow;
    PawlVec3 glow, ambient, visibility, pose;
} InstanceData;

/* A visible instance. After sorting, neighbours that differ only in `data` are one draw call. */
typedef struct MeshDraw {
    const PawlMesh *mesh;
    size_t first_index, index_count;
    const PawlSceneMaterial *material; /* NULL if the program needs none */
    const struct PawlSceneTerrain *terrain;
    bool flipped;
    ProgramName program;
    Features features;
    LightSet lights;
    float depth; /* above 0 if it is blended, below 0 for terrain, and otherwise 0 */
    InstanceData data;
} MeshDraw;

typedef struct SceneryVertex {
    PawlVec3 position;
    PawlVec2 uv, lightmap_uv;
    PawlVec3 normal, right;
    PawlVec2 chart_corners[2];
    PawlVec2 image_axes[2]; /* its right and up, along those of the face */
} SceneryVertex;

/* Faces that hide what is behind them, those that are solid but for holes, and the blended. */
typedef enum FacePass { PASS_OPAQUE, PASS_CUT_OUT, PASS_BLENDED } FacePass;

typedef struct FaceDraw {
    const Chart *chart;
    const PawlSceneMaterial *material;
    FacePass pass;
    uint32_t order;
    uint32_t first_index;
} FaceDraw;

typedef struct UnlitVertex {
    PawlVec3 position;
    PawlVec2 uv;
    float glowing;
    PawlVec3 color;
    float opacity;
} UnlitVertex;

typedef PAWL_ARRAY(UnlitVertex) UnlitVertices;

/* Where a view goes. */
typedef struct Viewport {
    GLuint framebuffer;
    int x, y; /* of its lower left corner */
    PawlSize size;
    bool flipped;   /* the top row is stored first, as in a texture */
    PawlSize drawn; /* the pixels that are rendered, and then stretched to `size` */
    PawlSize room;  /* the size to give the render targets */
    ViewKey key;
} Viewport;

typedef struct PartDraw {
    uint32_t part;
    PawlTransform pose;
    bool switched;
} PartDraw;

/* The last place at which the fixed lights were traced. The limbs of a figure, and the particles of
 * a burst, come one after another and share it. */
typedef struct LightProbe {
    bool valid;
    PawlVec3 point, light;
} LightProbe;

struct PawlScene {
    const PawlAllocator *allocator;
    PawlLog log;
    PawlQuality quality;
    int largest_side;  /* of a texture on this device */
    float pixel_angle; /* radians, in the middle of the view being drawn */
    bool is_software;  /* the device */
    float resolution;
    double seconds;
    Resource *newest;
    uint32_t serials;
    PAWL_ARRAY(Maps *) maps;
    PAWL_ARRAY(uint64_t) warned; /* hashes of file names */
    PawlSceneMaterial *plain;
    PawlSceneMaterial *detailed; /* NULL until it is needed */

    Programs programs;
    RenderTargets targets;
    ShadowAtlases shadows; /* zeroed at low quality */
    GLuint blank_albedo, blank_surface, mark_atlas, clouds;
    GLuint instance_buffer, no_vertices;
    VertexBuffer scenery_buffer, unlit_buffer;

    /* What was submitted since pawl_scene_begin. */
    PawlCamera camera;
    PawlAtmosphere atmosphere;
    const PawlScenery *scenery;
    PAWL_ARRAY(PartDraw) parts;
    PAWL_ARRAY(PawlHeightfield) terrains;
    Lights lights;
    DrawList world, view_model;
    Poses poses;
    bool in_view_model;
    float view_model_field_of_view;
    PAWL_ARRAY(PawlDecal) decals;
    UnlitVertices lines;

    /* Working memory of the passes. */
    Frustum view;
    Occlusion occlusion;
    float tint;         /* fog at no distance, as under water */
    uint32_t unflushed; /* triangles */
    LightProbe probe;
    FaceIndices seen_faces;
    PAWL_ARRAY(FaceDraw) face_draws;
    PAWL_ARRAY(SceneryVertex) scenery_vertices;
    PAWL_ARRAY(uint32_t) scenery_indices;
    PAWL_ARRAY(MeshDraw) mesh_draws;
    PAWL_ARRAY(InstanceData) instance_data;
    UnlitVertices unlit_vertices;
    PawlSceneStats stats;
};

#define scene_add(scene, list, ...)                                                                \
    ((scene)->stats.dropped += !pawl_array_push((scene)->allocator, list, __VA_ARGS__))

static inline const Brushes *scene_brushes(const PawlScene *scene)
{
    return scene->scenery ? &scene->scenery->brushes : NULL;
}

static inline const ShadowAtlas *scene_shadows(const PawlScene *scene)
{
    return scene->quality == PAWL_QUALITY_LOW ? NULL
                                              : &scene->shadows.items[scene->shadows.current];
}

/* Logs that a stand-in is used, once for each file. */
void pawl_scene_warn_of(PawlScene *scene, const char *path, const PawlError *cause);

/* submit.c */
/* Its transform is as the user gave it, and its bounds come before that transform. */
void pawl_scene_add_instance(PawlScene *scene, const Instance *given);

/* scenery.c */
/* What the scenery's fixed lights give something small. */
PawlVec3 pawl_scene_fixed_light(PawlScene *scene, PawlVec3 point);

/* frame.c */
void pawl_scene_draw_view(PawlScene *scene, const Viewport *viewport);

/* post_process.c */
/* Leaves the viewport's framebuffer bound. */
void pawl_scene_post_process(PawlScene *scene, const Viewport *viewport);

/* draw_shadows.c */
/* Chooses the view's atlas, gives the lights their `shadow_map`, and draws those out of date. */
void pawl_shadows_update(PawlScene *scene, ViewKey view);

/* draw_state.c */
const Program *pawl_scene_use_program(PawlScene *scene, ProgramName name, const Frustum *view);
const Program *pawl_scene_use_variant(PawlScene *scene, ProgramName name, Features features,
                                      const Frustum *view);
void pawl_scene_bind_material(PawlScene *scene, const Program *program,
                              const PawlSceneMaterial *material);
void pawl_scene_bind_lights(PawlScene *scene, const Program *program, const LightSet *set);
/* With a NULL `material`, the atmosphere's. */
void pawl_scene_bind_sky(PawlScene *scene, const Program *program,
                         const PawlSceneMaterial *material);
/* Adds a draw call to the frame's figures, and flushes after every few thousand triangles. */
void pawl_scene_count_draw(PawlScene *scene, size_t triangles);
/* A software device fills no pixel until it is flushed, and its other cores would idle while this
 * one prepares the rest of the frame. On any other device it does nothing. */
void pawl_scene_flush(PawlScene *scene);
/* Draws one triangle over the viewport. */
void pawl_scene_draw_fullscreen(PawlScene *scene);

/* draw_scenery.c */
/* Adds to `seen_faces` those of the view's parts. */
void pawl_scenery_place_parts(PawlScene *scene);
void pawl_scenery_prepare(PawlScene *scene);
void pawl_scenery_draw_depth(PawlScene *scene);
void pawl_scenery_draw(PawlScene *scene, FacePass pass);

/* draw_meshes.c */
/* Fills `mesh_draws` with the list's visible instances, opaque first. Returns how many are opaque.
 */
size_t pawl_meshes_prepare(PawlScene *scene, const DrawList *list);
/* Sorts `mesh_draws` and sends them to the device. */
void pawl_meshes_upload(PawlScene *scene);
/* A draw of the instance's shape, as seen from `eye`. */
MeshDraw pawl_mesh_draw_of(const Instance *instance, PawlVec3 eye);
void pawl_meshes_draw(PawlScene *scene, const Frustum *view, size_t first, size_t last);

/* draw_unlit.c */
void pawl_billboards_draw(PawlScene *scene, DrawList *list, const Frustum *view);
void pawl_decals_draw(PawlScene *scene);
void pawl_lines_draw(PawlScene *scene);

/* built_in_textures.c */
enum { MARK_SIDE = 64 };
/* Every PawlMark in a row: coverage in red, brightness in green. */
bool pawl_paint_mark_atlas(PawlImage *image, const PawlAllocator *allocator, PawlError *error);
bool pawl_paint_clouds(PawlImage *image, const PawlAllocator *allocator, PawlError *error);

#endif
