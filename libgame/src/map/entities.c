/* From a map's entities to the level's. Each first becomes a draft, by its kind's properties or its
 * alias's tables. Once all are there, aliases' functions complete them, and may look at others. */
#include "reader.h"
#include "registry/check.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

static const PawlAliasKey firing_keys[] = {
    {.key = "target", .property = "target"},
    {.key = "killtarget", .property = "remove"},
    {.key = "delay", .property = "delay"},
    {.key = "message", .property = "message"},
    {0},
};

static const char *fallback_of(const Draft *draft, const char *key)
{
    for (const PawlAliasKey *known = draft->alias ? draft->alias->keys : NULL; known && known->key;
         known++) {
        if (strcmp(known->key, key) == 0) {
            return known->fallback;
        }
    }
    return NULL;
}

const char *pawl_map_text(const PawlMapEntity *entity, const char *key)
{
    const Draft *draft = (const Draft *)entity;
    const char *text = pawl_map_key(draft->reader, draft->source, key);
    return text ? text : fallback_of(draft, key);
}

static double number_of(const Draft *draft, const char *key)
{
    return pawl_map_leading_number(pawl_map_key(draft->reader, draft->source, key),
                                   pawl_map_leading_number(fallback_of(draft, key), 0));
}

float pawl_map_number(const PawlMapEntity *entity, const char *key)
{
    PAWL_STANDARD_FLOATS;
    return (float)number_of((const Draft *)entity, key);
}

static const PawlMapEntity *head_of(const MapReader *reader, json_t *heads, const char *key)
{
    json_t *index = key ? json_object_get(heads, key) : NULL;
    return index ? &reader->drafts.items[json_integer_value(index)].entity : NULL;
}

const PawlMapEntity *pawl_map_of_class(const PawlMapEntity *entity, const char *classname)
{
    const MapReader *reader = ((const Draft *)entity)->reader;
    return head_of(reader, reader->first_alike, classname);
}

const PawlMapEntity *pawl_map_named(const PawlMapEntity *entity, const char *name,
                                    const PawlMapEntity *previous)
{
    if (previous) {
        return (const PawlMapEntity *)((const Draft *)previous)->next_named;
    }
    const MapReader *reader = ((const Draft *)entity)->reader;
    return head_of(reader, reader->first_named, name);
}

static void put(Draft *draft, const char *property, PawlValue value)
{
    pawl_map_put(draft->reader, &draft->entity.def.properties, &draft->capacity, property, value);
}

static void apply_properties(Draft *draft, const char *json)
{
    PawlValue object =
        json ? pawl_map_typed_value(draft->reader, strchr(json, '{'), NULL) : (PawlValue){0};
    for (uint32_t i = 0; i < object.count; i++) {
        put(draft, object.items[i].key, object.items[i]);
    }
}

/* Unlike a kind's own property, an alias's key takes whatever Quake would. */
static void apply_key(Draft *draft, const PawlAliasKey *key, const PawlProperty *property)
{
    const char *text = pawl_map_text(&draft->entity, key->key);
    if (!text || !key->property) {
        return;
    }
    bool whole = property && property->type == PAWL_PROPERTY_INTEGER;
    if (!key->is_length && !whole && !(property && property->type == PAWL_PROPERTY_NUMBER)) {
        put(draft, key->property, pawl_map_typed_value(draft->reader, text, property));
        return;
    }
    double number = number_of(draft, key->key) * (key->is_length ? draft->reader->unit : 1);
    if (number != 0) {
        if (property && property->low < property->high) {
            number = number < property->low ? property->low : number;
            number = number > property->high ? property->high : number;
        }
        put(draft, key->property,
            (PawlValue){.type = PAWL_VALUE_NUMBER, .number = whole ? floor(number) : number});
    }
}

static void apply_keys(Draft *draft, const PawlAliasKey *keys, const PawlKind *kind)
{
    for (; keys && keys->key; keys++) {
        apply_key(draft, keys,
                  keys->property ? pawl_find_property(kind->properties, keys->property) : NULL);
    }
}

static void apply_alias(Draft *draft, const PawlKind *kind)
{
    const PawlAlias *alias = draft->alias;
    PawlEntityDef *def = &draft->entity.def;
    if (!def->brush_count) {
        double offset[] = {alias->offset.x, alias->offset.y, alias->offset.z};
        def->at = glms_vec3_add(def->at, pawl_map_vector(offset, draft->reader->unit));
    }
    apply_properties(draft, alias->properties);
    apply_keys(draft, alias->fires ? firing_keys : NULL, kind);
    apply_keys(draft, alias->keys, kind);
    for (const PawlAliasFlag *flag = alias->flags; flag && flag->bit; flag++) {
        apply_properties(draft, draft->entity.flags & flag->bit ? flag->properties : NULL);
    }
}

