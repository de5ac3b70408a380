/* Monsters, posed from their state. Clips that have not begun or are over add nothing, and neither
 * do those that a puppet lacks, so they can simply all be played. */
#include "figure.h"

/* Negative for a step that is still to come. */
static float seconds_since_step(const Presenter *presenter, uint32_t step)
{
    return ((float)((int64_t)pawl_sim_steps(presenter->sim) - step - 1) +
            presenter->game->fraction) *
           PAWL_STEP_SECONDS;
}

/* In the clip of an attack or a move the blow lands halfway, and is followed through for a tenth.
 */
#define STRIKE_SHARE 0.5f
#define FOLLOW_SHARE 0.1f

typedef struct Figure {
    const Presenter *presenter;
    const ShooterMonster *monster;
    const ShooterSpecies *species;
    const MonsterArt *art;
    const WalkCycle *cycle;
    PawlEntity entity;
    float in_state; /* seconds */
    PawlVec3 feet;
    float yaw;
    PawlPuppetPose pose;
} Figure;

static float clip_seconds(const Figure *figure, const char *clip)
{
    return pawl_puppet_clip_seconds(figure->art->puppet, clip);
}

static void play(Figure *figure, const char *clip, float seconds, float weight)
{
    pawl_puppet_play(figure->art->puppet, &figure->pose, clip, seconds, weight);
}

/* A boss takes on its new look halfway through its rage. */
static void play_phase(Figure *figure)
{
    uint32_t number = 1 + shooter_monster_phase(figure->presenter->sim, figure->entity);
    number -=
        figure->monster->state == SHOOTER_RAGE && figure->in_state < figure->species->rage / 2;
    for (char clip[24]; number > 0; number--) {
        pawl_format(clip, sizeof clip, "phase%u", (unsigned)number);
        if (pawl_puppet_play(figure->art->puppet, &figure->pose, clip, 0, 1)) {
            return;
        }
    }
}

/* `life` fades from 1 as it dies. */
static void play_bearing(Figure *figure, float life)
{
    const WalkCycle *cycle = figure->cycle;
    play_phase(figure);
    play(figure, "stance", 0, life);
    play(figure, "walk", cycle->metres * figure->art->walk_per_metre, cycle->pace * life);
    play(figure, "idle", figure->presenter->time + 0.7f * (float)figure->entity.index,
         (1 - cycle->pace) * life);
}

static void play_attack(Figure *figure)
{
    const ShooterMonster *monster = figure->monster;
    float strike = STRIKE_SHARE * clip_seconds(figure, "attack");
    float until_strike = -seconds_since_step(figure->presenter, monster->strikes_at);
    if (monster->state == SHOOTER_ATTACK && until_strike > 0) {
        play(figure, "attack", strike - until_strike, 1);
    }
    if (monster->struck) {
        play(figure, "attack", strike + seconds_since_step(figure->presenter, monster->struck), 1);
    }
}

/* The clip is stretched over the tell and the recovery. Between shots it winds up again. */
static void play_move(Figure *figure, const ShooterMove *move)
{
    const ShooterMonster *monster = figure->monster;
    const char *clip = clip_seconds(figure, move->name) > 0 ? move->name : "attack";
    float length = clip_seconds(figure, clip);
    float until = pawl_max(-seconds_since_step(figure->presenter, monster->strikes_at), 0);
    if (monster->state == SHOOTER_TELL) {
        play(figure, clip,
             length * STRIKE_SHARE * pawl_progress(figure->in_state, 0, figure->in_state + until),
             1);
        return;
    }
    bool striking = monster->state == SHOOTER_STRIKE;
    bool leaps = move->attack.delivery == SHOOTER_LEAP;
    float since = seconds_since_step(figure->presenter, monster->struck);
    float share = STRIKE_SHARE + FOLLOW_SHARE * pawl_progress(since, 0, 0.1f);
    share += striking ? 0
                      : (1 - STRIKE_SHARE - FOLLOW_SHARE) *
                            pawl_progress(figure->in_state, 0, move->recovery);
    float again =
        striking && !leaps ? pawl_progress(since, 0.3f * move->interval, 0.4f * move->interval) : 0;
    play(figure, clip, length * share, 1 - again);
    play(figure, clip, length * STRIKE_SHARE * (1 - pawl_progress(until, 0, move->tell)), again);
}

/* A ray's way is shown while it is aimed, and brightly once it is too late to follow a dodge. */
static void draw_sight_line(const Figure *figure, const ShooterMove *move, PawlTransform body,
                            PawlVec3 aim)
{
    const Presenter *presenter = figure->presenter;
    float until = -seconds_since_step(presenter, figure->monster->strikes_at);
    bool locked = until < move->lock * shooter_difficulty(presenter->sim)->reaction;
    PawlVec3 muzzle = pawl_puppet_joint(figure->art->puppet, body, &figure->pose, "muzzle").origin;
    PawlBillboard line = {.position = glms_vec3_eqv(muzzle, body.origin)
                                          ? pawl_entity_eye(presenter->sim, figure->entity)
                                          : muzzle,
                          .size = locked ? 0.04f : 0.02f,
                          .color =
                              locked ? pawl_vec3(4, 0.12f, 0.05f) : pawl_vec3(1.2f, 0.03f, 0.02f),
                          .fade = 1 - pawl_progress(figure->in_state, 0.15f, 0.15f),
                          .glowing = true};
    pawl_scene_draw_streak(presenter->scene, &line, aim);
    line.size *= 10;
    pawl_scene_draw_billboard(presenter->scene, &line);
}

