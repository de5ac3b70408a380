/* Quake's class names, as what the shooter has. Offsets and boxes are in map units, with z up. */
#include "parts.h"

#include <pawl/core/text.h>
#include <pawl/game/alias.h>

#include <string.h>

enum { ZOMBIE_ON_A_WALL = 1, SECRET_UNTOUCHED = 1, SHOCKS_TO_KILL = 3 };

/* Maps with this start were measured for Quake's player. */
static void translate_start(PawlMapEntity *start)
{
    PawlLevel *level = start->level;
    const float unit = start->unit;
    if (level->player.size.y == 0) {
        level->player = (PawlLevelPlayer){.size = pawl_vec3(32 * unit, 56 * unit, 32 * unit),
                                          .eye_height = 46 * unit,
                                          .step_height = 18 * unit,
                                          .jump_speed = 270 * unit,
                                          .walk_speed = 200 * unit,
                                          .sprint_speed = 320 * unit};
    }
    if (level->gravity == 0) {
        level->gravity = (pawl_ends_with(start->map_name, "e1m8") ? 100 : 800) * unit;
    }
}

/* A monster's target may be a path to patrol, what its death fires, or both. */
static void translate_monster(PawlMapEntity *monster)
{
    const char *target = pawl_map_text(monster, "target");
    bool patrols = false, fires = false;
    for (const PawlMapEntity *other = NULL;
         !(patrols && fires) && (other = pawl_map_named(monster, target, other));) {
        *(strcmp(other->classname, "path_corner") == 0 ? &patrols : &fires) = true;
    }
    if (patrols) {
        pawl_map_set_text(monster, "patrol", target);
        pawl_map_set_text(monster, "target", fires ? target : NULL);
    }
}

/* What cannot be fought on foot is there only if its death matters. */
static void translate_fish(PawlMapEntity *fish)
{
    translate_monster(fish);
    const PawlValue *properties = &fish->def.properties;
    if (!pawl_value_member(properties, "target") && !pawl_value_member(properties, "remove")) {
        fish->def.type = NULL;
    }
}

static void translate_zombie(PawlMapEntity *zombie)
{
    translate_monster(zombie);
    zombie->def.type = zombie->flags & ZOMBIE_ON_A_WALL ? NULL : zombie->def.type;
}

/* The boss is only a count: of the firing that wakes it, and of the shocks that kill it. */
static void translate_boss(PawlMapEntity *boss)
{
    pawl_map_set_number(boss, "count", 1 + SHOCKS_TO_KILL);
}

static void translate_lightning(PawlMapEntity *lightning)
{
    const PawlMapEntity *boss = pawl_map_of_class(lightning, "monster_boss");
    pawl_map_set_text(lightning, "target", boss ? boss->def.name : NULL);
}

/* In Quake both launchers fire these. */
static void translate_rockets(PawlMapEntity *box)
{
    if (pawl_map_of_class(box, "weapon_grenadelauncher") &&
        !pawl_map_of_class(box, "weapon_rocketlauncher")) {
        pawl_map_set_text(box, "gives", "grenades");
    }
}

static void translate_trap(PawlMapEntity *trap)
{
    pawl_map_set_vec3(trap, "direction", trap->direction);
}

static void translate_secret(PawlMapEntity *secret)
{
    float health = pawl_map_number(secret, "health");
    if (!secret->def.brush_count || secret->flags & SECRET_UNTOUCHED) {
        pawl_map_set_bool(secret, "touch", false);
    } else if (health > 0) {
        secret->def.type = "trigger"; /* it works, but is not counted */
        pawl_map_set_number(secret, "health", health);
    }
}

#define KEYS(...) ((const PawlAliasKey[]){__VA_ARGS__, {0}})
#define FLAGS(...) ((const PawlAliasFlag[]){__VA_ARGS__, {0}})
/* clang-format off */
#define POINT {{{-8, -8, -8}}, {{8, 8, 8}}}
#define BOX_SMALL {{{-16, -16, -24}}, {{16, 16, 40}}}
#define BOX_LARGE {{{-32, -32, -24}}, {{32, 32, 64}}}
/* clang-format on */

static const PawlAliasKey silent_keys[] = {{.key = "sounds"}, {0}};
static const PawlAliasFlag monster_flags[] = {{1, "Ambush", "{\"ambush\": true}"}, {0}};
static const PawlAliasFlag trap_flags[] = {
    {1, "Stronger", "{\"damage\": 18}"}, {2, "Laser", "{\"damage\": 15}"}, {0}};

#define BODY(species, size)                                                                        \
    .kind = "monster", .properties = "{\"kind\": \"" #species "\"}", .offset = {{0, 0, -24}},      \
    .box = BOX_##size, .fires = true, .faces = true
#define MONSTER(species, size)                                                                     \
    BODY(species, size), .flags = monster_flags, .translate = translate_monster
#define GIVES(gift, amount) "{\"gives\": \"" #gift "\", \"amount\": " #amount "}"
/* clang-format off */
#define MORE(bit, amount) {bit, "Gives " #amount, "{\"amount\": " #amount "}"}
/* clang-format on */
#define ITEM .keys = silent_keys, .fires = true, .drops = true
/* Items have their origin at a corner of their base, at its middle, or 24 above that. */
#define BOXED ITEM, .offset = {{16, 16, 12}}, .box = {{{0, 0, 0}}, {{32, 32, 32}}}
#define STANDING ITEM, .offset = {{0, 0, 16}}, .box = {{{-16, -16, 0}}, {{16, 16, 56}}}
#define FLOATING ITEM, .box = {{{-16, -16, -24}}, {{16, 16, 32}}}
#define LACKING .box = POINT, .approximate = true

