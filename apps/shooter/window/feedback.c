/* Events become sounds, particles and messages. */
#include "show.h"
#include "sparks.h"

#include <string.h>

static bool is_player(const Show *show, PawlEntity entity)
{
    return pawl_entity_equal(entity, show->player);
}

/* What the player does is heard in both ears. The pitch varies a little, so that repeats do not
 * drone. */
static void sound_from(const Show *show, const char *name, PawlEntity source, PawlVec3 position)
{
    PawlPlayDesc play = {.pitch = 1 + 0.05f * pawl_sin(913 * show->time + (float)source.index),
                         .positional = !is_player(show, source),
                         .position = position,
                         .radius = 6};
    pawl_audio_play_with(show->host->audio, name, &play);
}

/* Plays "tankPain" and the like, if the entity is a monster. */
static const ShooterMonster *cry(const Show *show, PawlEntity entity, const char *what)
{
    const ShooterMonster *monster = pawl_get(show->sim, entity, &shooter_monster_component);
    if (monster) {
        char name[32];
        pawl_format(name, sizeof name, "%s%s", shooter_species_names[monster->species], what);
        sound_from(show, name, entity, pawl_entity_position(show->sim, entity));
    }
    return monster;
}

static void shake(Show *show, float amount)
{
    show->recent.shake = pawl_clamp(amount, show->recent.shake, 1);
}

static void on_shot(Show *show, const void *event)
{
    const ShooterShot *shot = event;
    const char *sound = shot->attack->delivery == SHOOTER_MELEE ? "swipe" : "spit";
    for (int weapon = 0; weapon < SHOOTER_WEAPON_COUNT; weapon++) {
        sound = shot->attack == &shooter_weapons[weapon].attack ? weapon_names[weapon] : sound;
    }
    sound_from(show, sound, shot->attacker, shot->origin);
    if (is_player(show, shot->attacker)) {
        show->recent.fired_at = show->time;
        show->recent.switched_at = 0; /* it is up at once */
        shake(show, pawl_min(0.2f * shot->attack->knockback, 0.45f));
        if (shot->attack->delivery != SHOOTER_MELEE) {
            spark_muzzle_light(show->effects, pawl_vec3_along(shot->origin, shot->direction, 0.3f));
        }
    }
}

static void on_impact(Show *show, const void *event)
{
    const ShooterImpact *impact = event;
    sound_from(show, impact->flesh ? "flesh" : "ricochet", impact->target, impact->position);
    if (!impact->flesh) {
        spark_ricochet(show->effects, impact->position, impact->normal, !impact->target.generation);
    } else if (!is_player(show, impact->target)) {
        spark_blood(show->effects, impact->position, impact->normal, impact->zone > 1 ? 14 : 5);
    }
}

static void on_blast(Show *show, const void *event)
{
    const ShooterBlast *blast = event;
    bool spit = is_spit(show, blast->owner);
    float distance = glms_vec3_distance(blast->position, show->camera.position);
    PawlPlayDesc play = {
        .positional = true, .position = blast->position, .radius = 2.5f * blast->radius};
    pawl_audio_play_with(show->host->audio, spit ? "splash" : "explosion", &play);
    /* A blast in the player's face must not hide what threw it. */
    float size = is_player(show, blast->target) ? 0.3f * blast->radius : blast->radius;
    spark_blast(show->effects, blast->position,
                blast->target.generation ? glms_vec3_zero() : blast->normal, size, spit);
    shake(show, 1 - distance / (4 * blast->radius));
}

static void on_hurt(Show *show, const void *event)
{
    const PawlHurt *hurt = event;
    Recent *recent = &show->recent;
    bool alive = pawl_is_alive(show->sim, hurt->entity);
    if (is_player(show, hurt->entity)) {
        bool has_source = pawl_entity_exists(show->sim, hurt->damage.source) &&
                          !is_player(show, hurt->damage.source);
        memmove(recent->wounds + 1, recent->wounds, (WOUND_COUNT - 1) * sizeof(Wound));
        recent->wounds[0] = (Wound){
            has_source ? pawl_entity_position(show->sim, hurt->damage.source) : hurt->damage.point,
            show->time};
        recent->pain = pawl_min(recent->pain + 0.4f + hurt->damage.amount / 60, 1);
        shake(show, 0.45f + hurt->damage.amount / 70);
        pawl_audio_play(show->host->audio, alive ? "hurt" : "death");
        return;
    }
    const ShooterMonster *monster = cry(show, hurt->entity, alive ? "Pain" : "Death");
    show->gaits[hurt->entity.index].hit_at = show->time;
    if (monster && !alive) {
        spark_blood(show->effects, hurt->position, pawl_vec3(0, 1, 0), 24);
        spark_pool_of_blood(show->effects, pawl_entity_feet(show->sim, hurt->entity),
                            5 * shooter_species[monster->species].radius);
    }
    if (is_player(show, hurt->damage.source)) {
        *(alive ? &recent->hit_at : &recent->killed_at) = show->time;
    }
}

static void on_woke(Show *show, const void *event)
{
    cry(show, ((const PawlEvent *)event)->entity, "Alert");
}

static void on_spawned(Show *show, const void *event)
{
    PawlEntity entity = ((const PawlEvent *)event)->entity;
    if (pawl_get(show->sim, entity, &shooter_monster_component)) {
        PawlVec3 place = pawl_entity_position(show->sim, entity);
        sound_from(show, "spawn", entity, place);
        spark_glitter(show->effects, place, pawl_vec3(2, 0.7f, 4), 0.9f);
    }
}

