#include "platform/sound.h"

#include <emscripten/emscripten.h>

#include <string.h>

/* clang-format off */
EM_JS(bool, page_had_gesture, (void), { return Module.page.input.hadGesture(); })
EM_JS(void, page_take_sound, (ALCcontext *context), {
    const {audioCtx, gain} = AL.contexts[context];
    Module.page.sound = audioCtx;
    /* Queued buffers go to the browser at once, not 0.1 s ahead, so they play through a long frame. */
    AL.QUEUE_LOOKAHEAD = 10;
    /* A compressor makes up for what it takes at full scale, to the power of 0.6. That is undone. */
    const threshold = -3, ratio = 20;
    const limiter = new DynamicsCompressorNode(audioCtx, {threshold, ratio, knee: 0, attack: 0, release: 0.2});
    const trim = new GainNode(audioCtx, {gain: 10 ** (0.6 * threshold * (1 - 1 / ratio) / 20)});
    gain.disconnect();
    gain.connect(limiter).connect(trim).connect(audioCtx.destination);
})
/* clang-format on */

bool pawl_sound_allowed(void)
{
    return page_had_gesture();
}

ALCdevice *pawl_sound_open(bool loopback)
{
    return loopback ? NULL : alcOpenDevice(NULL);
}

/* The page silences it while hidden. */
ALCcontext *pawl_sound_create_context(ALCdevice *device, bool loopback)
{
    (void)loopback;
    ALCcontext *context = alcCreateContext(device, NULL);
    if (context) {
        page_take_sound(context);
    }
    return context;
}

/* The browser moves from one output to another by itself. */
bool pawl_sound_connected(ALCdevice *device)
{
    (void)device;
    return true;
}

void pawl_sound_render(ALCdevice *device, float *samples, size_t frames)
{
    (void)device;
    memset(samples, 0, frames * 2 * sizeof *samples);
}
