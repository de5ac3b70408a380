/* The sound device: OpenAL Soft, or in a browser Emscripten's OpenAL over Web Audio. */
#ifndef PAWL_PLATFORM_SOUND_H
#define PAWL_PLATFORM_SOUND_H

#include "openal.h"

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>

/* A browser allows no sound before the user's first gesture. */
bool pawl_sound_allowed(void);
/* NULL if there is none. A loopback device is heard only through pawl_sound_render. */
ALCdevice *pawl_sound_open(bool loopback);
/* Its mix passes through a limiter, so that it never clips. */
ALCcontext *pawl_sound_create_context(ALCdevice *device, bool loopback);
bool pawl_sound_connected(ALCdevice *device);
void pawl_sound_render(ALCdevice *device, float *samples, size_t frames);

#define PAWL_MOST_SAMPLES (64 << 20) /* twelve minutes of CD stereo */

typedef struct PawlSamples {
    int16_t *samples; /* channels interleaved; the caller frees them */
    size_t frames;
    int channels, rate;
} PawlSamples;

/* Reads a whole file of one or two channels, in a format that only libsndfile knows. */
bool pawl_sound_decode_rare(PawlSamples *sound, const char *path, const PawlAllocator *allocator,
                            PawlError *error);

#endif
