/* Opening and closing OpenAL's device, which can come and go while the game runs. */
#include "audio_internal.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef void (*AlsaReporter)(const char *, int, const char *, int, const char *, va_list);

static void ignore_alsa(const char *file, int line, const char *function, int code,
                        const char *format, va_list arguments)
{
    (void)file, (void)line, (void)function, (void)code, (void)format, (void)arguments;
}

/* Sets this thread's handler of ALSA's errors, if OpenAL has loaded ALSA, and returns the old
 * one. */
static AlsaReporter swap_alsa_reporter(AlsaReporter reporter)
{
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NOLOAD);
    if (!alsa) {
        return NULL;
    }
    AlsaReporter (*set)(AlsaReporter) = NULL;
    void *symbol = dlsym(alsa, "snd_lib_error_set_local");
    memcpy(&set, &symbol, sizeof set);
    AlsaReporter previous = set ? set(reporter) : NULL;
    dlclose(alsa);
    return previous;
}

/* Left alone, OpenAL and ALSA print nine lines for each failed try. */
static ALCdevice *open_quietly(void)
{
    setenv("ALSOFT_LOGLEVEL", "0", 0);
    alcGetString(NULL, ALC_DEFAULT_DEVICE_SPECIFIER); /* loads the backend */
    AlsaReporter previous = swap_alsa_reporter(ignore_alsa);
    ALCdevice *device = alcOpenDevice(NULL);
    swap_alsa_reporter(previous);
    return device;
}

bool pawl_audio_open_device(PawlAudio *audio)
{
    /* clang-format off */
    static const ALCint loopback_format[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_FREQUENCY, PAWL_AUDIO_LOOPBACK_RATE,
        ALC_HRTF_SOFT, ALC_FALSE,
        0,
    };
    /* clang-format on */
    audio->device = audio->desc.loopback ? alcLoopbackOpenDeviceSOFT(NULL) : open_quietly();
    if (!audio->device) {
        return false;
    }
    audio->context = alcCreateContext(audio->device, audio->desc.loopback ? loopback_format : NULL);
    if (!pawl_audio_use_device(audio)) {
        pawl_audio_close_device(audio);
        return false;
    }
    alDistanceModel(AL_INVERSE_DISTANCE_CLAMPED);
    for (uint32_t i = 0; i < audio->desc.max_voices; i++) {
        Voice *voice = &audio->voices[i];
        alGenSources(1, &voice->source);
        if (voice->play.loop) {
            voice->started = false; /* so that it starts again */
        }
    }
    alGenSources(1, &audio->music.source);
    audio->music.playing = NULL;
    return true;
}

void pawl_audio_close_device(PawlAudio *audio)
{
    if (pawl_audio_use_device(audio)) {
        for (uint32_t i = 0; i < audio->desc.max_voices; i++) {
            alDeleteSources(1, &audio->voices[i].source);
        }
        alDeleteSources(1, &audio->music.source);
        for (Sound *sound = audio->sounds; sound; sound = sound->next) {
            alDeleteBuffers(2, (const ALuint[]){sound->buffer, sound->mono_buffer});
            sound->buffer = sound->mono_buffer = 0;
        }
        alcMakeContextCurrent(NULL);
    }
    if (audio->context) {
        alcDestroyContext(audio->context);
    }
    if (audio->device) {
        alcCloseDevice(audio->device);
    }
    audio->context = NULL;
    audio->device = NULL;
}

bool pawl_audio_device_is_connected(const PawlAudio *audio)
{
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(audio->device, ALC_CONNECTED, 1, &connected);
    return connected;
}

bool pawl_audio_use_device(const PawlAudio *audio)
{
    return audio->context &&
           (alcGetCurrentContext() == audio->context || alcMakeContextCurrent(audio->context));
}
