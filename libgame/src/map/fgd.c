/* A game's kinds and aliases as an FGD file, from which an editor offers classes and their keys. */
#include "level/ground.h"
#include "own_keys.h"
#include "registry/check.h"
#include "registry/registry.h"

#include <pawl/game/alias.h>
#include <pawl/game/editor.h>

/* The classes that the reader knows whatever the game. */
static const char common_classes[] =
    "@BaseClass = Named [\n"
    "    targetname(target_source) : \"Name\"\n"
    "    spawnflags(flags) = [\n"
    "        256 : \"Not on easy\" : 0\n"
    "        512 : \"Not on normal\" : 0\n"
    "        1024 : \"Not on hard\" : 0\n"
    "        2048 : \"Not in versus\" : 0\n"
    "    ]\n"
    "]\n\n"
    "@BaseClass = Fires [\n"
    "    target(target_destination) : \"What it activates\"\n"
    "    killtarget(target_destination) : \"What it removes\"\n"
    "    delay(float) : \"Seconds before it fires\"\n"
    "    message(string) : \"What it says\"\n"
    "]\n\n"
    "@SolidClass = func_detail : \"Part of the world\" []\n\n"
    "@SolidClass = func_group : \"Part of the world\" []\n\n"
    "@SolidClass = func_illusionary : \"Drawn, but not solid\" []\n\n"
    "@PointClass size(-8 -8 -8, 8 8 8) color(255 255 120) = light : \"A light; if named, firing "
    "switches it\" [\n"
    "    targetname(target_source) : \"Name\"\n"
    "    light(integer) : \"Brightness\" : 300\n"
    "    _color(string) : \"Colour\" : \"1 1 1\"\n"
    "    delay(choices) : \"Falloff\" : 0 = [\n"
    "        0 : \"Linear\"\n"
    "        1 : \"Inverse\"\n"
    "        2 : \"Inverse square\"\n"
    "        3 : \"None\"\n"
    "        4 : \"A minimum\"\n"
    "        5 : \"Soft inverse square\"\n"
    "    ]\n"
    "    wait(float) : \"How fast it fades\" : \"1\"\n"
    "    style(integer) : \"0 is steady; 1 to 11 flicker, pulse or strobe\" : 0\n"
    "    target(target_destination) : \"What a spot is aimed at\"\n"
    "    mangle(string) : \"A spot's yaw and pitch\"\n"
    "    angle(integer) : \"A spot's cone\" : 40\n"
    "    spawnflags(flags) = [\n"
    "        1 : \"Starts off\" : 0\n"
    "    ]\n"
    "]\n\n";

static const char world_keys[] =
    "    message(string) : \"Title\"\n"
    "    next(string) : \"The next level\"\n"
    "    music(string) : \"Music\"\n"
    "    gravity(float) : \"Gravity, in units\"\n"
    "    fog(string) : \"Fog: density, red, green, blue\"\n"
    "    _minlight(integer) : \"The least light\"\n"
    "    _sunlight(integer) : \"The sun's brightness\"\n"
    "    _sunlight_color(string) : \"The sun's colour\"\n"
    "    _sunlight_mangle(string) : \"The yaw and pitch of its rays\" : \"0 -90 0\"\n"
    "    _sunlight2(integer) : \"The sky's glow\"\n";

static bool is_word(const char *name)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return name[0] && !name[strspn(name, letters)] && !(name[0] >= '0' && name[0] <= '9');
}

/* An FGD has no escapes, so what would end a string becomes its nearest neighbour. */
static void write_quoted(PawlBuffer *fgd, const char *text)
{
    pawl_buffer_print(fgd, "\"");
    for (const char *at = text; *at; at++) {
        pawl_buffer_append(fgd,
                           *at == '"'                 ? "'"
                           : *at == '\\'              ? "/"
                           : (unsigned char)*at < ' ' ? " "
                                                      : at,
                           1);
    }
    pawl_buffer_print(fgd, "\"");
}

static const char *type_of(const PawlProperty *property)
{
    if (property->type == PAWL_PROPERTY_BOOL ||
        (property->choices && property->type != PAWL_PROPERTY_LIST)) {
        return "choices";
    }
    switch (property->type) {
    case PAWL_PROPERTY_NUMBER:
        return "float";
    case PAWL_PROPERTY_INTEGER:
        return "integer";
    case PAWL_PROPERTY_ENTITY:
    case PAWL_PROPERTY_ENTITIES:
    case PAWL_PROPERTY_LIGHT:
        return "target_destination";
    default:
        return "string";
    }
}

