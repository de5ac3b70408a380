/* Laps of content/works.json: through the crates and the gate, up the lift, off the gallery, over
 * the platform, up the ramp and down the stairs, and then back the other way over those.
 * content/ruins.json has slanted brushes and movers that turn along the same lap. */
#include "runs.h"

#include <shooter/rules.h>

#include <math.h>

enum { STEPS_PER_DECISION = 6, PATIENCE = 70, CRATE_ON_TOP = 3 };

static const PawlVec3 waypoints[] = {
    {{0, 0, 3}},  {{-10, 0, -2}}, {{-10, 0, -9}}, {{-12.5f, 4, -13}}, {{-6, 4, -13}}, {{2, 0, -12}},
    {{9, 0, -8}}, {{12, 0, 0}},   {{12, 0, 12}},  {{12, 1.4f, 7}},    {{12, 0, 12}},  {{0, 0, 12}},
};

bool run_open_sim(Run *run, const char *path, PawlSimDesc desc, PawlIssues *issues)
{
    desc.level = run->level = pawl_level_load(path, run->kinds, issues);
    desc.seed = 1;
    if (!run->level) {
        return false;
    }
    PawlError error;
    run->sim = pawl_sim_create(&desc, &error);
    if (!run->sim) {
        pawl_issues_add_error(issues, &error);
        return false;
    }
    run->stepper = pawl_sim_stepper(run->sim);
    return true;
}

bool run_open_shooter(Run *run, const char *path, PawlSimDesc desc, PawlIssues *issues)
{
    desc.kinds = run->kinds = shooter_kinds_create(NULL);
    return run_open_sim(run, path, desc, issues);
}

static bool open_level(Run *run, const char *path, PawlIssues *issues)
{
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.player_health = 1e6f;
    tuning.player_is_capsule = run->desc->capsule;
    const PawlSimDesc desc = {.tuning = &tuning, .no_actors = !run->desc->monsters};
    if (!run_open_shooter(run, path, desc, issues)) {
        return false;
    }
    if (run->desc->fights) {
        ShooterLoadout loadout = {1e6f, 0, {200, 60, 30}, (2 << SHOOTER_LAUNCHER) - 1};
        shooter_equip(run->sim, pawl_player(run->sim, 0), &loadout);
    }
    return true;
}

PawlRecorder *run_record_sim(Run *run, PawlError *error)
{
    return pawl_sim_record(run->sim, error);
}

/* The way to the nearest living monster, or to `fallback` if none is near. */
static PawlVec3 toward_monster(const Run *run, PawlVec3 feet, PawlVec3 fallback)
{
    float nearest = 10;
    for (PawlQuery q = pawl_query(run->sim, &shooter_monster_component, NULL);
         pawl_query_next(&q);) {
        PawlVec3 way = glms_vec3_sub(pawl_entity_feet(run->sim, q.entity), feet);
        if (pawl_is_alive(run->sim, q.entity) && glms_vec3_norm(way) < nearest) {
            nearest = glms_vec3_norm(way);
            fallback = way;
        }
    }
    return fallback;
}

