/* Monsters' voices, steps, tells and deaths, as sounds, particles and stains. All of it follows
 * from their entries in the roster. */
#include "feedback.h"
#include "sparks.h"
#include "stains.h"

#define FOOTFALL_EARSHOT 24.0f    /* metres beyond which they are not worth a voice */
#define DEATH_THROES_SECONDS 2.6f /* of a boss */

static const ShooterMonster *monster_of(const Presenter *presenter, PawlEntity entity)
{
    return pawl_get(presenter->sim, entity, &shooter_monster_component);
}

/* Plays "tankPain" and the like. */
static void speak(const Presenter *presenter, PawlEntity monster, const char *what)
{
    const ShooterSpecies *species = shooter_species_of(presenter->sim, monster);
    if (species) {
        char name[80];
        pawl_format(name, sizeof name, "%s%s", species->voice, what);
        sound_from(presenter, name, monster, pawl_entity_position(presenter->sim, monster));
    }
}

static void on_woke(Presenter *presenter, const PawlEvent *event)
{
    speak(presenter, event->entity, "Alert");
}

static void on_spawned(Presenter *presenter, const PawlEvent *event)
{
    if (monster_of(presenter, event->entity)) {
        PawlVec3 place = pawl_entity_position(presenter->sim, event->entity);
        sound_from(presenter, "spawn", event->entity, place);
        spark_arrival(presenter->effects, place);
    }
}

static void on_summoned(Presenter *presenter, const PawlEvent *event)
{
    spark_tether(presenter->effects, pawl_entity_position(presenter->sim, event->by),
                 event->position);
}

/* It carries as far as the move does, and is sped up or slowed with the tell. */
static void on_tell(Presenter *presenter, const PawlEvent *tell)
{
    const ShooterMove *move = shooter_monster_move(presenter->sim, tell->entity);
    if (move && tell->amount > 0) {
        presenter->walk_cycles[tell->entity.index].tell =
            play(presenter, move->tell_sound,
                 (PawlPlayDesc){.positional = true,
                                .position = tell->position,
                                .radius = pawl_max(0.6f * move->attack.range, 10),
                                .pitch = pawl_clamp(move->tell / tell->amount, 0.7f, 1.4f)});
    }
}

static void on_phase(Presenter *presenter, const PawlEvent *event)
{
    speak(presenter, event->entity, "Alert");
    sound_from(presenter, "rage", event->entity, event->position);
}

static void show_death(Presenter *presenter, const PawlHurt *hurt, const ShooterMonster *monster)
{
    const ShooterSpecies *species = shooter_species_of(presenter->sim, hurt->entity);
    if (monster->blow == SHOOTER_BLOW_BURST) {
        sound_from(presenter, "gore", hurt->entity, hurt->position);
        spark_gore(presenter->effects, hurt->position, species->height);
        stain_with_gore(presenter->game->view, hurt->position, species->height);
        return;
    }
    speak(presenter, hurt->entity, "Death");
    spark_blood(presenter->effects, hurt->position, GLMS_YUP, 24);
    stain_with_pool(presenter->game->view, hurt->position, pawl_min(5 * species->radius, 4));
}

static void on_hurt(Presenter *presenter, const PawlHurt *hurt)
{
    const ShooterMonster *monster = monster_of(presenter, hurt->entity);
    if (!monster) {
        return;
    }
    WalkCycle *cycle = &presenter->walk_cycles[hurt->entity.index];
    cycle->hit_at = presenter->time;
    if (monster->state != SHOOTER_TELL) { /* a move that is spoiled falls silent */
        pawl_audio_stop(presenter->host->audio, cycle->tell);
    }
    if (pawl_is_alive(presenter->sim, hurt->entity)) {
        speak(presenter, hurt->entity, "Pain");
    }
}

static void on_died(Presenter *presenter, const PawlHurt *hurt)
{
    const ShooterMonster *monster = monster_of(presenter, hurt->entity);
    if (monster) {
        show_death(presenter, hurt, monster);
    }
}

/* A walk has two footfalls, and a flyer's "idle" one wingbeat. */
static void follow_footfalls(Presenter *presenter, PawlEntity entity, const ShooterMonster *monster,
                             const ShooterSpecies *species)
{
    const MonsterArt *art = &presenter->art.roster.monsters[monster->species];
    WalkCycle *cycle = &presenter->walk_cycles[entity.index];
    bool flies = species->flies > 0;
    float period = pawl_puppet_clip_seconds(art->puppet, flies ? "idle" : "walk");
    float seconds = flies ? presenter->time + 0.7f * (float)entity.index
                          : 2 * cycle->metres * art->walk_per_metre;
    int32_t footfalls = (int32_t)fmodf(seconds / pawl_max(period, 0.3f), 1e6f);
    PawlVec3 feet = pawl_entity_feet(presenter->sim, entity);
    if (footfalls == cycle->footfalls + 1 &&
        distance_to_an_eye(presenter, feet) < FOOTFALL_EARSHOT) {
        sound_from(presenter, species->step_sound, entity, feet);
        if (!flies) {
            quake(presenter, feet, FOOTFALL_EARSHOT, pawl_min(species->weight / 60, 0.5f));
        }
    }
    cycle->footfalls = footfalls;
}

