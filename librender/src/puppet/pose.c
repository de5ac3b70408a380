/* From clips to a pose, and from a pose to where each part is. */
#include "puppet_internal.h"

#include <string.h>

/* The index wraps in a looping clip, and is clamped otherwise. */
static float key_at(const Clip *clip, const Track *track, int index)
{
    int count = (int)track->key_count;
    return track->keys[clip->loop ? (index + count) % count
                                  : (int)pawl_clamp((float)index, 0, (float)count - 1)];
}

/* The spline's slope. It is 0 where the movement turns back or rests, so that no key is overshot.
 */
static float slope_at(const Clip *clip, const Track *track, int index)
{
    float before = key_at(clip, track, index) - key_at(clip, track, index - 1);
    float after = key_at(clip, track, index + 1) - key_at(clip, track, index);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/* How many keys have passed, with the fraction. */
static float keys_passed(const Clip *clip, const Track *track, float share)
{
    if (clip->time_count == 0) {
        return share * (float)(track->key_count - !clip->loop);
    }
    size_t passed = 0;
    while (passed + 1 < clip->time_count && clip->times[passed + 1] <= share) {
        passed++;
    }
    float from = clip->times[passed];
    float to = passed + 1 < clip->time_count ? clip->times[passed + 1] : 1;
    return (float)passed + (to > from ? (share - from) / (to - from) : 0);
}

static float sample(const Clip *clip, const Track *track, float seconds)
{
    float share = seconds / clip->seconds + track->lead;
    share = pawl_clamp(clip->loop ? share - floorf(share) : share, 0, 1);
    float passed = keys_passed(clip, track, share);
    int index = (int)passed;
    float t = passed - (float)index;
    float u = 1 - t;
    return pawl_lerp(key_at(clip, track, index), key_at(clip, track, index + 1),
                     t * t * (3 - 2 * t)) +
           t * u * (u * slope_at(clip, track, index) - t * slope_at(clip, track, index + 1));
}

bool pawl_puppet_play(const PawlPuppet *puppet, PawlPuppetPose *pose, const char *clip,
                      float seconds, float weight)
{
    for (const Clip *found = puppet->clips; found < puppet->clips + puppet->clip_count; found++) {
        if (strcmp(found->name, clip) != 0) {
            continue;
        }
        for (size_t i = 0; weight != 0 && i < found->track_count; i++) {
            const Track *track = &found->tracks[i];
            pose->joints[track->joint][track->channel] += weight * sample(found, track, seconds);
        }
        return true;
    }
    return false;
}

/* For each joint, the transform from the rest pose to the posed world. */
static void place_joints(const PawlPuppet *puppet, PawlTransform transform,
                         const PawlPuppetPose *pose, PawlTransform *frames)
{
    static const PawlPuppetPose rest;
    for (int i = 0; i < puppet->joint_count; i++) {
        const Joint *joint = &puppet->joints[i];
        const float *channels = (pose ? pose : &rest)->joints[i];
        PawlTransform frame = joint->parent == NO_JOINT ? transform : frames[joint->parent];
        if (joint->left && (joint->parent == NO_JOINT || !puppet->joints[joint->parent].left)) {
            frame = pawl_transform_stretch(frame, pawl_vec3(-1, 1, 1));
        }
        PawlVec3 move = pawl_vec3(channels[MOVE_X], channels[MOVE_Y], channels[MOVE_Z]);
        frame = pawl_transform_move(frame, glms_vec3_add(joint->pivot, move));
        frame = pawl_transform_pitch(pawl_transform_yaw(frame, channels[YAW]), channels[PITCH]);
        frame = pawl_transform_roll(frame, channels[ROLL]);
        frame = pawl_transform_scale(frame, pawl_max(1 + channels[GROW], 1e-3f));
        frames[i] = pawl_transform_move(frame, glms_vec3_negate(joint->pivot));
    }
}

PawlTransform pawl_puppet_joint(const PawlPuppet *puppet, PawlTransform transform,
                                const PawlPuppetPose *pose, const char *part)
{
    int joint = pawl_puppet_find_joint(puppet, part);
    if (joint == NO_JOINT) {
        return transform;
    }
    PawlTransform frames[PAWL_MAX_PUPPET_JOINTS];
    place_joints(puppet, transform, pose, frames);
    return pawl_transform_move(frames[joint], puppet->joints[joint].pivot);
}

void pawl_scene_draw_puppet(PawlScene *scene, const PawlPuppet *puppet, PawlTransform transform,
                            const PawlPuppetPose *pose, const PawlLook *look)
{
    PawlTransform frames[PAWL_MAX_PUPPET_JOINTS];
    place_joints(puppet, transform, pose, frames);
    for (int i = 0; i < puppet->joint_count; i++) {
        if (puppet->joints[i].mesh) {
            pawl_scene_draw_mesh(scene, puppet->joints[i].mesh, frames[i], look);
        }
    }
}
