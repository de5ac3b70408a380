/* A player's weapons and powers. */
#include "parts.h"

enum { TRIGGER_STEPS = 8, DRY_STEPS = PAWL_STEPS_PER_SECOND / 4 };

PAWL_DEFINE_EVENT_FULL(shooter_dry_fire_event, PawlEvent, "dry fire", PAWL_MAX_PLAYERS, NULL);
PAWL_DEFINE_EVENT_FULL(shooter_switched_event, PawlEvent, "switched", PAWL_MAX_PLAYERS, NULL);

static float take_damage(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage)
{
    const ShooterInventory *inventory = row;
    bool safe = inventory->invulnerability || pawl_sim_outcome(sim) == PAWL_COMPLETE;
    return safe ? 0 : pawl_health_take(sim, self, damage);
}

static bool fits_roster(const PawlSim *sim, const void *row)
{
    const ShooterInventory *inventory = row;
    uint32_t count = shooter_roster(sim)->weapon_count;
    return inventory->weapon < count && inventory->owned && inventory->owned >> (count - 1) <= 1;
}

static const PawlField inventory_fields[] = {
    PAWL_FIELD_RANGE(ShooterInventory, ammo, PAWL_U32, 0, SHOOTER_MOST_ROUNDS),
    PAWL_FIELD(ShooterInventory, owned, PAWL_U64),
    PAWL_FIELD(ShooterInventory, weapon, PAWL_U32),
    PAWL_FIELD(ShooterInventory, cooldown, PAWL_U32),
    PAWL_FIELD(ShooterInventory, trigger, PAWL_U32),
    PAWL_FIELD(ShooterInventory, invulnerability, PAWL_U32),
    PAWL_FIELD(ShooterInventory, berserk, PAWL_U32),
    PAWL_FIELD(ShooterInventory, padding, PAWL_PADDING),
};
static const PawlRowType inventory_type = PAWL_ROW_TYPE(ShooterInventory, inventory_fields);
static const PawlTakesDamage protection = {take_damage};

const PawlComponent shooter_inventory_component = {.name = "inventory",
                                                   .type = &inventory_type,
                                                   .offers = {{&pawl_takes_damage, &protection}},
                                                   .check = fits_roster,
                                                   .capacity = PAWL_MAX_PLAYERS};

static bool is_loaded(const ShooterWeapon *weapon, const uint32_t *ammo)
{
    return weapon->ammo == SHOOTER_NO_AMMO || ammo[weapon->ammo] > 0;
}

bool shooter_can_fire(const PawlSim *sim, const ShooterInventory *inventory, ShooterWeaponId weapon)
{
    const ShooterRoster *roster = shooter_roster(sim);
    return weapon < roster->weapon_count && inventory->owned >> weapon & 1 &&
           is_loaded(&roster->weapons[weapon], inventory->ammo);
}

ShooterWeaponId shooter_best_weapon(const ShooterRoster *roster, uint64_t owned,
                                    const uint32_t *ammo)
{
    ShooterWeaponId best = 0;
    int64_t highest = -2;
    for (ShooterWeaponId id = 0; id < roster->weapon_count; id++) {
        const ShooterWeapon *weapon = &roster->weapons[id];
        int64_t rank = is_loaded(weapon, ammo) ? (int64_t)weapon->rank : -1;
        if (owned >> id & 1 && rank > highest) {
            best = id;
            highest = rank;
        }
    }
    return best;
}

/* The next weapon after `from` that can fire, wrapping around. If none can, the one in hand. */
static ShooterWeaponId next_loaded(const PawlSim *sim, const ShooterInventory *inventory,
                                   ShooterWeaponId from, bool backwards)
{
    uint32_t count = shooter_roster(sim)->weapon_count;
    for (uint32_t i = 1; i <= count; i++) {
        ShooterWeaponId weapon = (from + (backwards ? count - i : i)) % count;
        if (shooter_can_fire(sim, inventory, weapon)) {
            return weapon;
        }
    }
    return inventory->weapon;
}

static bool has_first_rules(const PawlSim *sim)
{
    return pawl_sim_desc(sim)->tuning->first_rules;
}

/* What the one in hand gives way to when it is empty; itself, if no other can fire. */
static ShooterWeaponId successor(const PawlSim *sim, const ShooterInventory *inventory)
{
    if (has_first_rules(sim)) {
        return next_loaded(sim, inventory, 0, true);
    }
    ShooterWeaponId best =
        shooter_best_weapon(shooter_roster(sim), inventory->owned, inventory->ammo);
    return shooter_can_fire(sim, inventory, best) ? best : inventory->weapon;
}

static ShooterWeaponId wanted_weapon(const PawlSim *sim, const ShooterInventory *inventory,
                                     const PawlInput *input)
{
    if (input->slot && shooter_can_fire(sim, inventory, input->slot - 1)) {
        return input->slot - 1;
    }
    if (pawl_input_pressed(input, SHOOTER_ACTION_NEXT_WEAPON)) {
        return next_loaded(sim, inventory, inventory->weapon, false);
    }
    if (pawl_input_pressed(input, SHOOTER_ACTION_PREVIOUS_WEAPON)) {
        return next_loaded(sim, inventory, inventory->weapon, true);
    }
    bool firing = pawl_input_held(input, SHOOTER_ACTION_FIRE) ||
                  pawl_input_pressed(input, SHOOTER_ACTION_FIRE);
    return firing || shooter_can_fire(sim, inventory, inventory->weapon)
               ? inventory->weapon
               : successor(sim, inventory);
}

void shooter_switch_weapon(PawlSim *sim, PawlEntity player, ShooterInventory *inventory,
                           ShooterWeaponId weapon)
{
    if (weapon != inventory->weapon) {
        inventory->weapon = weapon;
        inventory->trigger = 0;
        PAWL_EMIT_ABOUT(sim, shooter_switched_event, player, player,
                        shooter_roster(sim)->weapons[weapon].name);
    }
}

/* The pause after the click is the player's chance to let go before another weapon fires. */
static void fire_dry(PawlSim *sim, PawlEntity entity, ShooterInventory *inventory)
{
    PAWL_EMIT_ABOUT(sim, shooter_dry_fire_event, entity, entity, NULL);
    if (!has_first_rules(sim)) {
        inventory->cooldown = DRY_STEPS;
        shooter_switch_weapon(sim, entity, inventory, successor(sim, inventory));
    }
}

static void fire(PawlSim *sim, PawlEntity entity, ShooterInventory *inventory, PawlPlayer *player)
{
    const ShooterWeapon *weapon = &shooter_roster(sim)->weapons[inventory->weapon];
    inventory->trigger = 0;
    if (!shooter_can_fire(sim, inventory, inventory->weapon)) {
        fire_dry(sim, entity, inventory);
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
        shooter_switch_weapon(sim, query.entity, inventory, wanted_weapon(sim, inventory, input));
        const ShooterWeapon *weapon = &shooter_roster(sim)->weapons[inventory->weapon];
        if (pawl_input_pressed(input, SHOOTER_ACTION_FIRE)) {
            inventory->trigger = TRIGGER_STEPS;
        }
        bool repeats = weapon->attack.delivery == SHOOTER_MELEE || !has_first_rules(sim);
        bool pulled =
            inventory->trigger || (repeats && pawl_input_held(input, SHOOTER_ACTION_FIRE));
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
