/* Where a mover's path leads. */
#include "movers.h"

#include <math.h>

PawlMoverStop pawl_path_stop(const Mover *mover, uint32_t index)
{
    const PawlMover *row = mover->row;
    const Blueprint *blueprint = mover->blueprint;
    PawlMoverStop stop = {.position = index ? row->travel : glms_vec3_zero(),
                          .distance = index ? glms_vec3_norm(row->travel) : 0};
    if (blueprint->stops) {
        stop = blueprint->stops[index];
    }
    if (!only_goes_forward(row) && (index == 0 || index == blueprint->stop_count - 1)) {
        stop.stays = row->style != PAWL_MOVER_PLATFORM && (index == 0 || row->wait_steps == 0);
        stop.wait_steps = stop.stays ? 0 : row->wait_steps;
    }
    return stop;
}

float pawl_path_length(const Mover *mover)
{
    return pawl_path_stop(mover, mover->blueprint->stop_count - 1).distance;
}

uint32_t pawl_path_next_stop(const Mover *mover, float distance, bool forward)
{
    const Blueprint *blueprint = mover->blueprint;
    uint32_t beyond = 1;
    while (beyond + 1 < blueprint->stop_count &&
           (forward ? blueprint->stops[beyond].distance <= distance
                    : blueprint->stops[beyond].distance < distance)) {
        beyond++;
    }
    return forward ? beyond : beyond - 1;
}

PawlPose pawl_path_pose(const Mover *mover, float distance)
{
    uint32_t next = pawl_path_next_stop(mover, distance, true);
    PawlMoverStop from = pawl_path_stop(mover, next - 1);
    PawlMoverStop to = pawl_path_stop(mover, next);
    float length = to.distance - from.distance;
    float share = length > 0 ? pawl_clamp((distance - from.distance) / length, 0, 1) : 0;
    return (PawlPose){
        .position = pawl_vec3_along(glms_vec3_add(mover->row->origin, from.position),
                                    glms_vec3_sub(to.position, from.position), share),
        .yaw = from.yaw + (to.yaw - from.yaw) * share,
    };
}

uint32_t pawl_mover_stop_count(const PawlSim *sim, PawlEntity mover)
{
    Mover found = pawl_mover_of(sim, mover);
    return found.row ? found.blueprint->stop_count : 0;
}

PawlMoverStop pawl_mover_stop(const PawlSim *sim, PawlEntity mover, uint32_t index)
{
    PAWL_STANDARD_FLOATS;
    Mover found = pawl_mover_of(sim, mover);
    if (!found.row || index >= found.blueprint->stop_count) {
        return (PawlMoverStop){0};
    }
    PawlMoverStop stop = pawl_path_stop(&found, index);
    stop.position = glms_vec3_add(found.row->origin, stop.position);
    return stop;
}

PawlPose pawl_mover_pose_at(const PawlSim *sim, PawlEntity mover, float distance)
{
    PAWL_STANDARD_FLOATS;
    Mover found = pawl_mover_of(sim, mover);
    return found.row ? pawl_path_pose(&found, distance) : (PawlPose){0};
}

static PawlBounds turned_bounds(PawlBounds box, float yaw)
{
    PawlVec3 centre = pawl_bounds_centre(box);
    PawlVec3 half = glms_vec3_sub(box.max, centre);
    float cosine = pawl_cos(yaw);
    float sine = pawl_sin(yaw);
    return pawl_bounds_around(pawl_vec3(cosine * centre.x + sine * centre.z, centre.y,
                                        cosine * centre.z - sine * centre.x),
                              pawl_vec3(fabsf(cosine) * half.x + fabsf(sine) * half.z, half.y,
                                        fabsf(cosine) * half.z + fabsf(sine) * half.x));
}

/* Holds the box at every yaw. */
static PawlBounds spun_bounds(PawlBounds box)
{
    PawlVec3 far = glms_vec3_maxv(glms_vec3_abs(box.min), glms_vec3_abs(box.max));
    float radius = pawl_vec3_flat_length(far);
    return (PawlBounds){pawl_vec3(-radius, box.min.y, -radius),
                        pawl_vec3(radius, box.max.y, radius)};
}

PawlBounds pawl_mover_bounds_between(const PawlSim *sim, PawlEntity mover, float from, float to)
{
    PAWL_STANDARD_FLOATS;
    Mover found = pawl_mover_of(sim, mover);
    if (!found.row) {
        return (PawlBounds){0};
    }
    PawlPose first = pawl_path_pose(&found, from);
    PawlPose last = pawl_path_pose(&found, to);
    PawlBounds places = {glms_vec3_minv(first.position, last.position),
                         glms_vec3_maxv(first.position, last.position)};
    for (uint32_t i = 1; i + 1 < found.blueprint->stop_count; i++) {
        PawlMoverStop stop = pawl_path_stop(&found, i);
        if (stop.distance > pawl_min(from, to) && stop.distance < pawl_max(from, to)) {
            PawlVec3 place = glms_vec3_add(found.row->origin, stop.position);
            places = pawl_bounds_join(places, (PawlBounds){place, place});
        }
    }
    PawlBounds solid = found.blueprint->bounds;
    if (first.yaw != last.yaw) {
        solid = spun_bounds(solid);
    } else if (first.yaw != 0) {
        solid = turned_bounds(solid, first.yaw);
    }
    return (PawlBounds){glms_vec3_add(places.min, solid.min), glms_vec3_add(places.max, solid.max)};
}
