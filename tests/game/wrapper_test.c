/* Levels inside a game's own files, and the content that a game builds from a level. */
#include "world.h"

#include <string.h>

static const char course[] = "{'version': 3, 'par': 4, 'note': 'kept',\n"
                             " 'ground': {'name': 'green',\n"
                             "  'brushes': [{'at': [0, -1, 0], 'size': [9, 2, 9]}]}}";

static const void *build_par(const PawlLevel *level, const PawlKinds *kinds, PawlArena *arena,
                             PawlIssues *issues)
{
    (void)kinds;
    int32_t *par = pawl_arena_alloc(arena, 1, sizeof *par);
    *par = pawl_value_int(&level->extras, "par", 1);
    if (*par <= 0) {
        pawl_issues_add(issues, PAWL_ERROR, "$.par", "it has no par");
    }
    return *par > 0 ? par : NULL;
}

static bool add_ball(PawlSim *sim, PawlEntity player, PawlVec3 feet, float yaw)
{
    (void)yaw;
    const PawlColliderDesc ball = {.shape = pawl_shape_sphere(0.1f), .centre = feet};
    return !pawl_collider_is_null(pawl_entity_add_collider(sim, player, &ball));
}

static int create_kinds(void **state)
{
    static const PawlProperty keys[] = {{.name = "par", .type = PAWL_PROPERTY_INTEGER}, {0}};
    *state = pawl_kinds_create(
        &(PawlKindsDesc){.game = "golf",
                         .level_properties = keys,
                         .player.add_body = add_ball,
                         .wrapper = {.key = "ground", .name = "course", .version = 3},
                         .build_content = build_par});
    return 0;
}

static int destroy_kinds(void **state)
{
    pawl_kinds_destroy(*state);
    return 0;
}

static PawlLevel *parse(void **state, const char *text, PawlIssues *issues)
{
    text = quoted(text);
    return pawl_level_parse(text, strlen(text), *state, issues);
}

static void a_wrapped_level_embeds_as_a_plain_one_with_the_games_keys(void **state)
{
    PawlLevel *level = parse(state, course, NULL);
    PawlBuffer text = {0};
    assert_true(pawl_level_embed(level, &text, NULL));
    PawlLevel *again = pawl_level_parse_embedded(text.data, text.size, NULL);
    assert_int_equal(again->brush_count, 1);
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = again, .kinds = *state}, NULL);
    assert_int_equal(*(const int32_t *)pawl_sim_content(sim), 4);
    pawl_sim_destroy(sim);
    pawl_level_destroy(again);
    pawl_level_destroy(level);
    pawl_buffer_free(&text);
}

static void an_edit_is_written_back_inside_the_wrapper(void **state)
{
    PawlLevel *level = parse(state, course, NULL);
    level->brushes[0].at.x = 2;
    PawlBuffer text = {0};
    assert_true(pawl_level_write(level, &text, NULL));
    assert_contains(text.data, "kept");
    PawlLevel *again = pawl_level_parse(text.data, text.size, *state, NULL);
    assert_near(again->brushes[0].at.x, 2, 0);
    assert_int_equal(pawl_value_int(&again->extras, "par", 0), 4);
    assert_null(strstr(strstr(text.data, "\"par\"") + 1, "\"par\""));
    pawl_level_destroy(again);
    pawl_level_destroy(level);
    pawl_buffer_free(&text);
}

static void faults_are_placed_in_the_whole_file(void **state)
{
    static const struct {
        const char *text, *path, *cause;
        uint32_t line;
    } faults[] = {
        {"{\n'version': 4}", "$.version", "the course has format version 4", 2},
        {"{\n'par': 'x'}", "$.par", "a number", 2},
        {"{\n'ground': 5}", "$.ground", "an object", 2},
        {"{'ground': {\n\n'version': 5}}", "$.ground.version", "the level has format", 3},
        {"{'ground': {'entities': [\n{'type': 'gnome'}]}}", "$.ground.entities[0].type", "gnome",
         2},
    };
    for (size_t i = 0; i < PAWL_COUNT(faults); i++) {
        PawlIssues issues = {0};
        assert_null(parse(state, faults[i].text, &issues));
        assert_issue(&issues, PAWL_ERROR, faults[i].path, faults[i].cause);
        assert_string_equal(issues.first_error.path, faults[i].path);
        assert_int_equal(issues.first_error.line, faults[i].line);
        pawl_issues_free(&issues);
    }
}

static void a_player_that_does_not_walk_needs_no_level_and_is_still_seen(void **state)
{
    PawlIssues issues = {0};
    PawlLevel *level = parse(state, "{'par': 1}", &issues);
    assert_int_equal(issues.count, 0);
    PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = *state}, NULL);
    PawlView view;
    assert_true(pawl_entity_view(sim, pawl_player(sim, 0), &view));
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
}

static void content_that_cannot_be_built_fails_validation_and_the_simulation(void **state)
{
    assert_null(parse(state, "{'par': 0}", NULL));
    PawlLevel *level = parse(state, "{'par': 1}", NULL);
    level->extras.items[0].number = 0;
    PawlError error;
    assert_null(pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = *state}, &error));
    assert_string_equal(error.message, "it has no par");
    pawl_level_destroy(level);
}

static void a_save_belongs_to_the_keys_that_content_is_built_from(void **state)
{
    PawlLevel *levels[] = {parse(state, "{'par': 3}", NULL), parse(state, "{'par': 5}", NULL)};
    PawlSim *first = pawl_sim_create(&(PawlSimDesc){.level = levels[0], .kinds = *state}, NULL);
    PawlSim *second = pawl_sim_create(&(PawlSimDesc){.level = levels[1], .kinds = *state}, NULL);
    PawlBuffer text = {0};
    assert_true(pawl_save_encode(pawl_sim_state(first), NULL, &text, NULL));
    PawlSave *save = pawl_save_parse(text.data, text.size, NULL, NULL);
    assert_true(pawl_save_restore(save, pawl_sim_state(first), NULL));
    assert_false(pawl_save_restore(save, pawl_sim_state(second), NULL));
    pawl_save_destroy(save);
    pawl_buffer_free(&text);
    pawl_sim_destroy(first);
    pawl_sim_destroy(second);
    pawl_level_destroy(levels[0]);
    pawl_level_destroy(levels[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrapped_level_embeds_as_a_plain_one_with_the_games_keys),
        cmocka_unit_test(an_edit_is_written_back_inside_the_wrapper),
        cmocka_unit_test(faults_are_placed_in_the_whole_file),
        cmocka_unit_test(a_player_that_does_not_walk_needs_no_level_and_is_still_seen),
        cmocka_unit_test(content_that_cannot_be_built_fails_validation_and_the_simulation),
        cmocka_unit_test(a_save_belongs_to_the_keys_that_content_is_built_from),
    };
    return cmocka_run_group_tests(tests, create_kinds, destroy_kinds);
}
