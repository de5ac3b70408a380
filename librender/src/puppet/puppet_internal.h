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

struct PawlPuppet {
    PawlArena arena;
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

#endif
