/* Players who come and go in content/works.json. Each runs at the nearest enemy and fires. */
#include "runs.h"

#include <shooter/rules.h>

#include <math.h>

enum { STEPS_PER_DECISION = 6, STEPS_PER_STAY = 400 };

static bool open_match(Run *run, const char *path, PawlIssues *issues)
{
    const PawlSimDesc desc = {
        .players = RUN_SEATS,
        .difficulty = run->desc->monsters ? PAWL_DIFFICULTY_NORMAL : PAWL_DIFFICULTY_VERSUS,
        .open_seats = true,
    };
    return run_open_shooter(run, path, desc, issues);
}

static PawlVec3 toward_enemy(const Run *run, PawlEntity player)
{
    const PawlComponent *enemies =
        run->desc->monsters ? &shooter_monster_component : &pawl_player_component;
    PawlVec3 eye = pawl_entity_eye(run->sim, player);
    PawlVec3 best = glms_vec3_negate(eye);
    float least = INFINITY;
    for (PawlQuery query = pawl_query(run->sim, enemies, NULL); pawl_query_next(&query);) {
        PawlVec3 way = glms_vec3_sub(pawl_entity_position(run->sim, query.entity), eye);
        if (glms_vec3_norm(way) < least && pawl_is_alive(run->sim, query.entity) &&
            !pawl_entity_equal(query.entity, player)) {
            least = glms_vec3_norm(way);
            best = way;
        }
    }
    return best;
}

static void decide(Run *run, uint32_t seat, PawlInput *input)
{
    static const uint32_t whims[] = {PAWL_ACTION_JUMP, PAWL_ACTION_SPRINT, SHOOTER_ACTION_FIRE,
                                     SHOOTER_ACTION_FIRE, SHOOTER_ACTION_NEXT_WEAPON};
    PawlEntity player = pawl_player(run->sim, seat);
    float turn = pawl_yaw_of(toward_enemy(run, player)) - pawl_entity_yaw(run->sim, player);
    input->look.x = pawl_wrap_angle(turn) / STEPS_PER_DECISION;
    input->move = pawl_vec2(pawl_random_between(&run->random, -0.6f, 0.6f), 0.7f);
    uint32_t whim = pawl_random_below(&run->random, 2 * PAWL_COUNT(whims));
    pawl_input_hold(input, whim < PAWL_COUNT(whims) ? PAWL_ACTION_BIT(whims[whim]) : 0);
}

static void steer(Run *run)
{
    for (uint32_t seat = 0; seat < RUN_SEATS; seat++) {
        PawlInput *input = &run->input.seats[seat];
        uint32_t wait = input->occupant ? STEPS_PER_STAY : STEPS_PER_STAY / 10;
        if (pawl_random_below(&run->random, wait) == 0) {
            bool empties = input->occupant && pawl_random_below(&run->random, 2);
            input->occupant = empties ? 0 : 1 + run->steps;
        }
        pawl_input_hold(input, input->held);
        if (run->steps % STEPS_PER_DECISION == 0) {
            decide(run, seat, input);
        }
    }
}

static uint32_t watch(const Run *run)
{
    const PawlSim *sim = run->sim;
    size_t joins = pawl_events(sim, &pawl_joined_event).count;
    size_t leaves = pawl_events(sim, &pawl_left_event).count;
    ShooterScoreboard board = shooter_scoreboard(sim);
    return (board.count == RUN_SEATS ? SAW_FULL_HOUSE : 0) | (leaves > joins ? SAW_LEAVING : 0) |
           (leaves && joins ? SAW_HANDOVER : 0) | (board.rows[0].frags > 0 ? SAW_FRAG : 0) |
           (!joins && pawl_events(sim, &pawl_respawned_event).count ? SAW_RESPAWN : 0) |
           (pawl_events(sim, &pawl_taken_event).count ? SAW_TAKING : 0);
}

static const char *const sights[] = {
    "a full house", "a player who leaves", "a seat that changes hands",
    "a frag",       "a respawn",           "a pickup",
};

const RunGame match_game = {
    .open = open_match, .record = run_record_sim, .steer = steer, .watch = watch, .sights = sights};
