/* The fields of a PawlSimDesc that a save or delta must match. The seed, occupants and spare
 * entities need not: the first two are part of the state, and rows load into any table with room
 * for them. */
#include "sim.h"

#include <pawl/core/hash.h>

typedef struct LeftOut {
    uint32_t count;
    uint32_t hash; /* of their indices */
} LeftOut;

static const PawlField left_out_fields[] = {
    PAWL_FIELD(LeftOut, count, PAWL_U32),
    PAWL_FIELD(LeftOut, hash, PAWL_U32),
};
static const PawlRowType left_out_type = PAWL_ROW_TYPE(LeftOut, left_out_fields);

static const PawlField match_fields[] = {
    PAWL_FIELD(PawlMatchOptions, score_limit, PAWL_U32),
    PAWL_FIELD(PawlMatchOptions, time_limit, PAWL_U32),
    PAWL_FIELD(PawlMatchOptions, friendly_fire, PAWL_BOOL),
    PAWL_FIELD(PawlMatchOptions, padding, PAWL_PADDING),
};
const PawlRowType pawl_match_options_type = PAWL_ROW_TYPE(PawlMatchOptions, match_fields);

static LeftOut keep_leave_out(PawlSim *sim)
{
    const bool *given = sim->desc.leave_out;
    size_t entities = sim->desc.level->entity_count;
    bool *copy = given ? pawl_arena_alloc(&sim->arena, entities, sizeof *copy) : NULL;
    LeftOut left_out = {0};
    for (uint32_t i = 0; copy && i < entities; i++) {
        copy[i] = given[i];
        if (given[i]) {
            left_out.count++;
            left_out.hash = (uint32_t)pawl_hash(&i, sizeof i, left_out.hash);
        }
    }
    sim->left_out = copy;
    return left_out;
}

bool pawl_sim_bind_settings(PawlSim *sim, PawlError *error)
{
    const PawlSimDesc *desc = &sim->desc;
    const PawlSimTuning defaults = pawl_sim_tuning();
    const LeftOut left_out = keep_leave_out(sim);
    const uint32_t difficulty = desc->difficulty;
    const PawlSettingDesc settings[] = {
        {.name = "players", .type = PAWL_U32, .value = &desc->players},
        {.name = "no_actors", .type = PAWL_BOOL, .value = &desc->no_actors},
        {.name = "no_navigation", .type = PAWL_BOOL, .value = &desc->no_navigation},
        {.name = "leave_out", .type = PAWL_STRUCT, .nested = &left_out_type, .value = &left_out},
        {.name = "difficulty", .type = PAWL_U32, .value = &difficulty},
        {.name = "open_seats", .type = PAWL_BOOL, .value = &desc->open_seats},
        {.name = "match",
         .type = PAWL_STRUCT,
         .nested = &pawl_match_options_type,
         .value = &desc->match},
        {.name = "tuning",
         .type = PAWL_STRUCT,
         .nested = &pawl_sim_tuning_type,
         .value = &sim->tuning,
         .default_value = &defaults,
         .version = sim->kinds->desc.version},
    };
    bool ok = !sim->arena.failed || pawl_fail_memory(error);
    for (size_t i = 0; i < PAWL_COUNT(settings) && ok; i++) {
        ok = pawl_state_bind_setting(sim->state, &settings[i], error);
    }
    return ok;
}
