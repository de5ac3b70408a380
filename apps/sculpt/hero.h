/* The starter game's hero. As glTF has it, it faces +z, so +x is its left. */
#ifndef SCULPT_HERO_H
#define SCULPT_HERO_H

#include <pawl/core/array.h>
#include <pawl/render/mesh.h>

/* The right side's joints follow the left's, SIDE_JOINTS further on. */
enum { HIPS, CHEST, HEAD, HAT, SCARF, SCARF_END, ARM, FOREARM, HAND, THIGH, SHIN, FOOT };
enum { SIDE_JOINTS = FOOT - ARM + 1, JOINT_COUNT = FOOT + 1 + SIDE_JOINTS };

typedef struct Joint {
    const char *name;
    int parent; /* or -1 */
    PawlVec3 pivot;
} Joint;

Joint hero_joint(int index);

typedef struct Binding {
    float joints[4], weights[4];
} Binding;

typedef struct Figure {
    PawlMeshBuilder pen;
    PAWL_ARRAY(Binding) bindings; /* one for each vertex, unless memory ran out */
} Figure;

void hero_build(Figure *figure);

/* Angles are in degrees, about x, y and z. About x, a positive one leans the body forward, and
 * swings what hangs down backwards. */
typedef struct Posture {
    PawlVec3 turns[JOINT_COUNT];
    float lift; /* of the hips */
} Posture;

typedef struct Clip {
    const char *name;
    float seconds;
    void (*pose)(Posture *posture, float share);
} Clip;

enum { CLIP_COUNT = 3 };
extern const Clip hero_clips[CLIP_COUNT];

#endif
