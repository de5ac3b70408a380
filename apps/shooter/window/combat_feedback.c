/* Shots, hits and blasts, as sounds, particles and stains. */
#include "feedback.h"
#include "sparks.h"
#include "stains.h"

#include <string.h>

/* Rays start in the eye, but are drawn from the weapon. */
static PawlVec3 muzzle_of(const Presenter *presenter, const ShooterShot *shot)
{
    PawlCamera eyes =
        pawl_camera_looking_at(shot->origin, glms_vec3_add(shot->origin, shot->direction));
    const ShooterInventory *inventory =
        pawl_get(presenter->sim, shot->attacker, &shooter_inventory_component);
    if (!inventory) {
        return pawl_transform_point(pawl_camera_transform(&eyes), pawl_vec3(0.1f, -0.18f, -0.9f));
    }
    const PawlSeat *seat = pawl_game_seat_of(presenter->game, shot->attacker);
    eyes.field_of_view = seat ? seat->camera.field_of_view : VIEW_MODEL_FIELD;
    return muzzle_in_view(presenter, inventory->weapon, &eyes);
}

static void show_ray(Presenter *presenter, const ShooterShot *shot)
{
    PawlVec3 muzzle = muzzle_of(presenter, shot);
    bool reaches_out = glms_vec3_dot(glms_vec3_sub(shot->end, muzzle), shot->direction) > 0;
    if (reaches_out && shot->attack->beam_color) {
        spark_beam(presenter->effects, muzzle, shot->end,
                   pawl_linear_rgb(shot->attack->beam_color));
        stain_with_soot(presenter->game->view, shot->end, glms_vec3_negate(shot->direction), 1);
    } else if (reaches_out && shot->attack->rays == 1) {
        spark_tracer(presenter->effects, muzzle, shot->end);
    }
    if (!recent_of(presenter, shot->attacker)) { /* a player's weapon draws its own */
        spark_muzzle_flash(presenter->effects, muzzle);
    }
    splash_on_the_way(presenter, shot->origin, shot->end, 0.25f);
}

static void on_shot(Presenter *presenter, const ShooterShot *shot)
{
    const ShooterAttack *attack = shot->attack;
    sound_from(presenter, attack->sound, shot->attacker, shot->origin);
    Recent *recent = recent_of(presenter, shot->attacker);
    if (recent) {
        recent->fired_at = presenter->time;
        recent->switched_at = 0; /* firing ends the raising of the weapon */
        shake(recent, pawl_min(0.2f * attack->knockback, 0.45f));
        if (attack->delivery != SHOOTER_MELEE) {
            spark_muzzle_light(presenter->effects,
                               pawl_vec3_along(shot->origin, shot->direction, 0.3f));
        }
    }
    PawlVec3 feet = pawl_entity_feet(presenter->sim, shot->attacker);
    if (attack->delivery == SHOOTER_HITSCAN) {
        show_ray(presenter, shot);
    } else if (attack->delivery == SHOOTER_LEAP) {
        spark_dust(presenter->effects, feet, 0.8f);
    } else if (attack->delivery == SHOOTER_SHOCK) {
        spark_slam(presenter->effects, feet);
        stain_with_cracks(presenter->game->view, feet);
        quake(presenter, feet, 2 * attack->range, 0.9f);
    }
}

static void on_impact(Presenter *presenter, const ShooterImpact *impact)
{
    sound_from(presenter, impact->flesh ? "flesh" : "ricochet", impact->target, impact->position);
    if (!impact->flesh) {
        spark_ricochet(presenter->effects, impact->position, impact->normal);
        stain_with_hole(presenter->game->view, impact->position, impact->normal);
        return;
    }
    if (is_seen_here(presenter, impact->target)) {
        spark_blood(presenter->effects, impact->position, impact->normal,
                    impact->zone > 1 ? 14 : 5);
    }
    PawlVec3 from = pawl_entity_eye(presenter->sim, impact->attacker);
    stain_with_spatter(presenter->game->view, impact->position,
                       pawl_vec3_direction(glms_vec3_sub(impact->position, from)));
}

