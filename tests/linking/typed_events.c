/* Compiles as C and as C++, unless MISTAKE picks one of the wrong structs. */
#include <pawl/game/actor.h>

#ifndef MISTAKE
#define MISTAKE 0
#endif

PAWL_DECLARE_EVENT(knocked_event, PawlHurt);
#if MISTAKE == 1
PAWL_DEFINE_EVENT(knocked_event, PawlEvent, "knocked");
#else
PAWL_DEFINE_EVENT(knocked_event, PawlHurt, "knocked");
#endif

float use_events(PawlSim *sim, PawlHurt hurt, PawlEvent plain);

float use_events(PawlSim *sim, PawlHurt hurt, PawlEvent plain)
{
    float sum = 0;
    PAWL_EMIT(sim, knocked_event, hurt);
    PAWL_EMIT_ABOUT(sim, pawl_taken_event, plain.entity, plain.by, plain.text);
#if MISTAKE == 2
    PAWL_EMIT(sim, knocked_event, plain);
#elif MISTAKE == 3
    PAWL_EMIT_ABOUT(sim, knocked_event, plain.entity, plain.by, plain.text);
#endif
    PAWL_EACH_EVENT (knock, sim, knocked_event) {
        sum += knock->damage.amount;
#if MISTAKE == 4
        sum += knock->amount;
#endif
    }
    PAWL_EACH_CANCELLED_EVENT (knock, sim, knocked_event) {
        hurt = *knock;
#if MISTAKE == 5
        plain = *knock;
#endif
    }
    return sum + hurt.damage.amount;
}
