/* Creating the audio system, its settings, and its update for each frame. */
#include "audio_internal.h"

#include <assert.h>
#include <string.h>

#define MOST_VOICES 250
#define SECONDS_BETWEEN_RETRIES 2.0

static void go_mute(PawlAudio *audio, const char *why)
{
    pawl_log(&audio->desc.log, PAWL_LOG_WARNING, "%s; carrying on without sound", why);
    audio->retry_at = audio->now + SECONDS_BETWEEN_RETRIES;
}

PawlAudio *pawl_audio_create(const PawlAudioDesc *desc, PawlError *error)
{
    if (desc->max_voices > MOST_VOICES) {
        pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "max_voices is %u; the limit is %d",
                  desc->max_voices, MOST_VOICES);
        return NULL;
    }
    uint32_t voice_count = desc->max_voices ? desc->max_voices : 32;
    PawlAudio *audio = pawl_alloc(desc->allocator, 1, sizeof *audio);
    Voice *voices = pawl_alloc(desc->allocator, voice_count, sizeof *voices);
    if (!audio || !voices) {
        pawl_free(desc->allocator, audio);
        pawl_free(desc->allocator, voices);
        pawl_fail_memory(error);
        return NULL;
    }
    *audio = (PawlAudio){.desc = *desc,
                         .voices = voices,
                         .effects_volume = 1,
                         .music_volume = 1,
                         .master_gain = 1,
                         .effects_boost = 1,
                         .listener_forward = pawl_vec3(0, 0, -1)};
    audio->desc.max_voices = voice_count;
    if (pawl_sound_allowed() && !pawl_audio_open_device(audio)) {
        go_mute(audio, "there is no audio device");
    }
    return audio;
}

void pawl_audio_destroy(PawlAudio *audio)
{
    if (!audio) {
        return;
    }
    pawl_audio_close_device(audio);
    pawl_audio_free_sounds(audio);
    pawl_free(audio->desc.allocator, audio->voices);
    pawl_free(audio->desc.allocator, audio);
}

static void watch_device(PawlAudio *audio)
{
    if (audio->context && !pawl_sound_connected(audio->device)) {
        pawl_audio_close_device(audio);
        go_mute(audio, "the audio device was lost");
    } else if (!audio->context && pawl_sound_allowed() && audio->now >= audio->retry_at) {
        audio->retry_at = audio->now + SECONDS_BETWEEN_RETRIES;
        if (pawl_audio_open_device(audio)) {
            pawl_log(&audio->desc.log, PAWL_LOG_INFO, "found an audio device");
            pawl_audio_set_listener(audio, audio->listener, audio->listener_forward);
        }
    }
}

void pawl_audio_update(PawlAudio *audio, float seconds)
{
    seconds = pawl_clamp(seconds, 0, 3600);
    audio->now += seconds;
    watch_device(audio);
    pawl_audio_update_voices(audio);
    pawl_audio_update_music(audio, seconds);
}

bool pawl_audio_has_device(const PawlAudio *audio)
{
    return audio->context != NULL;
}

void pawl_audio_set_volumes(PawlAudio *audio, float effects, float music)
{
    audio->effects_volume = pawl_clamp(effects, 0, 1);
    audio->music_volume = pawl_clamp(music, 0, 1);
    pawl_audio_apply_voice_gains(audio);
    pawl_audio_update_music(audio, 0);
}

void pawl_audio_set_listener(PawlAudio *audio, PawlVec3 position, PawlVec3 forward)
{
    audio->listener = position;
    /* Looking straight up or down leaves left and right undefined, so the old facing is kept. */
    if (fabsf(forward.x) + fabsf(forward.z) > 1e-6f) {
        audio->listener_forward = glms_vec3_divs(forward, glms_vec3_norm(forward));
    }
    if (pawl_audio_use_device(audio)) {
        PawlVec3 ahead = audio->listener_forward;
        /* OpenAL Soft takes "up" as it is given, and a slanted one would squash distances. */
        PawlVec3 up = glms_vec3_cross(pawl_vec3(-ahead.z, 0, ahead.x), ahead);
        alListenerfv(AL_POSITION, position.raw);
        alListenerfv(AL_ORIENTATION, (const float[]){ahead.x, ahead.y, ahead.z, up.x, up.y, up.z});
    }
    if (audio->more_listener_count > 0) {
        audio->more_listener_count = 0;
        pawl_audio_place_voices(audio);
    }
}

void pawl_audio_add_listener(PawlAudio *audio, PawlVec3 position, PawlVec3 forward)
{
    if (audio->more_listener_count < PAWL_COUNT(audio->more_listeners)) {
        audio->more_listeners[audio->more_listener_count++] = (Listener){position, forward};
        pawl_audio_place_voices(audio);
    }
}

void pawl_audio_render(PawlAudio *audio, float *samples, size_t frames)
{
    assert(audio->desc.loopback);
    memset(samples, 0, frames * 2 * sizeof *samples);
    for (size_t done = 0, count = 0; done < frames && pawl_audio_use_device(audio); done += count) {
        count = frames - done < STREAM_BUFFER_FRAMES ? frames - done : STREAM_BUFFER_FRAMES;
        pawl_sound_render(audio->device, samples + 2 * done, count);
        if (done + count < frames) {
            pawl_stream_feed(&audio->music.stream);
        }
    }
}
