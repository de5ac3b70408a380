/* Events become sounds, particles and messages. */
#include "presenter.h"
#include "sparks.h"

#include <string.h>

/* Whether somebody at this machine sees through its eyes. */
static bool is_local(const Presenter *presenter, PawlEntity entity)
{
    return pawl_game_seat_of(presenter->game, entity) != NULL;
}

static float distance_to_an_eye(const Presenter *presenter, PawlVec3 position)
{
    float nearest = INFINITY;
    for (uint32_t i = 0; i < presenter->game->seat_count; i++) {
        nearest = pawl_min(nearest,
                           glms_vec3_distance(position, presenter->game->seats[i].camera.position));
    }
    return nearest;
}

/* The sound stops if a rollback undoes the event being reacted to. */
static void play(const Presenter *presenter, const char *name, PawlPlayDesc desc)
{
    pawl_event_sounds_tie(&presenter->game->sounds, presenter->cause_type, presenter->cause,
                          pawl_audio_play_with(presenter->host->audio, name, &desc));
}

/* A local player's own sounds are not positional. The pitch varies a little, so that repeats are
 * not monotonous. */
static void sound_from(const Presenter *presenter, const char *name, PawlEntity source,
                       PawlVec3 position)
{
    play(presenter, name,
         (PawlPlayDesc){.pitch = 1 + 0.05f * pawl_sin(913 * presenter->time + (float)source.index),
                        .positional = !is_local(presenter, source),
                        .position = position,
                        .radius = 6});
}

static void play_if_by_player(Presenter *presenter, const PawlEvent *event, const char *name)
{
    if (recent_of(presenter, event->entity) || recent_of(presenter, event->by)) {
        play(presenter, name,
             (PawlPlayDesc){.positional = !is_local(presenter, event->entity) &&
                                          !is_local(presenter, event->by),
                            .position = event->position});
    }
}

/* Plays "tankPain" and the like, if the entity is a monster. */
static const ShooterMonster *play_monster_sound(const Presenter *presenter, PawlEntity entity,
                                                const char *what)
{
    const ShooterMonster *monster = pawl_get(presenter->sim, entity, &shooter_monster_component);
    if (monster) {
        char name[80];
        pawl_format(name, sizeof name, "%s%s",
                    shooter_roster(presenter->sim)->species[monster->species].voice, what);
        sound_from(presenter, name, entity, pawl_entity_position(presenter->sim, entity));
    }
    return monster;
}

static void shake(Recent *recent, float amount)
{
    recent->shake = pawl_clamp(amount, recent->shake, 1);
}

static void on_shot(Presenter *presenter, const ShooterShot *shot)
{
    sound_from(presenter, shot->attack->sound, shot->attacker, shot->origin);
    Recent *recent = recent_of(presenter, shot->attacker);
    if (recent) {
        recent->fired_at = presenter->time;
        recent->switched_at = 0; /* firing ends the raising of the weapon */
        shake(recent, pawl_min(0.2f * shot->attack->knockback, 0.45f));
        if (shot->attack->delivery != SHOOTER_MELEE) {
            spark_muzzle_light(presenter->effects,
                               pawl_vec3_along(shot->origin, shot->direction, 0.3f));
        }
    }
}

static void on_impact(Presenter *presenter, const ShooterImpact *impact)
{
    sound_from(presenter, impact->flesh ? "flesh" : "ricochet", impact->target, impact->position);
    if (!impact->flesh) {
        spark_ricochet(presenter->effects, impact->position, impact->normal,
                       !impact->target.generation);
    } else if (!is_local(presenter, impact->target) || presenter->game->seat_count > 1) {
        spark_blood(presenter->effects, impact->position, impact->normal,
                    impact->zone > 1 ? 14 : 5);
    }
}

static void on_blast(Presenter *presenter, const ShooterBlast *blast)
{
    bool fireball = blast->look && !blast->look->fiery;
    play(presenter, blast->look ? blast->look->burst_sound : "explosion",
         (PawlPlayDesc){
             .positional = true, .position = blast->position, .radius = 2.5f * blast->radius});
    /* A blast in the player's face must not hide what threw it. */
    float size = is_local(presenter, blast->target) ? 0.3f * blast->radius : blast->radius;
    spark_blast(presenter->effects, blast->position,
                blast->target.generation ? glms_vec3_zero() : blast->normal, size, fireball);
    for (uint32_t i = 0; i < presenter->game->seat_count; i++) {
        const PawlSeat *seat = &presenter->game->seats[i];
        float distance = glms_vec3_distance(blast->position, seat->camera.position);
        shake(&presenter->players[seat->player], 1 - distance / (4 * blast->radius));
    }
}

