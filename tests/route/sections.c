#include "maker.h"

static PawlBounds point(float x, float y, float z)
{
    return span(x, x, y, y, z, z);
}

static float anywhere_across(Maker *maker)
{
    return between(maker, 1 - maker->half, maker->half - 1);
}

static void add_key(Maker *maker, PawlBounds where, Name colour)
{
    set_text(maker, add_entity(maker, "key", where, NULL), "color", colour.text);
}

static void key_room(Maker *maker, Name colour)
{
    float z = anywhere_across(maker);
    add_key(maker, point(2, between(maker, 0.3f, 1.5f), z), colour);
    advance(maker, 4);
}

/* It slides up, down or aside. `colour` and `name` may be NULL. Takes no length. */
static PawlBounds add_door(Maker *maker, const char *colour, const char *name)
{
    float width = between(maker, 1.2f, 3);
    PawlBounds opening = add_partition(maker, width, 0, between(maker, 2, 3.5f));
    PawlVec3 ways[] = {{{0, opening.max.y, 0}}, {{0, -opening.max.y - 0.05f, 0}}, {{0, 0, width}}};
    PawlEntityDef *door =
        add_mover(maker, "door", opening, ways[pawl_random_below(&maker->random, 3)], name);
    set_number(maker, door, "wait", (float)pawl_random_below(&maker->random, 4));
    if (colour) {
        set_text(maker, door, "key", colour);
    }
    return opening;
}

static void locked_door(Maker *maker, Name colour)
{
    add_door(maker, colour.text, new_name(maker).text);
    advance(maker, 3);
}

static void add_button(Maker *maker, float x, Name target)
{
    set_text(maker,
             add_entity(maker, "button",
                        span(x, x + 0.6f, 1.1f, 1.7f, maker->half - 0.15f, maker->half), NULL),
             "target", target.text);
}

/* No jump gets out of it. */
static void pit(Maker *maker, float length)
{
    maker->y -= 7;
    advance(maker, length);
    maker->y += 7;
}

static void landing(Maker *maker, float rise)
{
    maker->y += rise;
    advance(maker, 5);
}

static void door(Maker *maker)
{
    add_door(maker, NULL, NULL);
    advance(maker, 3);
}

static void key_and_door(Maker *maker)
{
    Name colour = new_name(maker);
    key_room(maker, colour);
    locked_door(maker, colour);
}

/* The second key is in a closet beside the first, behind the first's door. */
static void key_behind_another_door(Maker *maker)
{
    Name first = new_name(maker);
    Name second = new_name(maker);
    float half = maker->half;
    add_block(maker, span(0, 0.3f, 0, 3, -half, 2 - half), 0);
    add_block(maker, span(0, 3, 0, 3, 2 - half, 2.3f - half), 0);
    add_block(maker, span(0, 3.3f, 3, 3.3f, -half, 2.3f - half), 0);
    set_text(maker,
             add_mover(maker, "door", span(3, 3.3f, 0, 3, -half, 2.3f - half), pawl_vec3(0, -3, 0),
                       NULL),
             "key", first.text);
    add_key(maker, point(1, 1, 1 - half), second);
    advance(maker, 5);
    key_room(maker, first);
    locked_door(maker, second);
}

static void triggered_door(Maker *maker)
{
    Name colour = new_name(maker);
    Name name = new_name(maker);
    key_room(maker, colour);
    PawlBounds opening = add_door(maker, colour.text, name.text);
    PawlEntityDef *trigger =
        add_entity(maker, "trigger", span(-1.2f, 0, 0, 2, opening.min.z, opening.max.z), NULL);
    set_text(maker, trigger, "target", name.text);
    advance(maker, 3);
}

static void add_switch(Maker *maker, Name target, bool button)
{
    if (button) {
        add_button(maker, 1, target);
    } else {
        float z = anywhere_across(maker);
        set_text(maker, add_entity(maker, "trigger", span(1, 2, 0, 2, z - 0.5f, z + 0.5f), NULL),
                 "target", target.text);
    }
    advance(maker, 4);
}

