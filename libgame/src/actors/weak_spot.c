/* Mechanisms that damage sets off. */
#include "actors.h"

#include <pawl/game/actor.h>

typedef struct WeakSpot {
    float health, taken;
} WeakSpot;

static float take(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage)
{
    PAWL_STANDARD_FLOATS;
    WeakSpot *spot = row;
    if (!(damage->amount > 0)) {
        return 0;
    }
    float left = pawl_max(spot->health - spot->taken, 0);
    pawl_state_declare_write(sim->state);
    if (damage->amount < left) {
        spot->taken += damage->amount;
        return damage->amount;
    }
    spot->taken = 0;
    PawlActivation activation = pawl_activation_by(sim, damage->source);
    pawl_activate(sim, self, &activation);
    return left;
}

static const PawlField spot_fields[] = {
    PAWL_FIELD_RANGE(WeakSpot, health, PAWL_F32, 0, 1e9),
    PAWL_FIELD_RANGE(WeakSpot, taken, PAWL_F32, 0, 1e9),
};
static const PawlRowType spot_type = PAWL_ROW_TYPE(WeakSpot, spot_fields);
static const PawlTakesDamage spot_methods = {take};

const PawlComponent pawl_weak_spot_component = {
    .name = "pawl_weak_spot", .type = &spot_type, .offers = {{&pawl_takes_damage, &spot_methods}}};

bool pawl_weak_spot_add(PawlSim *sim, PawlEntity entity, float health)
{
    PAWL_STANDARD_FLOATS;
    WeakSpot *spot = pawl_add(sim, entity, &pawl_weak_spot_component);
    if (spot) {
        *spot = (WeakSpot){.health = pawl_clamp(health, 0, 1e9f)};
    }
    return spot != NULL;
}
