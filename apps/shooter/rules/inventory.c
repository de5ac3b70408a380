/* A player's weapons and powers. */
#include "parts.h"

#include <string.h>

enum { TRIGGER_STEPS = 8, ALL_WEAPONS = (1 << SHOOTER_WEAPON_COUNT) - 1, MAX_ARMOUR = 100 };

PAWL_DEFINE_EVENT_FULL(shooter_dry_fire_event, PawlEvent, "dry fire", PAWL_MAX_PLAYERS, NULL);
PAWL_DEFINE_EVENT_FULL(shooter_switched_event, PawlEvent, "switched", PAWL_MAX_PLAYERS, NULL);

static float take_damage(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage)
{
    const ShooterInventory *inventory = row;
    bool safe = inventory->invulnerability || pawl_sim_outcome(sim) == PAWL_COMPLETE;
    return safe ? 0 : pawl_health_take(sim, self, damage);
}

static const PawlField inventory_fields[] = {
    PAWL_FIELD_RANGE(ShooterInventory, ammo, PAWL_U32, 0, 1000),
    PAWL_FIELD_RANGE(ShooterInventory, owned, PAWL_U32, 1, ALL_WEAPONS),
    PAWL_FIELD_RANGE(ShooterInventory, weapon, PAWL_U32, 0, SHOOTER_WEAPON_COUNT - 1),
    PAWL_FIELD(ShooterInventory, cooldown, PAWL_U32),
    PAWL_FIELD(ShooterInventory, trigger, PAWL_U32),
    PAWL_FIELD(ShooterInventory, invulnerability, PAWL_U32),
    PAWL_FIELD(ShooterInventory, berserk, PAWL_U32),
};
static const PawlRowType inventory_type = PAWL_ROW_TYPE(ShooterInventory, inventory_fields);
static const PawlTakesDamage protection = {take_damage};

const PawlComponent shooter_inventory_component = {.name = "inventory",
                                                   .type = &inventory_type,
                                                   .offers = {{&pawl_takes_damage, &protection}},
                                                   .capacity = PAWL_MAX_PLAYERS};

static const PawlField loadout_fields[] = {
    PAWL_FIELD_RANGE(ShooterLoadout, health, PAWL_F32, 0, 1e9),
    PAWL_FIELD_RANGE(ShooterLoadout, armour, PAWL_F32, 0, MAX_ARMOUR),
    PAWL_FIELD_RANGE(ShooterLoadout, ammo, PAWL_U32, 0, 1000),
    PAWL_FIELD_RANGE(ShooterLoadout, owned, PAWL_U32, 1, ALL_WEAPONS),
    PAWL_FIELD_RANGE(ShooterLoadout, weapon, PAWL_U32, 0, SHOOTER_WEAPON_COUNT - 1),
};
const PawlRowType shooter_loadout_type =
    PAWL_ROW_TYPE_FULL(ShooterLoadout, loadout_fields, &shooter_starting_loadout, 1, NULL);

ShooterLoadout shooter_loadout_of(const PawlSim *sim, PawlEntity player)
{
    PAWL_STANDARD_FLOATS;
    const PawlHealth *health = pawl_get(sim, player, &pawl_health_component);
    const ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    if (!health || !inventory) {
        return shooter_starting_loadout;
    }
    ShooterLoadout loadout = {health->points, health->armour, .owned = inventory->owned,
                              .weapon = inventory->weapon};
    memcpy(loadout.ammo, inventory->ammo, sizeof loadout.ammo);
    return health->points > 0 || shooter_mode(sim) == SHOOTER_SOLO
               ? loadout
               : shooter_loadout_after_death(sim, loadout);
}

void shooter_equip(PawlSim *sim, PawlEntity player, const ShooterLoadout *loadout)
{
    PAWL_STANDARD_FLOATS;
    PawlHealth *health = pawl_get(sim, player, &pawl_health_component);
    ShooterInventory *inventory = pawl_add(sim, player, &shooter_inventory_component);
    if (health && inventory) {
        health->points = pawl_clamp(loadout->health, 1, health->max_points);
        health->armour = loadout->armour;
        health->max_armour = MAX_ARMOUR;
        *inventory = (ShooterInventory){.owned = loadout->owned, .weapon = loadout->weapon};
        memcpy(inventory->ammo, loadout->ammo, sizeof loadout->ammo);
    }
}

