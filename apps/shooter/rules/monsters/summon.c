/* Monsters that call up others. Those serve it: they call up nobody, quarrel with no monster, and
 * die when it does. */
#include "monsters.h"

/* In a level, with the dead. They are spare entities, of which shots need their share. */
enum { MOST_SERVANTS = 128 };

static const float room = 1; /* between the two bodies */

PAWL_DEFINE_EVENT(shooter_summoned_event, PawlEvent, "summoned");

typedef struct Servant {
    PawlEntity master;
} Servant;

static const PawlField servant_fields[] = {PAWL_FIELD_ENTITY(Servant, master)};
static const PawlRowType servant_type = PAWL_ROW_TYPE(Servant, servant_fields);

const PawlComponent shooter_servant_component = {.name = "shooter_servant", .type = &servant_type};

bool shooter_is_summoned(const PawlSim *sim, PawlEntity monster)
{
    return pawl_get(sim, monster, &shooter_servant_component) != NULL;
}

static bool next_servant(PawlQuery *query, PawlEntity master)
{
    while (pawl_query_next(query)) {
        if (pawl_entity_equal(((const Servant *)query->row)->master, master) &&
            pawl_is_alive(query->sim, query->entity)) {
            return true;
        }
    }
    return false;
}

static bool has_any_left(const Monster *monster)
{
    uint32_t servants = 0;
    for (PawlQuery query = pawl_query(monster->sim, &shooter_servant_component, NULL);
         pawl_query_next(&query);) {
        servants++;
    }
    return monster->tactics->summoned < monster->species->retinue && servants < MOST_SERVANTS;
}

/* It calls for more only while fewer are alive than the move brings. */
bool shooter_can_summon(const Monster *monster, const ShooterMove *move)
{
    uint32_t alive = 0;
    for (PawlQuery query = pawl_query(monster->sim, &shooter_servant_component, NULL);
         next_servant(&query, monster->self);) {
        alive++;
    }
    return alive < move->shots && has_any_left(monster) &&
           !shooter_is_summoned(monster->sim, monster->self);
}

void shooter_summon(const Monster *monster, const ShooterMove *move, float yaw)
{
    PawlSim *sim = monster->sim;
    if (!has_any_left(monster)) {
        return;
    }
    const ShooterRing ring = {
        .middle = pawl_entity_feet(sim, monster->self),
        .radius =
            monster->species->radius + shooter_roster(sim)->species[move->summons].radius + room,
        .yaw = yaw,
        .needs_floor = monster->species->flies == 0,
    };
    PawlEntity called = shooter_release_monster(sim, &ring, move->summons);
    Servant *servant = called.generation ? pawl_add(sim, called, &shooter_servant_component) : NULL;
    if (servant) {
        servant->master = monster->self;
        monster->tactics->summoned++;
        PAWL_EMIT_ABOUT(sim, shooter_summoned_event, called, monster->self, NULL);
    }
}

void shooter_dismiss_summoned(const Monster *monster, PawlEntity killer)
{
    for (PawlQuery query = pawl_query(monster->sim, &shooter_servant_component, NULL);
         next_servant(&query, monster->self);) {
        pawl_damage(monster->sim, query.entity,
                    &(PawlDamage){.amount = SHOOTER_MOST_HEALTH,
                                  .source = killer,
                                  .point = pawl_entity_position(monster->sim, monster->self)});
    }
}
