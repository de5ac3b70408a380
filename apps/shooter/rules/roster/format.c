#include "format.h"

#define KEY(key, kind, member)                                                                     \
    .name = (key), .type = (kind), .offset = offsetof(ENTRY, member),                              \
    .size = sizeof(((ENTRY *)0)->member)
#define NUMBER(key, member, least, most)                                                           \
    KEY(key, ROSTER_NUMBER, member), .low = (least), .high = (most)
#define COUNT(key, member, least, most)                                                            \
    KEY(key, ROSTER_COUNT, member), .low = (least), .high = (most)
#define LABEL KEY("label", ROSTER_TEXT, label), .is_named = true
#define PUPPET KEY("puppet", ROSTER_FILE, puppet), .is_named = true
#define ATTACK KEY("attack", ROSTER_OBJECT, attack), .keys = shooter_attack_keys, .required = true

#define ENTRY ShooterLook
static const RosterKey look_keys[] = {
    {KEY("puppet", ROSTER_FILE, puppet)},
    {KEY("color", ROSTER_COLOR, color), .required = true},
    {NUMBER("size", size, 0, 10), .fallback = 0.6f},
    {KEY("fiery", ROSTER_FLAG, fiery)},
    {KEY("burstSound", ROSTER_TEXT, burst_sound), .text = "explosion"},
    {KEY("bounceSound", ROSTER_TEXT, bounce_sound), .text = "bounce"},
    {0},
};
#undef ENTRY

static const char *const deliveries[] = {"melee", "hitscan", "projectile", "leap",
                                         "shock", "summon",  NULL};

#define ENTRY ShooterAttack
const RosterKey shooter_attack_keys[] = {
    {KEY("delivery", ROSTER_CHOICE, delivery), .choices = deliveries, .required = true},
    {NUMBER("damage", damage, 0, SHOOTER_MOST_HEALTH), .required = true},
    {NUMBER("rate", rate, 0.01f, 60), .required = true},
    {NUMBER("range", range, 0.1f, 1000), .required = true},
    {NUMBER("knockback", knockback, 0, 100)},
    {NUMBER("arc", arc, 0, 6.3f), .fallback = 1.2f},
    {COUNT("rays", rays, 1, 32), .fallback = 1},
    {NUMBER("spread", spread, 0, 1)},
    {NUMBER("scatter", scatter, 0, 1)},
    {COUNT("pierces", pierces, 0, 8)},
    {NUMBER("falloffStart", falloff_start, 0, 1000)},
    {NUMBER("falloffEnd", falloff_end, 0, 1000)},
    {NUMBER("falloffFloor", falloff_floor, 0, 1)},
    {KEY("beamColor", ROSTER_COLOR, beam_color)},
    {NUMBER("speed", speed, 0.1f, 500), .fallback = 20},
    {NUMBER("blastRadius", blast_radius, 0.01f, 100), .fallback = 2},
    {NUMBER("blastEdge", blast_edge, 0, 1), .fallback = 0.2f},
    {NUMBER("gravity", gravity, 0, 10)},
    {NUMBER("loft", loft, 0, 1)},
    {NUMBER("bounce", bounce, 0, 1)},
    {NUMBER("fuse", fuse, 0, 60)},
    {KEY("look", ROSTER_ID, look), .list = ROSTER_LOOKS},
    {KEY("sound", ROSTER_TEXT, sound), .is_named = true},
    {0},
};
#undef ENTRY

static const char *const icons[] = {"bullet", "shell", "rocket", "grenade", "cell", NULL};

#define ENTRY ShooterAmmoType
static const RosterKey ammo_keys[] = {
    {LABEL},
    {COUNT("most", most, 1, SHOOTER_MOST_ROUNDS), .required = true},
    {COUNT("amount", amount, 1, SHOOTER_MOST_ROUNDS), .required = true},
    {COUNT("coopStock", coop_stock, 0, SHOOTER_MOST_ROUNDS)},
    {PUPPET},
    {KEY("icon", ROSTER_TEXT, icon), .choices = icons, .text = "bullet"},
    {KEY("color", ROSTER_COLOR, color), .fallback = 0xEADFC0},
    {0},
};
#undef ENTRY

#define ENTRY ShooterWeapon
static const RosterKey weapon_keys[] = {
    {LABEL},
    {ATTACK},
    {KEY("ammo", ROSTER_ID, ammo), .list = ROSTER_AMMO, .optional = true},
    {COUNT("amount", amount, 0, SHOOTER_MOST_ROUNDS), .fallback = 10},
    {COUNT("rank", rank, 0, 1000), .fallback = 1},
    {NUMBER("noiseRadius", noise_radius, 0, 1000), .fallback = 16},
    {NUMBER("recoil", recoil, 0, 0.2f)},
    {NUMBER("recovery", recovery, 0.1f, 100), .fallback = 7},
    {PUPPET},
    {NUMBER("flash", flash, 0, 10)},
    {KEY("verb", ROSTER_TEXT, verb), .text = "shot"},
    {0},
};
#undef ENTRY

