#include "support.h"

#include <pawl/render/audio.h>

#include <AL/alc.h>
#include <AL/alext.h>
#include <ogg/ogg.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RATE PAWL_AUDIO_LOOPBACK_RATE
#define WAV (SF_FORMAT_WAV | SF_FORMAT_PCM_16)
#define OGG (SF_FORMAT_OGG | SF_FORMAT_VORBIS)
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
static TestPath write_tone_at(const char *name, int format, int channels, float hertz, int rate)
{
    TestPath path = scratch_path(name);
    SF_INFO info = {.samplerate = rate, .channels = channels, .format = format};
    SNDFILE *file = sf_open(path.text, SFM_WRITE, &info);
    assert_non_null(file);
    for (int i = 0; i < rate / 2; i += 100) {
        float frames[100 * 3];
        for (int j = 0; j < 100 * channels; j++) {
            int frame = i + j / channels;
            frames[j] = 0.1f * pawl_sin(2 * PAWL_PI * hertz * frame / rate);
        }
        sf_writef_float(file, frames, 100);
    }
    sf_close(file);
    return path;
}

static TestPath write_tone(const char *name, int format, int channels, float hertz)
{
    return write_tone_at(name, format, channels, hertz, RATE);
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
    assert_true(pawl_audio_load_tuning(audio, scratch_json("tune.json", json).text, &issues));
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
        SF_FORMAT_WAV | SF_FORMAT_PCM_U8,    SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
        SF_FORMAT_WAV | SF_FORMAT_PCM_32,    SF_FORMAT_WAV | SF_FORMAT_FLOAT,
        SF_FORMAT_WAVEX | SF_FORMAT_DOUBLE,  SF_FORMAT_WAV | SF_FORMAT_ULAW,
        SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, OGG,
        SF_FORMAT_OGG | SF_FORMAT_OPUS};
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
    assert_false(pawl_audio_load(audio, "x", scratch_json("x.wav", "only some text").text, &error));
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

static PawlError load_bytes(const PawlBuffer *file, size_t size)
{
    TestPath path = scratch_path("changed");
    assert_true(pawl_file_write(path.text, file->data, size, NULL));
    warnings.count = 0;
    PawlAudio *audio =
        pawl_audio_create(&(PawlAudioDesc){.loopback = true, .log = warning_log}, NULL);
    PawlError error = {0};
    pawl_audio_load(audio, "x", path.text, &error);
    pawl_audio_destroy(audio);
    return error;
}

TEST(an_ogg_file_that_is_cut_or_damaged_is_refused_but_may_have_a_tag_after_it)
{
    PawlBuffer file = {0};
    assert_true(pawl_file_read(write_tone("x.ogg", OGG, 2, 400).text, &file, NULL));
    size_t size = file.size;
    for (size_t kept = 10; kept < size; kept += size / 7) {
        assert_contains(load_bytes(&file, kept).message, "cut short");
    }
    pawl_buffer_print(&file, "TAGa title");
    assert_string_equal(load_bytes(&file, file.size).message, "");
    file.data[size - 9] ^= 1;
    assert_contains(load_bytes(&file, size).message, "damaged, in the page at byte");
    pawl_buffer_free(&file);
}

TEST(an_ogg_file_with_right_sums_and_wrong_codebooks_is_refused_as_it_loads)
{
    enum { SECOND_PAGE = 58, PAGE_HEADER = 27, FIRST_LENGTH = 9 };
    PawlBuffer file = {0};
    assert_true(pawl_file_read(write_tone("x.ogg", OGG, 1, 400).text, &file, NULL));
    ogg_page page = {.header = (uint8_t *)file.data + SECOND_PAGE};
    page.header_len = PAGE_HEADER + page.header[PAGE_HEADER - 1];
    page.body = page.header + page.header_len;
    for (long i = PAGE_HEADER; i < page.header_len; i++) {
        page.body_len += page.header[i];
    }
    uint8_t *codebook = page.body;
    while (memcmp(codebook, "BCV", 3) != 0) {
        codebook++;
    }
    codebook[FIRST_LENGTH] ^= 1;
    ogg_page_checksum_set(&page);
    assert_contains(load_bytes(&file, file.size).message, "codebooks are damaged");
    pawl_buffer_free(&file);
}

