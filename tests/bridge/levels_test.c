/* The shooter's own levels, as they are built. */
#include "studio.h"

#include <pawl/bridge.h>
#include <shooter/rules.h>

#include <string.h>

enum { LEVELS = 5 };

static PawlKinds *kinds;
static PawlLevel *levels[LEVELS];
static TestPath paths[LEVELS];
static const char *folder;

TEST(they_load_without_a_warning_and_each_leads_to_the_next)
{
    const char *name = "01";
    for (int i = 0; i < LEVELS; i++) {
        assert_non_null(name);
        pawl_format(paths[i].text, sizeof paths[i].text, "%s/%s.map", folder, name);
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
    static const char *const wanted[][2] = {
        {"door", "key"}, {"door", "turn"}, {"lift"},
        {"train"},       {"turntable"},    {"button"},
        {"teleporter"},  {"liquid"},       {"liquid", "damage"},
        {"barrel"},      {"breakable"},    {"secret"},
        {"note"},        {"spawner"},      {"monster", "ambush"}};
    for (size_t i = 0; i < PAWL_COUNT(wanted); i++) {
        if (!some_entity(wanted[i][0], wanted[i][1])) {
            fail_msg("no level has a %s", wanted[i][0]);
        }
    }
}

typedef struct Cast {
    uint64_t weapons, species;
} Cast;

static uint64_t bit(uint32_t id)
{
    return id == SHOOTER_NONE ? 0 : UINT64_C(1) << id;
}

static uint64_t species_of(const PawlValue *monster_or_wave)
{
    return bit(shooter_find_species(shooter_game_roster(kinds),
                                    pawl_value_string(monster_or_wave, "kind", NULL)));
}

static Cast cast_of(const PawlLevel *level)
{
    Cast cast = {0};
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlValue *keys = &level->entities[i].properties;
        cast.weapons |= bit(shooter_find_weapon(shooter_game_roster(kinds),
                                                pawl_value_string(keys, "gives", NULL)));
        cast.species |= species_of(keys);
        for (uint32_t wave = 0; wave < pawl_value_count(keys, "waves"); wave++) {
            cast.species |= species_of(pawl_value_item(keys, "waves", wave));
        }
    }
    return cast;
}

TEST(each_brings_one_weapon_and_a_monster_that_its_player_has_not_met)
{
    Cast met = {.weapons = bit(SHOOTER_FISTS) | bit(SHOOTER_PISTOL)};
    for (int i = 0; i < LEVELS; i++) {
        PawlSim *sim = pawl_sim_create(
            &(PawlSimDesc){levels[i], kinds, .no_actors = true, .no_navigation = true}, NULL);
        assert_int_equal(shooter_loadout_of(sim, pawl_player(sim, 0)).owned, met.weapons);
        pawl_sim_destroy(sim);

        Cast cast = cast_of(levels[i]);
        assert_int_equal(__builtin_popcountll(cast.weapons & ~met.weapons), 1);
        assert_int_not_equal(cast.species & ~met.species, 0);
        met.weapons |= cast.weapons;
        met.species |= cast.species;
    }
    assert_int_equal(met.weapons, bit(shooter_game_roster(kinds)->weapon_count) - 1);
    assert_int_equal(met.species, bit(shooter_game_roster(kinds)->species_count) - 1);
}

TEST(each_has_starts_for_four_partners)
{
    for (int i = 0; i < LEVELS; i++) {
        int starts = 0;
        for (size_t at = 0; at < levels[i]->entity_count; at++) {
            starts += strcmp(levels[i]->entities[at].type, "player_spawn") == 0;
        }
        assert_in_range(starts, 4, PAWL_MAX_PLAYERS);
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
        if (dark > STUDIO_WIDTH * STUDIO_HEIGHT / 2) {
            fail_msg("%s: the view from entities[%zu] is mostly black", level->name, i);
        }
    }
}

/* The views are kept to the end, so that they share their textures. */
TEST(they_find_all_their_textures_and_have_light_at_starts_and_keys)
{
    PawlSim *sims[LEVELS];
    PawlLevelView *views[LEVELS];
    for (int i = 0; i < LEVELS; i++) {
        sims[i] = pawl_sim_create(
            &(PawlSimDesc){levels[i], kinds, .no_actors = true, .no_navigation = true}, NULL);
        views[i] = pawl_level_view_create(
            &(PawlLevelViewDesc){studio.scene, sims[i], paths[i].text}, NULL);
        assert_non_null(views[i]);
        assert_string_equal(studio.warning, "");
        tour(levels[i], views[i]);
    }
    for (int i = 0; i < LEVELS; i++) {
        pawl_level_view_destroy(views[i]);
        pawl_sim_destroy(sims[i]);
    }
}