static void draw_living(Figure *figure, const PawlLook *look)
{
    const Presenter *presenter = figure->presenter;
    const ShooterMove *move = shooter_monster_move(presenter->sim, figure->entity);
    const ShooterTactics *tactics =
        pawl_get(presenter->sim, figure->entity, &shooter_tactics_component);
    ShooterMonsterState state = figure->monster->state;
    play_bearing(figure, 1);
    play(figure, "flinch", seconds_since(presenter, figure->cycle->hit_at),
         state == SHOOTER_HURT ? 1 : 0.5f);
    if (state == SHOOTER_ALERT) {
        play(figure, "alert", figure->in_state, 1);
    } else if (state == SHOOTER_RAGE) {
        play(figure, "rage",
             clip_seconds(figure, "rage") *
                 pawl_progress(figure->in_state, 0, figure->species->rage),
             1);
    } else if (move &&
               (state == SHOOTER_TELL || state == SHOOTER_STRIKE || state == SHOOTER_RECOVER)) {
        PawlVec3 line = pawl_vec3_direction(
            glms_vec3_sub(tactics->aim, pawl_entity_eye(presenter->sim, figure->entity)));
        float raised = pawl_progress(figure->in_state, 0, 0.3f);
        play_move(figure, move);
        play(figure, "look", 0,
             pawl_asin(line.y) * (state == SHOOTER_TELL      ? raised
                                  : state == SHOOTER_RECOVER ? 1 - raised
                                                             : 1));
    } else {
        play_attack(figure);
    }
    PawlTransform body = pawl_transform_scale(
        pawl_transform_yaw(pawl_transform_at(figure->feet), figure->yaw), figure->art->scale);
    pawl_scene_draw_puppet(presenter->scene, figure->art->puppet, body, &figure->pose, look);
    pawl_scene_draw_contact_shadow(presenter->scene, figure->feet, 1.4f * figure->species->radius);
    if (move && state == SHOOTER_TELL && move->attack.delivery == SHOOTER_HITSCAN) {
        draw_sight_line(figure, move, body, tactics->aim);
    }
}

static float blow_angle(const ShooterMonster *monster)
{
    return pawl_wrap_angle((float)monster->blow_from * PAWL_PI / 128);
}

Death death_of(const ShooterMonster *monster)
{
    /* Most are shot from in front, so that has the most ways. */
    static const Death from_ahead[] = {DEATH_BACK, DEATH_CRUMPLE, DEATH_BACK, DEATH_SPIN,
                                       DEATH_BACK};
    float aside = fabsf(blow_angle(monster)) / PAWL_PI;
    if (monster->blow == SHOOTER_BLOW_BURST) {
        return DEATH_BURST;
    }
    if (monster->blow == SHOOTER_BLOW_HEAD || monster->blow == SHOOTER_BLOW_WORLD) {
        return DEATH_CRUMPLE;
    }
    if (aside > 0.3f) {
        return aside > 0.7f ? DEATH_FORWARD : DEATH_SPIN;
    }
    return monster->blow == SHOOTER_BLOW_SHOT
               ? from_ahead[monster->entered % PAWL_COUNT(from_ahead)]
               : DEATH_BACK;
}

static void draw_dead(Figure *figure, const PawlLook *look)
{
    const ShooterMonster *monster = figure->monster;
    Corpse corpse = {.puppet = figure->art->puppet,
                     .feet = figure->feet,
                     .yaw = figure->yaw,
                     .scale = figure->art->scale,
                     .height = figure->species->height,
                     .death = death_of(monster),
                     .blow_from = blow_angle(monster),
                     .seconds = figure->in_state,
                     .seed = monster->entered * 257 + figure->entity.index};
    play_bearing(figure,
                 corpse.death == DEATH_BURST ? 0 : 1 - pawl_progress(corpse.seconds, 0, 0.3f));
    draw_corpse(figure->presenter, &corpse, figure->pose, *look);
}

void draw_monster(const Presenter *presenter, const PawlView *view, const ShooterMonster *monster)
{
    Figure figure = {.presenter = presenter,
                     .monster = monster,
                     .species = &shooter_roster(presenter->sim)->species[monster->species],
                     .art = &presenter->art.roster.monsters[monster->species],
                     .cycle = &presenter->walk_cycles[view->entity.index],
                     .entity = view->entity,
                     .in_state = seconds_since_step(presenter, monster->entered),
                     .feet = view->pose.position,
                     .yaw = view->pose.yaw};
    figure.feet.y -= view->size.y / 2;
    /* A large body would otherwise be one red flash under steady fire. */
    PawlLook look = {.tint = glms_vec3_one(),
                     .glow = glms_vec3_divs(hit_flash(presenter, figure.cycle->hit_at),
                                            pawl_max(figure.species->height - 1, 1))};
    (monster->state == SHOOTER_DEAD ? draw_dead : draw_living)(&figure, &look);
}

void draw_monsters_as_statues(const Presenter *presenter)
{
    const PawlLevel *level = pawl_sim_level(presenter->sim);
    for (uint32_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        ShooterSpeciesId species = shooter_find_species(
            shooter_roster(presenter->sim), pawl_value_string(&def->properties, "kind", NULL));
        if (species != SHOOTER_NONE) {
            PawlView view = {.entity.index = i, .pose = {def->at, def->yaw}};
            draw_monster(presenter, &view, &(ShooterMonster){.species = (uint8_t)species});
        }
    }
}
