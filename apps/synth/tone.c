/* Turning one note of an instrument into samples: oscillator, drive, filters, envelope. */
#include "synth.h"

#define BLOCK 16          /* frames for which pitch and filters stay the same */
#define SIXTY_DB 6.9078f  /* ln(1000) */
#define STRING_SIZE 2048u /* frames; holds a 16 Hz wave */

typedef struct Filter {
    float a1, a2, a3, damping;
    float band, low; /* integrators */
} Filter;

typedef struct Oscillator {
    float phase, fm_phase; /* turns */
    PawlRandom random;
    float string[STRING_SIZE];
    uint32_t string_at;
} Oscillator;

static float curve_at(const Curve *curve, float time, float absent)
{
    if (curve->count == 0) {
        return absent;
    }
    size_t next = 0;
    while (next < curve->count && curve->times[next] <= time) {
        next++;
    }
    if (next == 0 || next == curve->count) {
        return curve->values[next ? next - 1 : 0];
    }
    float from = curve->values[next - 1];
    float along = (time - curve->times[next - 1]) / (curve->times[next] - curve->times[next - 1]);
    return from * powf(curve->values[next] / from, along);
}

static float sine_of_turns(float turns)
{
    return sinf(2 * PAWL_PI * turns);
}

static float wobble_at(Wobble wobble, float time)
{
    float depth =
        wobble.depth * (wobble.delay > 0 ? pawl_smoothstep(0, 2 * wobble.delay, time) : 1);
    return depth * sine_of_turns(wobble.rate * time);
}

/* A state-variable filter, which stays stable while its frequency moves. */
static void filter_tune(Filter *filter, float hertz, float q)
{
    float g = tanf(PAWL_PI * pawl_min(hertz, 0.45f * RATE) / RATE);
    filter->damping = 1 / q;
    filter->a1 = 1 / (1 + g * (g + filter->damping));
    filter->a2 = g * filter->a1;
    filter->a3 = g * filter->a2;
}

typedef enum Pass { LOW_PASS, HIGH_PASS, BAND_PASS } Pass;

static float filter_run(Filter *filter, Pass pass, float in)
{
    float difference = in - filter->low;
    float band = filter->a1 * filter->band + filter->a2 * difference;
    float low = filter->low + filter->a2 * filter->band + filter->a3 * difference;
    filter->band = 2 * band - filter->band;
    filter->low = 2 * low - filter->low;
    band *= filter->damping;
    return pass == LOW_PASS ? low : pass == BAND_PASS ? band : in - band - low;
}

/* Rounds off a saw's jump, which would otherwise alias. */
static float saw(float phase, float step)
{
    float naive = 2 * phase - 1;
    if (phase < step) {
        float x = phase / step - 1;
        return naive + x * x;
    }
    if (phase > 1 - step) {
        float x = (phase - 1) / step + 1;
        return naive - x * x;
    }
    return naive;
}

/* Karplus and Strong's string: a delay of one period, smoothed on each trip. */
static float pluck(Oscillator *oscillator, float step)
{
    float period = pawl_clamp(1 / step, 4, STRING_SIZE - 4);
    uint32_t at = oscillator->string_at++;
    float *string = oscillator->string;
    float value = 0;
    if (at < period) {
        /* The shape of a string pulled aside near its end, and the scrape of the pick. */
        float along = at / period;
        value = (along < 0.12f ? along / 0.12f : (1 - along) / 0.88f) * 2 - 1;
        value += pawl_random_between(&oscillator->random, -0.5f, 0.5f);
    } else {
        float delay = period - 0.25f; /* the smoothing delays by the rest */
        uint32_t back = at - (uint32_t)delay;
        float part = delay - floorf(delay);
        float first = string[back % STRING_SIZE];
        float second = string[(back - 1) % STRING_SIZE];
        float third = string[(back - 2) % STRING_SIZE];
        value = pawl_lerp(pawl_lerp(first, second, part), pawl_lerp(second, third, part), 0.25f);
    }
    return string[at % STRING_SIZE] = value;
}

static float fraction(float value)
{
    return value - floorf(value);
}

static float oscillate(Oscillator *oscillator, const Layer *layer, float step, float fm_index)
{
    float phase = oscillator->phase;
    oscillator->phase = fraction(phase + step);
    if (fm_index > 0) {
        oscillator->fm_phase = fraction(oscillator->fm_phase + step * layer->fm_ratio);
        phase = fraction(phase + fm_index * sine_of_turns(oscillator->fm_phase) / (2 * PAWL_PI));
    }
    switch (layer->wave) {
    case TRIANGLE:
        return 1 - 4 * fabsf(fraction(phase + 0.25f) - 0.5f);
    case SAW:
        return saw(phase, step);
    case SQUARE:
        return saw(phase, step) - saw(fraction(phase + 0.5f), step);
    case NOISE:
        return pawl_random_between(&oscillator->random, -1, 1);
    case PLUCK:
        return pluck(oscillator, step);
    default:
        return sine_of_turns(phase);
    }
}

