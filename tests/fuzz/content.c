/* Levels, rosters, stages and input scripts. */
#include "targets.h"

#include "support.h"

#include <shooter/rules.h>

#include <pawl/core/heightfield.h>
#include <pawl/core/simulated_link.h>
#include <pawl/game/editor.h>
#include <pawl/game/online.h>
#include <pawl/match3.h>

static void play_level(const PawlLevel *level, const PawlKinds *kinds)
{
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){level, kinds}, NULL);
    PawlInput input = {{{0, 1}}, {{0.01f, 0}}};
    for (uint32_t step = 0; sim && step < 40; step++) {
        pawl_input_hold(&input, step / 2 << PAWL_ACTION_SPRINT);
        pawl_sim_step(sim, &input);
    }
    PawlError error;
    insist(!sim || pawl_state_check(pawl_sim_state(sim), pawl_sim_state(sim), &error), &error);
    pawl_sim_destroy(sim);
}

static void write_through(const PawlLevel *level)
{
    PawlBuffer text = {0};
    PawlError error;
    insist(pawl_level_write(level, &text, &error), &error);
    PawlLevel *again = pawl_level_parse(text.data, text.size, NULL, NULL);
    insist(again && pawl_level_hash(again) == pawl_level_hash(level),
           &(PawlError){.message = "writing changed the level"});
    pawl_level_destroy(again);
    insist(pawl_level_write_map(level, "fuzz", &text, &error) || error.cause == PAWL_CAUSE_CONTENT,
           &error);
    pawl_buffer_free(&text);
}

/* A replay's level is played without having been validated, so this one is too. */
static bool run_level(const char *bytes, size_t size)
{
    PawlLevel *level = pawl_level_parse(bytes, size, NULL, NULL);
    if (!level) {
        return false;
    }
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlIssues issues = {0};
    bool valid = pawl_level_validate(level, kinds, &issues);
    write_through(level);
    play_level(level, kinds);
    pawl_issues_free(&issues);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return valid;
}

static bool run_map(const char *bytes, size_t size)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_parse(bytes, size, kinds, NULL);
    bool valid = level != NULL;
    if (valid) {
        write_through(level);
        play_level(level, kinds);
    }
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return valid;
}

static void fight_whole_roster(PawlSim *sim)
{
    const ShooterRoster *roster = shooter_roster(sim);
    for (ShooterSpeciesId id = 0; id < roster->species_count; id++) {
        PawlEntity monster = pawl_entity_create(sim);
        shooter_monster_add(sim, monster, id, pawl_vec3((float)(id % 16) * 2 - 6, 0, -4), PAWL_PI);
        shooter_monster_wake(sim, monster);
    }
    for (ShooterWeaponId id = 0; id < roster->weapon_count; id++) {
        shooter_attack(sim, pawl_player(sim, 0), &roster->weapons[id].attack, pawl_vec3(0, 0, -1));
    }
    PawlInput input = {0};
    for (uint32_t step = 0; step < 40; step++) {
        pawl_input_hold(&input, step / 4 << SHOOTER_ACTION_FIRE);
        pawl_sim_step(sim, &input);
    }
}

static bool run_roster(const char *bytes, size_t size)
{
    static const char hall[] = "{\"version\":2,\"roster\":\"roster.json\",\"brushes\":[{\"at\":[0,-"
                               "1,0],\"size\":[40,2,40]}],"
                               "\"entities\":[{\"type\":\"player_spawn\"}]}";
    write_scratch_file("hall.json", hall, sizeof hall - 1);
    write_scratch_file("roster.json", bytes, size);
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_load(scratch_path("hall.json").text, kinds, NULL);
    bool valid = level != NULL;
    if (valid) {
        PawlError error;
        PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = kinds}, &error);
        insist(sim, &error);
        fight_whole_roster(sim);
        insist(pawl_state_check(pawl_sim_state(sim), pawl_sim_state(sim), &error), &error);
        pawl_sim_destroy(sim);
    }
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return valid;
}

static bool run_heightfield(const char *bytes, size_t size)
{
    PawlArena arena = {0};
    PawlHeightfield field = {.bounds = {{{0, 0, 0}}, {{200, 9, 200}}}};
    bool read = pawl_heightfield_decode(&field, bytes, size, &arena, NULL);
    PawlError error = {.message = "a sample is out of bounds"};
    insist(!read || (pawl_heightfield_check(&field, &error) &&
                     pawl_heightfield_spot(&field, 200, 200).height < 9.01f),
           &error);
    pawl_arena_free(&arena);
    return read;
}

#define SMALL_LEVEL                                                                                \
    "{\"version\":2,\"next\":\"two\",\"brushes\":[{\"at\":[0,-1,0],\"size\":[9,2,9]}],"            \
    "\"entities\":[{\"type\":\"player_spawn\",\"at\":[0,0,0]}]}"