/* The bridge starts far overhead, out of reach of the use action. */
static void bridge(Maker *maker, bool button)
{
    Name name = new_name(maker);
    float length = between(maker, 11, 14);
    float z = anywhere_across(maker);
    add_switch(maker, name, button);
    set_number(maker,
               add_mover(maker, "door", span(0, length, 6.7f, 7, z - 0.8f, z + 0.8f),
                         pawl_vec3(0, -7, 0), name.text),
               "wait", by_chance(maker) ? 0 : 4);
    pit(maker, length);
    landing(maker, 0);
}

static void bridge_by_button(Maker *maker)
{
    bridge(maker, true);
}

static void bridge_by_trigger(Maker *maker)
{
    bridge(maker, false);
}

/* Its top goes from `from` to `to`, beside a cliff of height `rise`. */
static PawlEntityDef *hoist(Maker *maker, const char *type, float from, float to, const char *name)
{
    float side = between(maker, 1.5f, 3);
    float z = between(maker, -maker->half, maker->half - side);
    PawlEntityDef *mover = add_mover(maker, type, span(1, 1 + side, from - 0.3f, from, z, z + side),
                                     pawl_vec3(0, to - from, 0), name);
    advance(maker, 1 + side + between(maker, 0, 0.3f));
    return mover;
}

static void lift(Maker *maker)
{
    float rise = between(maker, 3, 8);
    set_number(maker, hoist(maker, "lift", between(maker, 0.02f, 0.7f), rise, NULL), "wait",
               by_chance(maker) ? 0 : 3);
    landing(maker, rise);
}

static void lift_called_down(Maker *maker)
{
    Name name = new_name(maker);
    float rise = between(maker, 6.5f, 8);
    add_switch(maker, name, true);
    hoist(maker, "lift", rise, 0.3f, name.text);
    landing(maker, rise);
}

static void lift_past_a_landing(Maker *maker)
{
    float rise = between(maker, 3, 5);
    hoist(maker, "lift", 0.3f, rise + 4, NULL);
    landing(maker, rise);
}

static void lift_as_gate(Maker *maker)
{
    PawlBounds opening = add_partition(maker, 2, 0, 2.5f);
    add_mover(maker, "lift", opening, pawl_vec3(0, 2.4f, 0), NULL);
    advance(maker, 3);
}

static void rising_platform(Maker *maker)
{
    float rise = between(maker, 3, 8);
    set_number(maker, hoist(maker, "platform", 0.3f, rise, NULL), "wait", between(maker, 0, 2));
    landing(maker, rise);
}

static void add_ferry(Maker *maker, float start, float travel, float z)
{
    float top = between(maker, -0.3f, 0.3f);
    PawlEntityDef *ferry =
        add_mover(maker, "platform", span(start, start + 2, top - 0.4f, top, z - 1, z + 1),
                  pawl_vec3(travel, 0, 0), NULL);
    set_number(maker, ferry, "wait", between(maker, 0, 2));
    set_number(maker, ferry, "phase", between(maker, 0, 9));
}

static void ferry(Maker *maker)
{
    float length = between(maker, 12, 18);
    add_ferry(maker, 0.2f, length - 2.4f, anywhere_across(maker));
    pit(maker, length);
    landing(maker, 0);
}

static void two_ferries(Maker *maker)
{
    float z = anywhere_across(maker);
    add_ferry(maker, 0.2f, 9, z);
    add_ferry(maker, 11.8f, 9, z);
    pit(maker, 23);
    landing(maker, 0);
}

static void stairs(Maker *maker)
{
    float riser = between(maker, 0.15f, 0.39f);
    float tread = between(maker, 0.25f, 0.8f);
    float z = anywhere_across(maker);
    for (int i = 0; i < 12; i++) {
        add_block(maker, span(0, tread, 0, riser * (float)(i + 1), z - 0.6f, z + 0.6f), 0);
        advance(maker, tread);
    }
    landing(maker, 12 * riser);
}

