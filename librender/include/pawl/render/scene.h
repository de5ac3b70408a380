/* Lit 3D drawing. Describe each frame afresh, in any order; the scene culls, sorts and instances.
 *
 *     pawl_scene_begin(scene, &camera, &atmosphere);
 *     pawl_scene_draw_scenery(scene, walls);
 *     pawl_scene_add_light(scene, &lamp);
 *     pawl_scene_draw_mesh(scene, barrel, pawl_transform_at(place), NULL);
 *     pawl_scene_end(scene, width, height);
 *
 * Each begin and end draws one view, and a frame may have several. What a view is given must last
 * until its end. Colours are linear light: see pawl_linear_rgb. */
#ifndef PAWL_RENDER_SCENE_H
#define PAWL_RENDER_SCENE_H

#include <pawl/core/log.h>
#include <pawl/render/camera.h>
#include <pawl/render/canvas.h>
#include <pawl/render/model.h>
#include <pawl/render/scenery.h>

PAWL_BEGIN_DECLS

typedef enum PawlQuality {
    PAWL_QUALITY_AUTO,   /* low on a software renderer, otherwise high */
    PAWL_QUALITY_LOW,    /* no bloom; only scenery casts shadows */
    PAWL_QUALITY_MEDIUM, /* bloom, and every shadow */
    PAWL_QUALITY_HIGH    /* also softer shadows, smooth edges and sharper floors */
} PawlQuality;

typedef struct PawlSceneDesc {
    PawlQuality quality;
    PawlLog log; /* warned of each file that is replaced by a placeholder */
    const PawlAllocator *allocator;
} PawlSceneDesc;

/* Needs an open window, and must be destroyed before that is. */
PawlScene *pawl_scene_create(const PawlSceneDesc *desc, PawlError *error);
/* Also destroys the meshes, materials, models and scenery made with it. */
void pawl_scene_destroy(PawlScene *scene);

/* Between frames. Returns false, changing nothing, if the device cannot do it. */
bool pawl_scene_set_quality(PawlScene *scene, PawlQuality quality, PawlError *error);
/* Never PAWL_QUALITY_AUTO. */
PawlQuality pawl_scene_quality(const PawlScene *scene);
/* Draws this share of a view's width and height, and stretches it. At first, 1. Textures are always
 * drawn in full. */
void pawl_scene_set_resolution(PawlScene *scene, float share);

typedef struct PawlAtmosphere {
    PawlVec3 ambient;   /* light that reaches every surface */
    PawlVec3 fog_color; /* also the horizon's */
    float fog_density;  /* per metre */
    PawlVec3 sky_color; /* overhead; zero: no sky, only the fog's colour */
    float exposure;     /* 0: 1 */
    bool fog_squared;   /* exp(-(density * d)^2) of a surface shows, not exp(-density * d) */
} PawlAtmosphere;

/* A NULL `atmosphere` is a dim, clear one. */
void pawl_scene_begin(PawlScene *scene, const PawlCamera *camera, const PawlAtmosphere *atmosphere);
/* The clock that liquids, skies and a material's frames follow. It stays until it is set again. */
void pawl_scene_set_time(PawlScene *scene, double seconds);
/* Draws over the whole of the current framebuffer, whose size in pixels is given. */
void pawl_scene_end(PawlScene *scene, int width, int height);
/* Draws into a rectangle of the current window, in pixels from its top left, and leaves the rest
 * alone. For a split screen, begin and end the scene once for each camera. */
void pawl_scene_end_in_rect(PawlScene *scene, const PawlWindow *window, PawlRect rect);
/* Draws over the whole of a texture, such as pawl_texture_create_blank's, for a canvas or for a
 * material's `screen`. A scene may show the texture that it draws into: it sees the old picture. */
void pawl_scene_end_in_texture(PawlScene *scene, PawlTexture texture);

/* Lights ---------------------------------------------------------------------------------------*/

typedef enum PawlSceneLightType {
    PAWL_SCENE_POINT_LIGHT,
    PAWL_SCENE_SPOT_LIGHT,
    PAWL_SCENE_DIRECTIONAL_LIGHT
} PawlSceneLightType;

typedef struct PawlSceneLight {
    PawlSceneLightType type;
    PawlVec3 position;
    PawlVec3 direction; /* in which it shines; any length */
    PawlVec3 color;
    float intensity; /* a candle is about 1, a wall lamp 6, the sun 3 */
    float range;     /* metres at which it has faded to nothing; 0: unlimited */
    float cone;      /* a spot's angle from its axis to its edge; 0: 0.7 */
    bool casts_shadow;
} PawlSceneLight;

void pawl_scene_add_light(PawlScene *scene, const PawlSceneLight *light);

/* Meshes and scenery ---------------------------------------------------------------------------*/

