/* What the files of monsters' behaviour share. monster.c has the states that all monsters have. For
 * one with moves, tactics.c chooses them, and moves.c carries them out. */
#ifndef SHOOTER_MONSTERS_H
#define SHOOTER_MONSTERS_H

#include "../parts.h"

/* A monster, for the length of one callback. */
typedef struct Monster {
    PawlSim *sim;
    PawlEntity self;
    ShooterMonster *row;
    const ShooterSpecies *species;
    ShooterTactics *tactics; /* NULL unless it has moves or phases */
} Monster;

static inline bool has_tactics(const ShooterSpecies *species)
{
    return species->moves.count > 0 || species->phase_count > 0;
}

static inline Monster monster_of(PawlSim *sim, PawlEntity self, ShooterMonster *row)
{
    const ShooterSpecies *species = &shooter_roster(sim)->species[row->species];
    return (Monster){
        .sim = sim,
        .self = self,
        .row = row,
        .species = species,
        .tactics = has_tactics(species) ? pawl_get(sim, self, &shooter_tactics_component) : NULL};
}

static inline void enter(const Monster *monster, ShooterMonsterState state)
{
    if (monster->row->state == SHOOTER_IDLE && state != SHOOTER_DEAD) {
        PAWL_EMIT_ABOUT(monster->sim, shooter_woke_event, monster->self, (PawlEntity){0}, NULL);
    }
    monster->row->state = (uint8_t)state;
    monster->row->entered = pawl_sim_steps(monster->sim);
}

static inline bool has_lasted(const Monster *monster, float seconds)
{
    return pawl_sim_steps(monster->sim) - monster->row->entered >= pawl_steps_in(seconds);
}

/* True once in each `interval` steps, at a time of its own. */
static inline bool is_its_turn(const Monster *monster, uint32_t interval)
{
    return (pawl_sim_steps(monster->sim) + monster->self.index) % interval == 0;
}

static inline bool is_in_sight(const Monster *monster, PawlEntity target, float range)
{
    PawlVec3 eye = pawl_entity_eye(monster->sim, target);
    return target.generation &&
           glms_vec3_distance2(pawl_entity_position(monster->sim, monster->self), eye) <=
               range * range &&
           pawl_actor_sees(monster->sim, monster->self, eye);
}

static inline void set_velocity(const Monster *monster, PawlVec3 velocity)
{
    pawl_shove(monster->sim, monster->self,
               glms_vec3_sub(velocity, pawl_walker_state(monster->sim, monster->self).velocity));
}

/* patrol.c */
void shooter_patrol(const Monster *monster);

/* tactics.c */
/* Watches the target, and starts a move if one suits. */
void shooter_consider_moves(const Monster *monster, PawlEntity target);
/* Goes round a target that is near enough. False if it should close in instead. */
bool shooter_circle(const Monster *monster, PawlEntity target);

/* moves.c */
void shooter_begin_move(const Monster *monster, uint32_t index, PawlEntity target);
/* One step of a tell, a strike or a recovery. */
void shooter_continue_move(const Monster *monster, PawlEntity target);

/* leap.c */
/* The floor at most `depth` below a point, unless a harmful liquid covers it. */
bool shooter_find_safe_floor(const PawlSim *sim, PawlVec3 point, float depth, PawlVec3 *floor);
/* Whether nothing is in the way of a leap at the point, and it would land safely. */
bool shooter_can_leap(const Monster *monster, const ShooterAttack *attack, PawlVec3 aim);
/* At its aim. False if it cannot. */
bool shooter_start_leap(const Monster *monster, const ShooterAttack *attack);
/* False once it has landed. */
bool shooter_continue_leap(const Monster *monster, const ShooterAttack *attack, PawlEntity target);

/* shock.c */
void shooter_start_shock(PawlSim *sim, PawlEntity owner, const ShooterAttack *attack);

/* summon.c */
bool shooter_can_summon(const Monster *monster, const ShooterMove *move);
/* Calls up one, on this side of it if there is room. */
void shooter_summon(const Monster *monster, const ShooterMove *move, float yaw);
bool shooter_is_summoned(const PawlSim *sim, PawlEntity monster);
/* Those that it called up die with it. */
void shooter_dismiss_summoned(const Monster *monster, PawlEntity killer);

/* boss.c */
/* The most that it can lose to a hit now. */
float shooter_health_at_stake(const Monster *monster);
/* After a hit: starts the next phase if that is due. */
void shooter_check_phase(const Monster *monster);
/* In each step while it is awake. */
void shooter_mend(const Monster *monster);

#endif
