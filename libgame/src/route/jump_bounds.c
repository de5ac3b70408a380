/* Bounds on a jump. Everything that can add height or speed to one is counted here. */
#include "survey.h"

#include <pawl/game/clock.h>

#define FLYING_RISE 30.0f /* a jump higher than this is taken as flight */
#define STRIDE_RISE 0.5f

/* The most speed that any part of a mover has over one leg of its path, across and up. */
static PawlVec2 speed_on_leg(const Survey *survey, const LevelObject *mover, uint32_t leg)
{
    PawlMoverStop from = pawl_mover_stop(survey->sim, mover->entity, leg);
    PawlMoverStop to = pawl_mover_stop(survey->sim, mover->entity, leg + 1);
    PawlVec3 way = glms_vec3_sub(to.position, from.position);
    float radius = pawl_vec3_flat_length(glms_vec3_sub(mover->place.max, mover->place.min)) / 2;
    float scale = to.distance > from.distance ? mover->speed / (to.distance - from.distance) : 0;
    return pawl_vec2(scale * (pawl_vec3_flat_length(way) + radius * fabsf(to.yaw - from.yaw)),
                     scale * fabsf(way.y));
}

/* Across and up, of a mover or of what a push or teleporter sends off. With a margin, since a
 * mover's last step may be a little longer than the others. */
static PawlVec2 fastest(const Survey *survey, const LevelObject *object)
{
    const PawlLogic *logic = &object->logic;
    PawlVec3 velocity = glms_vec3_scale(pawl_vec3_direction(object->travel), object->speed);
    PawlVec2 most = pawl_vec2(pawl_vec3_flat_length(velocity), fabsf(velocity.y));
    if (logic->pushes || logic->destination) {
        most = pawl_vec2(pawl_vec3_flat_length(logic->velocity) + fabsf(logic->exit_speed),
                         pawl_max(logic->velocity.y, 0));
    }
    uint32_t stops = object->slides ? 0 : pawl_mover_stop_count(survey->sim, object->entity);
    for (uint32_t leg = 0; leg + 1 < stops; leg++) {
        most = glms_vec2_maxv(leg ? most : pawl_vec2(0, 0), speed_on_leg(survey, object, leg));
    }
    return glms_vec2_scale(most, 1.05f);
}

float pawl_survey_launch(const Survey *survey, const LevelObject *object)
{
    float up = fastest(survey, object).y;
    return object->logic.pushes                         ? up
           : survey->assumptions.effort == EFFORT_PLAIN ? 0
                                                        : up * survey->tuning->movement.kept_motion;
}

/* A mover's velocity adds to that of whoever leaves it, and its side may push a body in the air. A
 * push or teleporter sets a speed that repeated jumps then keep. */
static void count_movers(const Survey *survey, JumpBounds *jump_bounds)
{
    float carried = 0;
    float pushed = 0;
    float thrown = 0;
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const LevelObject *object = &survey->objects->items[i];
        const Finding *finding = &survey->findings[i];
        if (finding->boarded) {
            float *most = object->logic.moves ? &carried : &thrown;
            *most = pawl_max(*most, fastest(survey, object).x);
            jump_bounds->launch = pawl_max(jump_bounds->launch, pawl_survey_launch(survey, object));
        } else if (object->logic.moves && finding->reached) {
            pushed = pawl_max(pushed, fastest(survey, object).x);
        }
    }
    jump_bounds->speed += thrown;
    /* A body that is still rising slides up any ramp that it meets, so every ramp may have the
     * launch of the steepest, or of a lift. */
    const Slopes *slopes = &survey->brushes.slopes;
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    if (slopes->gradient > 0) {
        float climb = (jump_bounds->speed - survey->assumptions.extra_speed) * slopes->gradient;
        /* The controller adds no more height than the slope has, plus one step's rise. */
        float height = metres(slopes->top - slopes->foot) + STRIDE_RISE;
        float jump = movement->jump_speed;
        float most = sqrtf(jump * jump + 2 * movement->gravity * height) - jump;
        jump_bounds->ramp_launch =
            pawl_max(pawl_min(climb, most) * movement->kept_motion, jump_bounds->launch);
        jump_bounds->launch = jump_bounds->ramp_launch;
    }
    jump_bounds->speed = pawl_vec3_flat_length(pawl_vec3(jump_bounds->speed + carried, 0, pushed));
}

/* Crates may all be stacked, and ridden as they slide or fall. A steep slope turns a fall into
 * speed that repeated jumps then keep, and so does any edge under a capsule. */
static void count_stunts(const Survey *survey, JumpBounds *jump_bounds)
{
    bool unbounded =
        survey->slid || survey->brushes.slopes.deflects || survey->tuning->player_is_capsule;
    for (uint32_t i = 0; i < survey->objects->count && !survey->assumptions.no_crates; i++) {
        const LevelObject *object = &survey->objects->items[i];
        if (object->role == ROLE_CRATE) {
            jump_bounds->rise += 1000 * object_size(object).y;
            unbounded = true;
        }
        jump_bounds->rise = object->roams ? SKY : jump_bounds->rise;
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