/* `kind` is NULL if the map is read without kinds. */
static void take_own_properties(Draft *draft, const PawlKind *kind)
{
    MapReader *reader = draft->reader;
    for (uint32_t i = 0; i < draft->source->pair_count; i++) {
        MapPair *pair = &reader->map.pairs.items[draft->source->first_pair + i];
        const PawlProperty *property =
            pawl_find_property(kind ? kind->properties : NULL, pair->key);
        property = property ? property : pawl_find_property(pawl_drawing_properties, pair->key);
        if (!pair->used && pair->value[0] && (property || !pawl_json_key_is_comment(pair->key)) &&
            !pawl_find_property(pawl_format_entity, pair->key)) {
            pair->used = true;
            put(draft, pair->key, pawl_map_typed_value(reader, pair->value, property));
        }
    }
}

/* An editor shows an entity with no angle as facing along +x. */
static bool has_a_front(const PawlKind *kind)
{
    return kind && ((kind->actor && kind->visible) || !strcmp(kind->name, "player_spawn") ||
                    !strcmp(kind->name, "marker"));
}

static void turn(Draft *draft, const PawlKind *kind)
{
    enum { PITCH, YAW, UP = -1, DOWN = -2 };
    const char *angle = pawl_map_key(draft->reader, draft->source, "angle");
    const char *all = pawl_map_key(draft->reader, draft->source, "angles");
    double angles[2];
    pawl_map_numbers(all, angles, 2);
    angles[YAW] = pawl_map_leading_number(angle, angles[YAW]);
    bool vertical = angles[PITCH] == 0 && (angles[YAW] == UP || angles[YAW] == DOWN);
    draft->entity.direction = vertical ? pawl_vec3(0, angles[YAW] == UP ? 1 : -1, 0)
                                       : pawl_map_direction(angles[YAW], -angles[PITCH]);
    if (draft->alias ? draft->alias->faces : angle || all || has_a_front(kind)) {
        draft->entity.def.yaw =
            (float)(fmod(angles[YAW] - 90, 360) * (3.14159265358979323846 / 180));
    }
}

/* NULL if there is no room, which is reported. */
static Draft *add_draft(MapReader *reader, const MapEntity *source, const char *classname,
                        const char *type)
{
    if (reader->drafts.count == PAWL_MAX_ENTITIES) {
        if (!reader->issues->errors) {
            pawl_map_report(
                reader->issues, PAWL_ERROR, source->line,
                "there are too many entities; the limit is %d, besides lights and groups",
                PAWL_MAX_ENTITIES);
        }
        return NULL;
    }
    const char *name = pawl_map_key(reader, source, "targetname");
    Draft draft = {.entity = {.def = {.type = type,
                                      .name = pawl_arena_copy_string(reader->arena, name),
                                      .at = pawl_map_origin(reader, source),
                                      .properties.type = PAWL_VALUE_OBJECT,
                                      .line = source->line,
                                      .left_out = pawl_map_left_out(reader, source)},
                              .level = reader->level,
                              .classname = classname,
                              .map_name = reader->name,
                              .flags = pawl_map_flags(reader, source),
                              .unit = (float)reader->unit},
                   .reader = reader,
                   .source = source};
    if (!pawl_array_push(reader->allocator, &reader->drafts, draft)) {
        reader->arena->failed = true;
        return NULL;
    }
    return &reader->drafts.items[reader->drafts.count - 1];
}

bool pawl_map_class_shines(const MapReader *reader, const char *classname)
{
    return pawl_starts_with(classname, "light") &&
           !(reader->kinds && pawl_kinds_find(reader->kinds, classname));
}

/* An exit is shown by a marker, not by its brushes. */
bool pawl_map_is_sensor(const PawlKind *kind)
{
    return !kind->visible || strcmp(kind->name, "exit") == 0;
}

/* `brushes` stands in for the entity's own, and may be NULL. */
static void draft_entity(MapReader *reader, const MapEntity *source, const char *classname,
                         const BrushList *brushes)
{
    const PawlKinds *kinds = reader->kinds;
    const PawlKind *kind = kinds ? pawl_kinds_find(kinds, classname) : NULL;
    const PawlAlias *alias = kinds && !kind ? pawl_kinds_find_alias(kinds, classname) : NULL;
    bool shines = pawl_map_class_shines(reader, classname);
    kind = alias && alias->kind ? pawl_kinds_find(kinds, alias->kind) : kind;
    if (alias && (alias->approximate || (alias->kind && !kind && !shines))) {
        pawl_map_list_name(reader, &reader->approximate_classes, classname, source->line);
    } else if (kinds && !kind && !alias && !shines) {
        pawl_map_list_name(reader, &reader->unknown_classes, classname, source->line);
    }
    /* Most lights are only lights, and must not count against the limit on entities. */
    bool only_shines =
        shines && !(kind && (kind->visible || pawl_map_key(reader, source, "targetname")));
    Draft *draft = (kind || !kinds) && !only_shines
                       ? add_draft(reader, source, classname, kind ? kind->name : classname)
                       : NULL;
    if (!draft) {
        return;
    }
    PawlEntityDef *def = &draft->entity.def;
    draft->alias = alias;
    if (brushes) {
        reader->arena->failed |=
            !pawl_level_set_brushes(reader->level, def, brushes->items, brushes->count);
    } else if (!alias || glms_vec3_eqv(alias->box.min, alias->box.max)) {
        pawl_map_read_entity_brushes(reader, source, def, !alias || !pawl_map_is_sensor(kind));
    }
    PawlBounds bounds = pawl_entity_def_bounds(def);
    draft->entity.size = glms_vec3_sub(bounds.max, bounds.min);
    turn(draft, kind);
    if (alias) {
        apply_alias(draft, kind);
    } else {
        take_own_properties(draft, kind);
    }
}

