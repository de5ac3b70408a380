/* Where things are drawn between steps. */
#include "view_internal.h"

#include <pawl/game/player.h>
#include <pawl/game/spawn.h>

#define EYE_EASING 0.22f   /* the share of the way to its true height that an eye moves in a step */
#define ERROR_EASING 0.18f /* likewise, of a correction */
#define LARGEST_ERROR 3.0f /* metres */

typedef enum Change { CHANGE_STEP, CHANGE_CORRECTION, CHANGE_JUMP } Change;

static PawlPose add_pose(PawlPose pose, PawlPose other, float times)
{
    return (PawlPose){.position = pawl_vec3_along(pose.position, other.position, times),
                      .yaw = pawl_wrap_angle(pose.yaw + times * other.yaw),
                      .pitch = pose.pitch + times * other.pitch};
}

/* Moves the track to the true pose, and its error the other way, so that their sum stays. */
static void absorb_correction(Track *track, PawlPose true_pose)
{
    PawlPose shift = add_pose(true_pose, track->feet.current, -1);
    track->feet.previous = add_pose(track->feet.previous, shift, 1);
    track->feet.current = true_pose;
    track->error.previous = add_pose(track->error.previous, shift, -1);
    track->error.current = add_pose(track->error.current, shift, -1);
    if (glms_vec3_norm(track->error.current.position) > LARGEST_ERROR) {
        track->error = (PawlBlend){0};
    }
}

static void ease_error(PawlBlend *error)
{
    PawlPose left = error->current;
    float size = glms_vec3_norm(left.position) + fabsf(left.yaw) + fabsf(left.pitch);
    error->previous = left;
    error->current = add_pose((PawlPose){0}, left, size > 1e-4f ? 1 - ERROR_EASING : 0);
}

static void follow_entity(const PawlSim *sim, Track *track, Change change, bool onward)
{
    PawlView now;
    pawl_entity_view(sim, track->entity, &now);
    now.pose.position.y -= now.size.y / 2;
    bool is_player = now.walks && pawl_get(sim, track->entity, &pawl_player_component);
    float eye = is_player ? pawl_player_eye_height(sim, track->entity) : 0;
    track->height = now.size.y;
    if (change == CHANGE_JUMP || now.teleports != track->teleports) {
        pawl_blend_teleport(&track->feet, now.pose);
        track->error = (PawlBlend){0};
        track->eye_heights[1] = eye;
        track->teleports = now.teleports;
    } else if (change == CHANGE_CORRECTION) {
        absorb_correction(track, now.pose);
        return;
    } else {
        pawl_blend_push(&track->feet, now.pose, onward ? now.stair_rise : 0);
        ease_error(&track->error);
    }
    track->eye_heights[0] = track->eye_heights[1];
    /* The eye eases down when crouching, but is clamped so that it stays below a low ceiling. */
    track->eye_heights[1] =
        pawl_min(pawl_lerp(track->eye_heights[1], eye, EYE_EASING), now.size.y + 0.4f);
}

static void follow(PawlLevelView *view, Change change)
{
    const PawlSim *sim = view->desc.sim;
    bool onward = pawl_sim_steps(sim) == view->steps + 1;
    view->steps = pawl_sim_steps(sim);
    pawl_stains_undo_after(&view->stains, view->steps);
    for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
        Track *track = &view->tracks[slot];
        PawlEntity entity = pawl_entity_at(sim, slot);
        const char *template_name = pawl_entity_template(sim, entity);
        bool fresh =
            !pawl_entity_equal(entity, track->entity) || template_name != track->template_name;
        if (fresh) {
            *track = (Track){.entity = entity, .template_name = template_name};
        }
        if (entity.generation != 0) {
            follow_entity(sim, track, fresh ? CHANGE_JUMP : change, onward);
        }
    }
}

void pawl_level_view_step(PawlLevelView *view)
{
    follow(view, CHANGE_STEP);
}

void pawl_level_view_correct(PawlLevelView *view)
{
    follow(view, CHANGE_CORRECTION);
}

void pawl_level_view_snap(PawlLevelView *view)
{
    follow(view, CHANGE_JUMP);
}

static PawlPose feet_at(const Track *track, float fraction)
{
    PawlPose pose = pawl_blend_at(&track->feet, fraction);
    PawlPose error = pawl_blend_at(&track->error, fraction);
    return (PawlPose){.position = glms_vec3_add(pose.position, error.position),
                      .yaw = pose.yaw + error.yaw,
                      .pitch = pose.pitch + error.pitch};
}

static const Track *track_of(const PawlLevelView *view, PawlEntity entity)
{
    bool known = entity.generation != 0 && entity.index < pawl_entity_capacity(view->desc.sim) &&
                 pawl_entity_equal(view->tracks[entity.index].entity, entity);
    return known ? &view->tracks[entity.index] : NULL;
}

PawlPose pawl_level_view_pose(const PawlLevelView *view, PawlEntity entity, float fraction)
{
    const Track *track = track_of(view, entity);
    if (!track) {
        PawlView now = {0};
        pawl_entity_view(view->desc.sim, entity, &now);
        return now.pose;
    }
    PawlPose pose = feet_at(track, fraction);
    pose.position.y += track->height / 2;
    return pose;
}

PawlCamera pawl_level_view_camera(const PawlLevelView *view, uint32_t player, float fraction)
{
    const Track *track = track_of(view, pawl_player(view->desc.sim, player));
    if (!track) {
        return (PawlCamera){0};
    }
    PawlPose pose = feet_at(track, fraction);
    pose.position.y += pawl_lerp(track->eye_heights[0], track->eye_heights[1], fraction);
    return (PawlCamera){pose.position, pose.yaw, pose.pitch};
}
