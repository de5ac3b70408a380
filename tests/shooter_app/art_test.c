/* The shooter's own puppets, against its roster. */
#include "figure.h"
#include "windowed.h"

#include <pawl/core/file.h>
#include <pawl/core/path.h>

#include <string.h>

static PawlWindow *window;
static PawlScene *scene;
static PawlKinds *kinds;
static const ShooterRoster *roster;

/* Fails the test on a warning too. */
static PawlPuppet *load(const char *name)
{
    PawlIssues issues = {0};
    PawlPuppet *puppet = pawl_puppet_load(
        scene, source_path(pawl_path("apps/shooter/assets/models/%s.json", name).text).text,
        &issues);
    if (issues.count > 0) {
        fail_msg("%s: %s", name, pawl_error_text(&issues.items[0].detail).text);
    }
    return puppet;
}

static void require_clip(const PawlPuppet *puppet, const char *name, const char *clip)
{
    if (pawl_puppet_clip_seconds(puppet, clip) == 0) {
        fail_msg("%s lacks the clip %s", name, clip);
    }
}

TEST(every_monster_has_a_clip_for_each_state_move_and_phase)
{
    static const char *const common[] = {"idle", "walk", "alert", "flinch", "die"};
    for (const ShooterSpecies *species = roster->species;
         species < roster->species + roster->species_count; species++) {
        PawlPuppet *puppet = load(species->puppet);
        for (size_t i = 0; i < PAWL_COUNT(common); i++) {
            require_clip(puppet, species->name, common[i]);
        }
        if (species->attack.range > 0) {
            require_clip(puppet, species->name, "attack");
        }
        for (uint32_t phase = 0; phase <= species->phase_count; phase++) {
            const ShooterMoves *moves = phase ? &species->phases[phase - 1].moves : &species->moves;
            for (uint32_t i = 0; i < moves->count; i++) {
                require_clip(puppet, species->name, moves->items[i].name);
            }
            if (phase > 0) {
                require_clip(puppet, species->name, pawl_path("phase%u", (unsigned)phase + 1).text);
            }
        }
        pawl_puppet_destroy(puppet);
    }
}

TEST(every_ammunition_and_projectile_has_its_puppet)
{
    for (uint32_t i = 0; i < roster->ammo_count; i++) {
        pawl_puppet_destroy(load(roster->ammo[i].puppet));
    }
    for (uint32_t i = 0; i < roster->look_count; i++) {
        pawl_puppet_destroy(load(roster->looks[i].puppet));
    }
}

TEST(no_weapon_at_rest_is_near_the_crosshair)
{
    for (uint32_t i = 0; i < roster->weapon_count; i++) {
        PawlPuppet *puppet = load(roster->weapons[i].puppet);
        PawlPuppetPose pose = {0};
        assert_true(pawl_puppet_play(puppet, &pose, "hold", 0, 1));
        pawl_scene_begin(scene, &(PawlCamera){0}, NULL);
        pawl_scene_draw_puppet(scene, puppet, pawl_transform_identity(), &pose, NULL);
        pawl_scene_end(scene, 8, 8);
        for (int k = 0; k < 24; k++) {
            PawlVec3 ray = pawl_vec3(0.08f * pawl_cos((float)k), 0.08f * pawl_sin((float)k), -1);
            assert_false(pawl_scene_pick(scene, glms_vec3_zero(), ray, &(PawlPick){0}));
        }
        pawl_puppet_destroy(puppet);
    }
}

/* Of the puppet at the end of that death, as far as a grid of rays from below finds it. */
static float lowest_point(const PawlPuppet *puppet, const char *clip, float size)
{
    PawlPuppetPose pose = {0};
    pawl_puppet_play(puppet, &pose, "phase3", 0, 1);
    pawl_puppet_play(puppet, &pose, clip, 99, 1);
    pawl_scene_begin(scene, &(PawlCamera){0}, NULL);
    pawl_scene_draw_fallen_puppet(scene, puppet, pawl_transform_identity(), &pose,
                                  &(PawlPuppetFall){.limp = 1}, NULL);
    pawl_scene_end(scene, 8, 8);
    float lowest = INFINITY;
    for (int x = -12; x <= 12; x++) {
        for (int z = -12; z <= 12; z++) {
            PawlPick pick;
            if (pawl_scene_pick(scene, pawl_vec3(size * (float)x / 16, -9, size * (float)z / 16),
                                pawl_vec3(0, 1, 0), &pick)) {
                lowest = pawl_min(lowest, pick.point.y);
            }
        }
    }
    return lowest;
}

TEST(every_corpse_lies_on_the_floor)
{
    static const char *const clips[] = {"die", "die_forward", "die_spin", "die_crumple"};
    for (uint32_t i = 0; i < roster->species_count; i++) {
        PawlPuppet *puppet = load(roster->species[i].puppet);
        float size = pawl_max(roster->species[i].height, 1.5f);
        for (size_t k = 0; k < PAWL_COUNT(clips) && pawl_puppet_clip_seconds(puppet, clips[k]) > 0;
             k++) {
            assert_near(lowest_point(puppet, clips[k], size), 0, 0.04 * size);
        }
        pawl_puppet_destroy(puppet);
    }
}

