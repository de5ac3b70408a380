#ifndef PAWL_PUPPET_INTERNAL_H
#define PAWL_PUPPET_INTERNAL_H

#include <pawl/core/json.h>
#include <pawl/render/puppet.h>

#define MOST_KEYS 12
#define NO_JOINT (-1)
#define RADIANS_PER_DEGREE (PAWL_PI / 180)

enum { MOVE_X, MOVE_Y, MOVE_Z, PITCH, YAW, ROLL, GROW, CHANNEL_COUNT };

/* Parents come first. */
typedef struct Joint {
    const char *name;
    int parent;
    PawlVec3 pivot;
    PawlMesh *mesh; /* or NULL */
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
    PawlTransform fit;              /* from its own space to the one that it is drawn in */
    PawlModel *model;               /* if it is one; then it has no joints or clips of its own */
    int32_t role_clips[ROLE_COUNT]; /* the model's clip for each usual name, or -1 */
    Joint joints[PAWL_MAX_PUPPET_JOINTS];
    int joint_count;
    Clip *clips;
    size_t clip_count;
};

/* "arm" and "arm.right" are the right one of a pair. NO_JOINT if there is none. */
int pawl_puppet_find_joint(const PawlPuppet *puppet, const char *name);
void pawl_puppet_read_shape(PawlMeshBuilder *builder, const PawlJson *shape,
                            const PawlJson *paints);
void pawl_puppet_read_clips(PawlPuppet *puppet, const PawlJson *clips);

/* model_puppet.c */
bool pawl_path_is_model(const char *path);
void pawl_puppet_read_model(PawlPuppet *puppet, PawlScene *scene, const char *path,
                            PawlIssues *issues);
bool pawl_puppet_play_model(const PawlPuppet *puppet, PawlModelPose *pose, const char *clip,
                            float seconds, float weight);
float pawl_puppet_model_seconds(const PawlPuppet *puppet, const char *clip);

#endif
