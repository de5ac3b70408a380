#ifndef PAWL_PUPPET_INTERNAL_H
#define PAWL_PUPPET_INTERNAL_H

#include <pawl/core/json.h>
#include <pawl/render/puppet.h>

#define NEWEST_VERSION 2
#define MOST_ADDED_SHAPES 4096
#define MOST_ADDED_VERTICES 200000
#define MOST_KEYS 12
#define MOST_POINTS 24
#define MOST_KITS 4
#define HULL_POINTS 26
#define NO_JOINT (-1)
#define RADIANS_PER_DEGREE (PAWL_PI / 180)

enum { MOVE_X, MOVE_Y, MOVE_Z, PITCH, YAW, ROLL, GROW, CHANNEL_COUNT };

typedef enum Detail { FINE, COARSE, DETAIL_LEVELS } Detail;

/* Parents come first. */
typedef struct Joint {
    const char *name;
    int parent;
    PawlVec3 pivot;
    PawlMesh *meshes[DETAIL_LEVELS]; /* either may be NULL */
    PawlVec3 hull[HULL_POINTS];      /* the mesh's furthest vertices in that many directions */
    PawlVec3 thinnest;               /* the direction in which it is */
    bool stiff;                      /* in a fall, it is one piece with its parent */
    bool held;                       /* in a fall, it gives way instead of propping the body up */
    bool paired;
    bool left; /* the mirror image of the joint before it, whose mesh it shares */
} Joint;

typedef struct Track {
    int joint, channel;
    float lead; /* the share of the clip by which it runs ahead */
    float keys[MOST_KEYS];
    size_t key_count;
} Track;

typedef struct Clip {
    const char *name;
    float seconds;
    bool loop;
    float times[MOST_KEYS]; /* shares of the clip; if there are none, keys are evenly spaced */
    size_t time_count;
    Track *tracks;
    size_t track_count;
} Clip;

enum { ROLE_COUNT = 8 };

struct PawlPuppet {
    PawlArena arena;
    PawlTransform fit;                 /* from its own space to the one that it is drawn in */
    PawlModel *model;                  /* if it is one; then it has no joints or clips of its own */
    int32_t role_clips[ROLE_COUNT];    /* the model's clip for each usual name, or -1 */
    const PawlSceneMaterial *material; /* NULL unless a paint has a texture */
    float coarse_from;                 /* metres from the camera; 0: it has no coarse meshes */
    Joint joints[PAWL_MAX_PUPPET_JOINTS];
    int joint_count;
    Clip *clips;
    size_t clip_count;
};

typedef enum Section { PAINTS, GROUPS, CLIPS, SECTION_COUNT } Section;

/* The puppet's own file, or a kit. */
typedef struct Source {
    PawlJson root, sections[SECTION_COUNT];
    PawlIssues issues; /* of a kit */
} Source;

/* What a puppet is being read from. Its own file is first. */
typedef struct Sources {
    Source items[1 + MOST_KITS];
    size_t count;
    int version;
    size_t shapes_left, vertices_left; /* of those that groups and repeats may add */
    float least_size; /* above 0, shapes are made coarse, and those that are smaller left out */
    bool textured;
} Sources;

typedef struct Paint {
    PawlVec3 color;
    float glow, shine, mottle;
    int texture; /* a detail map, or -1 */
    float tile, wear;
} Paint;

typedef struct Points {
    float numbers[MOST_POINTS][5];
    size_t count;
} Points;

/* load.c */
/* "arm" and "arm.right" are the right one of a pair. NO_JOINT if there is none. */
int pawl_puppet_find_joint(const PawlPuppet *puppet, const char *name);

/* sources.c */
void pawl_sources_open(Sources *sources, const PawlJson *root, const char *path);
/* Reports the kits' issues as the puppet's. */
void pawl_sources_close(Sources *sources);
/* How many errors and warnings they have had. */
size_t pawl_sources_issue_count(const Sources *sources);
/* From the first source that has it; absent if none does. */
PawlJson pawl_sources_find(const Sources *sources, Section section, const char *name);
/* `keys` starts with `newer` of them that version 1 lacks. Warns of unknown ones, and returns the
 * place from which to read the newer, which in version 1 is absent. */
PawlJson pawl_sources_check_keys(const Sources *sources, const PawlJson *place,
                                 const char *const *keys, size_t newer);

/* paints.c */
void pawl_check_paints(const Sources *sources);
/* The paint that the shape names under `key`; without that, `fallback`, or else plain white. */
Paint pawl_read_paint(Sources *sources, const PawlJson *shape, const char *key,
                      const Paint *fallback);
/* Each of these works on what was added since the builder was `start`. */
PawlBounds pawl_added_bounds(const PawlMeshBuilder *builder, const PawlMeshBuilder *start);
void pawl_lay_texture(PawlMeshBuilder *builder, const PawlMeshBuilder *start, const Paint *paint);
void pawl_mottle(PawlMeshBuilder *builder, const PawlMeshBuilder *start, float depth);

/* shapes.c */
void pawl_puppet_read_shapes(PawlMeshBuilder *builder, const PawlJson *shapes, Sources *sources);

/* loft.c */
void pawl_add_loft(PawlMeshBuilder *builder, const PawlJson *shape, const Points *points,
                   const Paint *tip, Detail detail);

/* creases.c */
/* Darkens the vertices that the parts, all together, hem in. False if memory runs out. */
bool pawl_shade_creases(PawlMeshBuilder *parts, size_t count, float depth);

/* clips.c */
void pawl_puppet_read_clips(PawlPuppet *puppet, const Sources *sources);

/* pose.c */
/* For each joint, the transform from the rest pose to the posed world. */
void pawl_puppet_place_joints(const PawlPuppet *puppet, PawlTransform transform,
                              const PawlPuppetPose *pose, PawlTransform *frames);
void pawl_puppet_draw_joints(PawlScene *scene, const PawlPuppet *puppet,
                             const PawlTransform *frames, const PawlLook *look);

/* fall.c */
void pawl_joint_find_hull(Joint *joint, const PawlMeshBuilder *shape);

/* model_puppet.c */
bool pawl_path_is_model(const char *path);
void pawl_puppet_read_model(PawlPuppet *puppet, PawlScene *scene, const char *path,
                            PawlIssues *issues);
bool pawl_puppet_play_model(const PawlPuppet *puppet, PawlModelPose *pose, const char *clip,
                            float seconds, float weight);
float pawl_puppet_model_seconds(const PawlPuppet *puppet, const char *clip);

#endif
