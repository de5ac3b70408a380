/* Both games' sound as a player hears it, through the loopback device. Usage: mix_test BUILD_DIR */
#include "support.h"

#include <pawl/render/audio.h>

#include <ebur128.h>
#include <stdlib.h>

#define RATE PAWL_AUDIO_LOOPBACK_RATE
#define TICKS 10 /* a second */

typedef struct Game {
    const char *name, *music;
    float effects_volume, music_volume; /* its default settings */
    const char *play[4 * TICKS];        /* the effect of each tick, in four ordinary seconds */
} Game;

static const Game games[] = {
    {"match3",
     "gameplay",
     1,
     1,
     {"select", [3] = "swipe", [5] = "bloop", [8] = "land", "collect", [11] = "bloop", "special",
      [14] = "land", [22] = "swipe", [24] = "partyPopperLaunch", [26] = "bloop", [29] = "land",
      "collect"}},
    {"shooter",
     "crypt",
     0.9f,
     0.7f,
     {"step", [4] = "step", "runnerAlert", [8] = "step", [12] = "pistol",
      "ricochet", [16] = "pistol", "flesh", [24] = "shotgun",
      "runnerDeath", [30] = "step", [34] = "step", "ammo"}},
};

static const char *build_dir;

typedef struct Session {
    PawlAudio *audio;
    ebur128_state *meter;
    float peak;
    PawlIssues issues;
    PawlJson source, sounds;
} Session;

static void open_session(Session *session, const Game *game)
{
    *session = (Session){.audio = pawl_audio_create(&(PawlAudioDesc){.loopback = true}, NULL),
                         .meter = ebur128_init(2, RATE, EBUR128_MODE_I)};
    PawlPath folder = pawl_path("apps/%s/assets/sound", game->name);
    assert_true(
        pawl_audio_load_folder(session->audio, pawl_path_join(build_dir, folder.text).text, NULL));
    assert_true(pawl_json_load(&session->source,
                               source_path(pawl_path_join(folder.text, "sounds.json").text).text,
                               &session->issues));
    session->sounds = pawl_json_object(&session->source, "sounds");
}

static void tick(Session *session)
{
    static float samples[2 * RATE / TICKS];
    pawl_audio_update(session->audio, 1.0f / TICKS);
    pawl_audio_render(session->audio, samples, RATE / TICKS);
    ebur128_add_frames_float(session->meter, samples, RATE / TICKS);
    for (size_t i = 0; i < PAWL_COUNT(samples); i++) {
        session->peak = pawl_max(session->peak, fabsf(samples[i]));
    }
}

/* Returns the LUFS of all that was heard. */
static double close_session(Session *session)
{
    double lufs = 0;
    ebur128_loudness_global(session->meter, &lufs);
    ebur128_destroy(&session->meter);
    pawl_audio_destroy(session->audio);
    pawl_json_free(&session->source);
    pawl_issues_free(&session->issues);
    return lufs;
}

TEST(ordinary_play_at_the_default_volumes_is_from_16_to_20_lufs_below_full_scale)
{
    for (const Game *game = games; game < games + PAWL_COUNT(games); game++) {
        Session session;
        open_session(&session, game);
        pawl_audio_set_volumes(session.audio, game->effects_volume, game->music_volume);
        pawl_audio_play_music(session.audio, game->music);
        for (size_t i = 0; i < 5 * PAWL_COUNT(game->play); i++) {
            const char *effect = game->play[i % PAWL_COUNT(game->play)];
            if (effect) {
                assert_int_not_equal(pawl_audio_play(session.audio, effect).serial, 0);
            }
            tick(&session);
        }
        double lufs = close_session(&session);
        print_message("%s: %.1f LUFS, peak %.2f\n", game->name, lufs, session.peak);
        assert_near(lufs, -18, 2);
    }
}

TEST(a_whole_piece_of_music_is_heard_at_the_loudness_that_its_source_states)
{
    Session session;
    open_session(&session, &games[0]);
    PawlJson menu = pawl_json_object(&session.sounds, "menu");
    float stated = pawl_json_float(&menu, "loudness", 0);
    pawl_audio_play_music(session.audio, "menu");
    for (int i = 0; i < 48 * TICKS; i++) {
        tick(&session);
    }
    assert_near(close_session(&session), stated, 1);
}

TEST(all_effects_at_once_reach_full_scale_and_do_not_pass_it)
{
    for (const Game *game = games; game < games + PAWL_COUNT(games); game++) {
        Session session;
        open_session(&session, game);
        pawl_audio_play_music(session.audio, game->music);
        for (int i = 0; i < TICKS; i++) {
            for (PawlJson sound = {0}; pawl_json_next_member(&session.sounds, &sound);) {
                if (!pawl_json_bool(&sound, "loop", false)) {
                    pawl_audio_play(session.audio, sound.key);
                }
            }
            tick(&session);
        }
        close_session(&session);
        assert_near(session.peak, 0.9, 0.1001);
    }
}

TEST(four_rapid_weapons_leave_a_distant_tell_its_voice)
{
    Session session;
    open_session(&session, &games[1]);
    PawlVoice tell = pawl_audio_play_at(session.audio, "heave", pawl_vec3(0, 0, -30));
    for (int i = 0; i < TICKS; i++) {
        for (int player = 0; player < 4; player++) {
            assert_int_not_equal(pawl_audio_play(session.audio, "riveter").serial, 0);
            pawl_audio_play(session.audio, "ricochet");
            pawl_audio_play(session.audio, "flesh");
        }
        tick(&session);
    }
    assert_true(pawl_audio_is_playing(session.audio, tell));
    close_session(&session);
}

TEST(steady_rapid_fire_over_a_fights_music_stays_clear_of_full_scale)
{
    Session session;
    open_session(&session, &games[1]);
    pawl_audio_set_volumes(session.audio, games[1].effects_volume, games[1].music_volume);
    pawl_audio_play_music(session.audio, "battle");
    for (int i = 0; i < 4 * TICKS; i++) {
        pawl_audio_play(session.audio, "riveter");
        pawl_audio_play_at(session.audio, "flesh", pawl_vec3(0, 0, -8));
        tick(&session);
    }
    double lufs = close_session(&session);
    print_message("rapid fire: %.1f LUFS, peak %.2f\n", lufs, session.peak);
    assert_true(session.peak < 0.99f);
    assert_true(lufs < -12);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        return EXIT_FAILURE;
    }
    build_dir = argv[1];
    setenv("ALSOFT_DRIVERS", "null", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            ordinary_play_at_the_default_volumes_is_from_16_to_20_lufs_below_full_scale),
        cmocka_unit_test(a_whole_piece_of_music_is_heard_at_the_loudness_that_its_source_states),
        cmocka_unit_test(all_effects_at_once_reach_full_scale_and_do_not_pass_it),
        cmocka_unit_test(four_rapid_weapons_leave_a_distant_tell_its_voice),
        cmocka_unit_test(steady_rapid_fire_over_a_fights_music_stays_clear_of_full_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
