/* A level over a session, on a simulated link. */
#include "world.h"

#include <pawl/core/simulated_link.h>
#include <pawl/game/online.h>

#include <string.h>

enum { MOST_FRAMES = 3600 };

/* A host, and one joiner. */
typedef struct Pair {
    PawlLink *link;
    PawlSession *host;
    PawlOnline *hosting; /* NULL if the host is a bare session */
    PawlOnline *joining;
    PawlSim *joined;
    char title[64], mode[64];
    bool refuses_levels;
    uint32_t frames;
} Pair;

static bool take_level(void *user, const PawlOnlineLevel *level, PawlError *error)
{
    Pair *pair = user;
    if (pair->refuses_levels) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "not today");
    }
    pawl_sim_destroy(pair->joined);
    pair->joined = level->sim;
    pawl_format(pair->title, sizeof pair->title, "%s", level->title);
    pawl_format(pair->mode, sizeof pair->mode, "%s", level->mode);
    return true;
}

static PawlSessionDesc host_desc(Pair *pair)
{
    pair->link = pawl_link_create(&(PawlLinkDesc){.seed = 1}, NULL);
    assert_non_null(pair->link);
    return (PawlSessionDesc){
        .transport = pawl_link_host(pair->link), .code = "code", .players_to_start = 2};
}

static void host_level(Pair *pair, const PawlOnlineLevel *level)
{
    pair->hosting = pawl_online_host(&(PawlOnlineDesc){.session = host_desc(pair)}, level, NULL);
    assert_non_null(pair->hosting);
    pair->host = pawl_online_session(pair->hosting);
}

static void join(Pair *pair, const PawlKinds *kinds)
{
    PawlOnlineDesc desc = {
        .session.code = "code", .sim.kinds = kinds, .on_level = take_level, .user = pair};
    const PawlLinkRoute route = {.round_trip = 0.1, .loss = 0.05};
    assert_true(pawl_link_connect(pair->link, &route, &desc.session.transport, NULL));
    pair->joining = pawl_online_join(&desc, NULL);
    assert_non_null(pair->joining);
}

static const PawlSessionStatus *joiner_status(const Pair *pair)
{
    return pawl_session_status(pawl_online_session(pair->joining));
}

static void run_frame(Pair *pair)
{
    assert_true(++pair->frames < MOST_FRAMES);
    double now = pair->frames / 60.0;
    pawl_link_set_time(pair->link, now);
    PawlSession *sessions[] = {pair->host, pawl_online_session(pair->joining)};
    for (uint32_t i = 0; i < PAWL_COUNT(sessions); i++) {
        PawlInput inputs[PAWL_MAX_SEATS] = {0};
        inputs[i].move = pawl_vec2((float)(pair->frames / 7 % 3) - 1, 1);
        pawl_session_update(sessions[i], now);
        while (pawl_session_step_is_due(sessions[i])) {
            pawl_session_step(sessions[i], inputs);
        }
    }
}

static const PawlSessionStatus *run_to_end(Pair *pair)
{
    while (joiner_status(pair)->phase < PAWL_SESSION_FINISHED) {
        run_frame(pair);
    }
    return joiner_status(pair);
}

static void assert_they_finish_alike(Pair *pair, const PawlSim *hosts)
{
    const PawlSessionStatus *status = run_to_end(pair);
    assert_string_equal(status->error.message, "");
    assert_int_equal(status->phase, PAWL_SESSION_FINISHED);
    assert_int_equal(status->desyncs, 0);
    assert_int_equal(pawl_state_hash(pawl_sim_state(pair->joined)),
                     pawl_state_hash(pawl_sim_state(hosts)));
}

static void close_pair(Pair *pair)
{
    pawl_online_destroy(pair->joining);
    pawl_session_destroy(pair->hosting ? NULL : pair->host);
    pawl_online_destroy(pair->hosting);
    pawl_sim_destroy(pair->joined);
    pawl_link_destroy(pair->link);
}

#define CRATE "{'type':'crate','at':[0,0.5,-3],'size':[1,1,1]}"

static const PawlSimDesc match = {.players = 3, .open_seats = true};