static const char *form_of(const PawlProperty *property)
{
    switch (property->type) {
    case PAWL_PROPERTY_VEC3:
    case PAWL_PROPERTY_SIZE:
        return ": x y z in metres, with y up";
    case PAWL_PROPERTY_COLOR:
        return ": red green blue, from 0 to 1";
    case PAWL_PROPERTY_POINTS:
    case PAWL_PROPERTY_LIST:
    case PAWL_PROPERTY_OBJECT:
        return ": JSON";
    case PAWL_PROPERTY_DOCUMENT:
        return ": a JSON file, or JSON";
    default:
        return "";
    }
}

static void write_property(PawlBuffer *fgd, const PawlProperty *property)
{
    if (!is_word(property->name)) {
        return;
    }
    const char *type = type_of(property);
    pawl_buffer_print(fgd, "    %s(%s) : \"%s%s%s\"", property->name, type, property->name,
                      property->required ? " (required)" : "", form_of(property));
    if (property->type == PAWL_PROPERTY_BOOL) {
        pawl_buffer_print(fgd, " = [\n        0 : \"No\"\n        1 : \"Yes\"\n    ]");
    } else if (strcmp(type, "choices") == 0) {
        pawl_buffer_print(fgd, " = [\n");
        for (const char *const *choice = property->choices; *choice; choice++) {
            pawl_buffer_print(fgd, "        ");
            write_quoted(fgd, *choice);
            pawl_buffer_print(fgd, " : ");
            write_quoted(fgd, *choice);
            pawl_buffer_print(fgd, "\n");
        }
        pawl_buffer_print(fgd, "    ]");
    }
    pawl_buffer_print(fgd, "\n");
}

/* Leaves out the one named `but`. */
static void write_properties(PawlBuffer *fgd, const PawlProperty *properties, const char *but)
{
    for (; properties && properties->name; properties++) {
        if (strcmp(properties->name, but) != 0) {
            write_property(fgd, properties);
        }
    }
}

/* `box` is in the map's units and axes; with no volume, the class is one of brushes. */
static void open_class(PawlBuffer *fgd, const char *bases, PawlBounds box, const char *name,
                       const char *label)
{
    if (box.max.x > box.min.x) {
        pawl_buffer_print(fgd, "@PointClass %ssize(%ld %ld %ld, %ld %ld %ld) = %s : ", bases,
                          lroundf(box.min.x), lroundf(box.min.y), lroundf(box.min.z),
                          lroundf(box.max.x), lroundf(box.max.y), lroundf(box.max.z), name);
    } else {
        pawl_buffer_print(fgd, "@SolidClass %s= %s : ", bases, name);
    }
    write_quoted(fgd, label);
    pawl_buffer_print(fgd, " [\n");
}

static const PawlBounds small_box = {{{-8, -8, -8}}, {{8, 8, 8}}};

static void write_kind(PawlBuffer *fgd, const PawlKind *kind)
{
    const PawlProperty *size = pawl_find_property(kind->properties, "size");
    bool stands =
        kind->actor || !strcmp(kind->name, "player_spawn") || !strcmp(kind->name, "crate");
    bool has_size = glms_vec3_min(kind->size) > 0;
    bool is_drawn = size && !stands && (size->required || !has_size);
    PawlVec3 sides = has_size ? kind->size : pawl_vec3(0.7f, 1.8f, 0.7f);
    PawlVec3 half =
        glms_vec3_scale(pawl_vec3(sides.x, sides.z, sides.y), USUAL_UNITS_PER_METRE / 2.0f);
    half = glms_vec3_maxv(half, pawl_vec3(1, 1, 1));
    PawlBounds box = has_size || stands
                         ? pawl_bounds_around(pawl_vec3(0, 0, stands ? half.z : 0), half)
                         : small_box;
    open_class(fgd, "base(Named) ", is_drawn ? (PawlBounds){0} : box, kind->name,
               "One of the game's kinds, whose keys are in metres");
    write_properties(fgd, kind->properties, is_drawn ? "size" : "");
    for (const PawlProperty *look = pawl_drawing_properties;
         kind->visible && !is_drawn && look->name; look++) {
        if (!pawl_find_property(kind->properties, look->name)) {
            write_property(fgd, look);
        }
    }
    pawl_buffer_print(fgd, "]\n\n");
}

