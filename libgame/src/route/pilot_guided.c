/* The pilot's errands in a level that is not plain. It cannot take a failure back as a tour does,
 * so it plans again from wherever it is, passes over an errand that has no way, and goes through
 * the list again if that leaves the level unfinished. */
#include "pilot.h"

enum { MOST_LEGS = 60, PAUSE_STEPS = 30, MOST_PAUSES = 12, ROUNDS = 3 };

static void end_errand(PawlPilot *pilot, bool done)
{
    pilot->strayed |= !done;
    pilot->has_errand = false;
    if (++pilot->next_errand == pilot->errand_count && pilot->strayed && ++pilot->rounds < ROUNDS) {
        pilot->next_errand = 0;
        pilot->strayed = false;
    }
}

static void set_out(PawlPilot *pilot)
{
    Guide *guide = pilot->guide;
    uint32_t goal = pilot->errand.entity;
    if (pawl_guide_is_done(guide, goal)) {
        end_errand(pilot, true);
        return;
    }
    pawl_guide_plan(guide, goal);
    pilot->on_leg = ++pilot->plans < MOST_LEGS && pawl_guide_set_out(guide, goal);
    pilot->pause = pilot->on_leg ? 0 : PAUSE_STEPS;
    if (!pilot->on_leg && ++pilot->pauses > MOST_PAUSES) {
        end_errand(pilot, false);
    }
}

PawlPilotStatus pawl_pilot_guide(PawlPilot *pilot, Intent *intent)
{
    Guide *guide = pilot->guide;
    guide->quarry = NONE;
    if (pilot->next_errand == pilot->errand_count) {
        return pilot->strayed ? PAWL_PILOT_STUCK : PAWL_PILOT_DONE;
    }
    if (pilot->job.failed || pilot->errands[pilot->next_errand].entity >= pilot->objects.count) {
        return PAWL_PILOT_STUCK;
    }
    if (!pilot->has_errand) {
        pilot->errand = pilot->errands[pilot->next_errand];
        pilot->has_errand = true;
        pilot->on_leg = false;
        pilot->plans = pilot->pauses = pilot->pause = 0;
        pawl_guide_forgive(guide);
    }
    if (pilot->pause > 0) {
        pilot->pause--;
    } else if (!pilot->on_leg && pawl_guide_is_steady(guide)) {
        set_out(pilot);
    }
    if (pilot->on_leg) {
        Leg leg = pawl_guide_steer(guide, intent);
        pilot->on_leg = leg == LEG_GOING;
        pilot->busy = !pawl_guide_can_pause(guide);
        if (leg == LEG_ARRIVED) {
            end_errand(pilot, true);
        }
    }
    return PAWL_PILOT_UNDER_WAY;
}

bool pawl_pilot_quarry(const PawlPilot *pilot, PawlVec3 *point)
{
    if (!pilot->guide || pilot->guide->quarry == NONE) {
        return false;
    }
    *point = pilot->guide->quarry_point;
    return true;
}
