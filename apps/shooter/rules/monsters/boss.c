/* Phases. No hit takes a boss past the end of its phase, and there it rages, unhurt, before it goes
 * on with the next phase's moves. What it loses to someone whom it cannot see, it wins back. */
#include "monsters.h"

enum { PATIENCE = 3 * PAWL_STEPS_PER_SECOND }; /* out of its sight, before hits stop counting */

static const float mending_seconds = 20; /* for all its health */
static const float rounding = 1e-5f;     /* of its health */

PAWL_DEFINE_EVENT(shooter_phase_event, PawlEvent, "phase");

static PawlHealth *health_of(const Monster *monster)
{
    return pawl_get(monster->sim, monster->self, &pawl_health_component);
}

/* NULL in its last. */
static const ShooterPhase *next_phase(const Monster *monster)
{
    const ShooterTactics *tactics = monster->tactics;
    return tactics && tactics->phase < monster->species->phase_count && health_of(monster)
               ? &monster->species->phases[tactics->phase]
               : NULL;
}

float shooter_health_at_stake(const Monster *monster)
{
    const ShooterPhase *next = next_phase(monster);
    if (monster->row->state == SHOOTER_RAGE) {
        return 0;
    }
    const PawlHealth *health = health_of(monster);
    return next ? pawl_max(health->points - next->below * health->max_points,
                           rounding * health->max_points)
                : INFINITY;
}

void shooter_check_phase(const Monster *monster)
{
    PawlSim *sim = monster->sim;
    const ShooterPhase *next = next_phase(monster);
    const PawlHealth *health = health_of(monster);
    if (!next || health->points > (next->below + rounding) * health->max_points) {
        return;
    }
    ShooterTactics *tactics = monster->tactics;
    tactics->phase++;
    tactics->move = 0;
    tactics->ready_at = 0;
    tactics->mends_to = health->points;
    PawlWalker *walker = pawl_get(sim, monster->self, &pawl_walker_component);
    if (walker && next->speed > 0) {
        walker->speed = next->speed;
    }
    enter(monster, SHOOTER_RAGE);
    PawlEvent event = pawl_event_about(sim, monster->self, (PawlEntity){0}, NULL);
    event.amount = (float)tactics->phase;
    PAWL_EMIT(sim, shooter_phase_event, event);
}

void shooter_mend(const Monster *monster)
{
    ShooterTactics *tactics = monster->tactics;
    const PawlHealth *health = health_of(monster);
    if (!health) {
        return;
    }
    if (tactics->seen_at > 0 && pawl_sim_steps(monster->sim) - tactics->seen_at <= PATIENCE) {
        tactics->mends_to = health->points;
    } else {
        pawl_heal(monster->sim, monster->self,
                  pawl_min(tactics->mends_to - health->points,
                           health->max_points * PAWL_STEP_SECONDS / mending_seconds));
    }
}

uint32_t shooter_monster_phase(const PawlSim *sim, PawlEntity monster)
{
    const ShooterTactics *tactics = pawl_get(sim, monster, &shooter_tactics_component);
    return tactics ? tactics->phase : 0;
}

bool shooter_find_boss(const PawlSim *sim, ShooterBoss *boss)
{
    PAWL_STANDARD_FLOATS;
    for (PawlQuery query = pawl_query(sim, &shooter_tactics_component, &shooter_monster_component);
         pawl_query_next(&query);) {
        const ShooterMonster *row = query.other;
        const ShooterSpecies *species = &shooter_roster(sim)->species[row->species];
        const PawlHealth *health = pawl_get(sim, query.entity, &pawl_health_component);
        if (species->phase_count == 0 || row->state == SHOOTER_IDLE || !health ||
            health->points <= 0) {
            continue;
        }
        *boss =
            (ShooterBoss){.entity = query.entity,
                          .name = species->label,
                          .health = health->points / pawl_max(health->max_points, health->points),
                          .phase = shooter_monster_phase(sim, query.entity),
                          .phase_count = species->phase_count + 1,
                          .raging = row->state == SHOOTER_RAGE};
        for (uint32_t i = 0; i < species->phase_count; i++) {
            boss->phase_ends[i] = species->phases[i].below;
        }
        return true;
    }
    return false;
}