static void write_alias_key(PawlBuffer *fgd, const PawlAliasKey *key, const PawlKind *kind)
{
    const PawlProperty *property =
        kind && key->property ? pawl_find_property(kind->properties, key->property) : NULL;
    bool names_another = property && strcmp(type_of(property), "target_destination") == 0;
    pawl_buffer_print(fgd, "    %s(%s) : ", key->key,
                      names_another ? "target_destination" : "string");
    write_quoted(fgd, key->label);
    if (key->fallback && !names_another) {
        pawl_buffer_print(fgd, " : ");
        write_quoted(fgd, key->fallback);
    }
    pawl_buffer_print(fgd, "\n");
}

static void write_alias(PawlBuffer *fgd, const PawlAlias *alias, const PawlKind *kind)
{
    open_class(fgd, alias->fires ? "base(Named, Fires) " : "base(Named) ", alias->box,
               alias->classname, alias->label ? alias->label : alias->classname);
    pawl_buffer_print(fgd,
                      "    angle(string) : \"Its direction, in degrees; -1 is up and -2 down\"\n");
    /* A key with no label is only there to be accepted. */
    for (const PawlAliasKey *key = alias->keys; key && key->key; key++) {
        if (key->label && is_word(key->key)) {
            write_alias_key(fgd, key, kind);
        }
    }
    for (const PawlAliasFlag *flag = alias->flags; flag && flag->bit; flag++) {
        pawl_buffer_print(fgd, "%s        %u : ",
                          flag == alias->flags ? "    spawnflags(flags) = [\n" : "", flag->bit);
        write_quoted(fgd, flag->label ? flag->label : "");
        pawl_buffer_print(fgd, " : 0\n%s", flag[1].bit ? "" : "    ]\n");
    }
    pawl_buffer_print(fgd, "]\n\n");
}

static void write_own_classes(PawlBuffer *fgd, const PawlKinds *kinds)
{
    open_class(fgd, "", (PawlBounds){0}, "worldspawn", "The level");
    pawl_buffer_print(fgd, "%s", world_keys);
    for (const PawlProperty *field = pawl_format_level; field->name; field++) {
        if (is_own_world_key(field)) {
            write_property(fgd, field);
        }
    }
    write_properties(fgd, pawl_atmosphere_properties, "");
    write_properties(fgd, kinds->desc.level_properties, "");
    pawl_buffer_print(fgd, "]\n\n%s", common_classes);
    open_class(fgd, "", small_box, OWN_LIGHT_CLASS, "A light, with a level's keys in metres");
    pawl_buffer_print(fgd, "    targetname(target_source) : \"Name\"\n");
    write_properties(fgd, pawl_format_light, "at");
    pawl_buffer_print(fgd, "]\n\n");
    open_class(fgd, "", small_box, OWN_MATERIAL_CLASS,
               "Gives a texture the keys of a level's material");
    pawl_buffer_print(fgd, "    texture(string) : \"The texture (required)\"\n");
    write_properties(fgd, pawl_format_material, "");
    pawl_buffer_print(fgd, "]\n\n");
    open_class(fgd, "", small_box, OWN_TERRAIN_CLASS, "The centre of a terrain, in metres");
    write_properties(fgd, pawl_format_terrain, "at");
    pawl_buffer_print(fgd, "]\n\n");
    open_class(fgd, "", small_box, OWN_MESH_CLASS, "A model whose triangles are solid");
    pawl_buffer_print(fgd, "    angle(float) : \"Degrees to the left\"\n");
    write_properties(fgd, pawl_format_mesh, "at");
    pawl_buffer_print(fgd, "]\n\n");
}

void pawl_kinds_write_fgd(const PawlKinds *kinds, PawlBuffer *fgd)
{
    PAWL_STANDARD_FLOATS;
    write_own_classes(fgd, kinds);
    for (size_t i = 0; i < kinds->aliases.count; i++) {
        const PawlAlias *alias = &kinds->aliases.items[i];
        const PawlKind *kind = alias->kind ? pawl_kinds_find(kinds, alias->kind) : NULL;
        bool works = alias->kind ? kind != NULL : alias->label != NULL;
        if (works && !alias->approximate && is_word(alias->classname) &&
            !pawl_kinds_find(kinds, alias->classname)) {
            write_alias(fgd, alias, kind);
        }
    }
    for (size_t i = 0; i < kinds->kinds.count; i++) {
        if (is_word(kinds->kinds.items[i].name)) {
            write_kind(fgd, &kinds->kinds.items[i]);
        }
    }
}
