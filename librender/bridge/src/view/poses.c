/* Where things are drawn between steps. */
#include "view_internal.h"

#include <pawl/game/player.h>
#include <pawl/game/spawn.h>

#define EYE_EASING 0.22f /* the share of the way to its true height that an eye moves in a step */

static void follow(PawlLevelView *view, bool snap)
{
    const PawlSim *sim = view->desc.sim;
    bool onward = pawl_sim_steps(sim) == view->steps + 1;
    view->steps = pawl_sim_steps(sim);
    for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
        Track *track = &view->tracks[slot];
        PawlEntity entity = pawl_entity_at(sim, slot);
        const char *template_name = pawl_entity_template(sim, entity);
        bool fresh =
            !pawl_entity_equal(entity, track->entity) || template_name != track->template_name;
        if (fresh) {
            *track = (Track){.entity = entity, .template_name = template_name};
        }
        if (entity.generation == 0) {
            continue;
        }
        PawlView now;
        pawl_entity_view(sim, entity, &now);
        now.pose.position.y -= now.size.y / 2;
        bool is_player = now.walks && pawl_get(sim, entity, &pawl_player_component);
        float eye = is_player ? pawl_player_eye_height(sim, entity) : 0;
        if (snap || fresh || now.teleports != track->teleports) {
            pawl_blend_teleport(&track->feet, now.pose);
            track->eye_heights[1] = eye;
        } else {
            pawl_blend_push(&track->feet, now.pose, onward ? now.stair_rise : 0);
        }
        track->eye_heights[0] = track->eye_heights[1];
        /* The eye eases down when crouching, but is clamped so that it stays below a low ceiling.
         */
        track->eye_heights[1] =
            pawl_min(pawl_lerp(track->eye_heights[1], eye, EYE_EASING), now.size.y + 0.4f);
        track->teleports = now.teleports;
        track->height = now.size.y;
    }
}

void pawl_level_view_step(PawlLevelView *view)
{
    follow(view, false);
}

void pawl_level_view_snap(PawlLevelView *view)
{
    follow(view, true);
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
    PawlPose pose = pawl_blend_at(&track->feet, fraction);
    pose.position.y += track->height / 2;
    return pose;
}

PawlCamera pawl_level_view_camera(const PawlLevelView *view, uint32_t player, float fraction)
{
    const Track *track = track_of(view, pawl_player(view->desc.sim, player));
    if (!track) {
        return (PawlCamera){0};
    }
    PawlPose pose = pawl_blend_at(&track->feet, fraction);
    pose.position.y += pawl_lerp(track->eye_heights[0], track->eye_heights[1], fraction);
    return (PawlCamera){pose.position, pose.yaw, pose.pitch};
}
