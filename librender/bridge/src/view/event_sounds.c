/* A cancelled event comes back byte for byte as it was delivered, so its hash finds its sounds. */
#include <pawl/bridge/event_sounds.h>

#include <pawl/core/hash.h>

void pawl_event_sounds_tie(PawlEventSounds *sounds, const PawlEventType *type, const void *event,
                           PawlVoice voice)
{
    if (voice.serial) {
        sounds->items[sounds->next++ % PAWL_MAX_EVENT_SOUNDS] = (PawlEventSound){
            .type = type, .event_hash = pawl_hash(event, type->size, 0), .voice = voice};
    }
}

static bool is_cancelled(const PawlEventSound *sound, const PawlSim *sim)
{
    PawlEvents cancelled = pawl_cancelled_events(sim, sound->type);
    for (const char *event = cancelled.first; event != cancelled.end; event += sound->type->size) {
        if (pawl_hash(event, sound->type->size, 0) == sound->event_hash) {
            return true;
        }
    }
    return false;
}

void pawl_event_sounds_stop_cancelled(PawlEventSounds *sounds, const PawlSim *sim, PawlAudio *audio)
{
    for (size_t i = 0; i < PAWL_MAX_EVENT_SOUNDS; i++) {
        PawlEventSound *sound = &sounds->items[i];
        if (sound->type && is_cancelled(sound, sim)) {
            pawl_audio_stop(audio, sound->voice);
            *sound = (PawlEventSound){0};
        }
    }
}
