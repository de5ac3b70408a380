/* Makes the simulation visible and audible. It only reads the simulation, so nothing here is saved
 * or can change a replay. */
#ifndef SHOOTER_PRESENTER_H
#define SHOOTER_PRESENTER_H

#include "art.h"
#include "lettering.h"

#include <pawl/bridge.h>

#define HIT_MARKER_COUNT 4
#define USUAL_MUSIC "crypt"
#define VIEW_MODEL_FIELD 0.95f /* the field of view in which the weapon is seen */
/* The rules ignore it. It is the last that pawl_play leaves free. */
#define ACTION_SHOW_SCORES (PAWL_ACTION_MAP - 1)

enum { WEAPON_KEYS = 10 }; /* the digits */

/* The animation state of something that walks. */
typedef struct WalkCycle {
    float metres; /* walked; its "walk" clip runs a second to the metre */
    float pace;   /* from 0 to 1 */
    float hit_at;
    int32_t footfalls; /* or wingbeats, that have been heard */
    bool wet;          /* its feet are in a liquid */
    PawlVoice tell;    /* of its last move */
} WalkCycle;

/* An arrow towards something that hurt the player. */
typedef struct HitMarker {
    PawlVec3 from;
    float at;
} HitMarker;

/* What happened lately to a player. Members named "_at" are times on the presenter's clock. */
typedef struct Recent {
    float hurt_at, died_at;
    float fired_at, switched_at, hit_at, killed_at, picked_up_at, landed_at, teleported_at;
    float pain, shake; /* from 0 to 1, dying away */
    WalkCycle stride;
    float run_metres, hip_turn, crouch, airborne; /* of its figure */
    PawlVec2 sway;                                /* how far the weapon lags behind the view */
    HitMarker hit_markers[HIT_MARKER_COUNT];      /* the newest first */
} Recent;

/* The game's `user`. Zeroed, it is closed. */
typedef struct Presenter {
    PawlGame *game;
    const PawlHost *host;
    PawlScene *scene;
    Art art;
    PawlEffects *effects;

    const PawlSim *sim;
    WalkCycle *walk_cycles; /* by entity slot */
    size_t walk_cycle_count;
    float time; /* the game's, with a head start so that a zeroed time is long past */
    Recent players[PAWL_MAX_PLAYERS];
    bool plays_boss_music;

    /* The event that is being reacted to, or NULL. */
    const PawlEventType *cause_type;
    const void *cause;

    /* Of the seat whose view is being drawn. */
    PawlEntity player;
    PawlCamera camera;
    const Recent *recent;
} Presenter;

/* NULL if the entity is no player. */
static inline Recent *recent_of(Presenter *presenter, PawlEntity entity)
{
    const PawlPlayer *player = pawl_get(presenter->sim, entity, &pawl_player_component);
    return player ? &presenter->players[player->number] : NULL;
}

static inline void look_through(Presenter *presenter, const PawlSeat *seat)
{
    presenter->player = seat->entity;
    presenter->camera = seat->camera;
    presenter->recent = &presenter->players[seat->player];
}

static inline float seconds_since(const Presenter *presenter, float at)
{
    return presenter->time - at;
}

/* 1 at that moment, falling to 0 in `seconds`. */
static inline float fade_since(const Presenter *presenter, float at, float seconds)
{
    return 1 - pawl_progress(presenter->time, at, seconds);
}

/* Those that take a PawlGame are the callbacks of PawlGameDesc. */

/* presenter.c */
bool presenter_open(PawlGame *game, PawlError *error);
void presenter_close(PawlGame *game);
bool presenter_prepare(PawlGame *game, const PawlSim *next, PawlError *error);
void presenter_snap(PawlGame *game);
void presenter_advance(PawlGame *game);
void presenter_step(PawlGame *game, bool forward);
void presenter_camera(PawlGame *game, const PawlSeat *seat, PawlCamera *camera);
void presenter_draw(PawlGame *game, const PawlSeat *seat);

/* combat_feedback.c, monster_feedback.c and world_feedback.c: each turns its part of the last step
 * into sounds, particles, stains and messages. */
void react_to_combat(Presenter *presenter);
void react_to_monsters(Presenter *presenter);
void react_to_world(Presenter *presenter);
/* A boss's music, for as long as it fights. */
void follow_boss_music(Presenter *presenter);
/* The light that gathers as a monster winds up a move. */
void draw_tells(const Presenter *presenter);

/* figures.c */
bool draw_figure(PawlGame *game, const PawlView *entity, bool visible);
void draw_projectiles(const Presenter *presenter);

/* monster_figure.c */
/* For a level whose monsters are switched off: they stand where the file puts them. */
void draw_monsters_as_statues(const Presenter *presenter);

/* player_figure.c: a player, as the others see it. */
void advance_player_figure(const Presenter *presenter, Recent *recent, PawlEntity player);
void draw_player_figure(const Presenter *presenter, const PawlView *view, const PawlPlayer *player);

/* weapon.c */
/* Draws what the player holds at `hands`, starting from the clip `grip`; nothing if it has none. */
void draw_held_weapon(const Presenter *presenter, const ShooterInventory *inventory,
                      const Recent *recent, PawlTransform hands, const char *grip);
void draw_weapon(const Presenter *presenter);
/* Where the muzzle of a player's weapon seems to be, to a camera in its eyes. */
PawlVec3 muzzle_in_view(const Presenter *presenter, ShooterWeaponId weapon, const PawlCamera *eyes);

/* scores.c: all that only a match has. */
void announce_kill(Presenter *presenter, const ShooterKill *kill);
/* The seat's standing, downwards from the top right corner `at`. Returns the height used. */
float draw_standing(const PawlGame *game, const PawlSeat *seat, PawlVec2 at);
float score_table_height(const ShooterScoreboard *board);
void draw_score_table(const PawlGame *game, const ShooterScoreboard *board, float top);
/* The table while it is asked for or the player is dead, and how to come back. True if either is
 * shown. */
bool draw_match_overlay(const PawlGame *game, const PawlSeat *seat);

/* status.c */
void draw_status(const Presenter *presenter, const ShooterInventory *inventory, PawlRect safe);
/* For a moment after a change of weapon. */
void draw_weapon_strip(const Presenter *presenter, const ShooterInventory *inventory);

/* hud.c */
void draw_hud(PawlGame *game, const PawlSeat *seat);

/* screens.c */
bool run_screen(PawlGame *game);

#endif