TEST(a_death_follows_from_the_kind_and_direction_of_the_blow)
{
    assert_int_equal(death_of(&(ShooterMonster){.blow = SHOOTER_BLOW_HEAVY, .blow_from = 250}),
                     DEATH_BACK);
    assert_int_equal(death_of(&(ShooterMonster){.blow = SHOOTER_BLOW_HEAVY, .blow_from = 128}),
                     DEATH_FORWARD);
    assert_int_equal(death_of(&(ShooterMonster){.blow = SHOOTER_BLOW_MELEE, .blow_from = 192}),
                     DEATH_SPIN);
    assert_int_equal(death_of(&(ShooterMonster){.blow = SHOOTER_BLOW_HEAD}), DEATH_CRUMPLE);
    assert_int_equal(death_of(&(ShooterMonster){.blow = SHOOTER_BLOW_BURST}), DEATH_BURST);
}

static Art art_from_sources(PawlHost *host)
{
    *host = (PawlHost){.assets = pawl_path("%s", source_path("apps/shooter/assets").text)};
    Art art = {0};
    assert_true(art_load(&art, host, scene));
    return art;
}

TEST(a_monster_with_no_file_gets_a_stand_in_of_its_height)
{
    PawlHost host;
    Art art = art_from_sources(&host);
    MonsterArt troll =
        art_load_monster(&art, &(ShooterSpecies){.puppet = "troll", .height = 3}, roster);
    assert_ptr_equal(troll.puppet, art.stand_in);
    assert_near(troll.scale, 3, 0);
    assert_int_equal(host.status, 0);
    art_free(&art);
}

TEST(a_level_brings_its_own_puppets_and_a_faulty_one_does_not_stop_the_game)
{
    assert_true(pawl_path_create_folder(scratch_path("models").text, NULL));
    const char troll[] = "{\"parts\": {}, \"clips\": {\"roar\": {}}}";
    assert_true(
        pawl_file_write(scratch_path("models/troll.json").text, troll, sizeof troll - 1, NULL));
    assert_true(pawl_file_write(scratch_path("models/imp.json").text, troll, 5, NULL));
    PawlHost host;
    Art art = art_from_sources(&host);
    art.level_path = pawl_path("%s", scratch_path("cave.map").text);
    require_clip(
        art_load_monster(&art, &(ShooterSpecies){.puppet = "troll", .height = 3}, roster).puppet,
        "troll", "roar");
    assert_ptr_equal(
        art_load_monster(&art, &(ShooterSpecies){.puppet = "imp", .height = 1}, roster).puppet,
        art.stand_in);
    assert_int_equal(host.status, 0);
    art_free(&art);
}

TEST(getting_ready_for_a_small_level_leaves_room_for_the_one_in_play)
{
    static Presenter presenter;
    PawlGame game = {.user = &presenter};
    const char *json = quoted("{'brushes': [{'at': [0, -1, 0], 'size': [4, 2, 4]}],"
                              " 'entities': [{'type': 'player_spawn'}]}");
    PawlLevel *level = pawl_level_parse(json, strlen(json), kinds, NULL);
    PawlSim *small = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = kinds}, NULL);
    PawlSim *large = pawl_sim_create(
        &(PawlSimDesc){.level = level, .kinds = kinds, .spare_entities = 4000}, NULL);
    assert_true(presenter_prepare(&game, large, NULL));
    game.sim = large;
    assert_true(presenter_prepare(&game, small, NULL));
    assert_true(presenter.walk_cycle_count >= pawl_entity_capacity(large));
    presenter_close(&game);
    pawl_sim_destroy(large);
    pawl_sim_destroy(small);
    pawl_level_destroy(level);
}

TEST(a_borrowed_puppet_grows_with_the_monster)
{
    PawlHost host;
    Art art = art_from_sources(&host);
    ShooterSpecies giant = {.puppet = "runner",
                            .height = 2 * roster->species[SHOOTER_RUNNER].height};
    assert_near(art_load_monster(&art, &giant, roster).scale, 2, 1e-6);
    art_free(&art);
}

static int open_scene(void **state)
{
    (void)state;
    display_start();
    window = pawl_window_create(&(PawlWindowDesc){.width = 8, .height = 8, .hidden = true}, NULL);
    scene = window ? pawl_scene_create(&(PawlSceneDesc){0}, NULL) : NULL;
    kinds = shooter_kinds_create(NULL);
    roster = kinds ? shooter_game_roster(kinds) : NULL;
    return !scene || !roster;
}

static int close_scene(void **state)
{
    (void)state;
    pawl_kinds_destroy(kinds);
    pawl_scene_destroy(scene);
    pawl_window_destroy(window);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_monster_has_a_clip_for_each_state_move_and_phase),
        cmocka_unit_test(every_ammunition_and_projectile_has_its_puppet),
        cmocka_unit_test(no_weapon_at_rest_is_near_the_crosshair),
        cmocka_unit_test(every_corpse_lies_on_the_floor),
        cmocka_unit_test(a_death_follows_from_the_kind_and_direction_of_the_blow),
        cmocka_unit_test(a_monster_with_no_file_gets_a_stand_in_of_its_height),
        cmocka_unit_test(a_level_brings_its_own_puppets_and_a_faulty_one_does_not_stop_the_game),
        cmocka_unit_test(getting_ready_for_a_small_level_leaves_room_for_the_one_in_play),
        cmocka_unit_test(a_borrowed_puppet_grows_with_the_monster),
    };
    return cmocka_run_group_tests(tests, open_scene, close_scene);
}