TEST(a_joiner_starts_the_level_as_the_host_did)
{
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.use_range = 7;
    PawlSimDesc desc = match;
    desc.seed = UINT64_MAX - 5;
    desc.tuning = &tuning;
    desc.difficulty = PAWL_DIFFICULTY_HARD;
    desc.match.score_limit = 12;
    World world = world_open_2(desc, "", CRATE);
    Pair pair = {0};
    host_level(&pair, &(PawlOnlineLevel){
                          .sim = world.sim, .title = "Yard", .mode = "tag é", .last_step = 120});
    join(&pair, world.kinds);
    assert_they_finish_alike(&pair, world.sim);
    const PawlSimDesc *got = pawl_sim_desc(pair.joined);
    assert_int_equal(got->seed, desc.seed);
    assert_near(got->tuning->use_range, 7, 0);
    assert_int_equal(got->difficulty, PAWL_DIFFICULTY_HARD);
    assert_int_equal(got->match.score_limit, 12);
    assert_true(got->level->from_peer);
    assert_string_equal(pair.title, "Yard");
    assert_string_equal(pair.mode, "tag é");
    assert_true(pawl_seat_occupant(pair.joined, 1) != 0);
    close_pair(&pair);
    world_close(&world);
}

TEST(a_joiner_follows_the_host_to_a_map)
{
    World world = world_open_2(match, "", CRATE);
    Pair pair = {0};
    host_level(&pair, &(PawlOnlineLevel){.sim = world.sim});
    join(&pair, world.kinds);
    while (joiner_status(&pair)->confirmed < 30) {
        run_frame(&pair);
    }
    PawlBuffer text = {0};
    assert_true(pawl_level_write_map(world.level, "test", &text, NULL));
    PawlLevel *map = pawl_level_parse(text.data, text.size, world.kinds, NULL);
    PawlSimDesc desc = match;
    desc.level = map;
    desc.kinds = world.kinds;
    PawlSim *next = pawl_sim_create(&desc, NULL);
    assert_non_null(next);
    const PawlOnlineLevel level = {.sim = next, .title = "Next", .last_step = 60};
    assert_true(pawl_online_change_level(pair.hosting, &level, NULL));
    assert_they_finish_alike(&pair, next);
    assert_string_equal(pair.title, "Next");
    close_pair(&pair);
    pawl_sim_destroy(next);
    pawl_level_destroy(map);
    pawl_buffer_free(&text);
    world_close(&world);
}

TEST(a_desync_gives_the_joiner_a_replay_that_opens)
{
    World world = world_open_2(match, "", CRATE);
    Pair pair = {0};
    host_level(&pair, &(PawlOnlineLevel){.sim = world.sim});
    join(&pair, world.kinds);
    const PawlRecorder *recorder = NULL;
    while (!(recorder = pawl_session_desync_replay(pawl_online_session(pair.joining)))) {
        if (joiner_status(&pair)->confirmed > 20 && !joiner_status(&pair)->desyncs) {
            pawl_random_below(pawl_sim_random(pair.joined), 2);
        }
        run_frame(&pair);
    }
    PawlBuffer bytes = {0};
    assert_true(pawl_recorder_encode(recorder, &bytes, NULL));
    PawlReplay *replay = pawl_replay_parse(bytes.data, bytes.size, NULL, NULL);
    assert_non_null(replay);
    PawlSim *again = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = world.kinds}, NULL);
    assert_non_null(again);
    assert_true(pawl_sim_desc(again)->open_seats);
    assert_int_equal(pawl_level_hash(pawl_sim_level(again)), pawl_level_hash(world.level));
    pawl_sim_destroy(again);
    pawl_replay_destroy(replay);
    pawl_buffer_free(&bytes);
    close_pair(&pair);
    world_close(&world);
}

