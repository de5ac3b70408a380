/* From clips to a pose, and from a pose to where each part is. */
#include "geometry/vector.h"
#include "puppet_internal.h"
#include "scene/scene_internal.h"

#include <string.h>

#define LEAST_SCALE 1e-3f /* of a part, which at that size is not drawn */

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

static const Clip *find_clip(const PawlPuppet *puppet, const char *name)
{
    for (size_t i = 0; i < puppet->clip_count; i++) {
        if (strcmp(puppet->clips[i].name, name) == 0) {
            return &puppet->clips[i];
        }
    }
    return NULL;
}

bool pawl_puppet_play(const PawlPuppet *puppet, PawlPuppetPose *pose, const char *clip,
                      float seconds, float weight)
{
    if (puppet->model) {
        return pawl_puppet_play_model(puppet, &pose->clips, clip, seconds, weight);
    }
    const Clip *found = find_clip(puppet, clip);
    for (size_t i = 0; found && weight != 0 && i < found->track_count; i++) {
        const Track *track = &found->tracks[i];
        pose->joints[track->joint][track->channel] += weight * sample(found, track, seconds);
    }
    return found;
}

float pawl_puppet_clip_seconds(const PawlPuppet *puppet, const char *clip)
{
    const Clip *found = find_clip(puppet, clip);
    return puppet->model ? pawl_puppet_model_seconds(puppet, clip) : found ? found->seconds : 0;
}

static const PawlPuppetPose *or_rest(const PawlPuppetPose *pose)
{
    static const PawlPuppetPose rest;
    return pose ? pose : &rest;
}

PawlPuppetPose pawl_puppet_cross_fade(const PawlPuppetPose *from, const PawlPuppetPose *to,
                                      float share)
{
    from = or_rest(from);
    to = or_rest(to);
    share = saturate(share);
    PawlPuppetPose pose = {.clips = pawl_model_cross_fade(&from->clips, &to->clips, share)};
    for (int joint = 0; joint < PAWL_MAX_PUPPET_JOINTS; joint++) {
        for (int i = 0; i < CHANNEL_COUNT; i++) {
            pose.joints[joint][i] = pawl_lerp(from->joints[joint][i], to->joints[joint][i], share);
        }
    }
    return pose;
}

void pawl_puppet_place_joints(const PawlPuppet *puppet, PawlTransform transform,
                              const PawlPuppetPose *pose, PawlTransform *frames)
{
    transform = pawl_transform_combine(transform, puppet->fit);
    for (int i = 0; i < puppet->joint_count; i++) {
        const Joint *joint = &puppet->joints[i];
        const float *channels = or_rest(pose)->joints[i];
        PawlTransform frame = joint->parent == NO_JOINT ? transform : frames[joint->parent];
        if (joint->left && (joint->parent == NO_JOINT || !puppet->joints[joint->parent].left)) {
            frame = pawl_transform_stretch(frame, pawl_vec3(-1, 1, 1));
        }
        PawlVec3 move = pawl_vec3(channels[MOVE_X], channels[MOVE_Y], channels[MOVE_Z]);
        frame = pawl_transform_move(frame, glms_vec3_add(joint->pivot, move));
        frame = pawl_transform_pitch(pawl_transform_yaw(frame, channels[YAW]), channels[PITCH]);
        frame = pawl_transform_roll(frame, channels[ROLL]);
        frame = pawl_transform_scale(frame, pawl_max(1 + channels[GROW], LEAST_SCALE));
        frames[i] = pawl_transform_move(frame, glms_vec3_negate(joint->pivot));
    }
}

