/* Bounds on a jump. Each thing that can add height or speed to one is counted here. */
#include "survey.h"

#include <pawl/game/clock.h>

#define FLYING_RISE 30.0f /* a jump higher than this is taken as flight */
#define STRIDE_RISE 0.5f

static float across(PawlVec3 vector)
{
    return sqrtf(vector.x * vector.x + vector.z * vector.z);
}

/* A mover's last stride may be a little longer than the others. */
static PawlVec3 fastest(const Thing *mover)
{
    return glms_vec3_scale(pawl_vec3_direction(mover->travel), 1.05f * mover->speed);
}

float pawl_survey_launch(const Survey *survey, const Thing *mover)
{
    return survey->terms.effort == EFFORT_PLAIN
               ? 0
               : fabsf(fastest(mover).y) * survey->tuning->movement.kept_motion;
}

/* A mover's velocity adds to that of whoever leaves it, and its side may push a body in the air. */
static void count_movers(const Survey *survey, Strength *strength)
{
    float carried = 0;
    float pushed = 0;
    float lifted = 0;
    for (uint32_t i = 0; i < survey->things->count; i++) {
        const Thing *thing = &survey->things->items[i];
        const Finding *finding = &survey->findings[i];
        if (thing_moves(thing) && finding->boarded) {
            carried = pawl_max(carried, across(fastest(thing)));
            lifted = pawl_max(lifted, pawl_survey_launch(survey, thing));
        } else if (thing_moves(thing) && finding->reached) {
            pushed = pawl_max(pushed, across(fastest(thing)));
        }
    }
    /* A body that is still rising slides up any ramp that it meets, so every ramp may have the
     * launch of the steepest, or of a lift. */
    const Space *space = &survey->space;
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    if (space->gradient > 0) {
        float climb = (strength->speed - survey->terms.extra_speed) * space->gradient;
        /* The controller adds no more height than the slope has, and a stride. */
        float height = metres(space->ramps_top - space->ramps_foot) + STRIDE_RISE;
        float jump = movement->jump_speed;
        float most = sqrtf(jump * jump + 2 * movement->gravity * height) - jump;
        strength->ramp_launch = pawl_max(pawl_min(climb, most) * movement->kept_motion, lifted);
    }
    strength->speed = across(pawl_vec3(strength->speed + carried, 0, pushed));
}

/* Crates may all be stacked, and ridden as they slide or fall. A steep slope turns a fall into
 * speed that hopping then keeps, and so does any edge under a capsule. */
static void count_stunts(const Survey *survey, Strength *strength)
{
    bool unbounded = survey->slid || survey->tuning->player_is_capsule;
    for (uint32_t i = 0; i < survey->things->count && !survey->terms.no_crates; i++) {
        const Thing *thing = &survey->things->items[i];
        if (thing->role == ROLE_CRATE) {
            strength->rise += 1000 * thing_size(thing).y;
            unbounded = true;
        }
    }
    strength->speed = unbounded ? INFINITY : strength->speed;
    count_movers(survey, strength);
}

Strength pawl_survey_strength(const Survey *survey)
{
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    const PawlReach *reach = &survey->reach;
    PawlReach own = pawl_reach(survey->tuning);
    bool own_jump = reach->jump_height <= own.jump_height && reach->hang_time == own.hang_time;
    float rise = pawl_max(reach->jump_height, movement->step_height);
    Strength strength = {.rise = 1000 * (rise + survey->terms.extra_rise),
                         .speed = reach->speed + survey->terms.extra_speed};
    if (survey->terms.effort != EFFORT_PLAIN) {
        /* A box's own jump is known exactly; a capsule rolls over edges. */
        bool exact = own_jump && !survey->tuning->player_is_capsule;
        strength.rise += exact ? 20 : 100 * rise + 100;
        count_stunts(survey, &strength);
        strength.run_on = isinf(strength.speed) ? 0 : 2000 * strength.speed * PAWL_STEP_SECONDS;
    } else if (isinf(reach->speed)) {
        strength.speed =
            pawl_max(movement->sprint_speed, movement->walk_speed) + survey->terms.extra_speed;
    }
    if (survey->terms.effort == EFFORT_FLIGHT || !(strength.rise < 1000 * FLYING_RISE) ||
        movement->gravity <= 0) {
        return (Strength){.rise = SKY, .speed = INFINITY};
    }
    strength.jumps_once = own_jump && !isinf(strength.speed);
    return strength;
}
