/* Sounds that stop when a rollback undoes the event that they were played for.
 *
 *     PAWL_EACH_EVENT (jump, sim, pawl_jumped_event) {
 *         pawl_event_sounds_tie(&sounds, &pawl_jumped_event, jump, pawl_audio_play(audio, "jump"));
 *     }
 *     pawl_event_sounds_stop_cancelled(&sounds, sim, audio);      after each step */
#ifndef PAWL_BRIDGE_EVENT_SOUNDS_H
#define PAWL_BRIDGE_EVENT_SOUNDS_H

#include <pawl/game/event.h>
#include <pawl/render/audio.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_EVENT_SOUNDS 64 /* the oldest is then forgotten */

typedef struct PawlEventSound {
    const PawlEventType *type; /* NULL: none */
    uint64_t event_hash;
    PawlVoice voice;
} PawlEventSound;

/* Zeroed, it is empty. */
typedef struct PawlEventSounds {
    PawlEventSound items[PAWL_MAX_EVENT_SOUNDS];
    uint32_t next;
} PawlEventSounds;

void pawl_event_sounds_tie(PawlEventSounds *sounds, const PawlEventType *type, const void *event,
                           PawlVoice voice);
void pawl_event_sounds_stop_cancelled(PawlEventSounds *sounds, const PawlSim *sim,
                                      PawlAudio *audio);

PAWL_END_DECLS

#endif
