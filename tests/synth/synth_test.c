/* Usage: synth_test PAWL_SYNTH BUILD_DIR */
#include "support.h"

#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static const char *synth, *build_dir;

typedef struct Wave {
    float *samples;
    size_t count;
    int channels, rate;
} Wave;

static Wave read_wave(const char *path)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (!file) {
        fail_msg("%s was not built", path);
    }
    Wave wave = {.count = (size_t)(info.frames * info.channels),
                 .channels = info.channels,
                 .rate = info.samplerate};
    wave.samples = pawl_alloc(NULL, wave.count, sizeof(float));
    assert_int_equal(sf_read_float(file, wave.samples, (sf_count_t)wave.count), wave.count);
    sf_close(file);
    return wave;
}

/* Renders the sound "a" of `source`. Returns the exit status, and what was printed. */
static int render(const char *source, char said[512])
{
    TestPath path = scratch_json("source.json", source);
    char command[4096];
    pawl_format(command, sizeof command, "'%s' '%s' '%s' 2>&1", synth, path.text,
                scratch_path("a.wav").text);
    FILE *output = popen(command, "r");
    assert_non_null(output);
    said[fread(said, 1, 511, output)] = 0;
    int status = pclose(output);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static Wave render_notes(const char *wave, const char *notes)
{
    char source[512];
    char said[512];
    pawl_format(source, sizeof source,
                "{'instruments': {'i': [{'wave': '%s', 'release': 0.01, 'lowpass': 500}]},"
                " 'patterns': {'p': '-:1/2'},"
                " 'sounds': {'a': {'tempo': 60, 'tracks': [{'instrument': 'i', 'notes': '%s'}]}}}",
                wave, notes);
    assert_int_equal(render(source, said), 0);
    return read_wave(scratch_path("a.wav").text);
}

/* Over the fifth of a second from `start`, by rising zero crossings. */
static double hertz_at(Wave wave, double start)
{
    double first = 0;
    double last = 0;
    int cycles = -1;
    for (size_t i = (size_t)(start * wave.rate); i < (start + 0.2) * wave.rate; i++) {
        if (wave.samples[i] < 0 && wave.samples[i + 1] >= 0) {
            last = (double)i + wave.samples[i] / (wave.samples[i] - wave.samples[i + 1]);
            first = ++cycles == 0 ? last : first;
        }
    }
    return cycles * wave.rate / (last - first);
}

TEST(every_pitched_wave_is_in_tune_within_four_cents)
{
    static const char *const waves[] = {"sine", "triangle", "saw", "square", "pluck"};
    for (size_t i = 0; i < PAWL_COUNT(waves); i++) {
        Wave wave = render_notes(waves[i], "A4 Bb4 F#5");
        assert_near(hertz_at(wave, 0.1), 440, 1);
        assert_near(hertz_at(wave, 1.1), 466.16, 1);
        assert_near(hertz_at(wave, 2.1), 739.99, 1.7);
        free(wave.samples);
    }
}

TEST(rests_patterns_and_bends_fall_where_they_are_written)
{
    Wave wave = render_notes("sine", "$p*3 A4>A5:2.5 |");
    assert_near(wave.samples[(size_t)(1.49 * wave.rate)], 0, 0);
    assert_near(hertz_at(wave, 1.5), 440, 3);
    assert_near(hertz_at(wave, 2.5), 880, 1);
    assert_near((double)wave.count / wave.rate, 4.01, 0.03);
    free(wave.samples);
}

TEST(a_fault_in_a_source_is_named_with_its_place)
{
    static const char *const cases[][2] = {
        {"{'tracks': [{'instrument': 'i', 'notes': 'C4 H4'}]}", "notes: error: \"H4\""},
        {"{'tracks': [{'instrument': 'i', 'notes': 'C4:3 | D4'}]}", "1 beats too short"},
        {"{'tracks': [{'instrument': 'i', 'notes': '$self'}]}", "\"$self\""},
        {"{'tracks': [{'instrument': 'j', 'notes': 'C4'}]}", "no instrument is named \"j\""},
        {"{'loop': true, 'tracks': [{'instrument': 'i', 'notes': 'C4'},"
         " {'instrument': 'i', 'notes': 'C4:2'}]}",
         "it has 2 beats, but the loop has 1"},
        {"{'layers': [{'hz': 100}]}", "layers[0]: error: it never ends"},
        {"{'layers': [{'hz': [0, 100, 0, 5], 'decay': 1}]}", "hz: error: a curve"},
        {"{}", "silent"},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        char source[512];
        char said[512];
        pawl_format(source, sizeof source,
                    "{'instruments': {'i': [{'decay': 1}]}, 'patterns': {'self': '$self'},"
                    " 'sounds': {'a': %s}}",
                    cases[i][0]);
        assert_int_equal(render(source, said), 1);
        assert_contains(said, cases[i][1]);
    }
}

static float bend_at(Wave wave, size_t i)
{
    size_t step = (size_t)wave.channels;
    return fabsf(wave.samples[(i + wave.count - step) % wave.count] - 2 * wave.samples[i] +
                 wave.samples[(i + step) % wave.count]);
}

/* Vorbis spreads a little of a sharp start backwards, so the first sample need only be small beside
 * those that follow. */
static bool clicks_at_an_end(Wave wave)
{
    float onset = 0;
    for (size_t i = 0; i < wave.count && i < (size_t)wave.rate / 200; i++) {
        onset = pawl_max(onset, fabsf(wave.samples[i]));
    }
    return fabsf(wave.samples[0]) > 0.003f + 0.15f * onset ||
           fabsf(wave.samples[wave.count - 1]) > 0.005f;
}

static void check_sound(const char *name, Wave wave, bool loop)
{
    assert_true(wave.count > 0);
    double sum = 0;
    double bends = 0;
    float peak = 0;
    size_t squashed = 0;
    for (size_t i = 0; i < wave.count; i++) {
        sum += wave.samples[i];
        peak = pawl_max(peak, fabsf(wave.samples[i]));
        squashed += fabsf(wave.samples[i]) > 0.8f;
        bends += loop && (i < 200 || wave.count - i < 200) ? bend_at(wave, i) / 400 : 0;
    }
    double count = (double)wave.count;
    if (peak < 0.05f || peak >= 1 || (double)squashed / count > 0.002) {
        fail_msg("%s peaks at %g, with %zu samples near the top", name, peak, squashed);
    }
    if (fabs(sum / count) > 0.002) {
        fail_msg("%s is off centre by %g", name, sum / count);
    }
    if (loop ? bend_at(wave, 0) > 4 * bends + 0.002 : clicks_at_an_end(wave)) {
        fail_msg("%s clicks at its ends", name);
    }
}

static void check_game(const char *game)
{
    char path[1024];
    PawlIssues issues = {0};
    PawlJson source;
    pawl_format(path, sizeof path, "apps/%s/assets/sound/sounds.json", game);
    assert_true(pawl_json_load(&source, source_path(path).text, &issues));
    PawlJson sounds = pawl_json_object(&source, "sounds");
    assert_true(pawl_json_count(&sounds) > 20);
    for (PawlJson sound = {0}; pawl_json_next_member(&sounds, &sound);) {
        pawl_format(path, sizeof path, "%s/apps/%s/assets/sound/%s.ogg", build_dir, game,
                    sound.key);
        Wave wave = read_wave(path);
        check_sound(sound.key, wave, pawl_json_bool(&sound, "loop", false));
        free(wave.samples);
    }
    pawl_json_free(&source);
    pawl_issues_free(&issues);
}

TEST(every_sound_of_both_games_is_built_audible_unclipped_and_free_of_clicks)
{
    check_game("match3");
    check_game("shooter");
}

TEST(a_key_with_no_effect_is_warned_of_and_a_newer_source_is_refused)
{
    char said[512];
    assert_int_equal(render("{'sounds': {'a': {'loop': true, 'layers': [{'decay': 0.1}]}}}", said),
                     0);
    assert_contains(said, "line 1: $.sounds.a.loop: warning: loop has no effect");
    assert_int_equal(render("{'version': 3}", said), 1);
    assert_contains(said, "sound source has format version 3");
}

TEST(a_file_that_is_no_sound_is_not_replaced)
{
    TestPath path = scratch_path("a.wav");
    assert_true(pawl_file_write(path.text, "lyrics", 6, NULL));
    char said[512];
    assert_int_equal(render("{}", said), 2);
    assert_contains(said, "not a WAV sound");
    remove(path.text);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return EXIT_FAILURE;
    }
    synth = argv[1];
    build_dir = argv[2];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pitched_wave_is_in_tune_within_four_cents),
        cmocka_unit_test(rests_patterns_and_bends_fall_where_they_are_written),
        cmocka_unit_test(a_fault_in_a_source_is_named_with_its_place),
        cmocka_unit_test(every_sound_of_both_games_is_built_audible_unclipped_and_free_of_clicks),
        cmocka_unit_test(a_key_with_no_effect_is_warned_of_and_a_newer_source_is_refused),
        cmocka_unit_test(a_file_that_is_no_sound_is_not_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
