/* The classes with no genre that map editors know, as Pawl's kinds. Figures are in map units. */
#include "reader.h"

#include <pawl/core/text.h>

#include <math.h>
#include <string.h>

enum {
    DOOR_UNLINKED = 4,
    DOOR_GOLD = 8,
    DOOR_SILVER = 16,
    DOOR_FIELD = 60,
    SECRET_STAYS_OPEN = 1,
    SECRET_LEFT = 2,
    SECRET_DOWN = 4,
    SECRET_SHOOTABLE = 16,
    TURN_BACKWARDS = 2,
    PLAT_LIP = 8,
    FASTEST_PUSH = 2000,
};

static float metres(const PawlMapEntity *entity, const char *key)
{
    return pawl_map_number(entity, key) * entity->unit;
}

static float extent_along(const PawlMapEntity *entity, PawlVec3 direction)
{
    direction.z =
        -direction.z; /* the sum is taken in the map's axes, where all sizes are positive */
    return fabsf(glms_vec3_dot(direction, entity->size));
}

/* A map says "never" with a wait below 0, and a mover with 0. */
static void set_wait(PawlMapEntity *entity)
{
    pawl_map_set_number(entity, "wait", pawl_max(pawl_map_number(entity, "wait"), 0));
}

static void slide(PawlMapEntity *entity)
{
    float distance = extent_along(entity, entity->direction) - metres(entity, "lip");
    pawl_map_set_vec3(entity, "travel", glms_vec3_scale(entity->direction, distance));
    set_wait(entity);
}

/* An editor may save a class of brushes with none. */
static bool needs_brushes(PawlMapEntity *entity)
{
    entity->def.type = entity->def.brush_count ? entity->def.type : NULL;
    return entity->def.type != NULL;
}

static void translate_shape(PawlMapEntity *entity)
{
    needs_brushes(entity);
}

static bool are_linked(const PawlMapEntity *door, const PawlMapEntity *other)
{
    const uint32_t alone = ((1U << PAWL_DIFFICULTY_COUNT) - 1) & ~(1U << PAWL_DIFFICULTY_VERSUS);
    PawlVec3 apart = glms_vec3_abs(glms_vec3_sub(door->def.at, other->def.at));
    PawlVec3 gap = pawl_vec3_along(apart, glms_vec3_add(door->size, other->size), -0.5f);
    return glms_vec3_max(gap) < door->unit / 4 && other->def.brush_count &&
           !(other->flags & DOOR_UNLINKED) && !pawl_value_member(&other->def.properties, "group") &&
           (door->def.left_out == other->def.left_out ||
            (alone & ~door->def.left_out & ~other->def.left_out));
}

/* The next door in the file that touches this one, and is in no set yet. */
static PawlMapEntity *next_linked(PawlMapEntity *door)
{
    Draft *other = door->flags & DOOR_UNLINKED ? NULL : ((Draft *)door)->next_alike;
    while (other && !are_linked(door, &other->entity)) {
        other = other->next_alike;
    }
    return (PawlMapEntity *)other;
}

/* The first door of a set decides how all of it opens. */
static void link_doors(PawlMapEntity *first)
{
    const char *key = first->flags & DOOR_GOLD     ? "gold"
                      : first->flags & DOOR_SILVER ? "silver"
                                                   : NULL;
    bool opens_itself = !key && !(first->flags & DOOR_UNLINKED);
    for (PawlMapEntity *door = first; door; door = next_linked(door)) {
        opens_itself &= !door->def.name && pawl_map_number(door, "health") <= 0;
    }
    char group[32];
    pawl_format(group, sizeof group, "doors %td",
                (Draft *)first - ((Draft *)first)->reader->drafts.items);
    for (PawlMapEntity *door = first, *next; door; door = next) {
        next = next_linked(door);
        pawl_map_set_text(door, "group", next || door != first ? group : NULL);
        if (key) {
            pawl_map_set_text(door, "key", key);
            pawl_map_set_bool(door, "spendsKey", true);
            pawl_map_set_bool(door, "touch", true);
        } else if (opens_itself) {
            pawl_map_set_number(door, "approach", DOOR_FIELD * door->unit);
            pawl_map_set_bool(door, "anyone", true);
        }
    }
}

/* A door's message is for whoever finds it shut. */
static bool start_door(PawlMapEntity *door)
{
    pawl_map_set_text(door, "message", NULL);
    pawl_map_set_text(door, "hint", pawl_map_text(door, "message"));
    return needs_brushes(door);
}

