#include "maker.h"

#define DEPTH 40.0f /* of the hall, above and below the start */

float between(Maker *maker, float low, float high)
{
    return pawl_random_between(&maker->random, low, high);
}

bool by_chance(Maker *maker)
{
    return pawl_random_below(&maker->random, 2);
}

Name new_name(Maker *maker)
{
    Name name;
    pawl_format(name.text, sizeof name.text, "n%u", maker->names++);
    return name;
}

PawlBounds span(float x0, float x1, float y0, float y1, float z0, float z1)
{
    return (PawlBounds){pawl_vec3(x0, y0, z0), pawl_vec3(x1, y1, z1)};
}

static PawlVec3 turned(const Maker *maker, PawlVec3 vector)
{
    float x = maker->facing & 1 ? -vector.x : vector.x;
    float z = maker->facing & 2 ? -vector.z : vector.z;
    return maker->facing & 4 ? pawl_vec3(z, vector.y, x) : pawl_vec3(x, vector.y, z);
}

static PawlVec3 centre_of(const Maker *maker, PawlBounds box)
{
    PawlVec3 centre =
        glms_vec3_add(glms_vec3_lerp(box.min, box.max, 0.5f), pawl_vec3(maker->x, maker->y, 0));
    return glms_vec3_add(maker->origin, turned(maker, centre));
}

static PawlVec3 size_of(const Maker *maker, PawlBounds box)
{
    return glms_vec3_abs(turned(maker, glms_vec3_sub(box.max, box.min)));
}

void add_block(Maker *maker, PawlBounds box, int ramp)
{
    if (glms_vec3_min(glms_vec3_sub(box.max, box.min)) <= 0) {
        return;
    }
    PawlBrush *brush =
        pawl_level_add_brush(maker->level, centre_of(maker, box), size_of(maker, box), "default");
    PawlVec3 uphill = turned(maker, pawl_vec3((float)ramp, 0, 0));
    brush->ramp = uphill.x > 0   ? PAWL_RAMP_POS_X
                  : uphill.x < 0 ? PAWL_RAMP_NEG_X
                  : uphill.z > 0 ? PAWL_RAMP_POS_Z
                  : uphill.z < 0 ? PAWL_RAMP_NEG_Z
                                 : PAWL_RAMP_NONE;
}

void advance(Maker *maker, float length)
{
    add_block(maker, span(0, length, maker->bottom - maker->y, 0, -maker->half, maker->half), 0);
    maker->x += length;
}

PawlBounds add_partition(Maker *maker, float width, float sill, float lintel)
{
    float thickness = between(maker, 0.2f, 1);
    float z = between(maker, -maker->half, maker->half - width);
    float top = maker->top - maker->y;
    add_block(maker, span(0, thickness, 0, top, -maker->half, z), 0);
    add_block(maker, span(0, thickness, 0, top, z + width, maker->half), 0);
    add_block(maker, span(0, thickness, 0, sill, z, z + width), 0);
    add_block(maker, span(0, thickness, lintel, top, z, z + width), 0);
    return span(0, thickness, sill, lintel, z, z + width);
}

void set_vector(Maker *maker, PawlEntityDef *entity, const char *key, PawlVec3 vector)
{
    char json[96];
    pawl_format(json, sizeof json, "[%.4f, %.4f, %.4f]", vector.x, vector.y, vector.z);
    assert_true(pawl_level_set_property(maker->level, entity, key, json, NULL));
}

void set_text(Maker *maker, PawlEntityDef *entity, const char *key, const char *text)
{
    char json[32];
    pawl_format(json, sizeof json, "\"%s\"", text);
    assert_true(pawl_level_set_property(maker->level, entity, key, json, NULL));
}

void set_number(Maker *maker, PawlEntityDef *entity, const char *key, float number)
{
    char json[32];
    pawl_format(json, sizeof json, "%.2f", number);
    assert_true(pawl_level_set_property(maker->level, entity, key, json, NULL));
}

