#include "support.h"

#include <pawl/render/audio.h>

#include <AL/alc.h>
#include <AL/alext.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RATE PAWL_AUDIO_LOOPBACK_RATE
#define WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define SILENT 1e-4

static bool unplugged;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
ALCdevice *__real_alcLoopbackOpenDeviceSOFT(const ALCchar *name);
ALCdevice *__wrap_alcLoopbackOpenDeviceSOFT(const ALCchar *name);
void __real_alcGetIntegerv(ALCdevice *device, ALCenum what, ALCsizei size, ALCint *values);
void __wrap_alcGetIntegerv(ALCdevice *device, ALCenum what, ALCsizei size, ALCint *values);

ALCdevice *__wrap_alcLoopbackOpenDeviceSOFT(const ALCchar *name)
{
    return unplugged ? NULL : __real_alcLoopbackOpenDeviceSOFT(name);
}

void __wrap_alcGetIntegerv(ALCdevice *device, ALCenum what, ALCsizei size, ALCint *values)
{
    __real_alcGetIntegerv(device, what, size, values);
    if (what == ALC_CONNECTED && unplugged) {
        *values = ALC_FALSE;
    }
}
/* NOLINTEND(bugprone-reserved-identifier) */

static struct {
    int count;
    char last[512];
} warnings;

static void note_warning(void *user, PawlLogLevel level, const char *message)
{
    (void)user, (void)level;
    warnings.count++;
    pawl_format(warnings.last, sizeof warnings.last, "%s", message);
}

static const PawlLog warning_log = {.write = note_warning, .least = PAWL_LOG_WARNING};

/* Half a second of a sine. */
static TestPath write_tone(const char *name, int format, int channels, float hertz)
{
    TestPath path = scratch_path(name);
    SF_INFO info = {.samplerate = RATE, .channels = channels, .format = format};
    SNDFILE *file = sf_open(path.text, SFM_WRITE, &info);
    assert_non_null(file);
    for (int i = 0; i < RATE / 2; i += 100) {
        float frames[100 * 3];
        for (int j = 0; j < 100 * channels; j++) {
            int frame = i + j / channels;
            frames[j] = 0.1f * pawl_sin(2 * PAWL_PI * hertz * frame / RATE);
        }
        sf_writef_float(file, frames, 100);
    }
    sf_close(file);
    return path;
}

static TestPath write_text(const char *name, const char *text)
{
    TestPath path = scratch_path(name);
    assert_true(pawl_file_write(path.text, quoted(text), strlen(text), NULL));
    return path;
}

/* Has the sounds "low" (400 Hz) and "high" (1000 Hz). */
static PawlAudio *create(uint32_t voices)
{
    warnings.count = 0;
    PawlAudio *audio = pawl_audio_create(
        &(PawlAudioDesc){.loopback = true, .max_voices = voices, .log = warning_log}, NULL);
    assert_true(pawl_audio_load(audio, "low", write_tone("low.wav", WAV, 1, 400).text, NULL));
    assert_true(pawl_audio_load(audio, "high", write_tone("high.wav", WAV, 1, 1000).text, NULL));
    return audio;
}

static void tune(PawlAudio *audio, const char *json)
{
    PawlIssues issues = {0};
    assert_true(pawl_audio_load_tuning(audio, write_text("tune.json", json).text, &issues));
    pawl_issues_free(&issues);
}

typedef struct Heard {
    double left, right; /* root mean square */
    double hertz;
} Heard;

/* Plays on in frames of 10 ms, and measures the last of them. */
static Heard listen(PawlAudio *audio, int milliseconds)
{
    enum { FRAMES = RATE / 100 };
    float samples[FRAMES * 2] = {0};
    for (int i = 0; i < milliseconds; i += 10) {
        pawl_audio_render(audio, samples, FRAMES);
        pawl_audio_update(audio, 0.01f);
    }
    Heard heard = {0};
    for (int i = 0; i < FRAMES; i++) {
        heard.left += samples[2 * i] * samples[2 * i];
        heard.right += samples[2 * i + 1] * samples[2 * i + 1];
        heard.hertz += i > 0 && (samples[2 * i] < 0) != (samples[2 * i - 2] < 0) ? 50 : 0;
    }
    heard.left = sqrt(heard.left / FRAMES);
    heard.right = sqrt(heard.right / FRAMES);
    return heard;
}

static Heard hear_alone(PawlAudio *audio, const char *name, PawlPlayDesc play)
{
    pawl_audio_stop_effects(audio);
    listen(audio, 20);
    pawl_audio_play_with(audio, name, &play);
    return listen(audio, 50);
}