static void steer(Run *run)
{
    PawlInput *input = &run->input.level;
    if (run->steps % STEPS_PER_DECISION != 0) {
        pawl_input_hold(input, input->held);
        return;
    }
    PawlEntity player = pawl_player(run->sim, 0);
    PawlVec3 feet = pawl_entity_feet(run->sim, player);
    PawlVec3 way = glms_vec3_sub(waypoints[run->waypoint], feet);
    if (glms_vec3_norm(way) < 0.8f || ++run->patience > PATIENCE) {
        run->waypoint = (run->waypoint + 1) % PAWL_COUNT(waypoints);
        run->patience = 0;
    }
    bool warmed_up = run->steps > 200; /* it first walks straight into the crates */
    bool fighting = run->desc->fights && warmed_up && run->steps / 300 % 2;
    PawlVec3 facing = fighting ? toward_monster(run, feet, way) : way;
    float yaw = pawl_entity_yaw(run->sim, player);
    float wobble = warmed_up ? pawl_random_between(&run->random, -0.1f, 0.1f) : 0;
    input->look.x = pawl_wrap_angle(pawl_yaw_of(facing) + wobble - yaw) / STEPS_PER_DECISION;
    input->look.y = (wobble - pawl_player_pitch(run->sim, player)) / 16;
    if (run->desc->levels_gaze && run->steps > 300) {
        input->look.y = -pawl_player_pitch(run->sim, player) / (2 * STEPS_PER_DECISION);
    }
    float off = pawl_yaw_of(way) - yaw;
    float pace = pawl_min(0.99f, sqrtf(way.x * way.x + way.z * way.z));
    input->move = pawl_vec2(-pawl_sin(off) * pace, pawl_cos(off) * pace);

    static const PawlAction whims[] = {PAWL_ACTION_JUMP, PAWL_ACTION_SPRINT, PAWL_ACTION_CROUCH};
    uint32_t whim = pawl_random_below(&run->random, 40);
    uint32_t held = warmed_up && whim < PAWL_COUNT(whims) ? PAWL_ACTION_BIT(whims[whim]) : 0;
    held |= fighting && whim % 2 ? PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE) : 0;
    input->slot = fighting ? 1 + (run->steps / 600 + SHOOTER_LAUNCHER) % (1 + SHOOTER_LAUNCHER) : 0;
    pawl_input_hold(input, held);
}

static bool is_chased(const PawlSim *sim)
{
    for (PawlQuery q = pawl_query(sim, &shooter_monster_component, NULL); pawl_query_next(&q);) {
        if (((const ShooterMonster *)q.row)->state == SHOOTER_CHASE &&
            glms_vec3_norm(pawl_walker_state(sim, q.entity).velocity) > 1) {
            return true;
        }
    }
    return false;
}

static uint32_t watch(const Run *run)
{
    const PawlSim *sim = run->sim;
    PawlCharacterState player = pawl_walker_state(sim, pawl_player(sim, 0));
    bool on_lift =
        pawl_entity_equal(pawl_entity_of(sim, player.ground), pawl_entity_named(sim, "hoist"));
    PawlVec3 crate = pawl_entity_feet(sim, pawl_entity_of_def(sim, CRATE_ON_TOP));
    bool on_turntable = pawl_collider_placement(pawl_sim_physics(run->sim), player.ground).yaw != 0;
    float pitch = pawl_player_pitch(sim, pawl_player(sim, 0));
    return (fpclassify(pitch) == FP_SUBNORMAL ? SAW_SUBNORMAL : 0) |
           (fabsf(run->input.level.look.x) > 0.1f ? SAW_TURN : 0) |
           (player.landing_speed > 3 ? SAW_FALL : 0) |
           (on_lift && player.feet.y > 3 ? SAW_LIFT : 0) |
           (player.stepped_up > 0.2f && player.feet.y > 1 ? SAW_STAIRS : 0) |
           (crate.z < 8.05f && crate.y > 1.5f ? SAW_STACK_SHOVED : 0) |
           (player.ground_normal.x != 0 && player.ground_normal.z != 0 ? SAW_SLANT : 0) |
           (on_turntable ? SAW_TURNTABLE : 0) | (is_chased(sim) ? SAW_CHASE : 0) |
           (pawl_events(sim, &pawl_died_event).count ? SAW_DEATH : 0) |
           (pawl_events(sim, &shooter_blast_event).count ? SAW_BLAST : 0) |
           (run->steps > 1 && pawl_events(sim, &pawl_spawned_event).count ? SAW_SPAWN : 0);
}

static const char *const sights[] = {
    "a turn",
    "a fall",
    "a ride on the lift",
    "the stairs",
    "a shoved stack",
    "a chase",
    "a death",
    "a blast",
    "a spawn",
    "a number that flush-to-zero would lose",
    "a slanted floor",
    "a ride on the turntable",
};

const RunGame level_game = {open_level, run_record_sim, steer, watch, sights};
