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
    if (pawl_audio_use_device(audio)) {
        alSourcef(music->stream.source, AL_GAIN, 0);
        pawl_stream_play(&music->stream, music->playing ? &music->playing->file : NULL);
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
        alSourcef(music->stream.source, AL_GAIN, level * music->fade / audio->effects_boost);
        pawl_stream_feed(&music->stream);
    }
}
