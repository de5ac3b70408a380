/* What a player starts a level with, comes back with, and takes on to the next. */
#include "parts.h"

#include <string.h>

enum { MAX_ARMOUR = 100 };

static const PawlField loadout_fields[] = {
    PAWL_FIELD_RANGE(ShooterLoadout, health, PAWL_F32, 0, 1e9),
    PAWL_FIELD_RANGE(ShooterLoadout, armour, PAWL_F32, 0, MAX_ARMOUR),
    PAWL_FIELD_RANGE(ShooterLoadout, ammo, PAWL_U32, 0, SHOOTER_MOST_ROUNDS),
    PAWL_FIELD(ShooterLoadout, owned, PAWL_U64),
    PAWL_FIELD_RANGE(ShooterLoadout, weapon, PAWL_U32, 0, SHOOTER_MAX_WEAPONS - 1),
    PAWL_FIELD(ShooterLoadout, arsenal, PAWL_U32),
};
const PawlRowType shooter_loadout_type = PAWL_ROW_TYPE(ShooterLoadout, loadout_fields);

static ShooterLoadout level_loadout(const PawlSim *sim)
{
    const ShooterRoster *roster = shooter_roster(sim);
    return shooter_mode(sim) == SHOOTER_DEATHMATCH ? roster->deathmatch_loadout : roster->loadout;
}

/* An opponent starts afresh. A partner keeps its weapons, with a stock for each. */
static ShooterLoadout after_death(const PawlSim *sim, const ShooterLoadout *had)
{
    const ShooterRoster *roster = shooter_roster(sim);
    ShooterLoadout loadout = level_loadout(sim);
    if (shooter_mode(sim) == SHOOTER_DEATHMATCH) {
        return loadout;
    }
    loadout.owned |= had->owned;
    memcpy(loadout.ammo, had->ammo, sizeof loadout.ammo);
    for (ShooterWeaponId weapon = 0; weapon < roster->weapon_count; weapon++) {
        ShooterAmmo ammo = roster->weapons[weapon].ammo;
        if (loadout.owned >> weapon & 1 && ammo != SHOOTER_NO_AMMO &&
            loadout.ammo[ammo] < roster->ammo[ammo].coop_stock) {
            loadout.ammo[ammo] = roster->ammo[ammo].coop_stock;
        }
    }
    return loadout;
}

ShooterLoadout shooter_loadout_of(const PawlSim *sim, PawlEntity player)
{
    PAWL_STANDARD_FLOATS;
    const PawlHealth *health = pawl_get(sim, player, &pawl_health_component);
    const ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    if (!health || !inventory) {
        return level_loadout(sim);
    }
    ShooterLoadout loadout = {.health = health->points,
                              .armour = health->armour,
                              .owned = inventory->owned,
                              .weapon = inventory->weapon,
                              .arsenal = shooter_roster(sim)->arsenal};
    memcpy(loadout.ammo, inventory->ammo, sizeof loadout.ammo);
    return health->points > 0 || shooter_mode(sim) == SHOOTER_SOLO ? loadout
                                                                   : after_death(sim, &loadout);
}

/* What of a loadout this level's roster has. Between rosters of different names only the game's own
 * ids can be trusted, and only from a roster that had kept them. */
static ShooterLoadout known_part(const PawlSim *sim, const ShooterLoadout *brought)
{
    const ShooterRoster *roster = shooter_roster(sim);
    if (brought->arsenal != roster->arsenal && brought->arsenal & SHOOTER_FOREIGN_IDS) {
        return (ShooterLoadout){0};
    }
    const ShooterRoster *source =
        brought->arsenal == roster->arsenal ? roster : shooter_game_roster(pawl_sim_kinds(sim));
    ShooterLoadout known = {
        .health = brought->health, .armour = brought->armour, .weapon = SHOOTER_NONE};
    for (ShooterWeaponId id = 0; id < source->weapon_count; id++) {
        ShooterWeaponId here = shooter_find_weapon(roster, source->weapons[id].name);
        if (brought->owned >> id & 1 && here != SHOOTER_NONE) {
            known.owned |= UINT64_C(1) << here;
            known.weapon = id == brought->weapon ? here : known.weapon;
        }
    }
    for (ShooterAmmo id = 0; id < source->ammo_count; id++) {
        ShooterAmmo here = shooter_find_ammo(roster, source->ammo[id].name);
        if (here != SHOOTER_NONE) {
            uint32_t most = roster->ammo[here].most;
            known.ammo[here] = brought->ammo[id] < most ? brought->ammo[id] : most;
        }
    }
    if (known.weapon == SHOOTER_NONE) {
        known.weapon = shooter_best_weapon(roster, known.owned, known.ammo);
    }
    return known;
}

void shooter_equip(PawlSim *sim, PawlEntity player, const ShooterLoadout *loadout)
{
    PAWL_STANDARD_FLOATS;
    ShooterLoadout known = known_part(sim, loadout);
    known = known.owned ? known : level_loadout(sim);
    PawlHealth *health = pawl_get(sim, player, &pawl_health_component);
    ShooterInventory *inventory = pawl_add(sim, player, &shooter_inventory_component);
    if (health && inventory) {
        health->points = pawl_clamp(known.health, 1, health->max_points);
        health->armour = known.armour;
        health->max_armour = MAX_ARMOUR;
        *inventory = (ShooterInventory){.owned = known.owned, .weapon = known.weapon};
        memcpy(inventory->ammo, known.ammo, sizeof known.ammo);
    }
}
