/* Jointed figures and their movements, described in JSON or as a glTF model. See docs/puppets.md.
 *
 *     PawlPuppetPose pose = {0};
 *     pawl_puppet_play(guard, &pose, "walk", seconds, 1);
 *     pawl_puppet_play(guard, &pose, "wave", seconds_since_greeting, 1);
 *     pawl_scene_draw_puppet(scene, guard, pawl_transform_at(feet), &pose, NULL);
 *
 * A puppet holds no time of its own, so a pose made from a game's state rewinds with it. */
#ifndef PAWL_RENDER_PUPPET_H
#define PAWL_RENDER_PUPPET_H

#include <pawl/core/issues.h>
#include <pawl/render/scene.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_PUPPET_JOINTS 40 /* a pair of parts has two */

typedef struct PawlPuppet PawlPuppet;

/* Zeroed or NULL, it is the puppet as built. */
typedef struct PawlPuppetPose {
    float joints[PAWL_MAX_PUPPET_JOINTS][7]; /* x, y, z, pitch, yaw, roll, grow */
    PawlModelPose clips;                     /* of a puppet that is a model */
} PawlPuppetPose;

/* Returns NULL if there is an error. Memory comes from the allocator of `issues`. Destroy the
 * puppet before its scene. */
PawlPuppet *pawl_puppet_load(PawlScene *scene, const char *path, PawlIssues *issues);
void pawl_puppet_destroy(PawlPuppet *puppet);

/* Scales it evenly, to be as large as fits in `size` when it idles, and stands it on the origin. */
void pawl_puppet_fit(PawlPuppet *puppet, PawlVec3 size);

/* Adds `weight` times a moment of a clip to the pose. A clip that does not loop holds its ends.
 * Returns false, changing nothing, if there is no such clip. */
bool pawl_puppet_play(const PawlPuppet *puppet, PawlPuppetPose *pose, const char *clip,
                      float seconds, float weight);

/* How long a clip lasts; 0 if there is none. */
float pawl_puppet_clip_seconds(const PawlPuppet *puppet, const char *clip);
/* The pose that is `share` of the way, from 0 to 1, from one to the other. */
PawlPuppetPose pawl_puppet_cross_fade(const PawlPuppetPose *from, const PawlPuppetPose *to,
                                      float share);

/* Where a part's pivot is, and how it is turned: "hand", or "hand.left" of a pair. If there is no
 * such part, `transform`. In a model it is a node, without the scale that the file gives it. */
PawlTransform pawl_puppet_joint(const PawlPuppet *puppet, PawlTransform transform,
                                const PawlPuppetPose *pose, const char *part);

void pawl_scene_draw_puppet(PawlScene *scene, const PawlPuppet *puppet, PawlTransform transform,
                            const PawlPuppetPose *pose, const PawlLook *look);

/* How a puppet lies on the floor, which is y = 0 of the space that it is drawn in. */
typedef struct PawlPuppetFall {
    /* 0: the pose as it is, touching the floor. 1: each part has sunk until it lies on it. */
    float limp;
    float burst_seconds; /* above 0: it came apart that long ago, and its parts fly and land */
    PawlVec3 push;       /* about how far they are carried */
    uint32_t seed;       /* chooses their flights */
    PawlBounds room;     /* it keeps within this box's x and z; zeroed, there are no walls */
} PawlPuppetFall;

/* The same arguments give the same picture. A puppet that is a model is drawn as it is posed. */
void pawl_scene_draw_fallen_puppet(PawlScene *scene, const PawlPuppet *puppet,
                                   PawlTransform transform, const PawlPuppetPose *pose,
                                   const PawlPuppetFall *fall, const PawlLook *look);

PAWL_END_DECLS

#endif
