/* Sound effects and music, played by name.
 *
 *     PawlAudio *audio = pawl_audio_create(&desc, &error);
 *     pawl_audio_load_folder(audio, "assets/sound", &error);
 *     pawl_audio_play_music(audio, "menu");
 *     pawl_audio_play(audio, "click");
 *     pawl_audio_update(audio, frame_seconds);      every frame
 *
 * Without a device everything works, silently, after one warning; sound returns when a device
 * does. A name that was never loaded gets one warning. Use from one thread. */
#ifndef PAWL_RENDER_AUDIO_H
#define PAWL_RENDER_AUDIO_H

#include <pawl/core/issues.h>
#include <pawl/core/log.h>
#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

#define PAWL_AUDIO_LOOPBACK_RATE 48000 /* frames a second */

typedef struct PawlAudio PawlAudio;

/* Names one playing of an effect. Zero names nothing, and so does a voice that has ended. */
typedef struct PawlVoice {
    uint32_t serial;
} PawlVoice;

typedef struct PawlAudioDesc {
    uint32_t max_voices; /* effects at once, up to 250; 0: 32 */
    bool loopback;       /* use no device: pawl_audio_render() takes the samples */
    PawlLog log;
    const PawlAllocator *allocator;
} PawlAudioDesc;

/* How to play an effect. Zeroed, it plays once, as it is, in both ears. */
typedef struct PawlPlayDesc {
    float volume;      /* 0: 1 */
    float pitch;       /* 2 is an octave up; 0: 1 */
    float delay;       /* seconds, on top of the tuning file's */
    bool loop;         /* until stopped */
    bool positional;   /* heard from `position` */
    PawlVec3 position; /* metres */
    float radius;      /* full volume within it, half at twice as far; 0: 4 m */
} PawlPlayDesc;

/* Having no device is not a failure. */
PawlAudio *pawl_audio_create(const PawlAudioDesc *desc, PawlError *error);
void pawl_audio_destroy(PawlAudio *audio);
/* Advances cooldowns, delays and fades, decodes music three seconds ahead, and reopens a lost
 * device. */
void pawl_audio_update(PawlAudio *audio, float seconds);
bool pawl_audio_has_device(const PawlAudio *audio);

/* Reads a mono or stereo WAV or Ogg file, to play as an effect or as music. Effects are mixed down
 * to mono when positional. Fails if the name is taken. */
bool pawl_audio_load(PawlAudio *audio, const char *name, const char *path, PawlError *error);
/* Loads each NAME.wav and NAME.ogg as NAME, then tuning.json if there is one. A bad file is logged
 * and skipped; only an unreadable folder fails. */
bool pawl_audio_load_folder(PawlAudio *audio, const char *folder, PawlError *error);
bool pawl_audio_has_sound(const PawlAudio *audio, const char *name);
/* Gives every loaded sound its volume, cooldown, delay and pool size. Faults go to `issues`, and
 * whatever could not be read takes its default. */
bool pawl_audio_load_tuning(PawlAudio *audio, const char *path, PawlIssues *issues);

/* The player's settings, each in 0..1 and 1 at first. They apply to what is playing too. */
void pawl_audio_set_volumes(PawlAudio *audio, float effects, float music);
/* Where positional effects are heard from; +Y is up. At first the origin, facing -Z. */
void pawl_audio_set_listener(PawlAudio *audio, PawlVec3 position, PawlVec3 forward);
/* For a split screen: one more, up to four in all, until the first is set again. Each effect is
 * heard once, as the nearest listener hears it. */
void pawl_audio_add_listener(PawlAudio *audio, PawlVec3 position, PawlVec3 forward);

/* An effect asked for within its cooldown is dropped. When its pool is full it replaces its own
 * faintest voice, and when all voices are busy the faintest of all (of equals, the oldest), unless
 * it would be fainter still. */
PawlVoice pawl_audio_play(PawlAudio *audio, const char *name);
PawlVoice pawl_audio_play_at(PawlAudio *audio, const char *name, PawlVec3 position);
PawlVoice pawl_audio_play_with(PawlAudio *audio, const char *name, const PawlPlayDesc *desc);
/* A voice that waits for its delay counts as playing. */
bool pawl_audio_is_playing(const PawlAudio *audio, PawlVoice voice);
void pawl_audio_move(PawlAudio *audio, PawlVoice voice, PawlVec3 position);
void pawl_audio_stop(PawlAudio *audio, PawlVoice voice);
void pawl_audio_stop_effects(PawlAudio *audio);

/* Loops one track at a time. A change fades out, then in, 400 ms each; asking for the playing
 * track does nothing, and NULL fades to silence. */
void pawl_audio_play_music(PawlAudio *audio, const char *name);

/* Mixes the next frames of a loopback into `samples`: left, right, left, right... */
void pawl_audio_render(PawlAudio *audio, float *samples, size_t frames);

PAWL_END_DECLS

#endif
