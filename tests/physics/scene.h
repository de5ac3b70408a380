/* A small world to test in: lay out statics, open it, then add what moves. */
#ifndef TEST_PHYSICS_SCENE_H
#define TEST_PHYSICS_SCENE_H

#include "support.h"

#include <pawl/physics.h>

#include <math.h>

#define V pawl_vec3
#define GAP PAWL_CHARACTER_GAP
#define DEGREES (PAWL_PI / 180)
/* A box does not turn with a scene, so in a turned one only a capsule walks the same. */
#define EACH_SHAPE(kind)                                                                           \
    for (unsigned each = scene_mode == SCENE_TURNED, (kind) = character_shape(each);               \
         each < CHARACTER_SHAPES; (kind) = character_shape(++each))

enum { CHARACTER_SHAPES = 2, BODY_SHAPES = 3, ALL_SHAPES = 7 };

/* These three repeat their lists, so any number will do. */
static inline PawlShapeKind character_shape(unsigned number)
{
    return number % CHARACTER_SHAPES ? PAWL_SHAPE_CAPSULE : PAWL_SHAPE_BOX;
}

/* Those that a body can have come first. */
static inline PawlShapeKind any_shape(unsigned number)
{
    static const PawlShapeKind kinds[ALL_SHAPES] = {PAWL_SHAPE_BOX,         PAWL_SHAPE_SPHERE,
                                                    PAWL_SHAPE_CAPSULE,     PAWL_SHAPE_WEDGE_POS_X,
                                                    PAWL_SHAPE_WEDGE_NEG_X, PAWL_SHAPE_WEDGE_POS_Z,
                                                    PAWL_SHAPE_WEDGE_NEG_Z};
    return kinds[number % ALL_SHAPES];
}

static inline PawlShapeKind body_shape(unsigned number)
{
    return any_shape(number % BODY_SHAPES);
}

enum { SCENE_MAX_STATICS = 400, SCENE_MAX_PLANES = 4000, SCENE_MAX_COMPOUNDS = 8 };

/* How scenes make their boxes and wedges, so that one test checks both the fast paths and hulls. */
typedef enum SceneMode {
    SCENE_PLAIN,
    SCENE_CONVEX, /* as hulls */
    SCENE_TURNED, /* as hulls, with the scene and its walker's wishes and results turned too */
    SCENE_MESH    /* as the triangles of their faces */
} SceneMode;

extern SceneMode scene_mode;

typedef struct Scene {
    PawlVec3 origin; /* added to every place given to the functions below, and taken off results */
    PawlColliderDesc descs[SCENE_MAX_STATICS];
    uint32_t count;
    PawlPlane planes[SCENE_MAX_PLANES];
    uint32_t plane_count;
    PawlCompoundDesc compound_descs[SCENE_MAX_COMPOUNDS];
    uint32_t compound_count;
    PawlCompounds *compounds;
    PawlPhysicsDesc desc;
    PawlStatics *statics;
    PawlPhysics *physics;
    PawlCharacter walker;
    PawlCharacterTuning tuning; /* 5 m/s, slopes to 45 degrees */
    float seconds;              /* 1/60 */
    bool pushes;
    PawlOverlapList overlaps;
    PawlContactList contacts;
} Scene;

void scene_init(Scene *scene);
/* These return the static's index. */
uint32_t scene_shape(Scene *scene, PawlShapeKind kind, PawlVec3 low, PawlVec3 high);
uint32_t scene_box(Scene *scene, PawlVec3 low, PawlVec3 high);
/* 200 m square, with its top at 0. */
uint32_t scene_floor(Scene *scene);
/* Rises toward +x from (`x`, `y`), 20 m wide. */
uint32_t scene_ramp(Scene *scene, float x, float y, float run, float degrees);

/* A box or a wedge as a convex solid, turned left about the scene's origin. It lasts as long as the
 * scene. */
PawlConvex scene_turned(Scene *scene, PawlShapeKind kind, PawlVec3 low, PawlVec3 high,
                        float degrees);
/* What stands on a triangle or a convex polygon, from the height `bottom` to the plane through its
 * first three corners. */
PawlConvex scene_prism(Scene *scene, const PawlVec3 *corners, int count, float bottom);
uint32_t scene_convex(Scene *scene, PawlConvex convex);
/* Returns its number. `parts` must last until the scene is opened. */
uint32_t scene_compound(Scene *scene, const PawlCompoundPart *parts, uint32_t count,
                        PawlVec3 pivot);

void scene_open(Scene *scene);
void scene_close(Scene *scene);
/* Opens the scene if need be, adds a character 0.7 by 1.8 m, and lets it come to rest. */
void scene_spawn(Scene *scene, PawlShapeKind kind, PawlVec3 feet);
PawlCollider scene_collider(Scene *scene, PawlRole role, PawlVec3 low, PawlVec3 high);
PawlBody scene_crate(Scene *scene, PawlVec3 feet, float size, float mass);
/* Adds a collider of that compound, where its parts were given. */
PawlCollider scene_place(Scene *scene, PawlRole role, uint32_t compound);
/* Where the mover would be after turning left and moving. */
PawlPlacement scene_placement(const Scene *scene, PawlCollider mover, float degrees, PawlVec3 by);
void scene_shift(Scene *scene, PawlCollider mover, PawlVec3 by);

/* One whole step, after any movers have been shifted. */
PawlCharacterState scene_step(Scene *scene, PawlCharacterInput input);
PawlCharacterState scene_walk(Scene *scene, PawlVec3 wish, int steps);
PawlCharacterState scene_idle(Scene *scene, int steps);
PawlCharacterState scene_walker(const Scene *scene);
PawlBodyState scene_body(const Scene *scene, PawlBody body);

/* Whether a collider is more than `depth` inside any solid that it interacts with. */
bool is_inside_solid(const PawlPhysics *physics, PawlCollider collider, float depth);

/* From +x toward +z. */
static inline PawlVec3 heading(float degrees)
{
    return V(pawl_cos(degrees * DEGREES), 0, pawl_sin(degrees * DEGREES));
}

static inline PawlVec3 turned_left(PawlVec3 v, float degrees)
{
    float sine = pawl_sin(degrees * DEGREES);
    float cosine = pawl_cos(degrees * DEGREES);
    return degrees == 0 ? v : V(cosine * v.x + sine * v.z, v.y, cosine * v.z - sine * v.x);
}

static inline PawlVec3 random_vec3(PawlRandom *random, float low, float high)
{
    float x = pawl_random_between(random, low, high);
    float y = pawl_random_between(random, low, high);
    return V(x, y, pawl_random_between(random, low, high));
}

int run_world_tests(void);
int run_query_tests(void);
int run_overlap_tests(void);
int run_character_tests(void);
int run_terrain_tests(void);
int run_stair_tests(void);
int run_momentum_tests(void);
int run_mover_tests(void);
int run_body_tests(void);
int run_contact_tests(void);
int run_soak_tests(void);
int run_convex_query_tests(void);
int run_brush_tests(void);
int run_compound_tests(void);
int run_triangle_tests(void);

#endif