static void slope(Maker *maker, float rise, float run)
{
    float z = anywhere_across(maker);
    add_block(maker, span(0, run, 0, rise, z - 0.8f, z + 0.8f), 1);
    advance(maker, run);
    landing(maker, rise);
}

static void ramp(Maker *maker)
{
    float rise = between(maker, 2.5f, 6);
    slope(maker, rise, rise / between(maker, 0.3f, 1.6f));
}

static void drop(Maker *maker)
{
    landing(maker, -between(maker, 1.8f, 8));
}

/* The nearer key is at the bottom, and there is no way back up for the other. */
static void key_before_a_drop(Maker *maker)
{
    Name above = new_name(maker);
    Name below = new_name(maker);
    add_block(maker, span(0, 12, 0, 3, 1 - maker->half, 1.3f - maker->half), 0);
    add_block(maker, span(0, 0.3f, 0, 3, -maker->half, 1 - maker->half), 0);
    add_key(maker, point(0.8f, 1, 0.5f - maker->half), above);
    advance(maker, 13.5f);
    maker->y -= 1.9f;
    key_room(maker, below);
    locked_door(maker, above);
    locked_door(maker, below);
}

static void hatch(Maker *maker)
{
    float half = maker->half;
    add_block(maker, span(0, 2, -0.3f, 0, -half, -1), 0);
    add_block(maker, span(0, 2, -0.3f, 0, 1, half), 0);
    add_block(maker, span(2, 2.5f, -0.3f, maker->top - maker->y, -half, half), 0);
    add_mover(maker, "door", span(0, 2, -0.3f, 0, -1, 1), pawl_vec3(2.1f, 0, 0), NULL);
    landing(maker, -4);
}

static void ledge(Maker *maker)
{
    landing(maker, between(maker, 0.5f, 1.36f));
}

static void gap(Maker *maker)
{
    pit(maker, between(maker, 1.5f, 7.5f));
    landing(maker, between(maker, -1, 0));
}

static void stepping_stones(Maker *maker)
{
    for (int i = 0; i < 4; i++) {
        float side = between(maker, 0.4f, 1.2f);
        float z = between(maker, -1.5f, 1);
        float rise = between(maker, -0.5f, 0.9f);
        add_block(maker, span(3, 3 + side, -0.3f + rise, rise, z, z + side), 0);
        pit(maker, 3 + side);
        maker->y += rise;
    }
    pit(maker, 2);
    landing(maker, 0);
}

static void beam(Maker *maker)
{
    add_block(maker, span(0, 7, -0.2f, 0, -2, -1.7f), 0);
    add_block(maker, span(7, 7.3f, -0.2f, 0, -2, 2), 0);
    add_block(maker, span(7.3f, 15, -0.2f, 0, 1.7f, 2), 0);
    pit(maker, 15);
    landing(maker, 0);
}

static void opening(Maker *maker, float width, float sill, float height)
{
    add_partition(maker, width, sill, sill + height);
    advance(maker, 3);
}

static void crawlway(Maker *maker)
{
    opening(maker, 1, 0, between(maker, 1.15f, 1.7f));
}

static void window(Maker *maker)
{
    float sill = between(maker, 0.6f, 1.3f);
    opening(maker, 1.2f, sill, between(maker, 1.25f, 2));
}

static void key_overhead(Maker *maker)
{
    Name colour = new_name(maker);
    add_key(maker, point(2, between(maker, 2.2f, 3.2f), 0), colour);
    advance(maker, 4);
    locked_door(maker, colour);
}

/* It is taken in the jump that crosses the gap. */
static void key_over_a_gap(Maker *maker)
{
    Name colour = new_name(maker);
    float length = between(maker, 3, 6.5f);
    float height = between(maker, 1.3f, 2.6f);
    add_key(maker, point(length / 2, height, anywhere_across(maker)), colour);
    pit(maker, length);
    landing(maker, 0);
    locked_door(maker, colour);
}