void pawl_map_draft_entity(MapReader *reader, const MapEntity *entity, const char *classname)
{
    draft_entity(reader, entity, classname, NULL);
}

void pawl_map_draft_liquids(MapReader *reader)
{
    static const char *const classes[] = {"liquid_water", "liquid_slime", "liquid_lava"};
    for (int liquid = 0; liquid < MAP_LIQUID_COUNT; liquid++) {
        const BrushList *brushes = &reader->liquids[liquid];
        if (brushes->count) {
            reader->liquid_sources[liquid].line = brushes->items[0].line;
            draft_entity(reader, &reader->liquid_sources[liquid], classes[liquid], brushes);
        }
    }
}

/* Puts a draft at the head of the chain for `key`, and returns the one that was there. */
static Draft *chain(MapReader *reader, json_t *heads, const char *key, size_t index)
{
    json_t *head = json_object_get(heads, key);
    Draft *next = head ? &reader->drafts.items[json_integer_value(head)] : NULL;
    reader->arena->failed |= json_object_set_new(heads, key, json_integer((json_int_t)index)) != 0;
    return next;
}

static void chain_drafts(MapReader *reader)
{
    reader->first_named = json_object();
    reader->first_alike = json_object();
    for (size_t i = reader->drafts.count; i--;) {
        Draft *draft = &reader->drafts.items[i];
        const char *name = draft->entity.def.name;
        draft->next_named = name ? chain(reader, reader->first_named, name, i) : NULL;
        draft->next_alike = chain(reader, reader->first_alike, draft->entity.classname, i);
    }
}

static void add_entities(MapReader *reader, bool last)
{
    for (size_t i = 0; i < reader->drafts.count && !reader->arena->failed; i++) {
        const Draft *draft = &reader->drafts.items[i];
        PawlEntityDef def = draft->entity.def;
        if (def.type && last == (draft->alias && draft->alias->comes_last)) {
            PawlEntityDef *added = pawl_level_add_entity(reader->level, def.type, def.at);
            reader->arena->failed |= !added;
            if (added) {
                def.type = added->type;
                def.at = glms_vec3_clamp(def.at, -PAWL_MAX_COORDINATE, PAWL_MAX_COORDINATE);
                *added = def;
            }
        }
    }
}

/* Maps count on a trigger being its box, and on being touched from two units away, as when its top
 * is level with the floor. One that must be damaged is solid, and keeps its shape. */
static void widen_sensor(Draft *draft)
{
    enum { TOUCH_UNITS = 2 };
    PawlEntityDef *def = &draft->entity.def;
    const PawlKind *kind = def->type ? pawl_kinds_find(draft->reader->kinds, def->type) : NULL;
    if (!kind || !pawl_map_is_sensor(kind) || !def->brush_count ||
        pawl_value_member(&def->properties, "health")) {
        return;
    }
    PawlBrush box = def->brushes[0];
    box.at = def->at;
    box.size = glms_vec3_adds(draft->entity.size, 2 * TOUCH_UNITS * draft->entity.unit);
    box.plane_count = 0;
    box.planes = NULL;
    box.faces = NULL;
    if (glms_vec3_max(pawl_vec3_along(glms_vec3_abs(box.at), box.size, 0.5f)) <=
        PAWL_MAX_COORDINATE) {
        draft->reader->arena->failed |= !pawl_level_set_brushes(draft->reader->level, def, &box, 1);
    }
}

void pawl_map_finish_entities(MapReader *reader)
{
    chain_drafts(reader);
    for (size_t i = 0; i < reader->drafts.count && !reader->arena->failed; i++) {
        Draft *draft = &reader->drafts.items[i];
        if (draft->alias && draft->alias->translate) {
            draft->alias->translate(&draft->entity);
        }
        if (draft->alias) {
            widen_sensor(draft);
        }
        pawl_map_note_unused_keys(reader, draft->source);
    }
    pawl_map_settle(reader);
    add_entities(reader, false);
    add_entities(reader, true);
}
