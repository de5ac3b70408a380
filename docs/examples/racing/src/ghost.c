#include "ghost.h"

void ghost_follow(Ghost *ghost, const PawlSim *sim, Entrant entrant)
{
    GhostLap *lap = &ghost->current;
    const float interval = GHOST_STEPS * PAWL_STEP_SECONDS;
    PAWL_EACH_EVENT (split, sim, split_event) {
        bool whole = lap->count > 0 && lap->lead + (float)(lap->count + 1) * interval > split->time;
        if (split->ends_lap && pawl_entity_equal(split->car, entrant.entity) && whole &&
            (ghost->best.count == 0 || split->time < ghost->best_time)) {
            ghost->best = *lap;
            ghost->best_time = split->time;
        }
    }
    /* Poses are placed by the lap's clock, so going back in time writes over them. */
    const Progress *progress = entrant.progress;
    uint32_t index = progress->lap_steps / GHOST_STEPS;
    if (progress->lap_steps % GHOST_STEPS == 0 && index <= lap->count && index < GHOST_SAMPLES) {
        const Car *car = entrant.car;
        lap->poses[index] = (GhostPose){.position = car->position, .up = car->up, .yaw = car->yaw};
        lap->count = index + 1;
        lap->lead = progress->lap_lead;
    }
}

bool ghost_at(const Ghost *ghost, float lap_seconds, GhostPose *pose)
{
    const GhostLap *lap = &ghost->best;
    float place = pawl_max(lap_seconds - lap->lead, 0) / (GHOST_STEPS * PAWL_STEP_SECONDS);
    if (place + 1 >= (float)lap->count) {
        return false;
    }
    uint32_t index = (uint32_t)place;
    float fraction = place - (float)index;
    const GhostPose *from = &lap->poses[index], *to = from + 1;
    const PawlVec3 around[] = {(index > 0 ? from - 1 : from)->position, from->position,
                               to->position, (index + 2 < lap->count ? to + 1 : to)->position};
    *pose = (GhostPose){.position = pawl_catmull_rom(around, fraction),
                        .up = pawl_vec3_direction(glms_vec3_lerp(from->up, to->up, fraction)),
                        .yaw = pawl_lerp_angle(from->yaw, to->yaw, fraction)};
    return true;
}