static void make_online_level(PawlBuffer *bytes)
{
    static const char content[] =
        "{\"title\":\"a\",\"mode\":\"b\",\"seed\":-1,\"players\":2,\"start\":{\"open_seats\":true,"
        "\"spare_entities\":9,\"difficulty\":3,\"tuning\":{\"use_range\":2}}}\0" SMALL_LEVEL;
    pawl_buffer_append(bytes, content, sizeof content - 1);
}

static bool step_and_decline(void *user, const PawlOnlineLevel *level, PawlError *error)
{
    const PawlInput inputs[PAWL_MAX_PLAYERS] = {{.move = {{0, 1}}, .occupant = 1}};
    for (int step = 0; step < 10; step++) {
        pawl_sim_step(level->sim, inputs);
    }
    *(bool *)user = true;
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "seen enough");
}

/* What a host sends a joiner as its level. */
static bool run_online_level(const char *bytes, size_t size)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlLevel *level = pawl_level_parse(SMALL_LEVEL, sizeof SMALL_LEVEL - 1, NULL, NULL);
    PawlSim *sim = pawl_sim_create(
        &(PawlSimDesc){.level = level, .kinds = kinds, .players = 2, .open_seats = true}, NULL);
    PawlLink *link = pawl_link_create(&(PawlLinkDesc){0}, NULL);
    const PawlSessionDesc hosting = {
        .transport = pawl_link_host(link),
        .code = "code",
        .world = {.stepper = pawl_sim_stepper(sim), .content = bytes, .content_size = size},
        .players_to_start = 2};
    PawlSession *host = pawl_session_host(&hosting, NULL);
    bool built = false;
    PawlOnlineDesc joining = {
        .session.code = "code", .sim.kinds = kinds, .on_level = step_and_decline, .user = &built};
    pawl_link_connect(link, NULL, &joining.session.transport, NULL);
    PawlOnline *joiner = pawl_online_join(&joining, NULL);
    for (int frame = 0; pawl_session_update(pawl_online_session(joiner), frame / 60.0); frame++) {
        pawl_link_set_time(link, frame / 60.0);
        pawl_session_update(host, frame / 60.0);
    }
    pawl_online_destroy(joiner);
    pawl_session_destroy(host);
    pawl_link_destroy(link);
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    return built;
}

static bool run_stage(const char *bytes, size_t size)
{
    PawlStage *stage = pawl_stage_parse(bytes, size, NULL, NULL);
    PawlMatch3 *game = stage ? pawl_match3_create(&(PawlMatch3Desc){stage}, NULL) : NULL;
    if (stage) {
        PawlIssues issues = {0};
        pawl_stage_check_objectives(stage, &issues);
        pawl_issues_free(&issues);
    }
    PawlRandom random = {1};
    PawlSwap swap;
    for (int turn = 0;
         game && turn < 10 &&
         pawl_stage_bot_choose(turn % 2, pawl_match3_board(game), stage, &random, &swap);
         turn++) {
        insist(pawl_match3_swap(game, swap), &(PawlError){.message = "a listed move was rejected"});
        PawlError error;
        insist(pawl_board_check(pawl_match3_board(game), stage, &error), &error);
    }
    bool played = game != NULL;
    pawl_match3_destroy(game);
    pawl_stage_destroy(stage);
    return played;
}

static bool run_script(const char *bytes, size_t size)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlIssues issues = {0};
    PawlScript *script = pawl_script_parse(bytes, size, kinds, &issues);
    PawlInput input;
    for (int step = 0; script && step < 1000 && pawl_script_next(script, &input); step++) {
        PawlError error;
        insist(pawl_row_check(&pawl_input_type, &input, &error), &error);
    }
    pawl_script_destroy(script);
    pawl_kinds_destroy(kinds);
    return pawl_issues_conclude(&issues, NULL);
}

const Target content_targets[] = {
    {"level", run_level, "tests/determinism/content/works.json"},
    {"convex-level", run_level, "tests/fuzz/convex_level.json"},
    {"ground-level", run_level, "tests/fuzz/ground_level.json"},
    {"roster", run_roster, "apps/shooter/rules/roster/roster.json"},
    {"heightfield", run_heightfield, "tests/determinism/content/dunes.png"},
    {"map", run_map, "tests/map/yard.map"},
    {"online-level", run_online_level, .make_seed = make_online_level},
    {"gltf", run_gltf, "tests/model/arm.gltf"},
    {"glb", run_gltf, .make_seed = make_glb},
    {"stage", run_stage, "tests/determinism/content/narrow.json"},
    {"modern-stage", run_stage, "docs/examples/every_element.json"},
    {"script", run_script, "tests/cli/level/vaults.jsonl"},
    {0},
};
