/* A room, as eight delays that feed each other through a Householder matrix. */
#include "synth.h"

#define LINES 8
#define LINE_SIZE 4096u

/* Smears a click in time without colouring it, so that the echoes do not flutter. */
static void diffuse(Signal *signal, size_t delay)
{
    float memory[512] = {0};
    for (size_t i = 0; i < signal->count; i++) {
        float delayed = memory[i % delay];
        float fed = signal->samples[i] + 0.6f * delayed + 1e-20f;
        memory[i % delay] = fed;
        signal->samples[i] = delayed - 0.6f * fed;
    }
}

void reverb_add(Signal channels[2], float amount, float seconds)
{
    static const size_t delays[LINES] = {887, 1069, 1259, 1489, 1721, 1993, 2269, 2579};
    size_t count = channels[0].count + (size_t)(seconds * RATE);
    Signal input = {0};
    Signal lines = {0};
    for (int side = 0; side < 2; side++) {
        signal_extend(&channels[side], count);
        signal_add(&input, &channels[side], 0, 0.25f);
    }
    signal_extend(&lines, LINES * LINE_SIZE);
    diffuse(&input, 149);
    diffuse(&input, 401);

    float kept[LINES];
    float muffled[LINES] = {0};
    for (size_t line = 0; line < LINES; line++) {
        kept[line] = powf(0.001f, (float)delays[line] / (seconds * RATE));
    }
    float rumble = 0;
    for (size_t i = 0; i < count; i++) {
        rumble += 0.03f * (input.samples[i] - rumble); /* bass stays dry */
        float sum = 0;
        for (size_t line = 0; line < LINES; line++) {
            float out = lines.samples[(i - delays[line]) % LINE_SIZE * LINES + line] * kept[line];
            muffled[line] += 0.6f * (out - muffled[line]);
            sum += muffled[line];
            channels[line % 2].samples[i] += (line & 2 ? -amount : amount) * muffled[line];
        }
        for (size_t line = 0; line < LINES; line++) {
            float in = (input.samples[i] - rumble) * (line % 3 ? 1 : -1);
            lines.samples[i % LINE_SIZE * LINES + line] = in + muffled[line] - sum * 2 / LINES;
        }
    }
    signal_free(&input);
    signal_free(&lines);
}