TEST(another_game_or_version_is_refused_by_name_before_any_level_comes)
{
    static const struct {
        PawlKindsDesc kinds;
        const char *named;
    } others[] = {{{.game = "chess", .version = 7}, "chess"},
                  {{.game = "go", .version = 41}, "41"}};
    for (size_t i = 0; i < PAWL_COUNT(others); i++) {
        PawlSimDesc desc = match;
        desc.kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "go", .version = 7});
        pawl_kinds_add_standard((PawlKinds *)desc.kinds);
        World world = world_open_2(desc, "", "");
        PawlKinds *kinds = pawl_kinds_create(&others[i].kinds);
        Pair pair = {0};
        host_level(&pair, &(PawlOnlineLevel){.sim = world.sim});
        join(&pair, kinds);
        assert_contains(run_to_end(&pair)->error.message, others[i].named);
        assert_null(pair.joined);
        close_pair(&pair);
        pawl_kinds_destroy(kinds);
        world_close(&world);
    }
}

TEST(a_joiner_whose_game_has_other_data_is_refused)
{
    World host = world_open_2(match, "", ""), other = world_open_2(match, "", "");
    pawl_kinds_set_content((PawlKinds *)other.kinds, NULL, UINT64_MAX);
    Pair pair = {0};
    host_level(&pair, &(PawlOnlineLevel){.sim = host.sim});
    join(&pair, other.kinds);
    assert_contains(run_to_end(&pair)->error.message, "the figures of its rules");
    close_pair(&pair);
    world_close(&other);
    world_close(&host);
}

TEST(a_game_can_turn_a_level_down)
{
    World world = world_open_2(match, "", "");
    Pair pair = {.refuses_levels = true};
    host_level(&pair, &(PawlOnlineLevel){.sim = world.sim});
    join(&pair, world.kinds);
    assert_contains(run_to_end(&pair)->error.message, "not today");
    close_pair(&pair);
    world_close(&world);
}

/* Why a joiner refuses a host that sends this. With no level, the heading is all that it sends. */
static PawlErrorText refusal_of(const char *heading, const char *level)
{
    PawlBuffer content = {0};
    pawl_buffer_append(&content, quoted(heading), strlen(heading) + (level != NULL));
    pawl_buffer_print(&content, "%s", quoted(level ? level : ""));
    World world = world_open_2(match, "", "");
    Pair pair = {0};
    PawlSessionDesc desc = host_desc(&pair);
    desc.world = (PawlSessionWorld){.stepper = pawl_sim_stepper(world.sim),
                                    .content = content.data,
                                    .content_size = content.size};
    pair.host = pawl_session_host(&desc, NULL);
    assert_non_null(pair.host);
    join(&pair, world.kinds);
    PawlErrorText why = pawl_error_text(&run_to_end(&pair)->error);
    assert_null(pair.joined);
    close_pair(&pair);
    world_close(&world);
    pawl_buffer_free(&content);
    return why;
}

#define HEADING "{'players':3,'start':{'open_seats':true}}"
#define LEVEL(keys, entities)                                                                      \
    "{'version':2," keys "'brushes':[{'at':[0,-1,0],'size':[9,2,9]}],"                             \
    "'entities':[{'type':'player_spawn','at':[0,0,0]}" entities "]}"