static void finish_door(PawlMapEntity *door)
{
    if (!pawl_value_member(&door->def.properties, "group")) {
        link_doors(door);
    }
    if (door->flags & (DOOR_GOLD | DOOR_SILVER) || pawl_map_number(door, "wait") < 0) {
        pawl_map_set_number(door, "wait", 0);
        pawl_map_set_bool(door, "reverses", false);
    }
    if (pawl_value_bool(&door->def.properties, "toggle", false)) {
        pawl_map_set_text(door, "wait", NULL);
    }
}

static void translate_door(PawlMapEntity *door)
{
    if (start_door(door)) {
        slide(door);
        finish_door(door);
    }
}

static void translate_turning_door(PawlMapEntity *door)
{
    if (start_door(door)) {
        float radians = (door->flags & TURN_BACKWARDS ? -PAWL_PI : PAWL_PI) / 180;
        pawl_map_set_number(door, "turn", pawl_map_number(door, "distance") * radians);
        pawl_map_set_number(door, "turnSpeed", fabsf(pawl_map_number(door, "speed") * radians));
        set_wait(door);
        finish_door(door);
    }
}

static void translate_secret_door(PawlMapEntity *door)
{
    if (!start_door(door)) {
        return;
    }
    PawlVec3 forward = door->direction.y == 0 ? door->direction : pawl_vec3(1, 0, 0);
    PawlVec3 aside = door->flags & SECRET_DOWN
                         ? pawl_vec3(0, -1, 0)
                         : glms_vec3_scale(pawl_vec3(-forward.z, 0, forward.x),
                                           door->flags & SECRET_LEFT ? -1 : 1);
    float width = metres(door, "t_width"), length = metres(door, "t_length");
    PawlVec3 via = glms_vec3_scale(aside, width != 0 ? width : extent_along(door, aside));
    pawl_map_set_vec3(door, "via", via);
    pawl_map_set_vec3(
        door, "travel",
        pawl_vec3_along(via, forward, length != 0 ? length : extent_along(door, forward)));
    set_wait(door);
    if (door->flags & SECRET_STAYS_OPEN) {
        pawl_map_set_number(door, "wait", 0);
    }
    if (!door->def.name || door->flags & SECRET_SHOOTABLE) {
        pawl_map_set_number(door, "health", 1);
    }
}

static void translate_button(PawlMapEntity *button)
{
    if (needs_brushes(button)) {
        slide(button);
        pawl_map_set_bool(button, "touch", pawl_map_number(button, "health") <= 0);
    }
}

static void translate_plat(PawlMapEntity *plat)
{
    float height = metres(plat, "height");
    needs_brushes(plat);
    pawl_map_set_vec3(
        plat, "travel",
        pawl_vec3(0, height != 0 ? -height : PLAT_LIP * plat->unit - plat->size.y, 0));
    pawl_map_set_bool(plat, "held", plat->def.name != NULL);
}

/* Its path is that of its least corner, in the map's axes. */
static void translate_train(PawlMapEntity *train)
{
    if (!pawl_map_named(train, pawl_map_text(train, "target"), NULL)) {
        train->def.type = "wall";
        train->def.properties.count = 0;
    } else {
        pawl_map_set_vec3(train, "offset",
                          glms_vec3_mul(train->size, pawl_vec3(0.5f, 0.5f, -0.5f)));
        pawl_map_set_bool(train, "held", train->def.name != NULL);
    }
    needs_brushes(train);
}

static void translate_trigger(PawlMapEntity *trigger)
{
    if (pawl_map_number(trigger, "wait") < 0) {
        pawl_map_set_text(trigger, "wait", NULL);
        pawl_map_set_bool(trigger, "once", true);
    }
    if (!trigger->def.brush_count) {
        static const char *const of_shapes[] = {"wait", "touch", "health"};
        trigger->def.type = "relay";
        for (size_t i = 0; i < PAWL_COUNT(of_shapes); i++) {
            pawl_map_set_text(trigger, of_shapes[i], NULL);
        }
    } else if (pawl_map_number(trigger, "angle") != 0 && trigger->direction.y == 0) {
        pawl_map_set_vec3(trigger, "facing", trigger->direction);
    }
}

static void translate_teleporter(PawlMapEntity *teleporter)
{
    needs_brushes(teleporter);
    pawl_map_set_bool(teleporter, "remote", teleporter->def.name != NULL);
}

static void translate_push(PawlMapEntity *push)
{
    float fastest = FASTEST_PUSH * push->unit;
    needs_brushes(push);
    pawl_map_set_vec3(push, "velocity",
                      glms_vec3_clamp(glms_vec3_scale(push->direction, 10 * metres(push, "speed")),
                                      -fastest, fastest));
}