static void on_bounce(Presenter *presenter, const ShooterBounce *bounce)
{
    play(presenter, bounce->look->bounce_sound,
         (PawlPlayDesc){.positional = true, .position = bounce->position, .pitch = 2});
}

static void on_player_hurt(Presenter *presenter, Recent *recent, const PawlHurt *hurt, bool alive)
{
    PawlEntity source = hurt->damage.source;
    bool has_source =
        pawl_entity_exists(presenter->sim, source) && !pawl_entity_equal(source, hurt->entity);
    /* Harm that is all around comes from no direction. */
    bool surrounds = pawl_entity_logic(presenter->sim, source).harm > 0 ||
                     pawl_get(presenter->sim, source, &pawl_liquid_component);
    memmove(recent->hit_markers + 1, recent->hit_markers,
            (HIT_MARKER_COUNT - 1) * sizeof(HitMarker));
    recent->hit_markers[0] =
        (HitMarker){has_source ? pawl_entity_position(presenter->sim, source) : hurt->damage.point,
                    surrounds ? 0 : presenter->time};
    recent->hurt_at = presenter->time;
    recent->pain = pawl_min(recent->pain + 0.4f + hurt->damage.amount / 60, 1);
    shake(recent, 0.45f + hurt->damage.amount / 70);
    sound_from(presenter, alive ? "hurt" : "death", hurt->entity, hurt->position);
}

static void on_hurt(Presenter *presenter, const PawlHurt *hurt)
{
    Recent *victim = recent_of(presenter, hurt->entity);
    Recent *attacker = recent_of(presenter, hurt->damage.source);
    bool alive = pawl_is_alive(presenter->sim, hurt->entity);
    if (attacker && attacker != victim) {
        *(alive ? &attacker->hit_at : &attacker->killed_at) = presenter->time;
    }
    if (victim) {
        on_player_hurt(presenter, victim, hurt, alive);
        return;
    }
    const ShooterMonster *monster =
        play_monster_sound(presenter, hurt->entity, alive ? "Pain" : "Death");
    presenter->walk_cycles[hurt->entity.index].hit_at = presenter->time;
    if (monster && !alive) {
        spark_blood(presenter->effects, hurt->position, pawl_vec3(0, 1, 0), 24);
        spark_pool_of_blood(presenter->effects, pawl_entity_feet(presenter->sim, hurt->entity),
                            5 * shooter_roster(presenter->sim)->species[monster->species].radius);
    }
}

static void on_woke(Presenter *presenter, const PawlEvent *event)
{
    play_monster_sound(presenter, event->entity, "Alert");
}

static void on_spawned(Presenter *presenter, const PawlEvent *event)
{
    PawlEntity entity = event->entity;
    if (pawl_get(presenter->sim, entity, &shooter_monster_component)) {
        PawlVec3 place = pawl_entity_position(presenter->sim, entity);
        sound_from(presenter, "spawn", entity, place);
        spark_glitter(presenter->effects, place, pawl_vec3(2, 0.7f, 4), 0.9f);
    }
}

