#ifndef PAWL_AUDIO_INTERNAL_H
#define PAWL_AUDIO_INTERNAL_H

#include <pawl/render/audio.h>

#include "stream.h"

typedef struct Tuning {
    float volume;
    float cooldown, delay; /* seconds */
    uint32_t pool;
} Tuning;

/* An effect is decoded when it first plays on a device, and music as it plays. */
typedef struct Sound {
    struct Sound *next;
    char *name;
    SoundFile file;             /* no bytes: a missing name that has had its warning */
    ALuint buffer, mono_buffer; /* 0 until first played on this device */
    Tuning tuning;
    float music_volume;
    double ready_at; /* when its cooldown ends */
} Sound;

typedef struct Voice {
    Sound *sound; /* NULL: free */
    uint32_t serial;
    PawlPlayDesc play;
    double starts_at;
    bool started;
    ALuint source;
} Voice;

typedef struct Music {
    Sound *playing, *wanted;
    float fade; /* 0 is silent */
    Stream stream;
} Music;

/* One besides the first. OpenAL has only one, so what this hears is moved to that. */
typedef struct Listener {
    PawlVec3 position, forward;
} Listener;

struct PawlAudio {
    PawlAudioDesc desc;
    ALCdevice *device;
    ALCcontext *context; /* NULL while there is no device */
    double now, retry_at;
    float effects_volume, music_volume, master_gain;
    float effects_boost; /* the listener's gain, since a source's stops at 1; music undoes it */
    PawlVec3 listener, listener_forward;
    Listener more_listeners[3];
    size_t more_listener_count;
    Sound *sounds;
    Voice *voices;
    uint32_t last_serial;
    Music music;
};

static inline Tuning pawl_audio_default_tuning(void)
{
    return (Tuning){.volume = 1, .pool = 4};
}

bool pawl_audio_open_device(PawlAudio *audio);
void pawl_audio_close_device(PawlAudio *audio);
/* Directs OpenAL's calls, whose target is process-wide, at this device. False if there is none. */
bool pawl_audio_use_device(const PawlAudio *audio);

/* NULL, with a warning the first time, for a name that was never loaded. */
Sound *pawl_audio_need_sound(PawlAudio *audio, const char *name);
ALuint pawl_audio_buffer(PawlAudio *audio, Sound *sound, bool mono);
void pawl_audio_free_sounds(PawlAudio *audio);

void pawl_audio_update_voices(PawlAudio *audio);
void pawl_audio_place_voices(PawlAudio *audio);
void pawl_audio_apply_voice_gains(PawlAudio *audio);
void pawl_audio_update_music(PawlAudio *audio, float seconds);

#endif