static void follow_wading(Presenter *presenter, PawlEntity entity)
{
    WalkCycle *cycle = &presenter->walk_cycles[entity.index];
    PawlCharacterState state = pawl_walker_state(presenter->sim, entity);
    PawlVec3 ankles = pawl_vec3_along(state.feet, GLMS_YUP, 0.05f);
    bool wet = pawl_liquid_at(presenter->sim, ankles).generation != 0;
    if (wet && !cycle->wet) {
        splash(presenter, entity, ankles, pawl_max(-state.velocity.y, state.landing_speed));
    }
    cycle->wet = wet;
}

/* Its spirit pours out while it rages or dies, and bursts once on the way. */
static void follow_boss(Presenter *presenter, PawlEntity entity, const ShooterMonster *monster,
                        const ShooterSpecies *species)
{
    bool dead = monster->state == SHOOTER_DEAD;
    uint32_t length = pawl_steps_in(dead ? DEATH_THROES_SECONDS : species->rage);
    uint32_t steps = pawl_sim_steps(presenter->sim) - monster->entered;
    if ((!dead && monster->state != SHOOTER_RAGE) || steps > length) {
        return;
    }
    PawlVec3 feet = pawl_entity_feet(presenter->sim, entity);
    spark_spirit(presenter->effects, feet, species->radius, species->height, 2.4f * (float)steps);
    quake(presenter, feet, 80, 0.5f);
    if (steps == (dead ? 2 * length / 3 : length / 2)) {
        spark_spirit_burst(presenter->effects,
                           pawl_vec3_along(feet, GLMS_YUP, (dead ? 0.3f : 0.65f) * species->height),
                           species->height);
        quake(presenter, feet, 80, 1);
    }
}

void react_to_monsters(Presenter *presenter)
{
    REACT(shooter_woke_event, on_woke);
    REACT(pawl_spawned_event, on_spawned);
    REACT(shooter_summoned_event, on_summoned);
    REACT(shooter_tell_event, on_tell);
    REACT(shooter_phase_event, on_phase);
    REACT(pawl_hurt_event, on_hurt);
    REACT(pawl_died_event, on_died);
    for (PawlQuery q = pawl_query(presenter->sim, &shooter_monster_component, NULL);
         pawl_query_next(&q);) {
        const ShooterMonster *monster = q.row;
        const ShooterSpecies *species = &shooter_roster(presenter->sim)->species[monster->species];
        if (species->step_sound && monster->state != SHOOTER_DEAD) {
            follow_footfalls(presenter, q.entity, monster, species);
        }
        if (monster->state != SHOOTER_IDLE && monster->state != SHOOTER_DEAD) {
            follow_wading(presenter, q.entity);
        }
        if (species->phase_count > 0) {
            follow_boss(presenter, q.entity, monster, species);
        }
    }
}

void follow_boss_music(Presenter *presenter)
{
    PawlAudio *audio = presenter->host->audio;
    ShooterBoss boss;
    const char *own = shooter_find_boss(presenter->sim, &boss)
                          ? shooter_species_of(presenter->sim, boss.entity)->music
                          : NULL;
    bool has_own = own && pawl_audio_has_sound(audio, own);
    if (has_own || presenter->plays_boss_music) {
        const char *music = has_own ? own : pawl_sim_level(presenter->sim)->music;
        pawl_audio_play_music(audio,
                              music && pawl_audio_has_sound(audio, music) ? music : USUAL_MUSIC);
    }
    presenter->plays_boss_music = has_own;
}

/* A ray has its sight line instead. Each other delivery has a place and a colour of its own. */
static void draw_tell(const Presenter *presenter, PawlEntity entity, const ShooterMove *move,
                      float progress)
{
    const ShooterSpecies *species = shooter_species_of(presenter->sim, entity);
    PawlPose pose = pawl_level_view_pose(presenter->game->view, entity, presenter->game->fraction);
    PawlVec3 feet = pawl_vec3_along(pose.position, GLMS_YUP, -species->height / 2);
    PawlVec3 face = pawl_vec3_along(feet, pawl_direction(pose.yaw, 0), species->radius + 0.25f);
    face.y = pawl_entity_eye(presenter->sim, entity).y;
    if (move->attack.delivery == SHOOTER_PROJECTILE) {
        const ShooterLook *look = &shooter_roster(presenter->sim)->looks[move->attack.look];
        draw_gathering_light(presenter->scene, face, pawl_linear_rgb(look->color),
                             1.6f * look->size, progress);
    } else if (move->attack.delivery == SHOOTER_SUMMON) {
        draw_summoning(presenter->scene, feet, species->radius + 1.4f, progress);
    } else if (move->attack.delivery == SHOOTER_SHOCK) {
        draw_gathering_shock(presenter->scene, feet, species->radius, progress);
    } else if (move->attack.delivery != SHOOTER_HITSCAN) {
        face.y = feet.y + 0.5f * species->height; /* it crouches */
        draw_glint(presenter->scene, face, pawl_vec3(1, 0.02f, 0.005f), 1, progress);
    }
}

void draw_tells(const Presenter *presenter)
{
    for (PawlQuery q = pawl_query(presenter->sim, &shooter_monster_component, NULL);
         pawl_query_next(&q);) {
        const ShooterMonster *monster = q.row;
        const ShooterMove *move =
            monster->state == SHOOTER_TELL ? shooter_monster_move(presenter->sim, q.entity) : NULL;
        if (move && monster->strikes_at > monster->entered) {
            float steps = (float)(pawl_sim_steps(presenter->sim) - monster->entered) - 1 +
                          presenter->game->fraction;
            draw_tell(presenter, q.entity, move,
                      pawl_progress(steps, 0, (float)(monster->strikes_at - monster->entered)));
        }
    }
}
