/* A simulation made visible and audible. It only reads the simulation, so nothing here is saved or
 * can change a replay. */
#ifndef SHOOTER_SHOW_H
#define SHOOTER_SHOW_H

#include "art.h"
#include "settings.h"

#define MESSAGE_COUNT 4
#define WOUND_COUNT 4

/* What a monster's drawing remembers. */
typedef struct Gait {
    float metres; /* walked; its "walk" clip runs a second to the metre */
    float pace;   /* from 0 to 1 */
    float hit_at;
} Gait;

typedef struct Message {
    char text[160];
    uint32_t color;
    float at;
} Message;

typedef struct Wound {
    PawlVec3 from;
    float at;
} Wound;

/* What happened lately. Members named "_at" are times on the show's clock. */
typedef struct Recent {
    float fired_at, switched_at, hit_at, killed_at, picked_up_at, landed_at;
    float pain, shake;               /* from 0 to 1, dying away */
    float dead_for;                  /* seconds */
    Gait stride;                     /* the player's */
    PawlVec2 sway;                   /* of the weapon, behind the view */
    Wound wounds[WOUND_COUNT];       /* newest first */
    Message messages[MESSAGE_COUNT]; /* likewise */
} Recent;

/* Zeroed, it is closed. */
typedef struct Show {
    const GameHost *host;
    PawlScene *scene;
    const Art *art;
    const Settings *settings;

    const PawlSim *sim;
    PawlEntity player;
    PawlLevelView *view;
    PawlEffects *effects;
    Gait *gaits; /* by entity slot */

    float time;     /* seconds; it stands still in menus */
    float fraction; /* of a step, in this frame */
    PawlCamera camera;
    Recent recent;
} Show;

/* Set the first four members beforehand. On failure the level shown before is still shown. */
bool show_open(Show *show, const PawlSim *sim, const char *level_path, PawlError *error);
void show_close(Show *show);

/* After each step forward or back. */
void show_step(Show *show, bool forward);
/* After a restart or a load: forgets what just happened. */
void show_snap(Show *show);
void show_advance(Show *show, float seconds);
void show_message(Show *show, uint32_t color, const char *format, ...) PAWL_PRINTF(3, 4);

/* Begins the scene's frame and draws the world through the player's eyes. */
void show_draw(Show *show, float fraction);

static inline float show_since(const Show *show, float at)
{
    return show->time - at;
}

/* 1 at the moment, falling to 0 in `seconds`. */
static inline float show_afterglow(const Show *show, float at, float seconds)
{
    return 1 - pawl_progress(show->time, at, seconds);
}

/* feedback.c: turns the last step's events into sounds, particles and messages. */
void react_to_step(Show *show);

/* figures.c */
bool draw_figure(void *show, const PawlView *entity, bool visible);
void draw_projectiles(const Show *show);
/* For a level whose monsters are switched off: they stand where the file puts them. */
void draw_monsters_as_statues(const Show *show);
/* Whether a projectile of this owner is a monster's ball of fire, and no rocket. */
bool is_spit(const Show *show, PawlEntity owner);

/* weapon.c */
void draw_weapon(const Show *show);

#endif