static void translate_jump(PawlMapEntity *jump)
{
    PawlVec3 velocity = glms_vec3_scale(jump->direction, metres(jump, "speed"));
    needs_brushes(jump);
    pawl_map_set_vec3(jump, "velocity", pawl_vec3(velocity.x, metres(jump, "height"), velocity.z));
}

/* A map with no other start is played from these. */
static void translate_versus_start(PawlMapEntity *start)
{
    if (pawl_map_of_class(start, "info_player_start")) {
        start->def.left_out |=
            ((1U << PAWL_DIFFICULTY_COUNT) - 1) & ~(1U << PAWL_DIFFICULTY_VERSUS);
    }
}

/* One switch works all the lights of its name. */
static void translate_light(PawlMapEntity *light)
{
    const PawlMapEntity *first = pawl_map_named(light, light->def.name, NULL);
    while (first && ((const Draft *)first)->alias != ((Draft *)light)->alias) {
        first = pawl_map_named(light, light->def.name, first);
    }
    light->def.type = first == light ? light->def.type : NULL;
    light->def.left_out = 0;
    pawl_map_set_text(light, "light", light->def.name);
}

#define KEYS(...) ((const PawlAliasKey[]){__VA_ARGS__, {0}})
#define FLAGS(...) ((const PawlAliasFlag[]){__VA_ARGS__, {0}})
/* clang-format off */
#define SPEED(units) \
    {.key = "speed", .property = "speed", .fallback = #units, .label = "Speed", .is_length = true}
#define WAIT(seconds) \
    {.key = "wait", .fallback = #seconds, .label = "Seconds until it returns; -1: never"}
#define LIP(units) {.key = "lip", .fallback = #units, .label = "How much of it stays out"}
#define DAMAGE(amount) {.key = "dmg", .property = "damage", .fallback = #amount, .label = "Damage"}
#define HEALTH {.key = "health", .property = "health", .label = "Damage that sets it off"}
#define SOUNDS {.key = "sounds"}
#define POINT {{{-8, -8, -8}}, {{8, 8, 8}}}
#define PERSON {{{-16, -16, -24}}, {{16, 16, 32}}}
/* clang-format on */
#define START .kind = "player_spawn", .offset = {{0, 0, -24}}, .box = PERSON, .faces = true
#define DOOR_FLAGS                                                                                 \
    {1, "Starts open", "{\"startsOpen\": true}"}, {DOOR_UNLINKED, "Not linked to its neighbours"}, \
        {DOOR_GOLD, "Needs the gold key"}, {DOOR_SILVER, "Needs the silver key"},                  \
    {                                                                                              \
        32, "Toggles", "{\"toggle\": true}"                                                        \
    }

static const PawlAliasFlag trigger_flags[] = {{1, "Not by touch", "{\"touch\": false}"}, {0}};

static const PawlAlias classes[] = {
    {"info_player_start", START, .label = "Where the first player starts"},
    {"info_player_coop", START, .label = "Where another player starts", .comes_last = true},
    {"info_player_deathmatch", START, .label = "A start for players against each other",
     .translate = translate_versus_start, .comes_last = true},
    {"func_door", "door", "A sliding door", "{\"use\": false, \"pushes\": true}",
     KEYS(SPEED(100), WAIT(3), LIP(8), DAMAGE(2), HEALTH, SOUNDS), FLAGS(DOOR_FLAGS),
     translate_door, .fires = true},
    {"func_door_rotating", "door", "A door that turns about its origin brush",
     "{\"use\": false, \"pushes\": true}",
     KEYS({.key = "distance", .fallback = "90", .label = "Degrees to the left"},
          {.key = "speed", .fallback = "100", .label = "Degrees a second"}, WAIT(3), DAMAGE(2),
          HEALTH, SOUNDS),
     FLAGS(DOOR_FLAGS, {TURN_BACKWARDS, "Turns right"}), translate_turning_door, .fires = true},
    {"func_door_secret", "door", "A door that moves aside and then along its angle",
     "{\"use\": false, \"pushes\": true, \"pause\": 1, \"reverses\": false}",
     KEYS(SPEED(50), WAIT(5), DAMAGE(2), {.key = "t_width", .label = "The first move"},
          {.key = "t_length", .label = "The second move"}, SOUNDS),
     FLAGS({SECRET_STAYS_OPEN, "Stays open"}, {SECRET_LEFT, "Left first"},
           {SECRET_DOWN, "Down first"}, {SECRET_SHOOTABLE, "Damage opens it though it is named"}),
     translate_secret_door, .fires = true},
    {"func_button", "button", "A button, pressed by touch or by damage", "{\"use\": false}",
     KEYS(SPEED(40), WAIT(1), LIP(4), HEALTH, SOUNDS), .translate = translate_button,
     .fires = true},
    {"func_plat", "lift", "A lift, drawn at the top",
     "{\"use\": false, \"pushes\": true, \"ride\": true, \"startsOpen\": true, \"wait\": 3}",
     KEYS(SPEED(150), DAMAGE(1), {.key = "height", .label = "How far it travels"}, SOUNDS),
     .translate = translate_plat},
    {"func_train", "train", "Follows path_corners", "{\"pushes\": true}",
     .keys = KEYS({.key = "target", .property = "path", .label = "The first corner"}, SPEED(100),
                  DAMAGE(2), SOUNDS),
     .translate = translate_train},
    {"func_wall", "wall", "A wall that can be removed", .translate = translate_shape},
    {"func_breakable", "breakable", "A wall that damage breaks",
     .keys = KEYS({.key = "health", .property = "health", .fallback = "20", .label = "Health"}),
     .translate = translate_shape, .fires = true},
    {"trigger_multiple", "trigger", "Fires whenever a player enters", "{\"once\": false}",
     KEYS({.key = "wait", .property = "wait", .fallback = "0.2", .label = "Seconds of rest"},
          HEALTH, SOUNDS),
     trigger_flags, translate_trigger, .fires = true},
    {"trigger_once", "trigger", "Fires once", "{\"once\": true}", KEYS(HEALTH, SOUNDS),
     trigger_flags, translate_trigger, .fires = true},
    {"trigger_secret", "trigger", "Fires once", "{\"once\": true}", KEYS(HEALTH, SOUNDS),
     trigger_flags, translate_trigger, .fires = true},
    {"trigger_relay", "relay", "Fires when fired", .keys = KEYS(SOUNDS), .box = POINT,
     .fires = true},
    {"trigger_counter", "counter", "Fires once it has been fired enough",
     .keys =
         KEYS({.key = "count", .property = "count", .fallback = "2", .label = "How often"}, SOUNDS),
     .flags = FLAGS({1, "No progress text", "{\"progress\": false}"}), .box = POINT, .fires = true},
    {"trigger_teleport", "teleporter", "Sends whoever enters to its target",
     .keys = KEYS({.key = "target", .property = "destination", .label = "Destination"}, SPEED(300)),
     .flags = FLAGS({1, "Players only", "{\"affects\": \"players\"}"}),
     .translate = translate_teleporter},
    {"trigger_push", "push", "Throws along its angle",
     .keys = KEYS({.key = "speed", .fallback = "1000", .label = "A tenth of the speed"}),
     .flags = FLAGS({1, "Once", "{\"once\": true}"}), .translate = translate_push},
    {"trigger_monsterjump", "push", "Throws actors along its angle", "{\"affects\": \"actors\"}",
     KEYS({.key = "speed", .fallback = "200", .label = "Speed forward"},
          {.key = "height", .fallback = "200", .label = "Speed upward"}),
     .translate = translate_jump},
    {"trigger_hurt", "hazard", "Hurts each second", .keys = KEYS(DAMAGE(5)),
     .translate = translate_shape},
    {"trigger_changelevel", "exit", "An exit",
     .keys = KEYS({.key = "map", .property = "next", .label = "The next level"}), .fires = true},
    {"info_teleport_destination", "marker", "Where a teleporter leads", .offset = {{0, 0, 3}},
     .box = {{{-16, -16, 0}}, {{16, 16, 56}}}, .faces = true},
    {"path_corner", "marker", "A point on a path",
     .keys = KEYS({.key = "target", .property = "next", .label = "The next corner"},
                  {.key = "wait", .property = "wait", .label = "Seconds of rest; -1: for ever"}),
     .box = POINT},
    {"info_notnull", "marker", "A named place", .box = POINT, .faces = true},
    {"info_null", .label = "What a light is aimed at", .box = POINT},
    {"light*", "light_switch", "A light; if named, firing switches it",
     .flags = FLAGS({1, "Starts off", "{\"on\": false}"}), .translate = translate_light,
     .box = POINT},
    {"liquid_water", "liquid", "Water, whatever its textures"},
    {"liquid_slime", "liquid", "Slime, whatever its textures", "{\"damage\": 4}"},
    {"liquid_lava", "liquid", "Lava, whatever its textures", "{\"damage\": 10, \"interval\": 0.2}"},
};

void pawl_kinds_add_editor_classes(PawlKinds *kinds)
{
    for (size_t i = 0; i < PAWL_COUNT(classes); i++) {
        pawl_kinds_add_alias(kinds, &classes[i]);
    }
}
