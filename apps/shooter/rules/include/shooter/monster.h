#ifndef SHOOTER_MONSTER_H
#define SHOOTER_MONSTER_H

#include <shooter/roster.h>

#include <pawl/game/event.h>

typedef enum ShooterMonsterState {
    SHOOTER_IDLE,
    SHOOTER_ALERT,
    SHOOTER_CHASE,
    SHOOTER_ATTACK,
    SHOOTER_HURT,
    SHOOTER_DEAD
} ShooterMonsterState;

typedef struct ShooterMonster {
    PawlEntity feud;  /* the monster that hurt it, until that is dead; or in a match its player */
    uint32_t entered; /* the step in which its state began */
    uint32_t strikes_at;  /* the first step in which it may strike */
    uint32_t flinches_at; /* the first step in which it may flinch again */
    uint32_t struck;      /* the step of its last strike, or 0 */
    uint32_t waypoint;    /* of its patrol */
    uint32_t rests_until;
    uint8_t species, state;
    uint8_t padding[2];
} ShooterMonster;

extern const PawlComponent shooter_monster_component;
/* A monster has left its idle state. */
PAWL_DECLARE_EVENT(shooter_woke_event, PawlEvent);

/* From a kind's `spawn`: bakes navigation for a species that may be added later in this level. */
void shooter_expect_species(PawlSim *sim, ShooterSpeciesId species);
/* Makes the entity an idle monster. False if there is no room, or no such species. */
bool shooter_monster_add(PawlSim *sim, PawlEntity entity, ShooterSpeciesId species, PawlVec3 feet,
                         float yaw);
/* Sets an idle monster chasing. */
void shooter_monster_wake(PawlSim *sim, PawlEntity monster);

#endif