static Heard hear_from(PawlAudio *audio, const char *name, float x, float z)
{
    return hear_alone(audio, name, (PawlPlayDesc){.positional = true, .position = {{x, 0, z}}});
}

static double loudness(PawlAudio *audio, const char *name)
{
    return hear_alone(audio, name, (PawlPlayDesc){0}).left;
}

TEST(a_plain_effect_plays_once_in_both_ears_wherever_the_listener_is)
{
    PawlAudio *audio = create(0);
    pawl_audio_set_listener(audio, pawl_vec3(100, 0, 0), pawl_vec3(1, 0, 0));
    PawlVoice voice = pawl_audio_play(audio, "low");
    Heard heard = listen(audio, 490);
    assert_true(heard.left > 0.03);
    assert_near(heard.right, heard.left, 1e-4);
    assert_true(pawl_audio_is_playing(audio, voice));
    assert_true(listen(audio, 40).left < SILENT);
    assert_false(pawl_audio_is_playing(audio, voice));
    assert_near(hear_alone(audio, "low", (PawlPlayDesc){.pitch = 2}).hertz, 800, 50);
    pawl_audio_destroy(audio);
}

TEST(a_positional_effect_comes_from_its_side_even_from_a_stereo_file)
{
    PawlAudio *audio = create(0);
    assert_true(pawl_audio_load(audio, "wide", write_tone("wide.wav", WAV, 2, 400).text, NULL));
    Heard heard = hear_from(audio, "low", -2, 0);
    assert_true(heard.left > 5 * heard.right);
    heard = hear_from(audio, "wide", 2, 0);
    assert_true(heard.right > 5 * heard.left);
    pawl_audio_set_listener(audio, pawl_vec3(0, 0, 0), pawl_vec3(0, 0, 1));
    heard = hear_from(audio, "low", 2, 0);
    assert_true(heard.left > 5 * heard.right);
    pawl_audio_destroy(audio);
}

TEST(a_positional_effect_halves_with_each_doubling_of_distance_past_its_radius)
{
    PawlAudio *audio = create(0);
    double close = hear_from(audio, "low", 0, -1).left;
    assert_near(hear_from(audio, "low", 0, -4).left / close, 1, 0.01);
    assert_near(hear_from(audio, "low", 0, -16).left / close, 0.25, 0.01);
    pawl_audio_set_listener(audio, pawl_vec3(0, 0, -8), pawl_vec3(0, 0, -1));
    assert_near(hear_from(audio, "low", 0, -16).left / close, 0.5, 0.01);
    pawl_audio_destroy(audio);
}

TEST(of_several_listeners_the_nearest_hears_an_effect_until_the_first_is_set_again)
{
    PawlAudio *audio = create(0);
    Heard on_the_left = hear_from(audio, "low", -2, 0);
    pawl_audio_add_listener(audio, pawl_vec3(100, 0, 0), pawl_vec3(1, 0, 0));
    assert_near(hear_from(audio, "low", 100, -2).left, on_the_left.left, 0.001);
    assert_near(hear_from(audio, "low", -2, 0).left, on_the_left.left, 0.001);
    pawl_audio_set_listener(audio, pawl_vec3(0, 0, 0), pawl_vec3(0, 0, -1));
    assert_true(hear_from(audio, "low", 100, -2).left < on_the_left.left / 10);
    pawl_audio_destroy(audio);
}

TEST(a_looping_voice_can_be_moved_and_plays_until_stopped)
{
    PawlAudio *audio = create(0);
    PawlVoice voice = pawl_audio_play_with(
        audio, "low", &(PawlPlayDesc){.loop = true, .positional = true, .position = {{-2, 0, 0}}});
    pawl_audio_move(audio, voice, pawl_vec3(2, 0, 0));
    Heard heard = listen(audio, 1200);
    assert_true(heard.right > 5 * heard.left + SILENT);
    pawl_audio_stop(audio, voice);
    assert_true(listen(audio, 30).right < SILENT);
    pawl_audio_destroy(audio);
}