/* A floor with a hole in it, whose middle is returned. Takes no length. */
static PawlVec3 add_holed_floor(Maker *maker, float side)
{
    float half = maker->half;
    float z = between(maker, -half, half - side);
    add_block(maker, span(0, 2, -0.5f, 0, -half, half), 0);
    add_block(maker, span(2, 2 + side, -0.5f, 0, -half, z), 0);
    add_block(maker, span(2, 2 + side, -0.5f, 0, z + side, half), 0);
    add_block(maker, span(2 + side, 7, -0.5f, 0, -half, half), 0);
    add_block(maker, span(6.5f, 7, 0, maker->top - maker->y, -half, half), 0);
    return pawl_vec3(2 + side / 2, 0, z + side / 2);
}

/* It is taken in the fall that leads on. */
static void key_in_a_shaft(Maker *maker)
{
    Name colour = new_name(maker);
    PawlVec3 hole = add_holed_floor(maker, between(maker, 1.2f, 3));
    add_key(maker, point(hole.x, -between(maker, 2, 4), hole.z), colour);
    maker->y -= 9;
    advance(maker, 8);
    locked_door(maker, colour);
}

static void add_exit(Maker *maker, float height, const char *name, const char *colour)
{
    PawlEntityDef *exit = add_entity(maker, "exit", point(2, height, 0), name);
    if (colour) {
        set_text(maker, exit, "key", colour);
    }
    maker->has_exit = true;
    advance(maker, 4);
}

static void locked_exit(Maker *maker)
{
    Name colour = new_name(maker);
    add_exit(maker, 1, NULL, colour.text);
    key_room(maker, colour);
}

static void exit_by_button(Maker *maker)
{
    Name name = new_name(maker);
    add_switch(maker, name, true);
    add_exit(maker, 12, name.text, NULL);
}

static void exit_down_a_pit(Maker *maker)
{
    maker->y -= 12;
    add_exit(maker, 6, NULL, NULL);
    maker->y += 12;
}

/* A thin one, as wide as the hole or as the hall. */
static void exit_in_a_hole(Maker *maker)
{
    PawlVec3 hole = add_holed_floor(maker, between(maker, 1.2f, 3));
    float y = -between(maker, 2, 14);
    add_entity(maker, "exit",
               by_chance(maker)
                   ? span(0, 7, y - 1, y, -maker->half, maker->half)
                   : span(hole.x - 0.5f, hole.x + 0.5f, y - 1, y, hole.z - 0.5f, hole.z + 0.5f),
               NULL);
    maker->has_exit = true;
    maker->y -= 20;
    advance(maker, 7);
    maker->y += 20;
}

static void exit_over_a_lift(Maker *maker)
{
    add_mover(maker, "lift", span(1, 3, 0, 0.5f, -1, 1), pawl_vec3(0, 7, 0), NULL);
    add_exit(maker, 9, NULL, NULL);
}

static void crate_in_a_doorway(Maker *maker)
{
    PawlBounds way = add_partition(maker, 1.4f, 0, 2);
    add_entity(maker, "crate", point(0.3f, 0, way.min.z + 0.7f), NULL);
    advance(maker, 6);
}

static void crate_as_a_step(Maker *maker)
{
    add_entity(maker, "crate", point(between(maker, 1, 3.3f), 0, 0), NULL);
    advance(maker, 4);
    landing(maker, between(maker, 1.8f, 2.4f));
}