static void on_taken(Show *show, const void *event)
{
    static const struct {
        const char *sound, *format;
        uint32_t color;
    } gifts[SHOOTER_GIFT_COUNT] = {
        [SHOOTER_GIFT_HEALTH] = {"health", "+%.0f health", COLOR_LIFE},
        [SHOOTER_GIFT_ARMOUR] = {"armour", "+%.0f armour", COLOR_STEEL},
        [SHOOTER_GIFT_BULLETS] = {"ammo", "+%.0f bullets", COLOR_BONE},
        [SHOOTER_GIFT_SHELLS] = {"ammo", "+%.0f shells", COLOR_BONE},
        [SHOOTER_GIFT_ROCKETS] = {"ammo", "+%.0f rockets", COLOR_BONE},
        [SHOOTER_GIFT_INVULNERABILITY] = {"power", "Invulnerable for %.0f seconds!", COLOR_GOLD},
        [SHOOTER_GIFT_BERSERK] = {"power", "Berserk: double damage for %.0f seconds!", COLOR_FLAME},
    };
    const PawlEvent *taken = event;
    show->recent.picked_up_at = show->time;
    spark_glitter(show->effects, taken->position, pawl_vec3(2, 1.6f, 0.7f), 0.2f);
    for (int gift = 0; gift < SHOOTER_GIFT_COUNT; gift++) {
        if (gifts[gift].sound && strcmp(taken->text, shooter_gift_names[gift]) == 0) {
            pawl_audio_play(show->host->audio, gifts[gift].sound);
            show_message(show, gifts[gift].color, gifts[gift].format, taken->amount);
            return;
        }
    }
    pawl_audio_play(show->host->audio, "key");
    show_message(show, COLOR_GOLD, "You have the %s key.", taken->text);
}

static void on_message(Show *show, const void *event)
{
    show_message(show, COLOR_BONE, "%s", ((const PawlEvent *)event)->text);
}

static void on_secret(Show *show, const void *event)
{
    (void)event;
    pawl_audio_play(show->host->audio, "secret");
    show_message(show, COLOR_GOLD, "You found a secret!");
}

static void on_switched(Show *show, const void *event)
{
    (void)event;
    show->recent.switched_at = show->time;
    show->recent.fired_at = 0;
}

static void on_started(Show *show, const void *event)
{
    const PawlEvent *started = event;
    const PawlMover *mover = pawl_get(show->sim, started->entity, &pawl_mover_component);
    if (mover && mover->style != PAWL_MOVER_PLATFORM) {
        sound_from(show, mover->style == PAWL_MOVER_DOOR ? "door" : "lift", started->entity,
                   started->position);
    }
}

static void on_stopped(Show *show, const void *event)
{
    const PawlEvent *stopped = event;
    if (glms_vec3_distance(stopped->position, show->camera.position) < 16) {
        pawl_audio_play_at(show->host->audio, "clunk", stopped->position);
    }
}

static void on_activated(Show *show, const void *event)
{
    const PawlEvent *activated = event;
    const PawlRelay *relay = pawl_get(show->sim, activated->entity, &pawl_relay_component);
    if (relay && !relay->on_touch) {
        sound_from(show, "button", activated->entity, activated->position);
    }
}

static void on_landed(Show *show, const void *event)
{
    const PawlEvent *landed = event;
    if (is_player(show, landed->entity) && landed->amount > 6) {
        show->recent.landed_at = show->time;
        pawl_audio_play(show->host->audio, "land");
    }
}

/* A sound needs a PawlEvent, and is only played for what the player does or causes. */
static const struct Reaction {
    const PawlEventType *type;
    void (*react)(Show *show, const void *event);
    const char *sound;
} reactions[] = {
    {&shooter_switched_event, on_switched, "switch"},
    {&shooter_shot_event, on_shot},
    {&shooter_impact_event, on_impact},
    {&shooter_blast_event, on_blast},
    {&shooter_dry_fire_event, NULL, "empty"},
    {&shooter_woke_event, on_woke},
    {&shooter_secret_event, on_secret},
    {&pawl_hurt_event, on_hurt},
    {&pawl_spawned_event, on_spawned},
    {&pawl_taken_event, on_taken},
    {&pawl_message_event, on_message},
    {&pawl_refused_event, NULL, "locked"},
    {&pawl_activated_event, on_activated},
    {&pawl_started_event, on_started},
    {&pawl_stopped_event, on_stopped},
    {&pawl_jumped_event, NULL, "jump"},
    {&pawl_landed_event, on_landed},
};

void react_to_step(Show *show)
{
    for (const struct Reaction *r = reactions; r < reactions + PAWL_COUNT(reactions); r++) {
        PawlEvents events = pawl_events(show->sim, r->type);
        for (const char *event = events.first; event != events.end; event += r->type->size) {
            const PawlEvent *about = (const void *)event;
            if (r->sound && (is_player(show, about->entity) || is_player(show, about->by))) {
                pawl_audio_play(show->host->audio, r->sound);
            }
            if (r->react) {
                r->react(show, event);
            }
        }
    }
    for (PawlQuery q = pawl_query(show->sim, &shooter_projectile_component, NULL);
         pawl_query_next(&q);) {
        const ShooterProjectile *projectile = q.row;
        if (glms_vec3_distance(projectile->position, show->camera.position) > 2) {
            spark_trail(show->effects, projectile->position, is_spit(show, projectile->owner));
        }
    }
}