TEST(a_level_from_a_peer_is_checked_as_a_file_is)
{
    static const char *const cases[][3] = {
        {HEADING, NULL, "no level"},
        {"[", LEVEL("", ""), "line 1"},
        {"{'players':3}", LEVEL("", ""), "start"},
        {"{'players':9,'start':{}}", LEVEL("", ""), "players"},
        {"{'start':{'spare_entities':4000000000}}", LEVEL("", ""), "spare_entities"},
        {"{'start':{'leave_out':[5]}}", LEVEL("", ""), "leave_out"},
        {HEADING, "{'brushes':", "line 1"},
        {HEADING, "{'version':99}", "version"},
        {HEADING, LEVEL("", ",{'type':'dragon','at':[0,0,0]}"), "dragon"},
        {HEADING, LEVEL("'terrains':[{'image':'a.png','size':[9,1,9]}],", ""), "read only for"},
        {HEADING, LEVEL("'meshes':[{'model':'a.glb'}],", ""), "read only for"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        assert_contains(refusal_of(cases[i][0], cases[i][1]).text, cases[i][2]);
    }
}

TEST(a_level_from_a_peer_names_no_file_outside_the_assets)
{
    static const char *const places[] = {
        LEVEL("'next':'%s',", ""),
        LEVEL("'music':'%s',", ""),
        LEVEL("'materials':{'m':{'albedo':'%s'}},", ""),
        LEVEL("'materials':{'m':{'normal':'%s'}},", ""),
        LEVEL("'materials':{'m':{'orm':'%s'}},", ""),
        LEVEL("'materials':{'m':{'frames':['a.png','%s']}},", ""),
        LEVEL("'materials':{'m':{'switchedFrames':['%s']}},", ""),
        LEVEL("'meshes':[{'model':'%s','vertices':[[0,0,0],[0,0,1],[1,0,0]],"
              "'triangles':[[0,1,2]]}],",
              ""),
        LEVEL("", ",{'type':'crate','at':[2,1,0],'model':'%s'}"),
        LEVEL("", ",{'type':'exit','at':[2,1,0],'size':[1,1,1],'next':'%s'}"),
        LEVEL("", ",{'type':'template','name':'t','kind':'crate','properties':{'model':'%s'}}"),
    };
    static const char *const paths[] = {"/x",   "../../x", "a/../../../x",   "..//x",
                                        "C:x",  "C:\\\\x", "\\\\\\\\a\\\\x", "..\\\\..\\\\x",
                                        "../.."};
    for (size_t place = 0; place < PAWL_COUNT(places); place++) {
        for (size_t path = 0; path < PAWL_COUNT(paths); path++) {
            PawlPath level = pawl_path(places[place], paths[path]);
            assert_contains(refusal_of(HEADING, level.text).text, "no file outside");
        }
    }
}

static void write_file(const char *name)
{
    TestPath path = scratch_path(name);
    assert_true(pawl_path_create_folder(pawl_path_folder(path.text).text, NULL));
    assert_true(pawl_file_write(path.text, "x", 1, NULL));
}

TEST(a_confined_search_finds_the_assets_and_nothing_beside_them)
{
    write_file("secret.png");
    write_file("secret.json");
    write_file("assets/textures/Star_Wet.tga");
    write_file("assets/levels/near.png");
    write_file("assets/levels/two.json");
    TestPath assets = scratch_path("assets"), level = scratch_path("assets/levels/one.json");
    PawlLevelFiles files = {.level_path = level.text, .fallback_folder = assets.text};
    char path[1024];
    assert_true(pawl_level_find_asset(&files, "secret.png", path, sizeof path));

    files.confined = true;
    static const char *const inside[] = {"near.png", "../levels/near.png", "textures/Star_Wet.tga",
                                         "../textures/star_wet.png"};
    for (size_t i = 0; i < PAWL_COUNT(inside); i++) {
        assert_true(pawl_level_find_asset(&files, inside[i], path, sizeof path));
        assert_true(strncmp(path, assets.text, strlen(assets.text)) == 0 && !strstr(path, ".."));
    }
    TestPath secret = scratch_path("secret.png");
    const char *outside[] = {"secret.png", "../secret.png", "../../secret.png", secret.text};
    for (size_t i = 0; i < PAWL_COUNT(outside); i++) {
        assert_false(pawl_level_find_asset(&files, outside[i], path, sizeof path));
        assert_string_equal(path, "");
    }
    assert_true(pawl_level_find_next(&files, "two", path, sizeof path));
    assert_false(pawl_level_find_next(&files, "../../secret", path, sizeof path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joiner_starts_the_level_as_the_host_did),
        cmocka_unit_test(a_joiner_follows_the_host_to_a_map),
        cmocka_unit_test(a_desync_gives_the_joiner_a_replay_that_opens),
        cmocka_unit_test(another_game_or_version_is_refused_by_name_before_any_level_comes),
        cmocka_unit_test(a_joiner_whose_game_has_other_data_is_refused),
        cmocka_unit_test(a_game_can_turn_a_level_down),
        cmocka_unit_test(a_level_from_a_peer_is_checked_as_a_file_is),
        cmocka_unit_test(a_level_from_a_peer_names_no_file_outside_the_assets),
        cmocka_unit_test(a_confined_search_finds_the_assets_and_nothing_beside_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
