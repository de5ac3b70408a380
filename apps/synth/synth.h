/* A small synthesiser: instruments and scores in JSON become samples. See docs/sound.md. */
#ifndef SYNTH_H
#define SYNTH_H

#include <pawl/core.h>

#define RATE 32000 /* frames a second */
#define LONGEST_NOTE 20.0f
#define MOST_POINTS 8
#define MOST_LAYERS 12

/* Mono samples that grow on demand. Zeroed, it is empty. */
typedef struct Signal {
    float *samples;
    size_t count, capacity;
} Signal;

/* Lengthens the signal with silence. Exits if memory runs out. */
void signal_extend(Signal *signal, size_t count);
void signal_add(Signal *to, const Signal *from, size_t offset, float gain);
/* One sample of each channel in turn. */
Signal signal_interleave(const Signal *channels, int channel_count);
void signal_free(Signal *signal);

/* A positive value that glides between points in time. With no points it is absent. */
typedef struct Curve {
    float times[MOST_POINTS], values[MOST_POINTS];
    size_t count;
} Curve;

typedef enum Wave { SINE, TRIANGLE, SAW, SQUARE, NOISE, PLUCK } Wave;

typedef struct Wobble {
    float rate, depth, delay;
} Wobble;

typedef struct Layer {
    Wave wave;
    Curve hertz, ratio;
    float gain, start, attack, decay, length, release;
    float fm_ratio;
    Curve fm_index;
    Wobble vibrato, tremolo;
    Curve lowpass, highpass, bands[2];
    float q, drive;
    struct {
        int count;
        float every, fade, scatter, detune;
    } repeat;
} Layer;

typedef struct Instrument {
    Layer layers[MOST_LAYERS];
    size_t layer_count;
} Instrument;

typedef struct Tone {
    float key, slide; /* MIDI number, and semitones to bend by */
    float seconds;    /* until the key is let go */
} Tone;

typedef struct Note {
    Tone tone;
    float start; /* seconds */
    float velocity;
} Note;

typedef struct Score {
    PAWL_ARRAY(Note) notes;
    double beats;
} Score;

void instrument_read(Instrument *instrument, const PawlJson *layers);
/* Adds one note to `out`. */
void instrument_play(const Instrument *instrument, Tone tone, Signal *out);

/* Reads a line of notes or an array of lines, which may name `patterns`. */
void score_read(Score *score, const PawlJson *lines, const PawlJson *patterns, float tempo);

/* Adds a room's echo to both channels, lengthening them by about `seconds`. */
void reverb_add(Signal channels[2], float amount, float seconds);

/* Renders one sound of a source file into left and right. Returns how many channels to keep. */
int mix_sound(Signal channels[2], const PawlJson *source, const PawlJson *sound);

/* Each appends a whole file. */
bool encode_wav(const Signal *channels, int channel_count, PawlBuffer *wav, PawlError *error);
bool encode_ogg(const Signal *channels, int channel_count, PawlBuffer *ogg, PawlError *error);

#endif
