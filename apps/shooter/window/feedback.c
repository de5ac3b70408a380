#include "feedback.h"
#include "sparks.h"

#define EARSHOT 6.0f      /* metres within which a man-sized thing is heard in full */
#define MOLTEN_HARM 10.0f /* a second */

bool is_local(const Presenter *presenter, PawlEntity entity)
{
    return pawl_game_seat_of(presenter->game, entity) != NULL;
}

bool is_seen_here(const Presenter *presenter, PawlEntity entity)
{
    return !is_local(presenter, entity) || presenter->game->seat_count > 1;
}

float distance_to_an_eye(const Presenter *presenter, PawlVec3 position)
{
    float nearest = INFINITY;
    for (uint32_t i = 0; i < presenter->game->seat_count; i++) {
        nearest = pawl_min(nearest,
                           glms_vec3_distance(position, presenter->game->seats[i].camera.position));
    }
    return nearest;
}

PawlVoice play(const Presenter *presenter, const char *name, PawlPlayDesc desc)
{
    PawlVoice voice = pawl_audio_play_with(presenter->host->audio, name, &desc);
    if (presenter->cause) {
        pawl_event_sounds_tie(&presenter->game->sounds, presenter->cause_type, presenter->cause,
                              voice);
    }
    return voice;
}

void sound_from(const Presenter *presenter, const char *name, PawlEntity source, PawlVec3 position)
{
    const ShooterSpecies *species = shooter_species_of(presenter->sim, source);
    play(presenter, name,
         (PawlPlayDesc){.pitch = 1 + 0.05f * pawl_sin(913 * presenter->time + (float)source.index),
                        .positional = !is_local(presenter, source),
                        .position = position,
                        .radius = EARSHOT * pawl_max(species ? species->height / 1.8f : 0, 1)});
}

void play_if_by_player(Presenter *presenter, const PawlEvent *event, const char *name)
{
    if (recent_of(presenter, event->entity) || recent_of(presenter, event->by)) {
        play(presenter, name,
             (PawlPlayDesc){.positional = !is_local(presenter, event->entity) &&
                                          !is_local(presenter, event->by),
                            .position = event->position});
    }
}

void shake(Recent *recent, float amount)
{
    recent->shake = pawl_clamp(amount, recent->shake, 1);
}

void quake(Presenter *presenter, PawlVec3 position, float reach, float amount)
{
    for (uint32_t i = 0; i < presenter->game->seat_count; i++) {
        const PawlSeat *seat = &presenter->game->seats[i];
        float distance = glms_vec3_distance(position, seat->camera.position);
        shake(&presenter->players[seat->player], amount * (1 - distance / reach));
    }
}

bool is_molten(const Presenter *presenter, PawlVec3 point)
{
    return pawl_liquid_harm(presenter->sim, point) >= MOLTEN_HARM;
}

static bool is_wet(const Presenter *presenter, PawlVec3 point)
{
    return pawl_liquid_at(presenter->sim, point).generation != 0;
}

/* The surface between a dry point and a wet one, found by halving. */
static PawlVec3 surface_between(const Presenter *presenter, PawlVec3 dry, PawlVec3 wet)
{
    for (int i = 0; i < 14; i++) {
        PawlVec3 middle = glms_vec3_lerp(dry, wet, 0.5f);
        *(is_wet(presenter, middle) ? &wet : &dry) = middle;
    }
    return dry;
}

static void show_splash(const Presenter *presenter, PawlVec3 dry, PawlVec3 wet, float size)
{
    PawlVec3 surface = surface_between(presenter, dry, wet);
    bool molten = is_molten(presenter, pawl_vec3_along(surface, GLMS_YUP, -0.1f));
    (molten ? spark_molten_splash : spark_splash)(presenter->effects, surface, size);
    play(presenter,
         molten        ? "sizzle"
         : size > 0.8f ? "plunge"
                       : "wade",
         (PawlPlayDesc){.positional = true,
                        .position = surface,
                        .radius = EARSHOT,
                        .pitch = size < 0.3f ? 1.6f : 1});
}

void splash(const Presenter *presenter, PawlEntity body, PawlVec3 feet, float speed)
{
    show_splash(presenter, pawl_entity_eye(presenter->sim, body), feet, speed > 5 ? 1 : 0.5f);
}

void splash_on_the_way(const Presenter *presenter, PawlVec3 from, PawlVec3 to, float size)
{
    /* A shot that has struck the bottom ends on the liquid's very edge. */
    to = pawl_vec3_along(to, pawl_vec3_direction(glms_vec3_sub(from, to)), 0.02f);
    if (is_wet(presenter, to) && !is_wet(presenter, from)) {
        show_splash(presenter, from, to, size);
    }
}
