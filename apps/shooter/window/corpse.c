/* The dead. How one falls and lies is a function of its death and of the level around it, so a load
 * or a rewind shows the same. */
#include "figure.h"

#define PROBE_HEIGHT 0.35f /* over the floor; a step up or down of more ends the room */

static bool meets_world(const Presenter *presenter, PawlVec3 from, PawlVec3 way, PawlHit *hit)
{
    return pawl_physics_ray(pawl_sim_physics(presenter->sim), from, way,
                            &(PawlFilter){.mask = PAWL_LAYER_WORLD}, hit);
}

/* How far the floor goes along `way`, up to `reach`, before a wall or a drop. */
static float floor_along(const Presenter *presenter, PawlTransform floor, PawlVec3 way, float reach)
{
    enum { PROBES = 3 };
    PawlVec3 start = pawl_vec3_along(floor.origin, floor.y, PROBE_HEIGHT);
    PawlHit hit;
    if (meets_world(presenter, start, glms_vec3_scale(way, reach), &hit)) {
        reach *= hit.fraction;
    }
    for (int i = 0; i < PROBES; i++) {
        if (!meets_world(presenter, pawl_vec3_along(start, way, reach * ((float)i + 0.9f) / PROBES),
                         glms_vec3_scale(floor.y, -2 * PROBE_HEIGHT), &hit)) {
            return reach * ((float)i + 0.4f) / PROBES;
        }
    }
    return reach;
}

/* Puts `place` on the floor under it, with that share of its slope, and returns the room there. In
 * the air, that is zeroed. */
static PawlBounds settle(const Presenter *presenter, const Corpse *corpse, PawlTransform *place,
                         float tilt)
{
    PawlHit hit;
    if (!meets_world(presenter, pawl_vec3_along(place->origin, place->y, PROBE_HEIGHT),
                     glms_vec3_scale(place->y, -2 * PROBE_HEIGHT), &hit)) {
        return (PawlBounds){0};
    }
    place->origin = hit.position;
    place->y = pawl_vec3_direction(glms_vec3_lerp(place->y, hit.normal, tilt));
    place->x = pawl_vec3_direction(glms_vec3_cross(place->y, place->z));
    place->z = glms_vec3_cross(place->x, place->y);
    float reach = (corpse->death == DEATH_BURST ? 1.5f : 0.9f) * pawl_max(corpse->height, 1.5f);
    PawlBounds room = {0};
    for (int axis = 0; axis < 3; axis += 2) {
        PawlVec3 way = axis ? place->z : place->x;
        room.max.raw[axis] = floor_along(presenter, *place, way, reach) / corpse->scale;
        room.min.raw[axis] =
            -floor_along(presenter, *place, glms_vec3_negate(way), reach) / corpse->scale;
    }
    return room;
}

/* A puppet that lacks the clip has only the one way to die. */
static const char *clip_of(const Corpse *corpse)
{
    static const char *const clips[] = {[DEATH_BACK] = "die",
                                        [DEATH_FORWARD] = "die_forward",
                                        [DEATH_SPIN] = "die_spin",
                                        [DEATH_CRUMPLE] = "die_crumple",
                                        [DEATH_BURST] = "die"};
    const char *clip = clips[corpse->death];
    return pawl_puppet_clip_seconds(corpse->puppet, clip) > 0 ? clip : "die";
}

/* The turn that makes it fall away from the blow, and not quite as its neighbours did. */
static float turn_of(const Corpse *corpse)
{
    PawlRandom random = pawl_random_seed(corpse->seed, 1);
    float stray = pawl_random_between(&random, -0.4f, 0.4f);
    return stray + (corpse->death == DEATH_BACK      ? corpse->blow_from
                    : corpse->death == DEATH_FORWARD ? pawl_wrap_angle(corpse->blow_from + PAWL_PI)
                                                     : 0);
}

static bool is_behind_camera(const Presenter *presenter, const Corpse *corpse)
{
    PawlTransform eye = pawl_camera_transform(&presenter->camera);
    return glms_vec3_dot(glms_vec3_sub(corpse->feet, eye.origin), eye.z) > 2 * corpse->height + 1;
}

void draw_corpse(const Presenter *presenter, const Corpse *corpse, PawlPuppetPose pose,
                 PawlLook look)
{
    if (is_behind_camera(presenter, corpse)) {
        return;
    }
    const char *clip = clip_of(corpse);
    bool bursts = corpse->death == DEATH_BURST;
    float length = bursts ? 0.2f : pawl_puppet_clip_seconds(corpse->puppet, clip);
    PawlPuppetFall fall = {
        .limp = pawl_ease(PAWL_EASE_IN, pawl_progress(corpse->seconds, length - 0.45f, 0.25f)),
        .seed = corpse->seed};
    float yaw = corpse->yaw;
    if (bursts) {
        fall.burst_seconds = corpse->seconds + PAWL_STEP_SECONDS;
        fall.push = glms_vec3_scale(pawl_direction(corpse->blow_from, 0), -0.7f);
    } else {
        yaw += turn_of(corpse) * pawl_progress(corpse->seconds, 0, length / 2);
    }
    pawl_puppet_play(corpse->puppet, &pose, clip, corpse->seconds, !bursts);
    PawlTransform place = pawl_transform_yaw(pawl_transform_at(corpse->feet), yaw);
    fall.room = settle(presenter, corpse, &place, fall.limp);

    look.dim = pawl_progress(corpse->seconds, length - 0.5f, 0.8f);
    PawlVec3 pallor = bursts ? pawl_vec3(0.7f, 0.36f, 0.3f) : glms_vec3_fill(0.7f);
    look.tint = glms_vec3_mul(look.tint, glms_vec3_lerp(glms_vec3_one(), pallor, look.dim));
    pawl_scene_draw_fallen_puppet(presenter->scene, corpse->puppet,
                                  pawl_transform_scale(place, corpse->scale), &pose, &fall, &look);
    if (!bursts) {
        pawl_scene_draw_contact_shadow(presenter->scene, place.origin, 0.3f * corpse->height);
    }
}