bool shooter_can_fire(const ShooterInventory *inventory, ShooterWeaponId weapon)
{
    ShooterAmmo ammo = shooter_weapons[weapon].ammo;
    return inventory->owned >> weapon & 1 && (ammo == SHOOTER_NO_AMMO || inventory->ammo[ammo] > 0);
}

/* The next weapon after `from` that can fire, wrapping around. If none can, the one in hand. */
static uint32_t next_loaded(const ShooterInventory *inventory, uint32_t from, uint32_t stride)
{
    for (uint32_t i = 1; i <= SHOOTER_WEAPON_COUNT; i++) {
        uint32_t weapon = (from + i * stride) % SHOOTER_WEAPON_COUNT;
        if (shooter_can_fire(inventory, weapon)) {
            return weapon;
        }
    }
    return inventory->weapon;
}

static uint32_t wanted_weapon(const ShooterInventory *inventory, const PawlInput *input)
{
    const uint32_t backwards = SHOOTER_WEAPON_COUNT - 1;
    if (input->slot >= 1 && input->slot <= SHOOTER_WEAPON_COUNT &&
        shooter_can_fire(inventory, input->slot - 1)) {
        return input->slot - 1;
    }
    if (pawl_input_pressed(input, SHOOTER_ACTION_NEXT_WEAPON)) {
        return next_loaded(inventory, inventory->weapon, 1);
    }
    if (pawl_input_pressed(input, SHOOTER_ACTION_PREVIOUS_WEAPON)) {
        return next_loaded(inventory, inventory->weapon, backwards);
    }
    bool firing = pawl_input_held(input, SHOOTER_ACTION_FIRE) ||
                  pawl_input_pressed(input, SHOOTER_ACTION_FIRE);
    return firing || shooter_can_fire(inventory, inventory->weapon)
               ? inventory->weapon
               : next_loaded(inventory, 0, backwards);
}

static void fire(PawlSim *sim, PawlEntity entity, ShooterInventory *inventory, PawlPlayer *player)
{
    const ShooterWeapon *weapon = &shooter_weapons[inventory->weapon];
    inventory->trigger = 0;
    if (!shooter_can_fire(inventory, inventory->weapon)) {
        PAWL_EMIT_ABOUT(sim, shooter_dry_fire_event, entity, entity, NULL);
    } else if (shooter_attack(sim, entity, &weapon->attack, pawl_player_aim(sim, entity))) {
        if (weapon->ammo != SHOOTER_NO_AMMO) {
            inventory->ammo[weapon->ammo]--;
        }
        inventory->cooldown = pawl_steps_in(1 / weapon->attack.rate);
        player->kick += weapon->recoil;
        pawl_make_noise(sim, pawl_entity_eye(sim, entity), weapon->noise_radius, entity);
    }
}

static void count_down(uint32_t *steps)
{
    *steps -= *steps > 0;
}

void shooter_step_inventories(PawlSim *sim)
{
    for (PawlQuery query = pawl_query(sim, &shooter_inventory_component, &pawl_player_component);
         pawl_query_next(&query);) {
        ShooterInventory *inventory = query.row;
        PawlPlayer *player = query.other;
        const PawlInput *input = pawl_player_input(sim, player->number);
        count_down(&inventory->invulnerability);
        count_down(&inventory->berserk);
        count_down(&inventory->cooldown);
        count_down(&inventory->trigger);
        uint32_t wanted = wanted_weapon(inventory, input);
        if (wanted != inventory->weapon) {
            inventory->weapon = wanted;
            inventory->trigger = 0;
            PAWL_EMIT_ABOUT(sim, shooter_switched_event, query.entity, query.entity,
                            shooter_weapons[wanted].name);
        }
        const ShooterWeapon *weapon = &shooter_weapons[wanted];
        if (pawl_input_pressed(input, SHOOTER_ACTION_FIRE)) {
            inventory->trigger = TRIGGER_STEPS;
        }
        bool pulled =
            inventory->trigger || (weapon->repeats && pawl_input_held(input, SHOOTER_ACTION_FIRE));
        float kick = player->kick;
        if (pulled && inventory->cooldown == 0 && pawl_is_alive(sim, query.entity)) {
            fire(sim, query.entity, inventory, player);
        }
        if (player->kick == kick) {
            player->kick =
                kick > 1e-5f ? kick * pawl_exp(-weapon->recovery * PAWL_STEP_SECONDS) : 0;
        }
    }
}