TEST(a_wav_file_that_is_cut_is_warned_of_and_one_past_the_highest_rate_is_refused)
{
    enum { RATE_AT = 24 };
    PawlBuffer file = {0};
    assert_true(pawl_file_read(write_tone("x.wav", WAV, 1, 400).text, &file, NULL));
    assert_string_equal(load_bytes(&file, file.size / 2).message, "");
    assert_contains(warnings.last, "changed: it is cut short, after 0.25 s");
    assert_contains(load_bytes(&file, 30).message, "cut short");
    file.data[RATE_AT + 3] = 1;
    assert_contains(load_bytes(&file, file.size).message, "the limit is 768000");
    pawl_buffer_free(&file);
}

TEST(a_folder_loads_its_sounds_and_tuning_and_names_its_bad_files)
{
    PawlAudio *audio = create(0);
    assert_int_equal(mkdir(scratch_path("set").text, 0700), 0);
    write_tone("set/quiet.WAV", WAV, 1, 400);
    write_tone("set/tune.ogg", OGG, 2, 400);
    scratch_json("set/broken.wav", "text");
    scratch_json("set/tuning.json", "{'masterGain': 1, 'sfx': {'quiet': {'volume': 0.5}}}");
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
    assert_false(pawl_audio_load_tuning(audio, scratch_json("t.json", "{'sfx':").text, &issues));
    assert_near(loudness(audio, "low") / full, 0.5, 0.01);
    TestPath wrong = scratch_json("t.json", "{'sfx': {'low': {'volume': '3', 'delayMS': 4}}}");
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

/* Plays on without an update, and returns how far the samples stray from a sine of 400 Hz. */
static double roughness(PawlAudio *audio, size_t frames)
{
    float *samples = pawl_alloc(NULL, 2 * frames, sizeof *samples);
    pawl_audio_render(audio, samples, frames);
    double twice_cosine = 2 * cos(2.0 * PAWL_PI * 400 / RATE);
    double most = 0;
    for (size_t i = 2; i + 2 < 2 * frames; i++) {
        most = fmax(most, fabs(samples[i - 2] + samples[i + 2] - twice_cosine * samples[i]));
    }
    free(samples);
    return most;
}

TEST(music_of_any_rate_and_format_loops_without_a_click)
{
    static const struct {
        int format, channels, rate;
    } files[] = {{WAV, 1, RATE}, {WAV, 2, 96000}, {OGG, 2, 32000}};
    for (size_t i = 0; i < PAWL_COUNT(files); i++) {
        PawlAudio *audio = create(0);
        TestPath path = write_tone_at("m", files[i].format, files[i].channels, 400, files[i].rate);
        assert_true(pawl_audio_load(audio, "tune", path.text, NULL));
        pawl_audio_play_music(audio, "tune");
        listen(audio, 500);
        /* One frame lost or repeated at 48 kHz would make it 0.003 or more. */
        assert_near(roughness(audio, (size_t)4 * RATE), 0, 0.002);
        assert_near(listen(audio, 10).hertz, 400, 50);
        pawl_audio_destroy(audio);
    }
}

/* As a device does while the game is held up. Returns the peak of the last 10 ms. */
static float play_unattended(PawlAudio *audio, int milliseconds)
{
    float samples[2 * RATE / 100];
    for (int i = 0; i < milliseconds; i += 10) {
        pawl_audio_render(audio, samples, RATE / 100);
    }
    float peak = 0;
    for (size_t i = 0; i < PAWL_COUNT(samples); i++) {
        peak = pawl_max(peak, fabsf(samples[i]));
    }
    return peak;
}

TEST(music_plays_through_a_long_frame_and_resumes_after_a_longer_one)
{
    PawlAudio *audio = create(0);
    pawl_audio_play_music(audio, "low");
    double before = listen(audio, 1000).left;
    assert_true(play_unattended(audio, 2500) > before);
    assert_true(play_unattended(audio, 1000) < SILENT);
    assert_near(listen(audio, 50).left, before, 0.001);
    pawl_audio_destroy(audio);
}

TEST(music_is_never_decoded_into_a_block_of_its_own)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PawlAudio *audio = pawl_audio_create(
        &(PawlAudioDesc){.loopback = true, .allocator = &counter.allocator}, NULL);
    assert_true(pawl_audio_load(audio, "tune", write_tone("m.ogg", OGG, 2, 400).text, NULL));
    size_t loaded = counter.requests;
    pawl_audio_play_music(audio, "tune");
    assert_true(listen(audio, 600).left > 0.03);
    assert_int_equal(counter.requests, loaded);
    pawl_audio_destroy(audio);
}