static const PawlAlias classes[] = {
    {"info_player_start", "player_spawn", "Where the first player starts",
     .translate = translate_start, .offset = {{0, 0, -24}},
     .box = {{{-16, -16, -24}}, {{16, 16, 32}}}, .faces = true},

    {"monster_army", MONSTER(soldier, SMALL)},
    {"monster_enforcer", MONSTER(soldier, SMALL)},
    {"monster_hell_knight", MONSTER(shooter, SMALL)},
    {"monster_ogre*", MONSTER(shooter, LARGE)},
    {"monster_shalrath", MONSTER(shooter, LARGE)},
    {"monster_knight", MONSTER(runner, SMALL)},
    {"monster_tarbaby", MONSTER(runner, SMALL)},
    {"monster_dog", MONSTER(leaper, LARGE)},
    {"monster_demon1", MONSTER(leaper, LARGE)},
    {"monster_shambler", MONSTER(tank, LARGE)},
    {"monster_zombie", BODY(runner, SMALL), .translate = translate_zombie,
     .flags = FLAGS({ZOMBIE_ON_A_WALL, "An ornament"}, {2, "Ambush", "{\"ambush\": true}"})},
    {"monster_wizard", MONSTER(flyer, SMALL)},
    {"monster_fish", BODY(runner, SMALL), .translate = translate_fish, .approximate = true},
    {"monster_boss", "counter", .properties = "{\"progress\": false}", .translate = translate_boss,
     .fires = true, LACKING},
    {"event_lightning", "relay", .translate = translate_lightning, LACKING},
    {"monster_oldone", LACKING},

    {"item_health", "pickup", .properties = GIVES(health, 25),
     .flags = FLAGS(MORE(1, 15), MORE(2, 100)), BOXED},
    {"item_shells", "pickup", .properties = GIVES(shells, 8), .flags = FLAGS(MORE(1, 16)), BOXED},
    {"item_spikes", "pickup", .properties = GIVES(bullets, 25), .flags = FLAGS(MORE(1, 50)), BOXED},
    {"item_cells", "pickup", .properties = GIVES(cells, 3), .flags = FLAGS(MORE(1, 6)), BOXED},
    {"item_rockets", "pickup", .properties = GIVES(rockets, 4), .flags = FLAGS(MORE(1, 8)),
     .translate = translate_rockets, BOXED},
    {"item_weapon", "pickup", .properties = GIVES(shells, 8), BOXED},
    {"item_armor1", "pickup", .properties = GIVES(armour, 50), STANDING},
    {"item_armor2", "pickup", .properties = GIVES(armour, 75), STANDING},
    {"item_armorInv", "pickup", .properties = GIVES(armour, 100), STANDING},
    {"weapon_supershotgun", "pickup", .properties = GIVES(shotgun, 12), STANDING},
    {"weapon_nailgun", "pickup", .properties = GIVES(riveter, 40), STANDING},
    {"weapon_supernailgun", "pickup", .properties = GIVES(riveter, 60), STANDING},
    {"weapon_lightning", "pickup", .properties = GIVES(lance, 6), STANDING},
    {"weapon_grenadelauncher", "pickup", .properties = GIVES(mortar, 10), STANDING},
    {"weapon_rocketlauncher", "pickup", .properties = GIVES(launcher, 5), STANDING},
    {"item_artifact_invulnerability", "pickup", .properties = GIVES(invulnerability, 30), FLOATING},
    {"item_artifact_super_damage", "pickup", .properties = GIVES(berserk, 30), FLOATING},
    {"item_artifact_envirosuit", "pickup", .properties = GIVES(air, 30), FLOATING},
    {"item_artifact_invisibility", "pickup", .properties = GIVES(invulnerability, 10), FLOATING,
     .approximate = true},
    {"item_key1", "key", "The silver key", "{\"color\": \"silver\"}", FLOATING},
    {"item_key2", "key", "The gold key", "{\"color\": \"gold\"}", FLOATING},
    {"item_sigil", "key", .properties = "{\"color\": \"rune\"}", FLOATING},

    {"trigger_secret", "secret", "Counts as a secret", .keys = silent_keys,
     .flags = FLAGS({SECRET_UNTOUCHED, "Not by touch"}), .translate = translate_secret,
     .fires = true},
    {"misc_explobox*", "barrel", "A barrel that bursts", .offset = {{16, 16, 0}},
     .box = {{{0, 0, 0}}, {{32, 32, 64}}}, .fires = true, .drops = true},
    {"trap_spikeshooter", "trap", "Shoots along its angle when fired", .flags = trap_flags,
     .translate = translate_trap, .box = POINT},
    {"trap_shooter", "trap", "Shoots along its angle", .flags = trap_flags,
     .translate = translate_trap, .box = POINT,
     .keys = KEYS({.key = "wait",
                   .property = "interval",
                   .fallback = "1",
                   .label = "Seconds between shots"})},
    {"light_torch*", "torch", .box = POINT},
    {"light_flame*", "torch", .box = POINT},

    {"trigger_onlyregistered", "trigger", .properties = "{\"once\": true}", .fires = true,
     .approximate = true},
    {"func_bossgate", "wall", .approximate = true},
    {"func_episodegate", .approximate = true},
    {"trigger_setskill", .approximate = true},
    {"misc_fireball", LACKING},
    {"misc_teleporttrain", LACKING},
    {"air_bubbles", LACKING},
    {"ambient_*", LACKING},
    {"info_intermission", LACKING},
    {"info_player_start2", LACKING},
};

void shooter_add_quake_classes(PawlKinds *kinds)
{
    pawl_kinds_add_editor_classes(kinds);
    for (size_t i = 0; i < PAWL_COUNT(classes); i++) {
        pawl_kinds_add_alias(kinds, &classes[i]);
    }
}
