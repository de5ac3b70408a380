/* From tracks to a finished sound: placing notes, closing the loop, setting the level. */
#include "synth.h"

#include <ebur128.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CEILING 0.89f /* -1 dB */
#define LONGEST_SOUND 300

typedef struct Track {
    Instrument instrument;
    Score score;
    float gain, pan, transpose;
    float echo[2]; /* seconds, and what each repeat keeps */
} Track;

void signal_extend(Signal *signal, size_t count)
{
    if (count <= signal->count) {
        return;
    }
    if (!pawl_reserve(NULL, &signal->samples, &signal->capacity, count, sizeof(float))) {
        fputs("pawl-synth: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    memset(signal->samples + signal->count, 0, (count - signal->count) * sizeof(float));
    signal->count = count;
}

void signal_add(Signal *to, const Signal *from, size_t offset, float gain)
{
    signal_extend(to, offset + from->count);
    for (size_t i = 0; i < from->count; i++) {
        to->samples[offset + i] += gain * from->samples[i];
    }
}

Signal signal_interleave(const Signal *channels, int channel_count)
{
    Signal frames = {0};
    signal_extend(&frames, channels[0].count * channel_count);
    for (size_t i = 0; i < frames.count; i++) {
        frames.samples[i] = channels[i % channel_count].samples[i / channel_count];
    }
    return frames;
}

void signal_free(Signal *signal)
{
    pawl_free(NULL, signal->samples);
    *signal = (Signal){0};
}

static float read_clamped(const PawlJson *place, const char *key, float fallback, float low,
                          float high)
{
    float number = pawl_json_float(place, key, fallback);
    if (number < low || number > high) {
        pawl_json_report(place, key, PAWL_WARNING, "%s runs from %g to %g, but is %g", key, low,
                         high, number);
    }
    return pawl_clamp(number, low, high);
}

static void read_track(Track *track, const PawlJson *source, const PawlJson *place, float tempo)
{
    pawl_json_warn_of_unknown_keys(
        place, PAWL_NAMES("instrument", "notes", "gain", "pan", "transpose", "echo"));
    PawlJson instruments = pawl_json_object(source, "instruments");
    PawlJson patterns = pawl_json_object(source, "patterns");
    const char *name = pawl_json_string(place, "instrument", "");
    PawlJson layers = pawl_json_member(&instruments, name);
    if (!layers.value) {
        pawl_json_report(place, "instrument", PAWL_ERROR, "no instrument is named \"%s\"", name);
    }
    instrument_read(&track->instrument, &layers);
    PawlJson notes = pawl_json_member(place, "notes");
    score_read(&track->score, &notes, &patterns, tempo);
    track->gain = pawl_json_float(place, "gain", 1);
    track->pan = read_clamped(place, "pan", 0, -1, 1);
    track->transpose = pawl_json_float(place, "transpose", 0);
    pawl_json_floats(place, "echo", track->echo, 2, 2);
    track->echo[0] = pawl_clamp(track->echo[0], 0, 8) * 60 / tempo;
}

static bool same_tone(Tone a, Tone b)
{
    return a.key == b.key && a.slide == b.slide && a.seconds == b.seconds;
}

/* Renders each distinct tone once, and places it wherever it is played. */
static void play_score(Track *track, Signal *out)
{
    PawlRandom touch = pawl_random_seed(track->score.notes.count, 2);
    Signal played = {0};
    Note *const end = track->score.notes.items + track->score.notes.count;
    for (const Note *first = track->score.notes.items; first < end; first++) {
        if (first->velocity == 0) {
            continue;
        }
        Tone tone = first->tone;
        played.count = 0;
        instrument_play(&track->instrument,
                        (Tone){tone.key + track->transpose, tone.slide, tone.seconds}, &played);
        for (Note *note = track->score.notes.items; note < end; note++) {
            if (same_tone(note->tone, tone)) {
                float gain = note->velocity * pawl_random_between(&touch, 0.88f, 1);
                signal_add(out, &played, (size_t)(note->start * RATE), gain);
                note->velocity = 0;
            }
        }
    }
    signal_free(&played);
}

/* Echoes come from alternate sides. */
static void play_track(Track *track, Signal channels[2])
{
    Signal dry = {0};
    play_score(track, &dry);
    float gain = track->gain;
    for (int echo = 0; echo <= (track->echo[1] > 0 ? 3 : 0); echo++) {
        float pan = echo == 0 ? track->pan : (echo % 2 ? 0.7f : -0.7f);
        size_t offset = (size_t)(echo * track->echo[0] * RATE);
        signal_add(&channels[0], &dry, offset, gain * sqrtf((1 - pan) / 2));
        signal_add(&channels[1], &dry, offset, gain * sqrtf((1 + pan) / 2));
        gain *= track->echo[1];
    }
    signal_free(&dry);
}

/* Returns the seconds that the longest track takes. */
static double play_tracks(Signal channels[2], const PawlJson *source, const PawlJson *sound)
{
    float tempo = read_clamped(sound, "tempo", 120, 10, 2000);
    bool loop = pawl_json_bool(sound, "loop", false);
    PawlJson list = pawl_json_array(sound, "tracks");
    double beats = 0;
    for (size_t i = 0; i < pawl_json_count(&list); i++) {
        PawlJson place = pawl_json_object_item(&list, i);
        Track track = {0};
        read_track(&track, source, &place, tempo);
        if (loop && i > 0 && fabs(track.score.beats - beats) > 1e-3) {
            pawl_json_report(&place, "notes", PAWL_ERROR, "it has %g beats, but the loop has %g",
                             track.score.beats, beats);
        } else if (track.score.beats * 60 / tempo > LONGEST_SOUND) {
            pawl_json_report(&place, "notes", PAWL_ERROR, "the limit is %d s", LONGEST_SOUND);
        }
        beats = fmax(beats, track.score.beats);
        if (sound->issues->errors == 0) {
            play_track(&track, channels);
        }
        pawl_array_free(NULL, &track.score.notes);
    }
    return beats * 60 / tempo;
}

static void play_layers(Signal channels[2], const PawlJson *sound)
{
    PawlJson layers = pawl_json_member(sound, "layers");
    Instrument instrument;
    instrument_read(&instrument, &layers);
    Signal played = {0};
    instrument_play(&instrument, (Tone){.key = 69}, &played);
    signal_add(&channels[0], &played, 0, sqrtf(0.5f));
    signal_add(&channels[1], &played, 0, sqrtf(0.5f));
    signal_free(&played);
}

static void remove_offset(Signal *signal)
{
    signal_extend(signal, signal->count + RATE / 20);
    double offset = 0;
    for (size_t i = 0; i < signal->count; i++) {
        offset += 0.005 * (signal->samples[i] - offset);
        signal->samples[i] -= (float)offset;
    }
}

/* What rings on past the end sounds at the start, so the seam is like any other moment. */
static void close_loop(Signal *signal, size_t length)
{
    signal_extend(signal, length);
    for (size_t i = length; i < signal->count; i++) {
        signal->samples[i % length] += signal->samples[i];
    }
    signal->count = length;
}

static void trim_silence(Signal *signal)
{
    while (signal->count > 0 && fabsf(signal->samples[signal->count - 1]) < 0.001f) {
        signal->count--;
    }
}

/* The root mean square of the loudest stretch of `window` frames. */
static float loudest_level(const Signal channels[2], size_t window)
{
    double sum = 0;
    double most = 0;
    for (size_t i = 0; i < channels[0].count; i++) {
        for (int side = 0; side < 2; side++) {
            const float *samples = channels[side].samples;
            sum += samples[i] * samples[i];
            sum -= i >= window ? samples[i - window] * samples[i - window] : 0;
        }
        most = fmax(most, sum);
    }
    return (float)sqrt(most / (double)(2 * window));
}

/* By ITU-R BS.1770, as a factor: 1 is 0 LUFS. A sound shorter than one block of that method is
 * measured with silence after it. */
static float integrated_loudness(const Signal channels[2], int channel_count)
{
    Signal frames = signal_interleave(channels, channel_count);
    signal_extend(&frames, (size_t)channel_count * RATE * 4 / 10);
    ebur128_state *meter = ebur128_init((unsigned)channel_count, RATE, EBUR128_MODE_I);
    double lufs = -HUGE_VAL;
    if (meter) {
        ebur128_add_frames_float(meter, frames.samples, frames.count / channel_count);
        ebur128_loudness_global(meter, &lufs);
        ebur128_destroy(&meter);
    }
    signal_free(&frames);
    return (float)pow(10, lufs / 20);
}

/* What brings the sound to its "loudness" or "level". `window` is the frames that a level is of. */
static float gain_wanted(const Signal channels[2], int channel_count, size_t window,
                         const PawlJson *sound)
{
    bool in_lufs = pawl_json_has(sound, "loudness");
    if (in_lufs && pawl_json_has(sound, "level")) {
        pawl_json_report(sound, "level", PAWL_WARNING, "level has no effect beside loudness");
    }
    float measured =
        in_lufs ? integrated_loudness(channels, channel_count) : loudest_level(channels, window);
    if (!(measured > 1e-5f) && sound->issues->errors == 0) {
        pawl_json_report(sound, NULL, PAWL_ERROR, "it is silent");
    }
    float wanted = powf(10, pawl_json_float(sound, in_lufs ? "loudness" : "level", -18) / 20);
    return wanted / pawl_max(measured, 1e-5f);
}

/* Peaks are rounded off, so that nothing clips. */
static void amplify(Signal *signal, float gain)
{
    const float knee = 0.6f;
    for (size_t i = 0; i < signal->count; i++) {
        float size = fabsf(signal->samples[i] * gain);
        if (size > knee) {
            size = knee + (CEILING - knee) * tanhf((size - knee) / (CEILING - knee));
        }
        signal->samples[i] = copysignf(size, signal->samples[i]);
    }
}

int mix_sound(Signal channels[2], const PawlJson *source, const PawlJson *sound)
{
    static const char *const track_keys[] = {"tempo", "loop"};
    pawl_json_warn_of_unknown_keys(
        sound, PAWL_NAMES("layers", "tracks", "tempo", "loop", "level", "loudness", "reverb"));
    size_t length = (size_t)round(play_tracks(channels, source, sound) * RATE);
    play_layers(channels, sound);
    float reverb[2] = {0};
    if (pawl_json_floats(sound, "reverb", reverb, 2, 2)) {
        reverb_add(channels, reverb[0], pawl_clamp(reverb[1], 0.1f, 10));
    }
    bool loop = pawl_json_bool(sound, "loop", false) && length > 0;
    for (size_t i = 0; i < PAWL_COUNT(track_keys); i++) {
        if (!pawl_json_has(sound, "tracks") && pawl_json_has(sound, track_keys[i])) {
            pawl_json_report(sound, track_keys[i], PAWL_WARNING, "%s has no effect without tracks",
                             track_keys[i]);
        }
    }
    for (int side = 0; side < 2; side++) {
        remove_offset(&channels[side]);
        if (loop) {
            close_loop(&channels[side], length);
        }
    }
    int channel_count = loop ? 2 : 1;
    float gain = gain_wanted(channels, channel_count, loop ? length : RATE / 10, sound);
    for (int side = 0; side < 2; side++) {
        amplify(&channels[side], gain);
    }
    if (!loop) {
        trim_silence(&channels[0]);
    }
    return channel_count;
}