PawlEntityDef *add_entity(Maker *maker, const char *type, PawlBounds box, const char *name)
{
    PawlEntityDef *entity = pawl_level_add_entity(maker->level, type, centre_of(maker, box));
    entity->name = name ? pawl_level_keep_string(maker->level, name) : NULL;
    if (box.max.x > box.min.x) {
        set_vector(maker, entity, "size", size_of(maker, box));
    }
    return entity;
}

PawlEntityDef *add_mover(Maker *maker, const char *type, PawlBounds box, PawlVec3 travel,
                         const char *name)
{
    PawlEntityDef *entity = add_entity(maker, type, box, name);
    set_vector(maker, entity, "travel", turned(maker, travel));
    set_number(maker, entity, "speed", between(maker, 1.2f, 3.5f));
    return entity;
}

/* An open doorway and a room with pillars, which keeps one section from helping with the next. */
static void add_lobby(Maker *maker)
{
    add_partition(maker, between(maker, 0.9f, 2.5f), 0, between(maker, 1.9f, 3));
    for (uint32_t pillars = pawl_random_below(&maker->random, 3); pillars > 0; pillars--) {
        float z = between(maker, -maker->half, maker->half - 1);
        add_block(maker, span(2.5f, 3.2f, 0, maker->top - maker->y, z, z + between(maker, 0.3f, 1)),
                  0);
    }
    advance(maker, 5);
}

static void add_others(Maker *maker, uint32_t most, bool ramps)
{
    uint32_t choices = 0;
    while (sound_sections[choices].name) {
        choices++;
    }
    for (uint32_t count = pawl_random_below(&maker->random, most + 1);
         count > 0 && !maker->has_exit; count--) {
        const Section *other = NULL;
        do {
            other = &sound_sections[pawl_random_below(&maker->random, choices - SPECIAL_SECTIONS)];
        } while (other->has_ramp && !ramps);
        other->build(maker);
        add_lobby(maker);
    }
}

PawlLevel *make_level(const Section *section, uint64_t seed, uint32_t others)
{
    Maker maker = {pawl_level_parse("{}", 2, NULL, NULL),
                   pawl_random_seed(seed, pawl_hash_string(section->name, 0)), .bottom = -DEPTH,
                   .top = DEPTH};
    maker.half = between(&maker, 2.5f, 6);
    maker.facing = pawl_random_below(&maker.random, 8);
    for (int axis = 0; axis < 3; axis++) {
        maker.origin.raw[axis] = between(&maker, -1, 1) * (seed % 4 ? 50.0f : 3000.0f);
    }
    add_entity(&maker, "player_spawn", span(2, 2, 0.5f, 0.5f, 0, 0), NULL)->yaw =
        between(&maker, -3, 3);
    advance(&maker, 4);
    add_lobby(&maker);
    add_others(&maker, others, !section->shuns_ramps);
    section->build(&maker);
    add_lobby(&maker);
    add_others(&maker, others / 2, !section->shuns_ramps);
    if (!maker.has_exit) {
        add_entity(&maker, "exit", span(2, 2, 1.25f, 1.25f, 0, 0), NULL);
    }
    advance(&maker, 4);
    float length = maker.x;
    float half = maker.half;
    maker.x = maker.y = 0;
    add_block(&maker, span(-1, length + 1, -DEPTH - 1, -DEPTH, -half - 1, half + 1), 0);
    add_block(&maker, span(-1, length + 1, DEPTH, DEPTH + 1, -half - 1, half + 1), 0);
    add_block(&maker, span(-1, length + 1, -DEPTH, DEPTH, -half - 1, -half), 0);
    add_block(&maker, span(-1, length + 1, -DEPTH, DEPTH, half, half + 1), 0);
    add_block(&maker, span(-1, 0, -DEPTH, DEPTH, -half, half), 0);
    add_block(&maker, span(length, length + 1, -DEPTH, DEPTH, -half, half), 0);
    return maker.level;
}
