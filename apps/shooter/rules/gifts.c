/* Pickups that give what a game has added. The kind's `user` is the list of gifts. */
#include "parts.h"

#include <string.h>

static const ShooterGift *find_gift(const PawlKind *kind, const PawlValue *properties)
{
    const char *name = pawl_value_string(properties, "gives", "");
    for (const ShooterGift *gift = kind ? kind->user : NULL; gift && gift->name; gift++) {
        if (strcmp(gift->name, name) == 0) {
            return gift;
        }
    }
    return NULL;
}

static void touch_gift(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                       PawlOverlapPhase phase);

static const PawlMechanism gift_mechanism = {.step = pawl_item_hover, .touch = touch_gift};
static const PawlComponent gift_component = {.name = "gift", .mechanism = &gift_mechanism};

static void spawn_gift(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    shooter_pickup_kind.spawn(sim, entity, def);
    if (find_gift(pawl_entity_kind(sim, entity), &def->properties)) {
        pawl_remove(sim, entity, &shooter_pickup_component);
        pawl_add(sim, entity, &gift_component);
    }
}

static void touch_gift(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                       PawlOverlapPhase phase)
{
    (void)row;
    const PawlKind *kind = pawl_entity_kind(sim, self);
    const PawlValue *properties = pawl_entity_properties(sim, self);
    /* A loaded state may have put this component on anything. */
    const ShooterGift *gift =
        kind && kind->spawn == spawn_gift ? find_gift(kind, properties) : NULL;
    if (!gift || phase == PAWL_OVERLAP_END || !shooter_may_take(sim, self, visitor)) {
        return;
    }
    float amount = pawl_value_float(properties, "amount", gift->amount);
    if (gift->give(sim, visitor, amount) || shooter_pickup_fires(sim, self)) {
        shooter_take_pickup(sim, self, visitor, gift->name,
                            (ShooterPickup){.gift = SHOOTER_GIFT_COUNT, .amount = amount});
    }
}

void shooter_kinds_add_gifts(PawlKinds *kinds, const ShooterGift *gifts)
{
    if (!kinds) {
        return;
    }
    PawlKind kind = shooter_offer_roster(kinds, shooter_pickup_kind);
    kind.spawn = spawn_gift;
    kind.inert = false; /* a game's gift may change where the player can go */
    kind.describe = NULL;
    kind.user = gifts;
    pawl_kinds_add(kinds, &kind);
    pawl_kinds_add_component(kinds, &gift_component);
}
