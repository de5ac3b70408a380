/* Sound effects: a fixed pool of voices, where the faintest is stolen when all are busy. */
#include "audio_internal.h"

static float gain_of(const PawlAudio *audio, const Voice *voice)
{
    float tuned = audio->effects_volume * voice->sound->tuning.volume * audio->master_gain;
    return pawl_clamp(pawl_clamp(tuned, 0, 1) * voice->play.volume, 0, 1);
}

/* The place that is to the first listener what `place` is to the nearest. */
static PawlVec3 heard_at(const PawlAudio *audio, PawlVec3 place)
{
    PawlVec3 heard = place;
    for (size_t i = 0; i < audio->more_listener_count; i++) {
        const Listener *other = &audio->more_listeners[i];
        PawlVec3 way = glms_vec3_sub(place, other->position);
        if (glms_vec3_norm(way) < glms_vec3_distance(heard, audio->listener)) {
            float turn = atan2f(audio->listener_forward.x, audio->listener_forward.z) -
                         atan2f(other->forward.x, other->forward.z);
            heard = glms_vec3_add(audio->listener, glms_vec3_rotate(way, turn, pawl_vec3(0, 1, 0)));
        }
    }
    return heard;
}

static void place_source(const PawlAudio *audio, const Voice *voice)
{
    const PawlPlayDesc *play = &voice->play;
    PawlVec3 place = play->positional ? heard_at(audio, play->position) : play->position;
    alSourcefv(voice->source, AL_POSITION, place.raw);
}

/* How loud it is at the listener, whatever the player's volume setting. */
static float prominence(const PawlAudio *audio, const Voice *voice)
{
    const PawlPlayDesc *play = &voice->play;
    float distance =
        play->positional ? glms_vec3_distance(heard_at(audio, play->position), audio->listener) : 0;
    return pawl_min(voice->sound->tuning.volume, 1) * play->volume * play->radius /
           pawl_max(distance, play->radius);
}

static void start(PawlAudio *audio, Voice *voice)
{
    voice->started = true;
    if (!pawl_audio_use_device(audio)) {
        return;
    }
    const PawlPlayDesc *play = &voice->play;
    ALuint source = voice->source;
    alSourcei(source, AL_BUFFER, (ALint)pawl_audio_buffer(audio, voice->sound, play->positional));
    alSourcef(source, AL_GAIN, gain_of(audio, voice));
    alSourcef(source, AL_PITCH, play->pitch);
    alSourcei(source, AL_LOOPING, play->loop);
    alSourcei(source, AL_SOURCE_RELATIVE, !play->positional);
    alSourcef(source, AL_REFERENCE_DISTANCE, play->radius);
    place_source(audio, voice);
    alSourcePlay(source);
}

static void release(PawlAudio *audio, Voice *voice)
{
    if (pawl_audio_use_device(audio)) {
        alSourceStop(voice->source);
    }
    *voice = (Voice){.source = voice->source};
}

static bool has_ended(const PawlAudio *audio, const Voice *voice)
{
    if (!voice->started || voice->play.loop) {
        return false;
    }
    if (pawl_audio_use_device(audio)) {
        ALint state = AL_STOPPED;
        alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
        return state != AL_PLAYING;
    }
    double length = (double)voice->sound->file.frames / voice->sound->file.rate / voice->play.pitch;
    return audio->now >= voice->starts_at + length;
}

/* The voice that `wanted` may have, free or not, or NULL. */
static Voice *choose_voice(PawlAudio *audio, const Voice *wanted)
{
    Voice *const end = audio->voices + audio->desc.max_voices;
    uint32_t siblings = 0;
    for (const Voice *voice = audio->voices; voice < end; voice++) {
        siblings += voice->sound == wanted->sound;
    }
    bool pool_is_full = siblings >= wanted->sound->tuning.pool;
    Voice *victim = NULL;
    float faintest = prominence(audio, wanted);
    for (Voice *voice = audio->voices; voice < end; voice++) {
        if (pool_is_full && voice->sound != wanted->sound) {
            continue;
        }
        if (!voice->sound) {
            return voice;
        }
        float level = prominence(audio, voice);
        bool older = !victim || voice->serial < victim->serial;
        if (level < faintest || (level == faintest && older)) {
            victim = voice;
            faintest = level;
        }
    }
    return victim;
}

