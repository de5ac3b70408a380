/* Opening and closing OpenAL's device, which can come and go while the game runs. */
#include "audio_internal.h"

bool pawl_audio_open_device(PawlAudio *audio)
{
    audio->device = pawl_sound_open(audio->desc.loopback);
    if (!audio->device) {
        return false;
    }
    audio->context = pawl_sound_create_context(audio->device, audio->desc.loopback);
    if (!pawl_audio_use_device(audio)) {
        pawl_audio_close_device(audio);
        return false;
    }
    alDistanceModel(AL_INVERSE_DISTANCE_CLAMPED);
    alListenerf(AL_GAIN, audio->effects_boost);
    for (uint32_t i = 0; i < audio->desc.max_voices; i++) {
        Voice *voice = &audio->voices[i];
        alGenSources(1, &voice->source);
        if (voice->play.loop) {
            voice->started = false; /* so that it starts again */
        }
    }
    pawl_stream_create(&audio->music.stream, audio->device);
    audio->music.playing = NULL;
    return true;
}

void pawl_audio_close_device(PawlAudio *audio)
{
    if (pawl_audio_use_device(audio)) {
        for (uint32_t i = 0; i < audio->desc.max_voices; i++) {
            alDeleteSources(1, &audio->voices[i].source);
        }
        pawl_stream_destroy(&audio->music.stream);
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

bool pawl_audio_use_device(const PawlAudio *audio)
{
    return audio->context &&
           (alcGetCurrentContext() == audio->context || alcMakeContextCurrent(audio->context));
}
