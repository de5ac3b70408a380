/* What the game sounds and shows of a fight. */
#include "shooter_driver.h"

#include "audio/audio_internal.h"

#define ROOM                                                                                       \
    "'version': 2, 'brushes': [{'at': [0, -0.5, 0], 'size': [40, 1, 60]},"                         \
    " {'at': [0, 3, -20], 'size': [40, 6, 1]}]"

static void assert_has_sound(const char *name, const char *suffix)
{
    char full[128];
    pawl_format(full, sizeof full, "%s%s", name ? name : "", suffix);
    if (name && !pawl_audio_has_sound(game->api.host->audio, full)) {
        fail_msg("there is no sound \"%s\"", full);
    }
}

static void assert_species_has_sounds(const ShooterSpecies *species)
{
    assert_has_sound(species->voice, "Alert");
    assert_has_sound(species->voice, "Pain");
    assert_has_sound(species->voice, "Death");
    assert_has_sound(species->step_sound, "");
    assert_has_sound(species->music, "");
    assert_has_sound(species->attack.range > 0 ? species->attack.sound : NULL, "");
    for (uint32_t phase = 0; phase <= species->phase_count; phase++) {
        const ShooterMoves *moves = shooter_phase_moves(species, phase);
        for (uint32_t i = 0; i < moves->count; i++) {
            assert_has_sound(moves->items[i].tell_sound, "");
            assert_has_sound(moves->items[i].attack.sound, "");
        }
    }
}

static void launch_room(const char *entities)
{
    char json[1024];
    pawl_format(json, sizeof json,
                "{" ROOM ", 'music': 'moor', 'entities': [{'type': 'player_spawn'},"
                " {'type': 'exit', 'at': [15, 1, 25]}%s]}",
                entities);
    launch(write_level("room.json", json).text, NULL);
}

TEST(every_sound_that_the_roster_names_is_shipped)
{
    launch_room("");
    const ShooterRoster *roster = shooter_roster(sim());
    for (uint32_t i = 0; i < roster->weapon_count; i++) {
        assert_has_sound(roster->weapons[i].attack.sound, "");
    }
    for (uint32_t i = 0; i < roster->look_count; i++) {
        assert_has_sound(roster->looks[i].burst_sound, "");
        assert_has_sound(roster->looks[i].bounce_sound, "");
    }
    for (uint32_t i = 0; i < roster->species_count; i++) {
        assert_species_has_sounds(&roster->species[i]);
    }
    quit();
}

TEST(each_level_of_the_campaign_has_music_of_its_own)
{
    enum { LEVELS = 5 };
    char played[LEVELS][32];
    launch_room("");
    for (int i = 0; i < LEVELS; i++) {
        PawlPath path = pawl_path("%s/levels/%02d.map", game->desc.assets, i + 1);
        PawlLevel *level = pawl_level_load(path.text, NULL, NULL);
        assert_non_null(level);
        assert_non_null(level->music);
        assert_has_sound(level->music, "");
        pawl_format(played[i], sizeof played[i], "%s", level->music);
        pawl_level_destroy(level);
        for (int earlier = 0; earlier < i; earlier++) {
            assert_string_not_equal(played[earlier], played[i]);
        }
    }
    quit();
}

static uint32_t stains(void)
{
    return pawl_level_view_stain_count(game->api.view);
}

static void fire_once(void)
{
    send_input("click --delay 0 1");
    blind_frames(30);
}

TEST(bullet_holes_stay_until_a_rewind_or_a_load_goes_back_before_them)
{
    launch_room("");
    fire_once();
    blind_frames(70 * PAWL_STEPS_PER_SECOND);
    assert_int_equal(stains(), 1);
    tap("F5");
    fire_once();
    assert_int_equal(stains(), 2);
    send_input("keydown --delay 0 r");
    blind_frames(20);
    send_input("keyup --delay 0 r");
    blind_frames(10);
    assert_int_equal(stains(), 1);
    fire_once();
    assert_int_equal(stains(), 2);
    tap("F9");
    assert_int_equal(stains(), 1);
    pawl_game_restart(game);
    assert_int_equal(stains(), 0);
    quit();
}

static const char *music(void)
{
    return game->api.host->audio->music.wanted->name;
}

static void hit(PawlEntity monster, float amount)
{
    pawl_damage(sim(), monster, &(PawlDamage){.amount = amount, .source = pawl_player(sim(), 0)});
}

TEST(a_boss_brings_its_music_for_as_long_as_it_fights)
{
    launch_room(", {'type': 'monster', 'kind': 'king', 'name': 'king', 'at': [0, 0, -25]}");
    PawlEntity king = pawl_entity_named(sim(), "king");
    blind_frames(30);
    assert_string_equal(music(), "moor");
    shooter_monster_wake(sim(), king);
    blind_frames(1);
    assert_string_equal(music(), "battle");
    for (int i = 0; i < 100 && pawl_is_alive(sim(), king); i++) {
        health()->points = 100;
        hit(king, 5000);
        blind_frames(10);
    }
    assert_string_equal(music(), "moor");
    quit();
}

TEST(a_tell_is_heard_from_its_first_step_until_a_flinch_spoils_it)
{
    launch_room(", {'type': 'monster', 'kind': 'soldier', 'name': 'guard', 'at': [0, 0, -15]}");
    PawlEntity guard = pawl_entity_named(sim(), "guard");
    const ShooterMonster *row = pawl_get(sim(), guard, &shooter_monster_component);
    shooter_monster_wake(sim(), guard);
    for (int i = 0; i < 300 && row->state != SHOOTER_TELL; i++) {
        blind_frames(1);
    }
    PawlVoice tell = presenter.walk_cycles[guard.index].tell;
    assert_true(pawl_audio_is_playing(game->api.host->audio, tell));
    send_input("mousedown 1");
    for (int i = 0; i < 50 && row->state == SHOOTER_TELL; i++) {
        blind_frames(1);
    }
    send_input("mouseup 1");
    assert_true(row->state == SHOOTER_HURT || row->state == SHOOTER_DEAD);
    assert_false(pawl_audio_is_playing(game->api.host->audio, tell));
    quit();
}

int run_feedback_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(every_sound_that_the_roster_names_is_shipped),
        GAME_TEST(each_level_of_the_campaign_has_music_of_its_own),
        GAME_TEST(bullet_holes_stay_until_a_rewind_or_a_load_goes_back_before_them),
        GAME_TEST(a_boss_brings_its_music_for_as_long_as_it_fights),
        GAME_TEST(a_tell_is_heard_from_its_first_step_until_a_flinch_spoils_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
