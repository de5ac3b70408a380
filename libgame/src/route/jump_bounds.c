/* Bounds on a jump. Everything that can add height or speed to one is counted here. */
#include "survey.h"

#include <pawl/game/clock.h>

#define FLYING_RISE 30.0f /* a jump higher than this is taken as flight */
#define STRIDE_RISE 0.5f

static float across(PawlVec3 vector)
{
    return sqrtf(vector.x * vector.x + vector.z * vector.z);
}

/* With a margin, since a mover's last step may be a little longer than the others. */
static PawlVec3 fastest(const LevelObject *mover)
{
    return glms_vec3_scale(pawl_vec3_direction(mover->travel), 1.05f * mover->speed);
}

float pawl_survey_launch(const Survey *survey, const LevelObject *mover)
{
    return survey->assumptions.effort == EFFORT_PLAIN
               ? 0
               : fabsf(fastest(mover).y) * survey->tuning->movement.kept_motion;
}

/* A mover's velocity adds to that of whoever leaves it, and its side may push a body in the air. */
static void count_movers(const Survey *survey, JumpBounds *jump_bounds)
{
    float carried = 0;
    float pushed = 0;
    float lifted = 0;
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const LevelObject *object = &survey->objects->items[i];
        const Finding *finding = &survey->findings[i];
        if (object_moves(object) && finding->boarded) {
            carried = pawl_max(carried, across(fastest(object)));
            lifted = pawl_max(lifted, pawl_survey_launch(survey, object));
        } else if (object_moves(object) && finding->reached) {
            pushed = pawl_max(pushed, across(fastest(object)));
        }
    }
    /* A body that is still rising slides up any ramp that it meets, so every ramp may have the
     * launch of the steepest, or of a lift. */
    const Space *space = &survey->space;
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    if (space->gradient > 0) {
        float climb = (jump_bounds->speed - survey->assumptions.extra_speed) * space->gradient;
        /* The controller adds no more height than the slope has, plus one step's rise. */
        float height = metres(space->ramps_top - space->ramps_foot) + STRIDE_RISE;
        float jump = movement->jump_speed;
        float most = sqrtf(jump * jump + 2 * movement->gravity * height) - jump;
        jump_bounds->ramp_launch = pawl_max(pawl_min(climb, most) * movement->kept_motion, lifted);
    }
    jump_bounds->speed = across(pawl_vec3(jump_bounds->speed + carried, 0, pushed));
}

/* Crates may all be stacked, and ridden as they slide or fall. A steep slope turns a fall into
 * speed that repeated jumps then keep, and so does any edge under a capsule. */
static void count_stunts(const Survey *survey, JumpBounds *jump_bounds)
{
    bool unbounded = survey->slid || survey->tuning->player_is_capsule;
    for (uint32_t i = 0; i < survey->objects->count && !survey->assumptions.no_crates; i++) {
        const LevelObject *object = &survey->objects->items[i];
        if (object->role == ROLE_CRATE) {
            jump_bounds->rise += 1000 * object_size(object).y;
            unbounded = true;
        }
    }
    jump_bounds->speed = unbounded ? INFINITY : jump_bounds->speed;
    count_movers(survey, jump_bounds);
}

JumpBounds pawl_survey_jump_bounds(const Survey *survey)
{
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    const PawlReach *reach = &survey->reach;
    PawlReach own = pawl_reach(survey->tuning);
    bool own_jump = reach->jump_height <= own.jump_height && reach->hang_time == own.hang_time;
    float rise = pawl_max(reach->jump_height, movement->step_height);
    JumpBounds jump_bounds = {.rise = 1000 * (rise + survey->assumptions.extra_rise),
                              .speed = reach->speed + survey->assumptions.extra_speed};
    if (survey->assumptions.effort != EFFORT_PLAIN) {
        /* A box's own jump is known exactly; a capsule rolls over edges. */
        bool exact = own_jump && !survey->tuning->player_is_capsule;
        jump_bounds.rise += exact ? 20 : 100 * rise + 100;
        count_stunts(survey, &jump_bounds);
        jump_bounds.run_on =
            isinf(jump_bounds.speed) ? 0 : 2000 * jump_bounds.speed * PAWL_STEP_SECONDS;
    } else if (isinf(reach->speed)) {
        jump_bounds.speed = pawl_max(movement->sprint_speed, movement->walk_speed) +
                            survey->assumptions.extra_speed;
    }
    if (survey->assumptions.effort == EFFORT_FLIGHT || !(jump_bounds.rise < 1000 * FLYING_RISE) ||
        movement->gravity <= 0) {
        return (JumpBounds){.rise = SKY, .speed = INFINITY};
    }
    jump_bounds.jumps_once = own_jump && !isinf(jump_bounds.speed);
    return jump_bounds;
}