#define ENTRY ShooterMove
const RosterKey shooter_move_keys[] = {
    {KEY("name", ROSTER_TEXT, name), .required = true},
    {ATTACK},
    {NUMBER("from", from, 0, 1000)},
    {NUMBER("tell", tell, 0, 60), .fallback = 0.6f},
    {NUMBER("lock", lock, 0, 60)},
    {NUMBER("lead", lead, 0, 1)},
    {COUNT("shots", shots, 1, 16), .fallback = 1},
    {NUMBER("interval", interval, 0, 10)},
    {NUMBER("fan", fan, 0, 6.3f)},
    {NUMBER("recovery", recovery, 0, 60), .fallback = 0.4f},
    {NUMBER("exposure", exposure, 0, 10), .fallback = 1},
    {KEY("summons", ROSTER_ID, summons), .list = ROSTER_SPECIES, .optional = true},
    {KEY("tellSound", ROSTER_TEXT, tell_sound), .text = "charge"},
    {0},
};
#undef ENTRY

#define MOVES                                                                                      \
    KEY("moves", ROSTER_OBJECTS, moves.items), .keys = shooter_move_keys,                          \
                                               .high = SHOOTER_MAX_MOVES,                          \
                                               .count_offset = offsetof(ENTRY, moves.count)

#define ENTRY ShooterPhase
static const RosterKey phase_keys[] = {
    {NUMBER("below", below, 0.01f, 0.99f), .required = true},
    {NUMBER("speed", speed, 0, 50)},
    {MOVES, .required = true},
    {0},
};
#undef ENTRY

#define ENTRY ShooterSpecies
static const RosterKey species_keys[] = {
    {LABEL},
    {NUMBER("health", health, 1, SHOOTER_MOST_HEALTH), .required = true},
    {NUMBER("speed", speed, 0.1f, 50), .required = true},
    {NUMBER("radius", radius, 0.1f, 4), .required = true},
    {NUMBER("height", height, 0.2f, 12), .required = true},
    {NUMBER("sight", sight, 0, 1000), .fallback = 24},
    {NUMBER("painChance", pain_chance, 0, 1), .fallback = 1},
    {NUMBER("stagger", stagger, 0, 60), .fallback = 0.25f},
    {NUMBER("painCooldown", pain_cooldown, 0, 60), .fallback = 0.2f},
    {NUMBER("weight", weight, 0.25f, 1000), .fallback = 1},
    {NUMBER("headFactor", head_factor, 1, 10), .fallback = 2.5f},
    {NUMBER("flies", flies, 0, 50)},
    {KEY("attack", ROSTER_OBJECT, attack), .keys = shooter_attack_keys},
    {MOVES},
    {NUMBER("circles", circles, 0, 1000)},
    {KEY("phases", ROSTER_OBJECTS, phases), .keys = phase_keys, .high = SHOOTER_MAX_PHASES - 1,
     .count_offset = offsetof(ENTRY, phase_count)},
    {NUMBER("rage", rage, 0, 60), .fallback = 2.5f},
    {COUNT("retinue", retinue, 0, 100), .fallback = 8},
    {KEY("anywhere", ROSTER_FLAG, anywhere)},
    {PUPPET},
    {KEY("model", ROSTER_FILE, model)},
    {KEY("voice", ROSTER_TEXT, voice), .is_named = true},
    {KEY("stepSound", ROSTER_TEXT, step_sound)},
    {KEY("music", ROSTER_TEXT, music)},
    {0},
};
#undef ENTRY

#define ENTRY ShooterDifficulty
static const RosterKey difficulty_keys[] = {
    {NUMBER("damageTaken", damage_taken, 0, 10), .fallback = 1},
    {NUMBER("reaction", reaction, 0.1f, 10), .fallback = 1},
    {NUMBER("attackRate", attack_rate, 0.1f, 10), .fallback = 1},
    {NUMBER("ammo", ammo, 0.1f, 10), .fallback = 1},
    {0},
};
#undef ENTRY

#define ENTRY ShooterRoster
const RosterKey shooter_difficulties_keys[] = {
    {KEY("easy", ROSTER_OBJECT, easy), .keys = difficulty_keys},
    {KEY("normal", ROSTER_OBJECT, normal), .keys = difficulty_keys},
    {KEY("hard", ROSTER_OBJECT, hard), .keys = difficulty_keys},
    {0},
};
#undef ENTRY

#define ENTRY ShooterLoadout
const RosterKey shooter_loadout_keys[] = {
    {NUMBER("health", health, 1, 100), .fallback = 100},
    {NUMBER("armour", armour, 0, 100)},
    {KEY("weapon", ROSTER_ID, weapon), .list = ROSTER_WEAPONS, .optional = true},
    {0},
};
#undef ENTRY

const RosterList shooter_roster_lists[ROSTER_LIST_COUNT] = {
    [ROSTER_LOOKS] = {"looks", "look", look_keys, sizeof(ShooterLook), SHOOTER_MAX_LOOKS},
    [ROSTER_AMMO] = {"ammo", "ammunition", ammo_keys, sizeof(ShooterAmmoType), SHOOTER_MAX_AMMO},
    [ROSTER_WEAPONS] = {"weapons", "weapon", weapon_keys, sizeof(ShooterWeapon),
                        SHOOTER_MAX_WEAPONS},
    [ROSTER_SPECIES] = {"monsters", "monster", species_keys, sizeof(ShooterSpecies),
                        SHOOTER_MAX_SPECIES},
};