TEST(wav_of_any_sample_type_and_ogg_sound_the_same)
{
    static const int formats[] = {
        SF_FORMAT_WAV | SF_FORMAT_PCM_U8, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
        SF_FORMAT_WAV | SF_FORMAT_FLOAT, SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    PawlAudio *audio = create(0);
    double expected = loudness(audio, "low");
    for (size_t i = 0; i < PAWL_COUNT(formats); i++) {
        char name[] = {(char)('a' + i), 0};
        assert_true(pawl_audio_load(audio, name, write_tone(name, formats[i], 1, 400).text, NULL));
        assert_near(loudness(audio, name) / expected, 1, 0.05);
    }
    pawl_audio_destroy(audio);
}

TEST(a_file_that_cannot_be_played_is_refused_with_the_cause)
{
    PawlAudio *audio = create(0);
    PawlError error = {0};
    assert_false(pawl_audio_load(audio, "x", scratch_path("absent.wav").text, &error));
    assert_int_equal(error.cause, PAWL_CAUSE_SYSTEM);
    assert_false(pawl_audio_load(audio, "x", write_text("x.wav", "only some text").text, &error));
    assert_contains(error.message, "WAV or Ogg");
    assert_false(pawl_audio_load(audio, "x", write_tone("x.wav", WAV, 3, 400).text, &error));
    assert_contains(error.message, "3 channels");
    TestPath cut = write_tone("x.wav", WAV, 1, 400);
    assert_int_equal(truncate(cut.text, 44), 0);
    assert_false(pawl_audio_load(audio, "x", cut.text, &error));
    assert_contains(error.message, "no samples");
    assert_false(pawl_audio_load(audio, "low", scratch_path("high.wav").text, &error));
    assert_contains(error.message, "already");
    assert_false(pawl_audio_has_sound(audio, "x"));
    pawl_audio_destroy(audio);
}

TEST(a_folder_loads_its_sounds_and_tuning_and_names_its_bad_files)
{
    PawlAudio *audio = create(0);
    assert_int_equal(mkdir(scratch_path("set").text, 0700), 0);
    write_tone("set/quiet.WAV", WAV, 1, 400);
    write_tone("set/tune.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 2, 400);
    write_text("set/broken.wav", "text");
    write_text("set/tuning.json", "{'masterGain': 1, 'sfx': {'quiet': {'volume': 0.5}}}");
    assert_true(pawl_audio_load_folder(audio, scratch_path("set").text, NULL));
    assert_int_equal(warnings.count, 1);
    assert_contains(warnings.last, "broken.wav");
    assert_true(pawl_audio_has_sound(audio, "tune"));
    assert_near(loudness(audio, "quiet") / loudness(audio, "low"), 0.5, 0.01);
    assert_false(pawl_audio_load_folder(audio, scratch_path("absent").text, NULL));
    pawl_audio_destroy(audio);
}

TEST(an_unknown_name_gets_one_warning_with_the_near_miss)
{
    PawlAudio *audio = create(0);
    assert_int_equal(pawl_audio_play(audio, "High").serial, 0);
    pawl_audio_play(audio, "High");
    assert_int_equal(warnings.count, 1);
    assert_contains(warnings.last, "did you mean \"high\"");
    pawl_audio_destroy(audio);
}

TEST(loudness_is_user_volume_times_volume_times_master_gain_up_to_one)
{
    PawlAudio *audio = create(0);
    double full = loudness(audio, "low");
    tune(audio, "{'defaults': {'volume': 0.25}, 'sfx': {'high': {'volume': 3}, 'other': {}}}");
    assert_near(loudness(audio, "low") / full, 0.5, 0.01); /* an absent masterGain is 2 */
    assert_near(loudness(audio, "high") / full, 1, 0.02);
    pawl_audio_set_volumes(audio, 0.1f, 1);
    assert_near(listen(audio, 30).left / full, 0.6, 0.02);
    pawl_audio_destroy(audio);
}

TEST(an_unreadable_tuning_file_is_reported_and_means_defaults)
{
    PawlAudio *audio = create(0);
    double full = loudness(audio, "low");
    pawl_audio_set_volumes(audio, 0.25f, 1);
    tune(audio, "{'masterGain': 0.1}");
    PawlIssues issues = {0};
    assert_false(pawl_audio_load_tuning(audio, write_text("t.json", "{'sfx':").text, &issues));
    assert_near(loudness(audio, "low") / full, 0.5, 0.01);
    TestPath wrong = write_text("t.json", "{'sfx': {'low': {'volume': '3', 'delayMS': 4}}}");
    assert_false(pawl_audio_load_tuning(audio, wrong.text, &issues));
    assert_issue(&issues, PAWL_ERROR, "$.sfx.low.volume", "number");
    assert_issue(&issues, PAWL_WARNING, "$.sfx.low.delayMS", "delayMs");
    pawl_issues_free(&issues);
    pawl_audio_destroy(audio);
}

TEST(an_effect_is_dropped_in_its_cooldown_and_waits_for_its_delay)
{
    PawlAudio *audio = create(0);
    tune(audio, "{'sfx': {'low': {'cooldownMs': 115, 'delayMs': 75}, 'high': {'delayMs': -80}}}");
    assert_int_not_equal(pawl_audio_play(audio, "low").serial, 0);
    assert_true(listen(audio, 80).left < SILENT);
    assert_true(listen(audio, 30).left > 0.03);
    assert_int_equal(pawl_audio_play(audio, "low").serial, 0);
    listen(audio, 10);
    assert_int_not_equal(pawl_audio_play(audio, "low").serial, 0);
    pawl_audio_stop_effects(audio);
    listen(audio, 20);
    pawl_audio_play(audio, "high");
    assert_true(listen(audio, 10).left > 0.03);
    pawl_audio_destroy(audio);
}

TEST(a_full_pool_replaces_its_own_oldest_voice)
{
    PawlAudio *audio = create(0);
    tune(audio, "{'sfx': {'low': {'pool': 2}}}");
    PawlVoice other = pawl_audio_play(audio, "high");
    PawlVoice voices[4];
    for (int i = 0; i < 4; i++) {
        voices[i] = pawl_audio_play(audio, "low");
    }
    for (int i = 0; i < 4; i++) {
        assert_int_equal(pawl_audio_is_playing(audio, voices[i]), i >= 2);
    }
    assert_true(pawl_audio_is_playing(audio, other));
    pawl_audio_destroy(audio);
}

TEST(when_all_voices_are_busy_the_faintest_sound_loses)
{
    PawlAudio *audio = create(2);
    PawlVoice near = pawl_audio_play_at(audio, "low", pawl_vec3(5, 0, 0));
    PawlVoice far = pawl_audio_play_at(audio, "low", pawl_vec3(50, 0, 0));
    assert_int_equal(pawl_audio_play_at(audio, "high", pawl_vec3(90, 0, 0)).serial, 0);
    PawlVoice middle = pawl_audio_play_at(audio, "high", pawl_vec3(20, 0, 0));
    pawl_audio_stop(audio, far); /* stale, though its voice is in use */
    assert_true(pawl_audio_is_playing(audio, near));
    assert_true(pawl_audio_is_playing(audio, middle));
    assert_false(pawl_audio_is_playing(audio, far));
    pawl_audio_destroy(audio);
}

TEST(music_loops_and_a_change_fades_out_then_in)
{
    PawlAudio *audio = create(0);
    double full = loudness(audio, "low");
    pawl_audio_stop_effects(audio);
    tune(audio, "{'music': {'high': {'volume': 0.5}}}");
    pawl_audio_play_music(audio, "low");
    assert_near(listen(audio, 1230).left / full, 1, 0.02);
    pawl_audio_play_music(audio, "low");
    assert_near(listen(audio, 200).left / full, 1, 0.02);

    pawl_audio_play_music(audio, "high");
    Heard leaving = listen(audio, 210);
    assert_near(leaving.left / full, 0.5, 0.05);
    assert_near(leaving.hertz, 400, 50);
    Heard arriving = listen(audio, 400);
    assert_near(arriving.left / full, 0.25, 0.03);
    assert_near(arriving.hertz, 1000, 50);

    pawl_audio_set_volumes(audio, 1, 0.5f);
    assert_near(listen(audio, 300).left / full, 0.25, 0.01);
    pawl_audio_play_music(audio, NULL);
    assert_true(listen(audio, 440).left < SILENT);
    pawl_audio_destroy(audio);
}

TEST(with_no_device_there_is_one_warning_and_sound_comes_when_one_does)
{
    unplugged = true;
    PawlAudio *audio = create(0);
    pawl_audio_play_music(audio, "low");
    PawlVoice voice = pawl_audio_play(audio, "high");
    assert_true(pawl_audio_is_playing(audio, voice));
    assert_true(listen(audio, 7000).left < SILENT);
    assert_false(pawl_audio_is_playing(audio, voice));
    assert_false(pawl_audio_has_device(audio));
    unplugged = false;
    assert_true(listen(audio, 2500).left > 0.03);
    assert_int_equal(warnings.count, 1);
    assert_contains(warnings.last, "no audio device");
    pawl_audio_destroy(audio);
}

TEST(a_lost_device_gets_one_warning_and_loops_resume_in_place_on_the_next)
{
    PawlAudio *audio = create(0);
    pawl_audio_set_listener(audio, pawl_vec3(4, 0, 0), pawl_vec3(0, 0, -1));
    pawl_audio_play_with(
        audio, "low", &(PawlPlayDesc){.loop = true, .positional = true, .position = {{2, 0, 0}}});
    Heard before = listen(audio, 100);
    unplugged = true;
    assert_true(listen(audio, 5000).left < SILENT);
    unplugged = false;
    assert_near(listen(audio, 2100).left, before.left, 0.001);
    assert_true(before.left > 5 * before.right);
    assert_int_equal(warnings.count, 1);
    assert_contains(warnings.last, "lost");
    pawl_audio_destroy(audio);
}

TEST(every_failed_allocation_is_an_error_and_leaks_nothing)
{
    TestPath tone = write_tone("low.wav", WAV, 1, 400);
    bool loaded = false;
    for (size_t nth = 1; !loaded; nth++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = nth;
        PawlError error = {0};
        PawlAudio *audio = pawl_audio_create(
            &(PawlAudioDesc){.loopback = true, .allocator = &counter.allocator}, &error);
        loaded = audio && pawl_audio_load(audio, "low", tone.text, &error);
        assert_int_equal(error.cause, loaded ? PAWL_CAUSE_NONE : PAWL_CAUSE_MEMORY);
        pawl_audio_destroy(audio);
        assert_int_equal(counter.live, 0);
    }
}

TEST(looking_up_or_down_brings_no_sound_nearer)
{
    PawlAudio *audio = create(0);
    Heard level = hear_from(audio, "low", 0, -16);
    for (int way = -1; way <= 1; way += 2) {
        pawl_audio_set_listener(audio, pawl_vec3(0, 0, 0), pawl_vec3(0, 5 * way, -1));
        assert_near(hear_from(audio, "low", 0, -16).left / level.left, 1, 0.2);
        Heard beside = hear_from(audio, "low", 2, 0);
        assert_true(beside.right > 5 * beside.left);
    }
    pawl_audio_destroy(audio);
}

TEST(a_tuning_for_no_sound_is_warned_of_and_a_newer_one_is_refused)
{
    PawlAudio *audio = create(0);
    PawlIssues issues = {0};
    assert_true(
        pawl_audio_load_tuning(audio, write_text("t.json", "{'sfx': {'lwo': {}}}").text, &issues));
    assert_issue(&issues, PAWL_WARNING, "$.sfx.lwo", "did you mean \"low\"");
    assert_false(
        pawl_audio_load_tuning(audio, write_text("t.json", "{'version': 2}").text, &issues));
    assert_issue(&issues, PAWL_ERROR, "$.version", "sound tuning has format version 2");
    pawl_issues_free(&issues);
    pawl_audio_destroy(audio);
}

int main(void)
{
    setenv("ALSOFT_DRIVERS", "null", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_effect_plays_once_in_both_ears_wherever_the_listener_is),
        cmocka_unit_test(a_positional_effect_comes_from_its_side_even_from_a_stereo_file),
        cmocka_unit_test(a_positional_effect_halves_with_each_doubling_of_distance_past_its_radius),
        cmocka_unit_test(
            of_several_listeners_the_nearest_hears_an_effect_until_the_first_is_set_again),
        cmocka_unit_test(a_looping_voice_can_be_moved_and_plays_until_stopped),
        cmocka_unit_test(wav_of_any_sample_type_and_ogg_sound_the_same),
        cmocka_unit_test(a_file_that_cannot_be_played_is_refused_with_the_cause),
        cmocka_unit_test(a_folder_loads_its_sounds_and_tuning_and_names_its_bad_files),
        cmocka_unit_test(an_unknown_name_gets_one_warning_with_the_near_miss),
        cmocka_unit_test(loudness_is_user_volume_times_volume_times_master_gain_up_to_one),
        cmocka_unit_test(an_unreadable_tuning_file_is_reported_and_means_defaults),
        cmocka_unit_test(an_effect_is_dropped_in_its_cooldown_and_waits_for_its_delay),
        cmocka_unit_test(a_full_pool_replaces_its_own_oldest_voice),
        cmocka_unit_test(when_all_voices_are_busy_the_faintest_sound_loses),
        cmocka_unit_test(music_loops_and_a_change_fades_out_then_in),
        cmocka_unit_test(with_no_device_there_is_one_warning_and_sound_comes_when_one_does),
        cmocka_unit_test(a_lost_device_gets_one_warning_and_loops_resume_in_place_on_the_next),
        cmocka_unit_test(every_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(looking_up_or_down_brings_no_sound_nearer),
        cmocka_unit_test(a_tuning_for_no_sound_is_warned_of_and_a_newer_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