PawlTransform pawl_puppet_joint(const PawlPuppet *puppet, PawlTransform transform,
                                const PawlPuppetPose *pose, const char *part)
{
    if (puppet->model && pawl_model_data_node(pawl_model_data(puppet->model), part) >= 0) {
        PawlTransform node =
            pawl_model_joint(puppet->model, puppet->fit, &or_rest(pose)->clips, part);
        return pawl_transform_combine(
            transform, (PawlTransform){vunit(node.x), vunit(node.y), vunit(node.z), node.origin});
    }
    int joint = pawl_puppet_find_joint(puppet, part);
    if (joint == NO_JOINT) {
        return transform;
    }
    PawlTransform frames[PAWL_MAX_PUPPET_JOINTS];
    pawl_puppet_place_joints(puppet, transform, pose, frames);
    return pawl_transform_move(frames[joint], puppet->joints[joint].pivot);
}

void pawl_puppet_draw_joints(PawlScene *scene, const PawlPuppet *puppet,
                             const PawlTransform *frames, const PawlLook *look)
{
    PawlLook painted = look ? *look : (PawlLook){0};
    painted.material = painted.material ? painted.material : puppet->material;
    float largest = 0;
    for (int i = 0; i < puppet->joint_count; i++) {
        largest = pawl_max(largest, vlength(frames[i].x));
    }
    bool far = puppet->coarse_from > 0 && puppet->joint_count > 0 && !scene->in_view_model &&
               glms_vec3_distance(frames[0].origin, scene->camera.position) >
                   puppet->coarse_from * vlength(frames[0].x);
    for (int i = 0; i < puppet->joint_count; i++) {
        PawlMesh *const *meshes = puppet->joints[i].meshes;
        if (vlength(frames[i].x) > 2 * LEAST_SCALE * largest) {
            pawl_scene_draw_mesh(scene, meshes[far && meshes[COARSE] ? COARSE : FINE], frames[i],
                                 &painted);
        }
    }
}

void pawl_scene_draw_puppet(PawlScene *scene, const PawlPuppet *puppet, PawlTransform transform,
                            const PawlPuppetPose *pose, const PawlLook *look)
{
    pawl_scene_draw_posed_model(scene, puppet->model,
                                pawl_transform_combine(transform, puppet->fit),
                                &or_rest(pose)->clips, look);
    PawlTransform frames[PAWL_MAX_PUPPET_JOINTS];
    pawl_puppet_place_joints(puppet, transform, pose, frames);
    pawl_puppet_draw_joints(scene, puppet, frames, look);
}

static PawlBounds idle_bounds(const PawlPuppet *puppet)
{
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "idle", 0, 1);
    if (puppet->model) {
        return pawl_transform_bounds(puppet->fit,
                                     pawl_model_posed_bounds(puppet->model, &pose.clips));
    }
    PawlTransform frames[PAWL_MAX_PUPPET_JOINTS];
    pawl_puppet_place_joints(puppet, pawl_transform_identity(), &pose, frames);
    PawlBounds bounds = bounds_empty();
    for (int i = 0; i < puppet->joint_count; i++) {
        const PawlMesh *mesh = puppet->joints[i].meshes[FINE];
        if (mesh) {
            bounds =
                pawl_bounds_join(bounds, pawl_transform_bounds(frames[i], pawl_mesh_bounds(mesh)));
        }
    }
    return bounds;
}

void pawl_puppet_fit(PawlPuppet *puppet, PawlVec3 size)
{
    PawlBounds bounds = idle_bounds(puppet);
    float scale = 1 / glms_vec3_max(glms_vec3_div(bounds_size(bounds), size));
    if (!(scale > 0) || !isfinite(scale)) {
        return;
    }
    /* A tail or a lance would move the box's middle, so an origin within it is kept. */
    PawlVec3 feet = pawl_bounds_nearest(bounds, vall(0));
    feet = feet.x == 0 && feet.z == 0 ? feet : pawl_bounds_centre(bounds);
    feet.y = bounds.min.y;
    PawlTransform scaled = pawl_transform_scale(pawl_transform_identity(), scale);
    puppet->fit =
        pawl_transform_combine(pawl_transform_move(scaled, vscale(feet, -1)), puppet->fit);
}