static float pitch_at(const Layer *layer, Tone tone, float time)
{
    float bend_starts = pawl_min(0.25f * tone.seconds, 0.2f);
    float semitones = tone.slide * pawl_smoothstep(bend_starts, 2.2f * bend_starts + 1e-3f, time) +
                      wobble_at(layer->vibrato, time);
    float base = curve_at(&layer->hertz, time, 440 * exp2f((tone.key - 69) / 12));
    return base * curve_at(&layer->ratio, time, 1) * exp2f(semitones / 12);
}

static float envelope_at(const Layer *layer, float held, float time)
{
    float level = time < layer->attack ? time / layer->attack : 1;
    if (layer->decay > 0) {
        level *= expf(-SIXTY_DB * pawl_max(time - layer->attack, 0) / layer->decay);
    }
    if (layer->release > 0) {
        level *= 1 - pawl_smoothstep(held, held + layer->release, time);
    }
    return level * (1 - layer->tremolo.depth + wobble_at(layer->tremolo, time));
}

static float run_filters(const Layer *layer, Filter filters[4], float value)
{
    if (layer->bands[0].count) {
        float second = layer->bands[1].count ? filter_run(&filters[3], BAND_PASS, value) : 0;
        value = filter_run(&filters[2], BAND_PASS, value) + second;
    }
    value = layer->lowpass.count ? filter_run(&filters[0], LOW_PASS, value) : value;
    return layer->highpass.count ? filter_run(&filters[1], HIGH_PASS, value) : value;
}

static void play_layer(const Layer *layer, Tone tone, float detune, uint64_t seed, Signal *out)
{
    float held = layer->length > 0 ? layer->length : tone.seconds;
    float seconds = layer->release > 0 ? held + layer->release : LONGEST_NOTE;
    seconds = layer->decay > 0 ? pawl_min(seconds, layer->attack + layer->decay) : seconds;
    size_t blocks = (size_t)(seconds * RATE / BLOCK) + 1;
    out->count = 0;
    signal_extend(out, blocks * BLOCK);

    Oscillator oscillator = {.random = pawl_random_seed(seed, 0)};
    const Curve *cutoffs[] = {&layer->lowpass, &layer->highpass, &layer->bands[0],
                              &layer->bands[1]};
    Filter filters[PAWL_COUNT(cutoffs)] = {0};
    float level = 0;
    for (size_t block = 0; block < blocks; block++) {
        float time = (float)(block * BLOCK) / RATE;
        float step = pawl_min(pitch_at(layer, tone, time) * detune / RATE, 0.49f);
        float fm_index = curve_at(&layer->fm_index, time, 0);
        for (size_t i = 0; i < PAWL_COUNT(cutoffs); i++) {
            if (cutoffs[i]->count) {
                filter_tune(&filters[i], curve_at(cutoffs[i], time, 0) * detune, layer->q);
            }
        }
        float next = block + 1 < blocks ? envelope_at(layer, held, time + (float)BLOCK / RATE) : 0;
        for (size_t i = 0; i < BLOCK; i++) {
            float value = oscillate(&oscillator, layer, step, fm_index);
            value = layer->drive > 0 ? tanhf(value * layer->drive) : value;
            out->samples[block * BLOCK + i] =
                run_filters(layer, filters, value) * pawl_lerp(level, next, (float)i / BLOCK);
        }
        level = next;
    }
}

void instrument_play(const Instrument *instrument, Tone tone, Signal *out)
{
    PawlRandom random = pawl_random_seed((uint64_t)(tone.key * 16), 1);
    Signal once = {0};
    for (size_t i = 0; i < instrument->layer_count; i++) {
        const Layer *layer = &instrument->layers[i];
        float gain = layer->gain;
        for (int copy = 0; copy < layer->repeat.count; copy++) {
            float start = layer->start + copy * layer->repeat.every;
            start += layer->repeat.scatter * pawl_random_unit(&random);
            float detune = exp2f(layer->repeat.detune * pawl_random_between(&random, -1, 1) / 12);
            play_layer(layer, tone, detune, pawl_random_next(&random), &once);
            signal_add(out, &once, (size_t)(start * RATE), gain);
            gain *= layer->repeat.fade;
        }
    }
    signal_free(&once);
}
