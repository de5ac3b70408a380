#include "parts.h"

#include <math.h>

/* A player who is touching a pickup. */
typedef struct PickupTouch {
    PawlSim *sim;
    PawlEntity player;
    ShooterInventory *inventory;
    ShooterPickup pickup;
    const char *color;
} PickupTouch;

static bool give_health(const PickupTouch *touch)
{
    return pawl_heal(touch->sim, touch->player, touch->pickup.amount) > 0;
}

static bool give_armour(const PickupTouch *touch)
{
    PawlHealth *health = pawl_get(touch->sim, touch->player, &pawl_health_component);
    if (!health || health->armour >= health->max_armour || touch->pickup.amount <= 0) {
        return false;
    }
    health->armour = pawl_min(health->armour + touch->pickup.amount, health->max_armour);
    return true;
}

ShooterAmmo shooter_gift_ammo(ShooterGiftId gift)
{
    switch (gift) {
    case SHOOTER_GIFT_BULLETS:
        return SHOOTER_BULLETS;
    case SHOOTER_GIFT_SHELLS:
        return SHOOTER_SHELLS;
    case SHOOTER_GIFT_ROCKETS:
        return SHOOTER_ROCKETS;
    default:
        return SHOOTER_NO_AMMO;
    }
}

static bool give_ammo(const PickupTouch *touch)
{
    ShooterAmmo ammo = shooter_gift_ammo(touch->pickup.gift);
    uint32_t *held = &touch->inventory->ammo[ammo];
    float room = (float)shooter_ammo_caps[ammo] - (float)*held;
    float gain = pawl_min(roundf(touch->pickup.amount), room);
    *held += gain > 0 ? (uint32_t)gain : 0;
    return gain > 0;
}

static bool give_key(const PickupTouch *touch)
{
    return pawl_give_key(touch->sim, touch->player, touch->color);
}

static bool extend(uint32_t *steps_left, float seconds)
{
    uint32_t steps = pawl_steps_in(seconds);
    *steps_left = steps > *steps_left ? steps : *steps_left;
    return true;
}

static bool give_invulnerability(const PickupTouch *touch)
{
    return extend(&touch->inventory->invulnerability, touch->pickup.amount);
}

static bool give_berserk(const PickupTouch *touch)
{
    return extend(&touch->inventory->berserk, touch->pickup.amount);
}

static bool give_air(const PickupTouch *touch)
{
    PawlSwimmer *swimmer = pawl_get(touch->sim, touch->player, &pawl_swimmer_component);
    return !swimmer || extend(&swimmer->protected_steps, touch->pickup.amount);
}

const char *const shooter_gift_names[] = {"health",  "armour", "bullets",         "shells",
                                          "rockets", "key",    "invulnerability", "berserk",
                                          "air",     NULL};

static const struct {
    float amount;                           /* when the pickup names none */
    bool (*give)(const PickupTouch *touch); /* false if the player has no use for it */
} gifts[SHOOTER_GIFT_COUNT] = {
    [SHOOTER_GIFT_HEALTH] = {25, give_health},
    [SHOOTER_GIFT_ARMOUR] = {50, give_armour},
    [SHOOTER_GIFT_BULLETS] = {20, give_ammo},
    [SHOOTER_GIFT_SHELLS] = {8, give_ammo},
    [SHOOTER_GIFT_ROCKETS] = {4, give_ammo},
    [SHOOTER_GIFT_KEY] = {1, give_key},
    [SHOOTER_GIFT_INVULNERABILITY] = {20, give_invulnerability},
    [SHOOTER_GIFT_BERSERK] = {30, give_berserk},
    [SHOOTER_GIFT_AIR] = {30, give_air},
};

static void touch_pickup(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                         PawlOverlapPhase phase)
{
    const ShooterPickup *pickup = row;
    const PickupTouch touch = {sim, visitor, pawl_get(sim, visitor, &shooter_inventory_component),
                               *pickup,
                               pawl_value_string(pawl_entity_properties(sim, self), "color", NULL)};
    if (phase != PAWL_OVERLAP_END && touch.inventory && shooter_may_take(sim, self, visitor) &&
        (gifts[pickup->gift].give(&touch) ||
         (pickup->gift != SHOOTER_GIFT_KEY && shooter_pickup_fires(sim, self)))) {
        const char *what =
            pickup->gift == SHOOTER_GIFT_KEY ? touch.color : shooter_gift_names[pickup->gift];
        shooter_take_pickup(sim, self, visitor, what, *pickup);
    }
}

