/* What a player carries, and the pickups that add to it. Health and armour are its PawlHealth. */
#ifndef SHOOTER_INVENTORY_H
#define SHOOTER_INVENTORY_H

#include <shooter/roster.h>

#include <pawl/game/entity.h>

typedef struct ShooterInventory {
    uint32_t ammo[SHOOTER_AMMO_COUNT];
    uint32_t owned;  /* a bit for each weapon */
    uint32_t weapon; /* in hand */
    /* Steps left of each: */
    uint32_t cooldown;
    uint32_t trigger; /* a buffered press of fire, made during the cooldown */
    uint32_t invulnerability, berserk;
} ShooterInventory;

extern const PawlComponent shooter_inventory_component;

/* Owned, and with ammunition if it takes any. */
bool shooter_can_fire(const ShooterInventory *inventory, ShooterWeaponId weapon);

/* What a player takes to the next level. Keys and powers are left behind. */
typedef struct ShooterLoadout {
    float health, armour;
    uint32_t ammo[SHOOTER_AMMO_COUNT];
    uint32_t owned, weapon;
} ShooterLoadout;

extern const PawlRowType shooter_loadout_type;
/* A game may define its own, like the tables of roster.h. */
extern const ShooterLoadout shooter_starting_loadout;

/* For one who is dead in a match, what it would come back with. */
ShooterLoadout shooter_loadout_of(const PawlSim *sim, PawlEntity player);
/* Call it before the first step, and again after a restart. */
void shooter_equip(PawlSim *sim, PawlEntity player, const ShooterLoadout *loadout);

typedef enum ShooterGiftId {
    SHOOTER_GIFT_HEALTH,
    SHOOTER_GIFT_ARMOUR,
    SHOOTER_GIFT_BULLETS,
    SHOOTER_GIFT_SHELLS,
    SHOOTER_GIFT_ROCKETS,
    SHOOTER_GIFT_KEY,
    SHOOTER_GIFT_INVULNERABILITY,
    SHOOTER_GIFT_BERSERK,
    SHOOTER_GIFT_AIR,
    SHOOTER_GIFT_COUNT
} ShooterGiftId;

/* A pickup's `gives` in a level. Ends with NULL. Taking one emits pawl_taken_event with this name,
 * or a key's colour, and the amount. */
extern const char *const shooter_gift_names[SHOOTER_GIFT_COUNT + 1];

/* SHOOTER_NO_AMMO if the gift is not ammunition. */
ShooterAmmo shooter_gift_ammo(ShooterGiftId gift);

typedef struct ShooterPickup {
    uint32_t gift;
    float amount;
} ShooterPickup;

extern const PawlComponent shooter_pickup_component;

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