const Section sound_sections[] = {
    {"door", door, "open door"},
    {"key and door", key_and_door, "take key"},
    {"key behind another door", key_behind_another_door, "take key"},
    {"triggered door", triggered_door, "open door"},
    {"bridge by button", bridge_by_button, "press button"},
    {"bridge by trigger", bridge_by_trigger, "trip trigger"},
    {"lift", lift, "ride lift"},
    {"lift called down", lift_called_down, "press button"},
    {"lift past a landing", lift_past_a_landing, "ride lift"},
    {"lift as gate", lift_as_gate, ""},
    {"rising platform", rising_platform, "ride platform"},
    {"ferry", ferry, "ride platform"},
    {"two ferries", two_ferries, "ride platform"},
    {"stairs", stairs, ""},
    {"ramp", ramp, "", .has_ramp = true},
    {"drop", drop, ""},
    {"key before a drop", key_before_a_drop, "take key"},
    {"hatch", hatch, "open door"},
    {"ledge", ledge, "jump"},
    {"gap", gap, ""},
    {"stepping stones", stepping_stones, "jump"},
    {"beam", beam, ""},
    {"crawlway", crawlway, "crouch"},
    {"window", window, "jump"},
    {"key overhead", key_overhead, "jump"},
    {"key over a gap", key_over_a_gap, "take key"},
    {"key in a shaft", key_in_a_shaft, "take key"},
    {"locked exit", locked_exit, "take key"},
    {"exit by button", exit_by_button, "press button"},
    {"exit down a pit", exit_down_a_pit, ""},
    {"exit in a hole", exit_in_a_hole, ""},
    {"exit over a lift", exit_over_a_lift, "ride lift"},
    {"crate in a doorway", crate_in_a_doorway, ""},
    {"crate as a step", crate_as_a_step, "jump"},
    {0},
};

static void key_behind_its_door(Maker *maker)
{
    Name colour = new_name(maker);
    locked_door(maker, colour);
    key_room(maker, colour);
}

static void key_inside_its_door(Maker *maker)
{
    Name colour = new_name(maker);
    PawlBounds door = add_partition(maker, 2, 0, 3);
    door.min.x = -0.5f;
    set_text(maker, add_mover(maker, "door", door, pawl_vec3(0, 3, 0), NULL), "key", colour.text);
    add_key(maker, point(-0.1f, 1, door.min.z + 1), colour);
    advance(maker, 3);
}

/* Each closet holds the key of the next. */
static void cycle_of_keys(Maker *maker)
{
    Name colours[] = {new_name(maker), new_name(maker), new_name(maker)};
    uint32_t count = 2 + by_chance(maker);
    float half = maker->half;
    for (uint32_t i = 0; i < count; i++) {
        add_block(maker, span(0, 0.3f, 0, 3, -half, 2 - half), 0);
        add_block(maker, span(2, 2.3f, 0, 3, -half, 2 - half), 0);
        add_block(maker, span(0, 2.3f, 3, 3.3f, -half, 2.3f - half), 0);
        set_text(maker,
                 add_mover(maker, "door", span(0, 2.3f, 0, 3, 2 - half, 2.3f - half),
                           pawl_vec3(0, -3, 0), NULL),
                 "key", colours[i].text);
        add_key(maker, point(1.15f, 1, 1 - half), colours[(i + 1) % count]);
        advance(maker, 3.5f);
    }
    locked_door(maker, colours[0]);
}

static void solid_wall(Maker *maker)
{
    opening(maker, 0, 0, 0);
}

/* Within the use action's range of the wall. */
static void exit_just_behind_a_wall(Maker *maker)
{
    add_block(maker, span(0.8f, 1.1f, 0, maker->top - maker->y, -maker->half, maker->half), 0);
    add_exit(maker, 1.25f, NULL, NULL);
}

static void key_in_a_sealed_room(Maker *maker)
{
    Name colour = new_name(maker);
    locked_door(maker, colour);
    add_exit(maker, 1.25f, NULL, NULL);
    solid_wall(maker);
    key_room(maker, colour);
}

static void opening_too_narrow(Maker *maker)
{
    opening(maker, between(maker, 0.2f, 0.68f), 0, 3);
}

static void opening_too_low(Maker *maker)
{
    opening(maker, 2, 0, between(maker, 0.3f, 1.08f));
}

