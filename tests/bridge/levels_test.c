/* The shooter's own levels, as they are built. */
#include "studio.h"

#include <pawl/bridge.h>
#include <shooter/rules.h>

#include <string.h>

enum { LEVELS = 3 };

static PawlKinds *kinds;
static PawlLevel *levels[LEVELS];
static TestPath paths[LEVELS];
static const char *folder;

TEST(they_load_without_a_warning_and_each_leads_to_the_next)
{
    const char *name = "01.json";
    for (int i = 0; i < LEVELS; i++) {
        assert_non_null(name);
        pawl_format(paths[i].text, sizeof paths[i].text, "%s/%s", folder, name);
        PawlIssues issues = {0};
        levels[i] = pawl_level_load(paths[i].text, kinds, &issues);
        assert_int_equal(issues.errors + issues.warnings, 0);
        assert_non_null(levels[i]);
        name = levels[i]->next;
    }
    assert_null(name);
}

static bool some_entity(const char *type, const char *property)
{
    for (int i = 0; i < LEVELS; i++) {
        for (size_t at = 0; at < levels[i]->entity_count; at++) {
            const PawlEntityDef *def = &levels[i]->entities[at];
            if (strcmp(def->type, type) == 0 &&
                (!property || pawl_value_member(&def->properties, property))) {
                return true;
            }
        }
    }
    return false;
}

TEST(between_them_they_use_every_mechanism)
{
    static const char *const wanted[][2] = {{"door", "key"},   {"lift"},    {"platform", "phase"},
                                            {"button", "key"}, {"trigger"}, {"exit", "key"},
                                            {"key"},           {"crate"},   {"secret"},
                                            {"note"},          {"spawner"}, {"monster", "route"},
                                            {"pickup"},        {"torch"},   {"lamp", "on"},
                                            {"lamp", "pulse"}, {"window"}};
    for (size_t i = 0; i < PAWL_COUNT(wanted); i++) {
        if (!some_entity(wanted[i][0], wanted[i][1])) {
            fail_msg("no level has a %s", wanted[i][0]);
        }
    }
}

/* Looks from the start, and from each key back towards the one before it. */
static void tour(const PawlLevel *level, PawlLevelView *view)
{
    PawlVec3 previous = level->entities[0].at;
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        if (strcmp(def->type, "key") != 0 && strcmp(def->type, "player_spawn") != 0) {
            continue;
        }
        studio.camera = pawl_camera_looking_at(pawl_vec3_along(def->at, V(0, 1, 0), 1),
                                               pawl_vec3_along(previous, V(0, 1, -1), 1));
        previous = def->at;
        pawl_level_view_draw(view, &studio.camera, 0);
        studio_shoot();
        int dark = 0;
        for (int at = 0; at < STUDIO_WIDTH * STUDIO_HEIGHT; at++) {
            const uint8_t *pixel = studio.picture.pixels + 4 * at;
            dark += pixel[0] + pixel[1] + pixel[2] < 3 * 20;
        }
        assert_in_range(dark, 0, STUDIO_WIDTH * STUDIO_HEIGHT / 5);
    }
}

TEST(they_find_all_their_textures_and_are_not_dark)
{
    for (int i = 0; i < LEVELS; i++) {
        PawlSim *sim = pawl_sim_create(&(PawlSimDesc){levels[i], kinds, .no_actors = true}, NULL);
        PawlLevelView *view =
            pawl_level_view_create(&(PawlLevelViewDesc){studio.scene, sim, paths[i].text}, NULL);
        assert_non_null(view);
        assert_string_equal(studio.warning, "");
        tour(levels[i], view);
        pawl_level_view_destroy(view);
        pawl_sim_destroy(sim);
    }
}

/* Whoever is placed in a wall is pushed out somewhere unplanned, and a spawner's wave with it. */
TEST(no_body_supply_or_patrol_stop_is_inside_a_brush)
{
    for (int i = 0; i < LEVELS; i++) {
        PawlSim *sim =
            pawl_sim_create(&(PawlSimDesc){levels[i], kinds, .no_navigation = true}, NULL);
        for (size_t at = 0; at < levels[i]->entity_count; at++) {
            const PawlEntityDef *def = &levels[i]->entities[at];
            PawlView view;
            pawl_entity_view(sim, pawl_entity_of_def(sim, at), &view);
            bool spawns = strcmp(def->type, "spawner") == 0;
            if (!view.walks && !spawns && strcmp(def->type, "pickup") != 0 &&
                strcmp(def->type, "crate") != 0) {
                continue;
            }
            PawlVec3 size = spawns ? V(1.3f, 2.4f, 1.3f) : view.size;
            for (uint32_t stop = 0; stop <= pawl_value_count(&def->properties, "route"); stop++) {
                PawlVec3 place = pawl_value_vec3(pawl_value_item(&def->properties, "route", stop),
                                                 NULL, def->at);
                place.y += strcmp(def->type, "pickup") == 0 ? 0 : size.y / 2 + 0.31f;
                PawlCollider found;
                if (pawl_physics_overlap(pawl_sim_physics(sim),
                                         pawl_shape_box(glms_vec3_subs(size, 0.02f)), place,
                                         &(PawlFilter){PAWL_LAYER_WORLD}, &found, 1) &&
                    pawl_collider_is_static(found)) {
                    fail_msg("%s: entities[%zu], a %s at (%g, %g, %g), is in a brush",
                             levels[i]->name, at, def->type, place.x, place.y, place.z);
                }
            }
        }
        pawl_sim_destroy(sim);
    }
}

TEST(a_player_who_waits_at_the_start_is_left_alone)
{
    for (int i = 0; i < LEVELS; i++) {
        PawlSim *sim = pawl_sim_create(&(PawlSimDesc){levels[i], kinds}, NULL);
        for (int step = 0; step < 20 * PAWL_STEPS_PER_SECOND; step++) {
            pawl_sim_step(sim, NULL);
        }
        const PawlHealth *health = pawl_get(sim, pawl_player(sim, 0), &pawl_health_component);
        assert_near(health->points, health->max_points, 0);
        pawl_sim_destroy(sim);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_load_without_a_warning_and_each_leads_to_the_next),
        cmocka_unit_test(between_them_they_use_every_mechanism),
        cmocka_unit_test(they_find_all_their_textures_and_are_not_dark),
        cmocka_unit_test(no_body_supply_or_patrol_stop_is_inside_a_brush),
        cmocka_unit_test(a_player_who_waits_at_the_start_is_left_alone),
    };
    folder = argv[argc - 1];
    kinds = shooter_kinds_create(NULL);
    int failures = cmocka_run_group_tests(tests, studio_open, studio_close);
    for (int i = 0; i < LEVELS; i++) {
        pawl_level_destroy(levels[i]);
    }
    pawl_kinds_destroy(kinds);
    return failures;
}
