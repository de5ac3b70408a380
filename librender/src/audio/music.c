/* One looping track, and the fades between tracks. */
#include "audio_internal.h"

#define FADE_SECONDS 0.4f

void pawl_audio_play_music(PawlAudio *audio, const char *name)
{
    audio->music.wanted = name ? pawl_audio_need_sound(audio, name) : NULL;
}

static void change_track(PawlAudio *audio)
{
    Music *music = &audio->music;
    music->playing = music->wanted;
    music->fade = 0;
    if (!pawl_audio_use_device(audio)) {
        return;
    }
    alSourceStop(music->source);
    if (music->playing) {
        alSourcei(music->source, AL_BUFFER, (ALint)pawl_audio_buffer(audio, music->playing, false));
        alSourcei(music->source, AL_LOOPING, AL_TRUE);
        alSourcei(music->source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcef(music->source, AL_GAIN, 0);
        alSourcePlay(music->source);
    }
}

void pawl_audio_update_music(PawlAudio *audio, float seconds)
{
    Music *music = &audio->music;
    float change = seconds / FADE_SECONDS;
    if (music->playing == music->wanted) {
        music->fade = pawl_min(music->fade + change, 1);
    } else if (music->playing && music->fade > change) {
        music->fade -= change;
    } else {
        change_track(audio);
    }
    if (music->playing && pawl_audio_use_device(audio)) {
        float level = pawl_min(audio->music_volume * music->playing->music_volume, 1);
        alSourcef(music->source, AL_GAIN, level * music->fade);
    }
}