static const PawlField pickup_fields[] = {
    PAWL_FIELD_RANGE(ShooterPickup, gift, PAWL_U32, 0, SHOOTER_GIFT_COUNT - 1),
    PAWL_FIELD(ShooterPickup, amount, PAWL_F32),
};
static const PawlRowType pickup_type = PAWL_ROW_TYPE(ShooterPickup, pickup_fields);
static const PawlMechanism pickup_mechanism = {.step = pawl_item_hover, .touch = touch_pickup};

const PawlComponent shooter_pickup_component = {
    .name = "pickup", .type = &pickup_type, .mechanism = &pickup_mechanism};

static ShooterPickup read_pickup(const PawlEntityDef *def)
{
    uint32_t gift = (uint32_t)pawl_value_choice(&def->properties, "gives", shooter_gift_names, 0);
    return (ShooterPickup){gift, pawl_value_float(&def->properties, "amount", gifts[gift].amount)};
}

static void spawn_pickup(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    *(ShooterPickup *)pawl_add(sim, entity, &shooter_pickup_component) = read_pickup(def);
    pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_ITEM,
                           PAWL_LAYER_PLAYER);
}

static const char *key_of_pickup(const PawlEntityDef *def)
{
    bool is_key = read_pickup(def).gift == SHOOTER_GIFT_KEY;
    return is_key ? pawl_value_string(&def->properties, "color", NULL) : NULL;
}

static void validate_pickup(PawlCheck *check, const PawlEntityDef *def)
{
    ShooterPickup pickup = read_pickup(def);
    bool counted = shooter_gift_ammo(pickup.gift) != SHOOTER_NO_AMMO;
    if (pickup.gift != SHOOTER_GIFT_KEY && (counted ? roundf(pickup.amount) : pickup.amount) <= 0) {
        pawl_check_report(check, "amount", PAWL_WARNING, "an amount of %g gives nothing",
                          pickup.amount);
    }
    if (pickup.gift == SHOOTER_GIFT_KEY && !pawl_value_member(&def->properties, "color")) {
        pawl_check_report(check, "color", PAWL_WARNING,
                          "it gives a key but names no color, so it gives nothing");
    }
    if (pickup.gift != SHOOTER_GIFT_KEY) {
        pawl_check_unused(check, "color", "unless it gives a key");
    } else if (pickup.amount != 1) {
        pawl_check_unused(check, "amount", "on a key");
    }
    if (!pawl_value_member(&def->properties, "model")) {
        pawl_check_unused_looks(check, "on a pickup with no model");
    }
}

static void describe_pickup(const PawlEntityDef *def, PawlLogic *logic)
{
    (void)def;
    logic->stimuli = PAWL_ON_TOUCH;
    logic->visitors = PAWL_LAYER_PLAYER;
    logic->once = logic->vanishes = true;
}

static const PawlProperty pickup_properties[] = {
    {.name = "gives",
     .type = PAWL_PROPERTY_STRING,
     .required = true,
     .choices = shooter_gift_names},
    {.name = "amount", .type = PAWL_PROPERTY_NUMBER},
    {.name = "color", .type = PAWL_PROPERTY_STRING},
    {.name = "size", .type = PAWL_PROPERTY_SIZE},
    PAWL_HOVER_PROPERTY,
    PAWL_FIRING_PROPERTIES,
    {0},
};

const PawlKind shooter_pickup_kind = {.name = "pickup",
                                      .properties = pickup_properties,
                                      .validate = validate_pickup,
                                      .spawn = spawn_pickup,
                                      .size = {{0.45f, 0.45f, 0.45f}},
                                      .visible = true,
                                      .inert = true,
                                      .targeting = PAWL_TARGET_NEVER,
                                      .gives_key = key_of_pickup,
                                      .describe = describe_pickup};
