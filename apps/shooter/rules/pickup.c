#include "parts.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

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

static bool give_ammo(const PickupTouch *touch)
{
    const ShooterRoster *roster = shooter_roster(touch->sim);
    ShooterAmmo ammo = shooter_gift_ammo(roster, &touch->pickup);
    if (ammo == SHOOTER_NO_AMMO) {
        return false;
    }
    uint32_t *held = &touch->inventory->ammo[ammo];
    float room = (float)roster->ammo[ammo].most - (float)*held;
    float gain = pawl_min(roundf(touch->pickup.amount), room);
    *held += gain > 0 ? (uint32_t)gain : 0;
    return gain > 0;
}

/* A new one is taken in hand, but not by one who is firing, who might blow itself up. */
static bool give_weapon(const PickupTouch *touch)
{
    PawlSim *sim = touch->sim;
    ShooterInventory *inventory = touch->inventory;
    ShooterWeaponId weapon = touch->pickup.item;
    bool is_new = !(inventory->owned >> weapon & 1);
    inventory->owned |= UINT64_C(1) << weapon;
    bool has_ammo = give_ammo(touch);
    const PawlPlayer *player = pawl_get(sim, touch->player, &pawl_player_component);
    bool firing =
        player && pawl_input_held(pawl_player_input(sim, player->number), SHOOTER_ACTION_FIRE);
    if (is_new && !firing && shooter_can_fire(sim, inventory, weapon)) {
        shooter_switch_weapon(sim, touch->player, inventory, weapon);
    }
    return is_new || has_ammo;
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

const char *const shooter_gift_names[] = {"health",  "armour", "key", "invulnerability",
                                          "berserk", "air",    NULL};

static const struct {
    float amount;                           /* when the pickup names none */
    bool (*give)(const PickupTouch *touch); /* false if the player has no use for it */
} gifts[SHOOTER_GIFT_COUNT] = {
    [SHOOTER_GIFT_HEALTH] = {25, give_health},
    [SHOOTER_GIFT_ARMOUR] = {50, give_armour},
    [SHOOTER_GIFT_KEY] = {1, give_key},
    [SHOOTER_GIFT_INVULNERABILITY] = {20, give_invulnerability},
    [SHOOTER_GIFT_BERSERK] = {30, give_berserk},
    [SHOOTER_GIFT_AIR] = {30, give_air},
    [SHOOTER_GIFT_AMMO] = {.give = give_ammo},
    [SHOOTER_GIFT_WEAPON] = {.give = give_weapon},
};

bool shooter_find_gift(const ShooterRoster *roster, const char *name, ShooterPickup *pickup)
{
    PAWL_STANDARD_FLOATS;
    for (uint32_t gift = 0; shooter_gift_names[gift]; gift++) {
        if (strcmp(name, shooter_gift_names[gift]) == 0) {
            *pickup = (ShooterPickup){.gift = gift, .amount = gifts[gift].amount};
            return true;
        }
    }
    ShooterAmmo ammo = shooter_find_ammo(roster, name);
    ShooterWeaponId weapon = shooter_find_weapon(roster, name);
    if (ammo != SHOOTER_NONE) {
        *pickup = (ShooterPickup){
            .gift = SHOOTER_GIFT_AMMO, .amount = (float)roster->ammo[ammo].amount, .item = ammo};
    } else if (weapon != SHOOTER_NONE) {
        *pickup = (ShooterPickup){.gift = SHOOTER_GIFT_WEAPON,
                                  .amount = (float)roster->weapons[weapon].amount,
                                  .item = weapon};
    }
    return ammo != SHOOTER_NONE || weapon != SHOOTER_NONE;
}

const char *shooter_gift_name(const ShooterRoster *roster, const ShooterPickup *pickup)
{
    return pickup->gift == SHOOTER_GIFT_AMMO     ? roster->ammo[pickup->item].name
           : pickup->gift == SHOOTER_GIFT_WEAPON ? roster->weapons[pickup->item].name
                                                 : shooter_gift_names[pickup->gift];
}

ShooterAmmo shooter_gift_ammo(const ShooterRoster *roster, const ShooterPickup *pickup)
{
    return pickup->gift == SHOOTER_GIFT_AMMO     ? pickup->item
           : pickup->gift == SHOOTER_GIFT_WEAPON ? roster->weapons[pickup->item].ammo
                                                 : SHOOTER_NO_AMMO;
}

/* A second of a weapon is only its ammunition. */
static const char *name_as_taken(const PickupTouch *touch)
{
    const ShooterRoster *roster = shooter_roster(touch->sim);
    const ShooterPickup *pickup = &touch->pickup;
    ShooterAmmo ammo = shooter_gift_ammo(roster, pickup);
    bool is_owned =
        pickup->gift == SHOOTER_GIFT_WEAPON && touch->inventory->owned >> pickup->item & 1;
    return pickup->gift == SHOOTER_GIFT_KEY      ? touch->color
           : is_owned && ammo != SHOOTER_NO_AMMO ? roster->ammo[ammo].name
                                                 : shooter_gift_name(roster, pickup);
}

static void touch_pickup(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                         PawlOverlapPhase phase)
{
    const ShooterPickup *pickup = row;
    const PickupTouch touch = {sim, visitor, pawl_get(sim, visitor, &shooter_inventory_component),
                               *pickup,
                               pawl_value_string(pawl_entity_properties(sim, self), "color", NULL)};
    if (phase == PAWL_OVERLAP_END || !touch.inventory || !shooter_may_take(sim, self, visitor)) {
        return;
    }
    const char *what = name_as_taken(&touch);
    if (gifts[pickup->gift].give(&touch) ||
        (pickup->gift != SHOOTER_GIFT_KEY && shooter_pickup_fires(sim, self))) {
        shooter_take_pickup(sim, self, visitor, what, *pickup);
    }
}

/* Version 1 had a gift for each of three kinds of ammunition, after health and armour. */
static bool migrate_pickup(json_t *row, uint32_t from, PawlError *error)
{
    (void)from;
    enum { FIRST_AMMO = 2, KINDS_OF_AMMO = 3 };
    double gift = json_number_value(json_object_get(row, "gift"));
    if (gift < FIRST_AMMO) {
        return true;
    }
    json_t *now = gift < FIRST_AMMO + KINDS_OF_AMMO
                      ? json_pack("{si sf}", "gift", SHOOTER_GIFT_AMMO, "item", gift - FIRST_AMMO)
                      : json_pack("{sf}", "gift", gift - KINDS_OF_AMMO);
    return json_object_update_new(row, now) == 0 || pawl_fail_memory(error);
}

static bool fits_roster(const PawlSim *sim, const void *row)
{
    const ShooterPickup *pickup = row;
    const ShooterRoster *roster = shooter_roster(sim);
    return pickup->item < (pickup->gift == SHOOTER_GIFT_AMMO     ? roster->ammo_count
                           : pickup->gift == SHOOTER_GIFT_WEAPON ? roster->weapon_count
                                                                 : 1);
}

static const PawlField pickup_fields[] = {
    PAWL_FIELD_RANGE(ShooterPickup, gift, PAWL_U32, 0, SHOOTER_GIFT_COUNT - 1),
    PAWL_FIELD(ShooterPickup, amount, PAWL_F32),
    PAWL_FIELD(ShooterPickup, item, PAWL_U32),
};
static const PawlRowType pickup_type =
    PAWL_ROW_TYPE_FULL(ShooterPickup, pickup_fields, NULL, 2, migrate_pickup);
static const PawlMechanism pickup_mechanism = {.step = pawl_item_hover, .touch = touch_pickup};

const PawlComponent shooter_pickup_component = {
    .name = "pickup", .type = &pickup_type, .mechanism = &pickup_mechanism, .check = fits_roster};

static const char *gives(const PawlEntityDef *def)
{
    return pawl_value_string(&def->properties, "gives", "");
}

static ShooterPickup read_pickup(const ShooterRoster *roster, const PawlEntityDef *def)
{
    ShooterPickup pickup = {.amount = 1}; /* for a game's own gift */
    shooter_find_gift(roster, gives(def), &pickup);
    pickup.amount = pawl_value_float(&def->properties, "amount", pickup.amount);
    return pickup;
}

static void spawn_pickup(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    ShooterPickup pickup = read_pickup(shooter_roster(sim), def);
    float factor = shooter_difficulty(sim)->ammo;
    if (shooter_gift_ammo(shooter_roster(sim), &pickup) != SHOOTER_NO_AMMO && factor != 1) {
        pickup.amount = ceilf(roundf(pickup.amount) * factor);
    }
    *(ShooterPickup *)pawl_add(sim, entity, &shooter_pickup_component) = pickup;
    pawl_entity_add_sensor(sim, entity, def->at, pawl_entity_size(sim, entity), PAWL_LAYER_ITEM,
                           PAWL_LAYER_PLAYER);
}

static const char *key_of_pickup(const PawlEntityDef *def)
{
    bool is_key = strcmp(gives(def), shooter_gift_names[SHOOTER_GIFT_KEY]) == 0;
    return is_key ? pawl_value_string(&def->properties, "color", NULL) : NULL;
}

void shooter_check_gift(PawlCheck *check, const char *path, const char *name)
{
    const ShooterRoster *roster = pawl_check_content(check);
    ShooterPickup found;
    if (!roster || shooter_find_gift(roster, name, &found)) {
        return;
    }
    PawlNearMiss miss = {.typed = name};
    for (const ShooterGift *own = pawl_check_kind(check)->user; own && own->name; own++) {
        if (strcmp(own->name, name) == 0) {
            return;
        }
        pawl_near_miss_offer(&miss, own->name);
    }
    for (size_t i = 0; shooter_gift_names[i]; i++) {
        pawl_near_miss_offer(&miss, shooter_gift_names[i]);
    }
    for (ShooterAmmo ammo = 0; ammo < roster->ammo_count; ammo++) {
        pawl_near_miss_offer(&miss, roster->ammo[ammo].name);
    }
    for (ShooterWeaponId weapon = 0; weapon < roster->weapon_count; weapon++) {
        pawl_near_miss_offer(&miss, roster->weapons[weapon].name);
    }
    pawl_check_report(check, path, PAWL_ERROR, "no gift is named \"%s\"%s", name, miss.hint);
}

static void validate_pickup(PawlCheck *check, const PawlEntityDef *def)
{
    if (!pawl_check_content(check)) {
        return;
    }
    ShooterPickup pickup = read_pickup(pawl_check_content(check), def);
    bool is_supply = pickup.gift != SHOOTER_GIFT_KEY && pickup.gift != SHOOTER_GIFT_WEAPON;
    if (is_supply &&
        (pickup.gift == SHOOTER_GIFT_AMMO ? roundf(pickup.amount) : pickup.amount) <= 0) {
        pawl_check_report(check, "amount", PAWL_WARNING, "an amount of %g gives nothing",
                          pickup.amount);
    }
    if (pickup.gift == SHOOTER_GIFT_KEY && !pawl_value_member(&def->properties, "color")) {
        pawl_check_report(check, "color", PAWL_WARNING,
                          "it gives a key but names no color, so it gives nothing");
    }
    if (pickup.gift != SHOOTER_GIFT_KEY) {
        pawl_check_unused(check, "color", "unless it gives a key");
    } else {
        pawl_check_unused(check, "respawn", "on a key");
        if (pickup.amount != 1) {
            pawl_check_unused(check, "amount", "on a key");
        }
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
    {.name = "gives", .type = PAWL_PROPERTY_STRING, .required = true, .judge = shooter_check_gift},
    {.name = "amount", .type = PAWL_PROPERTY_NUMBER},
    {.name = "color", .type = PAWL_PROPERTY_STRING},
    {.name = "respawn", .type = PAWL_PROPERTY_NUMBER, .high = PAWL_LONGEST_DELAY, .version = 2},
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