static void on_taken(Presenter *presenter, const PawlEvent *taken)
{
    static const struct {
        const char *sound, *format;
        uint32_t color;
    } gifts[SHOOTER_GIFT_COUNT] = {
        [SHOOTER_GIFT_HEALTH] = {"health", "+%.0f health", COLOR_LIFE},
        [SHOOTER_GIFT_ARMOUR] = {"armour", "+%.0f armour", COLOR_STEEL},
        [SHOOTER_GIFT_INVULNERABILITY] = {"power", "Invulnerable for %.0f seconds!", COLOR_GOLD},
        [SHOOTER_GIFT_BERSERK] = {"power", "Berserk: double damage for %.0f seconds!", COLOR_FLAME},
        [SHOOTER_GIFT_AIR] = {"power", "Air for %.0f seconds!", COLOR_WATER},
        [SHOOTER_GIFT_AMMO] = {"ammo", NULL, COLOR_BONE},
        [SHOOTER_GIFT_WEAPON] = {"power", NULL, COLOR_GOLD},
    };
    Recent *recent = recent_of(presenter, taken->by);
    if (recent) {
        recent->picked_up_at = presenter->time;
    }
    spark_glitter(presenter->effects, taken->position, pawl_vec3(2, 1.6f, 0.7f), 0.2f);
    const ShooterRoster *roster = shooter_roster(presenter->sim);
    ShooterPickup pickup = {.gift = SHOOTER_GIFT_KEY};
    shooter_find_gift(roster, taken->text, &pickup);
    if (pickup.gift != SHOOTER_GIFT_KEY) {
        play_if_by_player(presenter, taken, gifts[pickup.gift].sound);
        const uint32_t color = gifts[pickup.gift].color;
        if (pickup.gift == SHOOTER_GIFT_WEAPON) {
            pawl_game_tell(presenter->game, taken->by, color, "You have the %s.",
                           roster->weapons[pickup.item].label);
        } else if (pickup.gift == SHOOTER_GIFT_AMMO) {
            pawl_game_tell(presenter->game, taken->by, color, "+%.0f %s", taken->amount,
                           roster->ammo[pickup.item].label);
        } else {
            pawl_game_tell(presenter->game, taken->by, color, gifts[pickup.gift].format,
                           taken->amount);
        }
        return;
    }
    play(presenter, "key", (PawlPlayDesc){0});
    const PawlPlayer *finder = pawl_get(presenter->sim, taken->by, &pawl_player_component);
    if (finder && presenter->game->in_match) {
        pawl_game_say(presenter->game, COLOR_GOLD, "%s found the %s key for you all.",
                      presenter->game->players[finder->number].name, taken->text);
    } else {
        pawl_game_say(presenter->game, COLOR_GOLD, "You have the %s key.", taken->text);
    }
}

static void on_secret(Presenter *presenter, const PawlEvent *event)
{
    (void)event;
    play(presenter, "secret", (PawlPlayDesc){0});
    pawl_game_say(presenter->game, COLOR_GOLD, "You found a secret!");
}

static void on_switched(Presenter *presenter, const PawlEvent *event)
{
    play_if_by_player(presenter, event, "switch");
    Recent *recent = recent_of(presenter, event->entity);
    if (recent) {
        recent->switched_at = presenter->time;
        recent->fired_at = 0;
    }
}

static void on_started(Presenter *presenter, const PawlEvent *started)
{
    static const char *const sounds[] = {[PAWL_MOVER_DOOR] = "door",
                                         [PAWL_MOVER_LIFT] = "lift",
                                         [PAWL_MOVER_TRAIN] = "lift",
                                         [PAWL_MOVER_TURNTABLE] = "lift"};
    const PawlMover *mover = pawl_get(presenter->sim, started->entity, &pawl_mover_component);
    if (mover && sounds[mover->style]) {
        sound_from(presenter, sounds[mover->style], started->entity, started->position);
    }
}

static void on_stopped(Presenter *presenter, const PawlEvent *stopped)
{
    if (distance_to_an_eye(presenter, stopped->position) < 16) {
        play(presenter, "clunk", (PawlPlayDesc){.positional = true, .position = stopped->position});
    }
}

static void on_broke(Presenter *presenter, const PawlBreak *broke)
{
    sound_from(presenter, "crumble", broke->entity, broke->position);
    spark_rubble(presenter->effects, broke->position, broke->size);
}

static void on_activated(Presenter *presenter, const PawlEvent *activated)
{
    const PawlRelay *relay = pawl_get(presenter->sim, activated->entity, &pawl_relay_component);
    const PawlMover *mover = pawl_get(presenter->sim, activated->entity, &pawl_mover_component);
    if ((relay && !relay->on_touch) || (mover && mover->style == PAWL_MOVER_BUTTON)) {
        sound_from(presenter, "button", activated->entity, activated->position);
    }
}

static void on_landed(Presenter *presenter, const PawlEvent *landed)
{
    Recent *recent = recent_of(presenter, landed->entity);
    if (recent && landed->amount > 6) {
        recent->landed_at = presenter->time;
        play_if_by_player(presenter, landed, "land");
    }
}