static void ledge_too_high(Maker *maker)
{
    landing(maker, between(maker, 1.45f, 6));
}

static void key_too_high(Maker *maker)
{
    Name colour = new_name(maker);
    float height = between(maker, 3.5f, 6);
    add_block(maker, span(1, 3, 0, height, -1, 1), 0);
    add_key(maker, point(2, height + 0.5f, 0), colour);
    advance(maker, 4);
    set_text(maker,
             add_mover(maker, "door", add_partition(maker, 2, 0, 3), pawl_vec3(0, 3, 0), NULL),
             "key", colour.text);
    advance(maker, 3);
}

static void gap_too_wide(Maker *maker)
{
    pit(maker, between(maker, 12.5f, 30));
    landing(maker, 0);
}

/* Sliding down it gives a player unbounded speed, so it is higher than a jump from the lintel of
 * the doorway before it could reach. */
static void ramp_too_steep(Maker *maker)
{
    float rise = between(maker, 5.5f, 8);
    slope(maker, rise, rise / between(maker, 1.9f, 4));
}

static void lift_too_short(Maker *maker)
{
    float top = between(maker, 2, 5);
    hoist(maker, "lift", 0.3f, top, NULL);
    landing(maker, top + between(maker, 3.6f, 6));
}

static void button_above_its_lift(Maker *maker)
{
    Name name = new_name(maker);
    float rise = between(maker, 6.5f, 8);
    hoist(maker, "lift", rise, 0.3f, name.text);
    maker->y += rise;
    add_switch(maker, name, true);
}

static void door_that_hardly_opens(Maker *maker)
{
    add_mover(maker, "door", add_partition(maker, 2, 0, 3), pawl_vec3(0, between(maker, 0, 1), 0),
              NULL);
    advance(maker, 3);
}

static void door_with_no_speed(Maker *maker)
{
    PawlEntityDef *door =
        add_mover(maker, "door", add_partition(maker, 2, 0, 3), pawl_vec3(0, 3, 0), "stuck");
    set_number(maker, door, "speed", 0);
    advance(maker, 3);
}

static void lift_that_stays_overhead(Maker *maker)
{
    Name name = new_name(maker);
    add_switch(maker, name, true);
    hoist(maker, "lift", 8, between(maker, 2, 4), name.text);
    landing(maker, 8);
}

static void ferry_too_short(Maker *maker)
{
    add_ferry(maker, 0.2f, between(maker, 3, 8), anywhere_across(maker));
    pit(maker, 28);
    landing(maker, 0);
}

const Section faulty_sections[] = {
    {"key behind its door", key_behind_its_door, "lies behind its own door"},
    {"key inside its door", key_inside_its_door, "lies inside its own door"},
    {"cycle of keys", cycle_of_keys, "the keys form a cycle"},
    {"solid wall", solid_wall, "sealed off"},
    {"exit just behind a wall", exit_just_behind_a_wall, "sealed off"},
    {"key in a sealed room", key_in_a_sealed_room, "which cannot be reached: it is sealed off"},
    {"opening too narrow", opening_too_narrow, "sealed off"},
    {"opening too low", opening_too_low, "sealed off"},
    {"ledge too high", ledge_too_high, "is too high"},
    {"key too high", key_too_high, "too high"},
    {"gap too wide", gap_too_wide, "too wide"},
    {"ramp too steep", ramp_too_steep, "its ramp too steep", .shuns_ramps = true},
    {"lift too short", lift_too_short, "m short of the floor"},
    {"lift that stays overhead", lift_that_stays_overhead, "m short of the floor"},
    {"ferry too short", ferry_too_short, "m short of the floor"},
    {"button above its lift", button_above_its_lift, "nothing that sets it going"},
    {"door that hardly opens", door_that_hardly_opens, "opens too little"},
    {"door with no speed", door_with_no_speed, "door \"stuck\" is in the way, and never moves"},
    {0},
};