static void on_blast(Presenter *presenter, const ShooterBlast *blast)
{
    const ShooterLook *look = blast->look;
    play(presenter, look ? look->burst_sound : "barrel",
         (PawlPlayDesc){
             .positional = true, .position = blast->position, .radius = 2.5f * blast->radius});
    /* A blast in the player's face must not hide what threw it. */
    float size = is_local(presenter, blast->target) ? 0.3f * blast->radius : blast->radius;
    PawlVec3 normal = blast->target.generation ? glms_vec3_zero() : blast->normal;
    if (look && !look->fiery) {
        PawlVec3 color = pawl_linear_rgb(look->color);
        spark_burst(presenter->effects, blast->position, normal, size, color);
        stain_with_slime(presenter->game->view, blast->position, normal, blast->radius, color);
    } else {
        spark_explosion(presenter->effects, blast->position, normal, size);
        stain_with_soot(presenter->game->view, blast->position, normal, blast->radius);
    }
    if (!look) {
        spark_rubble(presenter->effects, blast->position, GLMS_VEC3_ONE, 8);
    }
    quake(presenter, blast->position, 4 * blast->radius, 1);
}

static void on_bounce(Presenter *presenter, const ShooterBounce *bounce)
{
    float force = pawl_clamp(bounce->speed / 8, 0.3f, 1);
    play(presenter, bounce->look->bounce_sound,
         (PawlPlayDesc){.positional = true,
                        .position = bounce->position,
                        .radius = 6,
                        .volume = force,
                        .pitch = 1.2f - 0.2f * force});
    spark_ricochet(presenter->effects, bounce->position, bounce->normal);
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
    if (!alive) {
        stain_with_pool(presenter->game->view, hurt->position, 1.8f);
    }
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
    }
    const ShooterSpecies *species = shooter_species_of(presenter->sim, hurt->entity);
    PawlVec3 feet = pawl_entity_feet(presenter->sim, hurt->entity);
    if ((victim || species) && is_molten(presenter, feet)) {
        sound_from(presenter, "sizzle", hurt->entity, feet);
        spark_burning(presenter->effects, hurt->position, species ? species->radius : 0.7f);
    }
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

static void on_dry_fire(Presenter *presenter, const PawlEvent *event)
{
    play_if_by_player(presenter, event, "empty");
}

static void follow_projectile(const Presenter *presenter, const ShooterProjectile *projectile)
{
    const ShooterLook *look = &shooter_roster(presenter->sim)->looks[projectile->look];
    PawlVec3 at = projectile->position;
    splash_on_the_way(presenter, pawl_vec3_along(at, projectile->velocity, -PAWL_STEP_SECONDS), at,
                      0.6f);
    if (projectile->bounce > 0) {
        spark_fuse(presenter->effects, at, (float)projectile->steps_left * PAWL_STEP_SECONDS);
    } else if (distance_to_an_eye(presenter, at) < 2) {
        return;
    } else if (look->fiery) {
        spark_smoke_trail(presenter->effects, at);
    } else {
        spark_glowing_trail(presenter->effects, at, pawl_linear_rgb(look->color), look->size);
    }
}

void react_to_combat(Presenter *presenter)
{
    REACT(shooter_switched_event, on_switched);
    REACT(shooter_shot_event, on_shot);
    REACT(shooter_impact_event, on_impact);
    REACT(shooter_blast_event, on_blast);
    REACT(shooter_bounce_event, on_bounce);
    REACT(shooter_dry_fire_event, on_dry_fire);
    REACT(pawl_hurt_event, on_hurt);
    REACT(shooter_kill_event, announce_kill);
    for (PawlQuery q = pawl_query(presenter->sim, &shooter_projectile_component, NULL);
         pawl_query_next(&q);) {
        follow_projectile(presenter, q.row);
    }
}