TEST(a_boost_raises_effects_past_full_gain_and_leaves_music_as_it_was)
{
    PawlAudio *audio = create(0);
    double full = loudness(audio, "low");
    tune(audio, "{'version': 2, 'effectsBoostDb': 6}");
    assert_near(loudness(audio, "low") / full, 2, 0.02);
    pawl_audio_stop_effects(audio);
    pawl_audio_play_music(audio, "low");
    assert_near(listen(audio, 600).left / full, 1, 0.02);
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
    assert_true(pawl_audio_load_tuning(audio, scratch_json("t.json", "{'sfx': {'lwo': {}}}").text,
                                       &issues));
    assert_issue(&issues, PAWL_WARNING, "$.sfx.lwo", "did you mean \"low\"");
    assert_false(
        pawl_audio_load_tuning(audio, scratch_json("t.json", "{'version': 3}").text, &issues));
    assert_issue(&issues, PAWL_ERROR, "$.version", "sound tuning has format version 3");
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
        cmocka_unit_test(an_ogg_file_that_is_cut_or_damaged_is_refused_but_may_have_a_tag_after_it),
        cmocka_unit_test(
            a_wav_file_that_is_cut_is_warned_of_and_one_past_the_highest_rate_is_refused),
        cmocka_unit_test(an_ogg_file_with_right_sums_and_wrong_codebooks_is_refused_as_it_loads),
        cmocka_unit_test(a_folder_loads_its_sounds_and_tuning_and_names_its_bad_files),
        cmocka_unit_test(an_unknown_name_gets_one_warning_with_the_near_miss),
        cmocka_unit_test(loudness_is_user_volume_times_volume_times_master_gain_up_to_one),
        cmocka_unit_test(an_unreadable_tuning_file_is_reported_and_means_defaults),
        cmocka_unit_test(an_effect_is_dropped_in_its_cooldown_and_waits_for_its_delay),
        cmocka_unit_test(a_full_pool_replaces_its_own_oldest_voice),
        cmocka_unit_test(when_all_voices_are_busy_the_faintest_sound_loses),
        cmocka_unit_test(music_loops_and_a_change_fades_out_then_in),
        cmocka_unit_test(music_of_any_rate_and_format_loops_without_a_click),
        cmocka_unit_test(music_plays_through_a_long_frame_and_resumes_after_a_longer_one),
        cmocka_unit_test(music_is_never_decoded_into_a_block_of_its_own),
        cmocka_unit_test(a_boost_raises_effects_past_full_gain_and_leaves_music_as_it_was),
        cmocka_unit_test(with_no_device_there_is_one_warning_and_sound_comes_when_one_does),
        cmocka_unit_test(a_lost_device_gets_one_warning_and_loops_resume_in_place_on_the_next),
        cmocka_unit_test(every_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(looking_up_or_down_brings_no_sound_nearer),
        cmocka_unit_test(a_tuning_for_no_sound_is_warned_of_and_a_newer_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