static void on_teleported(Presenter *presenter, const PawlEvent *event)
{
    sound_from(presenter, "spawn", event->entity, event->position);
    if (is_local(presenter, event->entity)) {
        recent_of(presenter, event->entity)->teleported_at = presenter->time;
    } else {
        spark_glitter(presenter->effects, event->position, pawl_vec3(2, 0.7f, 4), 0.9f);
    }
}

static void on_entered(Presenter *presenter, const PawlSeatEvent *event)
{
    presenter->players[event->seat] =
        (Recent){.switched_at = presenter->time, .teleported_at = presenter->time};
    sound_from(presenter, "spawn", event->player, event->position);
    if (!is_local(presenter, event->player)) {
        spark_glitter(presenter->effects, event->position, pawl_vec3(2, 0.7f, 4), 0.9f);
    }
}

static void on_left(Presenter *presenter, const PawlSeatEvent *event)
{
    PawlGame *game = presenter->game;
    for (PawlSeat *seat = game->seats; seat < game->seats + game->seat_count; seat++) {
        if (shooter_mode(game->sim) == SHOOTER_COOP && !seat->watching &&
            seat->player != event->seat) {
            pawl_game_tell(game, seat->entity, COLOR_ASH,
                           "To go to where your partner left, hold [%s] and press [%s].",
                           pawl_game_label(game, seat, PAWL_ACTION_CROUCH).text,
                           pawl_game_label(game, seat, PAWL_ACTION_USE).text);
        }
    }
}

static void on_pushed(Presenter *presenter, const PawlEvent *event)
{
    play_if_by_player(presenter, event, "gust");
}

static void on_splashed(Presenter *presenter, const PawlEvent *event)
{
    sound_from(presenter, event->amount > 5 ? "plunge" : "wade", event->entity, event->position);
}

static void on_surfaced(Presenter *presenter, const PawlEvent *event)
{
    if (event->amount > 4) {
        play_if_by_player(presenter, event, "gasp");
    }
}

static void on_dry_fire(Presenter *presenter, const PawlEvent *event)
{
    play_if_by_player(presenter, event, "empty");
}

static void on_refused(Presenter *presenter, const PawlEvent *event)
{
    play_if_by_player(presenter, event, "locked");
}

static void on_jumped(Presenter *presenter, const PawlEvent *event)
{
    play_if_by_player(presenter, event, "jump");
}

/* Calls the handler for each event of a type, whose struct the compiler checks. */
#define REACT(type, handler)                                                                       \
    PAWL_EACH_EVENT (event, presenter->sim, type)                                                  \
    presenter->cause_type = &(type), presenter->cause = event, handler(presenter, event)

void react_to_step(Presenter *presenter)
{
    REACT(shooter_switched_event, on_switched);
    REACT(shooter_shot_event, on_shot);
    REACT(shooter_impact_event, on_impact);
    REACT(shooter_blast_event, on_blast);
    REACT(shooter_bounce_event, on_bounce);
    REACT(shooter_dry_fire_event, on_dry_fire);
    REACT(shooter_woke_event, on_woke);
    REACT(shooter_secret_event, on_secret);
    REACT(pawl_hurt_event, on_hurt);
    REACT(shooter_kill_event, announce_kill);
    REACT(pawl_joined_event, on_entered);
    REACT(pawl_left_event, on_left);
    REACT(pawl_respawned_event, on_entered);
    REACT(pawl_spawned_event, on_spawned);
    REACT(pawl_taken_event, on_taken);
    REACT(pawl_refused_event, on_refused);
    REACT(pawl_activated_event, on_activated);
    REACT(pawl_started_event, on_started);
    REACT(pawl_stopped_event, on_stopped);
    REACT(pawl_broke_event, on_broke);
    REACT(pawl_jumped_event, on_jumped);
    REACT(pawl_landed_event, on_landed);
    REACT(pawl_teleported_event, on_teleported);
    REACT(pawl_pushed_event, on_pushed);
    REACT(pawl_splashed_event, on_splashed);
    REACT(pawl_surfaced_event, on_surfaced);
    for (PawlQuery q = pawl_query(presenter->sim, &shooter_projectile_component, NULL);
         pawl_query_next(&q);) {
        const ShooterProjectile *projectile = q.row;
        if (distance_to_an_eye(presenter, projectile->position) > 2) {
            spark_trail(presenter->effects, projectile->position,
                        !shooter_roster(presenter->sim)->looks[projectile->look].fiery);
        }
    }
}
