/* What a player carries, and the pickups that add to it. Health and armour are its PawlHealth. */
#ifndef SHOOTER_INVENTORY_H
#define SHOOTER_INVENTORY_H

#include <shooter/roster.h>

#include <pawl/game/entity.h>

typedef struct ShooterInventory {
    uint32_t ammo[SHOOTER_MAX_AMMO];
    uint64_t owned;  /* a bit for each weapon */
    uint32_t weapon; /* in hand */
    /* Steps left of each: */
    uint32_t cooldown;
    uint32_t trigger; /* a buffered press of fire, made during the cooldown */
    uint32_t invulnerability, berserk;
    uint8_t padding[4];
} ShooterInventory;

extern const PawlComponent shooter_inventory_component;

/* Owned, and with ammunition if it takes any. Any id is safe. */
bool shooter_can_fire(const PawlSim *sim, const ShooterInventory *inventory,
                      ShooterWeaponId weapon);
/* Of those owned, the one of the highest rank that can fire; failing that, the first. */
ShooterWeaponId shooter_best_weapon(const ShooterRoster *roster, uint64_t owned,
                                    const uint32_t *ammo);

/* Its default brings nothing. */
extern const PawlRowType shooter_loadout_type;

/* What it takes to the next level. For one who is dead in a match, what it would come back with. */
ShooterLoadout shooter_loadout_of(const PawlSim *sim, PawlEntity player);
/* Call it before the first step, and again after a restart. Weapons and ammunition that only
 * another level's roster had are left behind. */
void shooter_equip(PawlSim *sim, PawlEntity player, const ShooterLoadout *loadout);

typedef enum ShooterGiftId {
    SHOOTER_GIFT_HEALTH,
    SHOOTER_GIFT_ARMOUR,
    SHOOTER_GIFT_KEY,
    SHOOTER_GIFT_INVULNERABILITY,
    SHOOTER_GIFT_BERSERK,
    SHOOTER_GIFT_AIR,
    SHOOTER_GIFT_AMMO,
    SHOOTER_GIFT_WEAPON,
    SHOOTER_GIFT_COUNT
} ShooterGiftId;

/* The values of a pickup's `gives` that are not the roster's. Ends with NULL. */
extern const char *const shooter_gift_names[SHOOTER_GIFT_AMMO + 1];

typedef struct ShooterPickup {
    uint32_t gift;
    float amount;  /* for a weapon, of its ammunition */
    uint32_t item; /* the id of the ammunition or weapon; otherwise 0 */
} ShooterPickup;

extern const PawlComponent shooter_pickup_component;

/* What a pickup with this `gives` holds, with its default amount. False if there is no such gift.
 * Taking one emits pawl_taken_event with that name and the amount. A key is named by its colour,
 * and a weapon that was owned already by its ammunition. */
bool shooter_find_gift(const ShooterRoster *roster, const char *name, ShooterPickup *pickup);
const char *shooter_gift_name(const ShooterRoster *roster, const ShooterPickup *pickup);
/* What it has of ammunition, alone or in a weapon; or SHOOTER_NO_AMMO. */
ShooterAmmo shooter_gift_ammo(const ShooterRoster *roster, const ShooterPickup *pickup);

/* A further value of `gives`, with its own behaviour. Lists of these end with a zeroed one. */
typedef struct ShooterGift {
    const char *name;
    float amount; /* when the pickup names none */
    /* Returns false if the player has no use for it; the pickup then stays. */
    bool (*give)(PawlSim *sim, PawlEntity player, float amount);
} ShooterGift;

/* Call it at most once. The list must outlive the registry. */
void shooter_kinds_add_gifts(PawlKinds *kinds, const ShooterGift *gifts);

#endif