/* How one instance of a mesh is drawn. Zeroed or NULL, it is as built. */
typedef struct PawlLook {
    const PawlSceneMaterial *material; /* NULL: plain, or a model's own */
    PawlVec3 tint;                     /* multiplies the colour; zero: white */
    PawlVec3 glow;                     /* light added all over: a flash when hit */
    float dim;                         /* the share of the mesh's own glow that is removed */
    bool no_shadow;
    uint32_t id;         /* for pawl_scene_pick */
    PawlShading shading; /* instead of the material's */
} PawlLook;

/* Nearby instances of one mesh in one material are drawn in one call. */
void pawl_scene_draw_mesh(PawlScene *scene, const PawlMesh *mesh, PawlTransform transform,
                          const PawlLook *look);
void pawl_scene_draw_model(PawlScene *scene, const PawlModel *model, PawlTransform transform,
                           const PawlLook *look);
/* One scenery a view. */
void pawl_scene_draw_scenery(PawlScene *scene, const PawlScenery *scenery);
/* One of its parts, once a view, moved and turned by `pose` from where it was built. It takes its
 * textures along, and is lit where it is. */
void pawl_scene_draw_part(PawlScene *scene, uint32_t part, PawlTransform pose, bool switched);

/* Until the matching end, meshes, models, billboards and streaks belong to the view model, such as
 * the player's hands: placed relative to the camera (+x right, +y up, -z ahead), lit by the world,
 * drawn over it, and seen with a field of view of their own (0: 0.95). */
void pawl_scene_begin_view_model(PawlScene *scene, float field_of_view);
void pawl_scene_end_view_model(PawlScene *scene);

/* Billboards, decals and lines -----------------------------------------------------------------*/

/* The built-in shapes of billboards, particles and decals. */
typedef enum PawlMark {
    PAWL_MARK_GLOW, /* a soft spot */
    PAWL_MARK_DISC,
    PAWL_MARK_RING,
    PAWL_MARK_STAR, /* a flash with rays */
    PAWL_MARK_PUFF, /* smoke, dust, a ball of fire, a scorch */
    PAWL_MARK_FLAME,
    PAWL_MARK_SPLAT,
    PAWL_MARK_CRACK, /* a hole with cracks around it */
    PAWL_MARK_COUNT
} PawlMark;

/* A shape that faces the camera. */
typedef struct PawlBillboard {
    PawlVec3 position;
    float size;  /* metres across */
    float angle; /* radians, anticlockwise */
    PawlVec3 color;
    float fade; /* 0: all there; 1: gone */
    PawlMark mark;
    bool glowing; /* adds its colour as light; otherwise it is lit and covers what is behind */
} PawlBillboard;

/* A stain on a surface: it multiplies what is there by its colour. */
typedef struct PawlDecal {
    PawlVec3 position, normal;
    float size, angle;
    PawlVec3 color; /* zero is black */
    float fade;
    PawlMark mark;
} PawlDecal;

void pawl_scene_draw_billboard(PawlScene *scene, const PawlBillboard *billboard);
/* The billboard, stretched from its position to `end`: a tracer, a spark. */
void pawl_scene_draw_streak(PawlScene *scene, const PawlBillboard *billboard, PawlVec3 end);
/* It is cut to the scenery's faces, so it never overhangs an edge, and without any it is not
 * drawn. */
void pawl_scene_draw_decal(PawlScene *scene, const PawlDecal *decal);
/* A soft dark patch on the scenery below `feet`, which shows where a body stands at any quality. */
void pawl_scene_draw_contact_shadow(PawlScene *scene, PawlVec3 feet, float radius);

/* Debug lines are unlit, and faint where they are hidden. */
void pawl_scene_draw_line(PawlScene *scene, PawlVec3 from, PawlVec3 to, PawlVec3 color);
void pawl_scene_draw_wire_box(PawlScene *scene, PawlBounds bounds, PawlVec3 color);
void pawl_scene_draw_wire_circle(PawlScene *scene, PawlVec3 centre, PawlVec3 axis, float radius,
                                 PawlVec3 color);

/* Questions about the last view that was drawn -------------------------------------------------*/

typedef struct PawlPick {
    uint32_t id; /* the look's; 0 for scenery */
    float distance;
    PawlVec3 point, normal;
    uint32_t brush; /* for scenery, 1 + its index in what that was built from; otherwise 0 */
} PawlPick;

/* The nearest triangle along a ray, such as pawl_camera_ray's, among what the view was given. */
bool pawl_scene_pick(const PawlScene *scene, PawlVec3 origin, PawlVec3 direction, PawlPick *pick);

typedef struct PawlSceneStats {
    uint32_t draw_calls, triangles; /* in all passes */
    uint32_t faces, meshes, lights; /* that were in sight */
    uint32_t shadow_views;          /* that had to be drawn again */
    uint32_t light_samples;         /* that had to be traced on the scenery */
    uint32_t dropped;               /* things left out because memory ran out */
} PawlSceneStats;

PawlSceneStats pawl_scene_stats(const PawlScene *scene);

PAWL_END_DECLS

#endif
