/* Reading an instrument's layers. */
#include "synth.h"

static float read_between(const PawlJson *place, const char *key, float fallback, float low,
                          float high)
{
    float value = pawl_json_float(place, key, fallback);
    if (value < low || value > high) {
        pawl_json_report(place, key, PAWL_ERROR, "%g is not in %g..%g", value, low, high);
        return fallback;
    }
    return value;
}

static float read_seconds(const PawlJson *place, const char *key, float fallback)
{
    return read_between(place, key, fallback, 0, LONGEST_NOTE);
}

/* A number, or [time, value, time, value...]. */
static Curve read_curve(const PawlJson *layer, const char *key)
{
    PawlJson place = pawl_json_member(layer, key);
    if (!place.value) {
        return (Curve){0};
    }
    float numbers[2 * MOST_POINTS] = {0};
    size_t count = 2;
    if (pawl_json_count(&place) == 0) {
        numbers[1] = pawl_json_float(&place, NULL, 1);
    } else {
        count = pawl_json_floats(&place, NULL, numbers, 2, PAWL_COUNT(numbers));
    }
    Curve curve = {.count = count / 2};
    bool valid = count % 2 == 0 && pawl_json_count(&place) <= count;
    for (size_t i = 0; i < curve.count; i++) {
        curve.times[i] = numbers[2 * i];
        curve.values[i] = numbers[2 * i + 1];
        valid &= curve.values[i] > 0 && (i == 0 || curve.times[i] > curve.times[i - 1]);
    }
    if (!valid) {
        pawl_json_report(&place, NULL, PAWL_ERROR,
                         "a curve is up to %d pairs of a rising time and a positive value",
                         MOST_POINTS);
        return (Curve){0};
    }
    return curve;
}

static void read_wobbles(Layer *layer, const PawlJson *place)
{
    float vibrato[3] = {0};
    float tremolo[3] = {0};
    pawl_json_floats(place, "vibrato", vibrato, 2, 3);
    pawl_json_floats(place, "tremolo", tremolo, 2, 3);
    layer->vibrato = (Wobble){vibrato[0], vibrato[1], vibrato[2]};
    layer->tremolo = (Wobble){tremolo[0], tremolo[1], tremolo[2]};
}

static void read_repeat(Layer *layer, const PawlJson *parent)
{
    PawlJson place = pawl_json_object(parent, "repeat");
    pawl_json_warn_of_unknown_keys(&place,
                                   PAWL_NAMES("count", "every", "fade", "scatter", "detune"));
    layer->repeat.count = (int)pawl_json_int(&place, "count", 1, 100, 1);
    layer->repeat.every = read_seconds(&place, "every", 0);
    layer->repeat.fade = read_between(&place, "fade", 1, 0, 2);
    layer->repeat.scatter = read_seconds(&place, "scatter", 0);
    layer->repeat.detune = read_between(&place, "detune", 0, 0, 48);
}

static Layer read_layer(const PawlJson *place)
{
    static const char *const waves[] = {"sine",  "triangle", "saw", "square",
                                        "noise", "pluck",    NULL};
    static const char *const keys[] = {
        "wave",     "hz",      "ratio",   "gain",    "start",   "attack",  "decay",
        "length",   "release", "fmRatio", "fmIndex", "vibrato", "tremolo", "lowpass",
        "highpass", "band",    "band2",   "q",       "drive",   "repeat",  NULL};
    pawl_json_warn_of_unknown_keys(place, keys);
    Layer layer = {
        .wave = (Wave)pawl_json_choice(place, "wave", waves, SINE),
        .hertz = read_curve(place, "hz"),
        .ratio = read_curve(place, "ratio"),
        .gain = read_between(place, "gain", 1, 0, 100),
        .start = read_seconds(place, "start", 0),
        .attack = read_seconds(place, "attack", 0.002f),
        .decay = read_seconds(place, "decay", 0),
        .length = read_seconds(place, "length", 0),
        .release = read_seconds(place, "release", 0),
        .fm_ratio = read_between(place, "fmRatio", 1, 0, 100),
        .fm_index = read_curve(place, "fmIndex"),
        .lowpass = read_curve(place, "lowpass"),
        .highpass = read_curve(place, "highpass"),
        .bands = {read_curve(place, "band"), read_curve(place, "band2")},
        .q = read_between(place, "q", 0.7f, 0.1f, 100),
        .drive = read_between(place, "drive", 0, 0, 100),
    };
    if (layer.decay == 0 && layer.release == 0) {
        pawl_json_report(place, NULL, PAWL_ERROR, "it never ends: give a decay or a release");
    }
    if (pawl_json_has(place, "fmRatio") && !layer.fm_index.count) {
        pawl_json_report(place, "fmRatio", PAWL_WARNING, "fmRatio has no effect without fmIndex");
    }
    read_wobbles(&layer, place);
    read_repeat(&layer, place);
    return layer;
}

void instrument_read(Instrument *instrument, const PawlJson *layers)
{
    PawlJson list = pawl_json_array(layers, NULL);
    instrument->layer_count = pawl_json_count(&list);
    if (instrument->layer_count > MOST_LAYERS) {
        pawl_json_report(&list, NULL, PAWL_ERROR, "the limit is %d layers", MOST_LAYERS);
        instrument->layer_count = 0;
    }
    for (size_t i = 0; i < instrument->layer_count; i++) {
        PawlJson place = pawl_json_object_item(&list, i);
        instrument->layers[i] = read_layer(&place);
    }
}