/* Whoever is placed in a wall is pushed out somewhere unplanned, and a spawner's wave with it. */
TEST(no_body_supply_or_patrol_stop_is_inside_a_brush)
{
    static const PawlDifficulty difficulties[] = {PAWL_DIFFICULTY_EASY, PAWL_DIFFICULTY_NORMAL,
                                                  PAWL_DIFFICULTY_HARD};
    for (size_t run = 0; run < LEVELS * PAWL_COUNT(difficulties); run++) {
        size_t i = run % LEVELS;
        PawlSim *sim = pawl_sim_create(&(PawlSimDesc){levels[i], kinds, .no_navigation = true,
                                                      .difficulty = difficulties[run / LEVELS]},
                                       NULL);
        for (size_t at = 0; at < levels[i]->entity_count; at++) {
            const PawlEntityDef *def = &levels[i]->entities[at];
            PawlEntity entity = pawl_entity_of_def(sim, at);
            if (!pawl_entity_exists(sim, entity)) {
                continue;
            }
            PawlView view = {0};
            pawl_entity_view(sim, entity, &view);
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

TEST(bullets_for_the_last_fight_never_run_out)
{
    const PawlLevel *last = levels[LEVELS - 1];
    bool respawns = false;
    for (size_t at = 0; at < last->entity_count; at++) {
        const PawlValue *properties = &last->entities[at].properties;
        respawns |= strcmp(pawl_value_string(properties, "gives", ""), "bullets") == 0 &&
                    pawl_value_float(properties, "respawn", 0) > 0;
    }
    assert_true(respawns);
}

TEST(a_player_who_waits_at_the_start_is_left_alone)
{
    for (int i = 0; i < LEVELS; i++) {
        PawlSim *sim = pawl_sim_create(&(PawlSimDesc){levels[i], kinds}, NULL);
        for (int step = 0; step < 20 * PAWL_STEPS_PER_SECOND; step++) {
            pawl_sim_step(sim, NULL);
        }
        const PawlHealth *health = pawl_get(sim, pawl_player(sim, 0), &pawl_health_component);
        if (health->points < health->max_points) {
            fail_msg("%s: the player is hurt at the start", levels[i]->name);
        }
        pawl_sim_destroy(sim);
    }
}

TEST(ten_seconds_can_be_rewound_in_128_mib)
{
    enum { STEPS = 10 * PAWL_STEPS_PER_SECOND };
    CountingAllocator counter;
    counting_allocator_init(&counter);
    const PawlRunDesc desc = {.kinds = kinds,
                              .sim.no_navigation = true,
                              .rewind_seconds = 10,
                              .allocator = &counter.allocator};
    for (int i = 0; i < LEVELS; i++) {
        const PawlRunEntry entry = pawl_run_entry(&desc, paths[i].text);
        const PawlInput idle = {0};
        PawlIssues issues = {0};
        PawlRun run;
        assert_true(pawl_run_open_level(&run, &desc, &entry, &issues));
        size_t before = counter.bytes;
        assert_true(pawl_run_begin(&run, false, &issues));
        assert_in_range(counter.bytes - before, 1, 128 << 20);
        pawl_run_step(&run, &idle);
        uint64_t hash = pawl_state_hash(pawl_sim_state(run.sim));
        for (int step = 0; step < STEPS; step++) {
            pawl_run_step(&run, &idle);
        }
        assert_true(pawl_run_rewind(&run, STEPS));
        assert_int_equal(pawl_state_hash(pawl_sim_state(run.sim)), hash);
        pawl_run_close(&run);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_load_without_a_warning_and_each_leads_to_the_next),
        cmocka_unit_test(between_them_they_use_every_mechanism),
        cmocka_unit_test(each_brings_one_weapon_and_a_monster_that_its_player_has_not_met),
        cmocka_unit_test(each_has_starts_for_four_partners),
        cmocka_unit_test(they_find_all_their_textures_and_have_light_at_starts_and_keys),
        cmocka_unit_test(no_body_supply_or_patrol_stop_is_inside_a_brush),
        cmocka_unit_test(bullets_for_the_last_fight_never_run_out),
        cmocka_unit_test(a_player_who_waits_at_the_start_is_left_alone),
        cmocka_unit_test(ten_seconds_can_be_rewound_in_128_mib),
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