static PawlPlayDesc with_defaults(PawlPlayDesc play)
{
    play.volume = play.volume != 0 ? pawl_clamp(play.volume, 0, 100) : 1;
    play.pitch = play.pitch != 0 ? pawl_clamp(play.pitch, 0.01f, 100) : 1;
    play.radius = play.radius > 0 ? play.radius : 4;
    play.delay = pawl_max(play.delay, 0);
    if (!play.positional) {
        play.position = pawl_vec3(0, 0, 0);
    }
    return play;
}

PawlVoice pawl_audio_play_with(PawlAudio *audio, const char *name, const PawlPlayDesc *desc)
{
    Sound *sound = pawl_audio_need_sound(audio, name);
    if (!sound || audio->now < sound->ready_at) {
        return (PawlVoice){0};
    }
    Voice wanted = {.sound = sound, .play = with_defaults(*desc)};
    Voice *voice = choose_voice(audio, &wanted);
    if (!voice) {
        return (PawlVoice){0};
    }
    release(audio, voice);
    wanted.source = voice->source;
    wanted.serial = ++audio->last_serial;
    wanted.starts_at = audio->now + sound->tuning.delay + wanted.play.delay;
    *voice = wanted;
    sound->ready_at = audio->now + sound->tuning.cooldown;
    if (voice->starts_at <= audio->now) {
        start(audio, voice);
    }
    return (PawlVoice){voice->serial};
}

PawlVoice pawl_audio_play(PawlAudio *audio, const char *name)
{
    return pawl_audio_play_with(audio, name, &(PawlPlayDesc){0});
}

PawlVoice pawl_audio_play_at(PawlAudio *audio, const char *name, PawlVec3 position)
{
    return pawl_audio_play_with(audio, name,
                                &(PawlPlayDesc){.positional = true, .position = position});
}

static Voice *find_voice(const PawlAudio *audio, PawlVoice handle)
{
    for (uint32_t i = 0; i < audio->desc.max_voices; i++) {
        if (audio->voices[i].sound && audio->voices[i].serial == handle.serial) {
            return &audio->voices[i];
        }
    }
    return NULL;
}

bool pawl_audio_is_playing(const PawlAudio *audio, PawlVoice voice)
{
    const Voice *found = find_voice(audio, voice);
    return found && !has_ended(audio, found);
}

void pawl_audio_move(PawlAudio *audio, PawlVoice voice, PawlVec3 position)
{
    Voice *found = find_voice(audio, voice);
    if (found && found->play.positional) {
        found->play.position = position;
        if (pawl_audio_use_device(audio)) {
            place_source(audio, found);
        }
    }
}

void pawl_audio_stop(PawlAudio *audio, PawlVoice voice)
{
    Voice *found = find_voice(audio, voice);
    if (found) {
        release(audio, found);
    }
}

void pawl_audio_stop_effects(PawlAudio *audio)
{
    for (uint32_t i = 0; i < audio->desc.max_voices; i++) {
        release(audio, &audio->voices[i]);
    }
}

void pawl_audio_update_voices(PawlAudio *audio)
{
    for (uint32_t i = 0; i < audio->desc.max_voices; i++) {
        Voice *voice = &audio->voices[i];
        if (voice->sound && !voice->started && audio->now >= voice->starts_at) {
            start(audio, voice);
        } else if (voice->sound && has_ended(audio, voice)) {
            release(audio, voice);
        }
    }
}

void pawl_audio_place_voices(PawlAudio *audio)
{
    for (uint32_t i = 0; pawl_audio_use_device(audio) && i < audio->desc.max_voices; i++) {
        if (audio->voices[i].sound) {
            place_source(audio, &audio->voices[i]);
        }
    }
}

void pawl_audio_apply_voice_gains(PawlAudio *audio)
{
    for (uint32_t i = 0; pawl_audio_use_device(audio) && i < audio->desc.max_voices; i++) {
        const Voice *voice = &audio->voices[i];
        if (voice->sound) {
            alSourcef(voice->source, AL_GAIN, gain_of(audio, voice));
        }
    }
}
