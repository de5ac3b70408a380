#include "check.h"

#include "level/format.h"
#include "registry.h"

#include <pawl/core/text.h>

#include <math.h>
#include <string.h>

enum { PATH_SIZE = 96, MOST_SUGGESTIONS = 100 };

const PawlProperty pawl_drawing_properties[] = {
    {"material", PAWL_PROPERTY_STRING},
    {"model", PAWL_PROPERTY_STRING},
    {.name = "animation", .type = PAWL_PROPERTY_STRING, .version = 2},
    {"tint", PAWL_PROPERTY_COLOR},
    {"glow", PAWL_PROPERTY_NUMBER},
    {0},
};

const PawlProperty pawl_atmosphere_properties[] = {
    {"skyColor", PAWL_PROPERTY_COLOR}, {"ambientColor", PAWL_PROPERTY_COLOR}, {0}};

void pawl_check_report(PawlCheck *check, const char *property, PawlSeverity severity,
                       const char *format, ...)
{
    check->errors += severity == PAWL_ERROR;
    if (!check->issues) {
        return;
    }
    const PawlEntityDef *def = check->def;
    PawlError text;
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    bool is_forgiven = severity == PAWL_ERROR && check->level->lenient && !check->strict;
    severity = is_forgiven ? PAWL_WARNING : severity;
    if (!def) {
        pawl_format(text.path, sizeof text.path, "$.%s", property);
        pawl_issues_add(check->issues, severity, text.path, "%s", text.message);
        return;
    }
    char entity[PATH_SIZE];
    if (!check->path) {
        pawl_format(entity, sizeof entity, "$.entities[%td]", def - check->level->entities);
    }
    pawl_format(text.path, sizeof text.path, "%s%s%s", check->path ? check->path : entity,
                property ? "." : "", property ? property : "");
    char who[80];
    pawl_format(who, sizeof who, def->name ? "%s \"%s\"" : "%s", def->type, def->name);
    pawl_issues_add(check->issues, severity, text.path, "%s%s: %s", who,
                    is_forgiven ? " is left out" : "", text.message);
}

void pawl_check_report_unknown_kind(PawlCheck *check, const char *property, const char *name)
{
    PawlNearMiss miss = {.typed = name};
    for (size_t i = 0; check->issues && i < check->kinds->kinds.count; i++) {
        pawl_near_miss_offer(&miss, check->kinds->kinds.items[i].name);
    }
    pawl_check_report(check, property, PAWL_ERROR, "the %s \"%s\" is unknown%s", property, name,
                      miss.hint);
}

void pawl_check_unused(PawlCheck *check, const char *property, const char *why)
{
    if (pawl_value_member(&check->def->properties, property)) {
        pawl_check_report(check, property, PAWL_WARNING, "%s has no effect %s", property, why);
    }
}

void pawl_check_unused_looks(PawlCheck *check, const char *why)
{
    for (const PawlProperty *look = pawl_drawing_properties; look->name; look++) {
        if (!pawl_find_property(check->kind->properties, look->name)) {
            pawl_check_unused(check, look->name, why);
        }
    }
}

void pawl_check_unused_yaw(PawlCheck *check)
{
    PAWL_STANDARD_FLOATS;
    if (check->def->yaw != 0 && !pawl_value_member(&check->def->properties, "model")) {
        pawl_check_report(check, "yaw", PAWL_WARNING, "yaw has no effect: %s",
                          check->def->brush_count
                              ? "give it to each of the brushes instead"
                              : "a box never turns, so swap the sides of its size");
    }
}

bool pawl_check_is_target(const PawlCheck *check)
{
    return check->is_target || !check->names;
}

const PawlLevel *pawl_check_level(const PawlCheck *check)
{
    return check->level;
}

const PawlKind *pawl_check_kind(const PawlCheck *check)
{
    return check->kind;
}

const void *pawl_check_content(const PawlCheck *check)
{
    return check->content;
}

static bool expect(PawlCheck *check, const char *path, const PawlValue *value, PawlValueType type,
                   const char *wanted)
{
    static const char *const found[] = {
        "null", "true or false", "a number", "a string (in quotes)", "an array", "an object"};
    if (value->type != type) {
        pawl_check_report(check, path, PAWL_ERROR, "%s must be %s, but is %s", path, wanted,
                          found[value->type]);
    }
    return value->type == type;
}

static void check_number(PawlCheck *check, const char *path, const PawlValue *value,
                         const PawlProperty *property)
{
    bool whole = property->type == PAWL_PROPERTY_INTEGER;
    if (!expect(check, path, value, PAWL_VALUE_NUMBER, "a number")) {
        return;
    }
    bool ranged = property->low < property->high;
    double low = ranged ? property->low : -1e9;
    double high = ranged ? property->high : 1e9;
    if (whole && value->number != floor(value->number)) {
        pawl_check_report(check, path, PAWL_ERROR, "%s must be a whole number, but is %g", path,
                          value->number);
    } else if ((float)value->number < low || (float)value->number > high) {
        pawl_check_report(check, path, PAWL_ERROR, "%s must be from %g to %g, but is %g", path, low,
                          high, value->number);
    }
}

static void check_vec3(PawlCheck *check, const char *path, const PawlValue *value, float limit,
                       bool positive)
{
    if (!expect(check, path, value, PAWL_VALUE_ARRAY, "an array of three numbers")) {
        return;
    }
    PawlVec3 vector = pawl_value_vec3(value, NULL, pawl_vec3(NAN, 0, 0));
    if (isnan(vector.x)) {
        pawl_check_report(check, path, PAWL_ERROR, "%s must be three numbers, with no quotes",
                          path);
    } else if (positive && glms_vec3_min(vector) <= 0) {
        pawl_check_report(check, path, PAWL_ERROR, "every side of %s must be above 0", path);
    } else if (glms_vec3_max(glms_vec3_abs(vector)) > limit) {
        pawl_check_report(check, path, PAWL_ERROR, "%s is past the limit of %g m", path, limit);
    } else if (value->count > 3) {
        pawl_check_report(check, path, PAWL_WARNING,
                          "only the first 3 of these %u values have an effect", value->count);
    }
}

const char *pawl_color_mistake(PawlVec3 color, float brightest)
{
    if (glms_vec3_max(color) > brightest) {
        return "looks like 0 to 255, but colours run from 0 to 1";
    }
    return glms_vec3_min(color) < 0 ? "has a channel below 0" : NULL;
}

static void check_color(PawlCheck *check, const char *path, const PawlValue *value)
{
    check_vec3(check, path, value, 2 * PAWL_MAX_COORDINATE, false);
    const char *mistake =
        pawl_color_mistake(pawl_value_vec3(value, NULL, glms_vec3_zero()), BRIGHTEST_COLOR);
    if (mistake) {
        pawl_check_report(check, path, PAWL_WARNING, "%s %s", path, mistake);
    }
}

static void check_choice(PawlCheck *check, const char *path, const PawlValue *value,
                         const char *const *choices)
{
    if (pawl_value_choice(value, NULL, choices, -1) >= 0) {
        return;
    }
    PawlNearMiss miss = {.typed = value->string};
    char list[160] = "";
    for (size_t i = 0; choices[i]; i++) {
        pawl_format_append(list, sizeof list, "%s%s", i ? ", " : "", choices[i]);
        pawl_near_miss_offer(&miss, choices[i]);
    }
    pawl_check_report(check, path, PAWL_ERROR, "%s \"%s\" is not one of %s%s", path, value->string,
                      list, miss.hint);
}

static void check_reference(PawlCheck *check, const char *path, const char *name,
                            const Names *names, const char *lack)
{
    if (pawl_names_find(names, name)) {
        return;
    }
    PawlNearMiss miss = {.typed = name};
    for (uint32_t i = 0; check->suggestions < MOST_SUGGESTIONS && i < names->count; i++) {
        pawl_near_miss_offer(&miss, names->items[i].text);
    }
    check->suggestions++;
    pawl_check_report(check, path, check->level->lenient ? PAWL_WARNING : PAWL_ERROR, "%s \"%s\"%s",
                      lack, name, miss.hint);
}

static void check_string(PawlCheck *check, const char *path, const PawlValue *value,
                         const PawlProperty *property)
{
    if (!expect(check, path, value, PAWL_VALUE_STRING, "a string")) {
        return;
    }
    const LevelNames *names = check->names;
    if (property->required && !value->string[0]) {
        pawl_check_report(check, path, PAWL_ERROR, "%s is empty", path);
    } else if (property->judge) {
        property->judge(check, path, value->string);
    } else if (property->choices) {
        check_choice(check, path, value, property->choices);
    } else if (names && (property->type == PAWL_PROPERTY_ENTITY ||
                         property->type == PAWL_PROPERTY_ENTITIES)) {
        check_reference(check, path, value->string, &names->entities, "no entity is named");
    } else if (names && property->type == PAWL_PROPERTY_LIGHT) {
        check_reference(check, path, value->string, &names->lights, "no light is named");
    } else if (names && property->type == PAWL_PROPERTY_LOCK) {
        check_reference(check, path, value->string, &names->keys, "no key has the color");
    } else if (names && property->type == PAWL_PROPERTY_TEMPLATE) {
        check_reference(check, path, value->string, &names->templates, "no template is named");
    }
}

static void check_object(PawlCheck *check, const char *prefix, const PawlValue *object,
                         const PawlProperty *properties);

static void check_array(PawlCheck *check, const char *path, const PawlValue *value,
                        const PawlProperty *property)
{
    if (!expect(check, path, value, PAWL_VALUE_ARRAY, "an array")) {
        return;
    }
    if (property->required && value->count == 0) {
        pawl_check_report(check, path, PAWL_ERROR, "%s is empty", path);
    }
    for (uint32_t i = 0; i < value->count; i++) {
        char item[PATH_SIZE];
        pawl_format(item, sizeof item, "%s[%u]", path, i);
        if (property->type == PAWL_PROPERTY_POINTS) {
            check_vec3(check, item, &value->items[i], PAWL_MAX_COORDINATE, false);
        } else if (property->type == PAWL_PROPERTY_ENTITIES) {
            check_string(check, item, &value->items[i], property);
        } else if (expect(check, item, &value->items[i], PAWL_VALUE_OBJECT, "an object")) {
            check_object(check, item, &value->items[i], property->items);
        }
    }
}

static void join(char path[PATH_SIZE], const char *prefix, const char *key)
{
    pawl_format(path, PATH_SIZE, "%s%s%s", prefix ? prefix : "", prefix ? "." : "", key);
}

static void check_members(PawlCheck *check, const char *path, const PawlValue *value,
                          const PawlProperty *property)
{
    if (!expect(check, path, value, PAWL_VALUE_OBJECT, "an object")) {
        return;
    }
    for (uint32_t i = 0; property->items && i < value->count; i++) {
        char member[PATH_SIZE];
        join(member, path, value->items[i].key);
        if (expect(check, member, &value->items[i], PAWL_VALUE_OBJECT, "an object")) {
            check_object(check, member, &value->items[i], property->items);
        }
    }
}

static void check_value(PawlCheck *check, const char *path, const PawlValue *value,
                        const PawlProperty *property)
{
    switch (property->type) {
    case PAWL_PROPERTY_NUMBER:
    case PAWL_PROPERTY_INTEGER:
        check_number(check, path, value, property);
        break;
    case PAWL_PROPERTY_BOOL:
        expect(check, path, value, PAWL_VALUE_BOOL, "true or false");
        break;
    case PAWL_PROPERTY_COLOR:
        check_color(check, path, value);
        break;
    case PAWL_PROPERTY_VEC3:
    case PAWL_PROPERTY_SIZE:
        check_vec3(check, path, value, 2 * PAWL_MAX_COORDINATE,
                   property->type == PAWL_PROPERTY_SIZE);
        break;
    case PAWL_PROPERTY_POINTS:
    case PAWL_PROPERTY_LIST:
        check_array(check, path, value, property);
        break;
    case PAWL_PROPERTY_OBJECT:
        check_members(check, path, value, property);
        break;
    case PAWL_PROPERTY_DOCUMENT: /* pawl_level_read_document judges it */
        break;
    case PAWL_PROPERTY_ENTITIES:
        (value->type == PAWL_VALUE_ARRAY ? check_array : check_string)(check, path, value,
                                                                       property);
        break;
    default:
        check_string(check, path, value, property);
    }
}

static void offer_properties(PawlNearMiss *miss, const PawlProperty *properties)
{
    for (; properties && properties->name; properties++) {
        pawl_near_miss_offer(miss, properties->name);
    }
}

static void warn_of_unknown_key(PawlCheck *check, const char *path, const char *key,
                                const PawlProperty *properties, bool top)
{
    if (!check->issues || pawl_json_key_is_comment(key)) {
        return;
    }
    PawlNearMiss miss = {.typed = key};
    if (top && !check->path &&
        pawl_find_property(check->def ? pawl_format_entity : pawl_format_level, key)) {
        pawl_check_report(check, path, PAWL_WARNING, NEEDS_VERSION_2, key);
        return;
    }
    if (top && !check->def) {
        for (const PawlProperty *field = pawl_format_level; field->name; field++) {
            if (version_has(check->level->version, field)) {
                pawl_near_miss_offer(&miss, field->name);
            }
        }
        if (miss.best || pawl_find_property(pawl_atmosphere_properties, key)) {
            return; /* the reader or pawl_check_atmosphere reports it */
        }
        offer_properties(&miss, pawl_atmosphere_properties);
    }
    offer_properties(&miss, properties);
    if (top && check->def) {
        offer_properties(&miss, pawl_drawing_properties);
        offer_properties(&miss, check->path ? NULL : pawl_format_entity);
    }
    pawl_check_report(check, path, check->strict ? PAWL_ERROR : PAWL_WARNING,
                      "the key \"%s\" is unknown and has no effect%s", key, miss.hint);
}

/* `prefix` is NULL for the entity or level itself. */
static void check_object(PawlCheck *check, const char *prefix, const PawlValue *object,
                         const PawlProperty *properties)
{
    char path[PATH_SIZE];
    for (const PawlProperty *property = properties; property && property->name; property++) {
        bool is_drawn =
            !prefix && check->def && check->def->brush_count && strcmp(property->name, "size") == 0;
        bool has_stand_in = property->unless && pawl_value_member(object, property->unless);
        if (property->required && !is_drawn && !has_stand_in &&
            !pawl_value_member(object, property->name)) {
            join(path, prefix, property->name);
            pawl_check_report(check, path, PAWL_ERROR, "%s is missing", path);
        }
    }
    for (uint32_t i = 0; i < object->count; i++) {
        const PawlValue *value = &object->items[i];
        const PawlProperty *property = pawl_find_property(properties, value->key);
        if (!property && !prefix) {
            property = pawl_find_property(check->def ? pawl_drawing_properties : NULL, value->key);
        }
        join(path, prefix, value->key);
        if (!property) {
            warn_of_unknown_key(check, path, value->key, properties, !prefix);
        } else if (value->dormant) {
            pawl_check_report(check, path, PAWL_WARNING, NEEDS_VERSION_2, value->key);
        } else if (value->type != PAWL_VALUE_NULL) {
            check_value(check, path, value, property);
        }
    }
}

static void check_shape(PawlCheck *check)
{
    const PawlEntityDef *def = check->def;
    if (!def->brush_count) {
        if (!glms_vec3_eqv(def->pivot, glms_vec3_zero()) && !glms_vec3_eqv(def->pivot, def->at)) {
            pawl_check_report(check, "pivot", PAWL_WARNING, "pivot has no effect without brushes");
        }
        return;
    }
    pawl_check_unused(check, "size", "on what is made of brushes");
    if (!pawl_find_property(check->kind->properties, "size")) {
        /* Maps give a brush to such a kind only so that it can be picked in an editor. */
        if (!check->level->lenient) {
            pawl_check_report(check, "brushes", PAWL_WARNING,
                              "this kind does not take its shape from brushes");
        }
    } else if (glms_vec3_distance(def->at, pawl_bounds_centre(pawl_entity_def_bounds(def))) >
               0.01f) {
        pawl_check_report(
            check, "at", PAWL_ERROR,
            "its brushes say where it is, in the level's own coordinates, so leave at out");
    }
}

bool pawl_check_entity(PawlCheck *check, const PawlKind *kind)
{
    size_t errors = check->errors;
    check->kind = kind;
    check_object(check, NULL, &check->def->properties, kind->properties);
    check_shape(check);
    if (check->errors != errors) {
        return false;
    }
    if (fabsf(check->def->yaw) > 2 * PAWL_PI + 0.02f) {
        pawl_check_report(check, "yaw", PAWL_WARNING, YAW_LOOKS_LIKE_DEGREES, check->def->yaw,
                          check->def->yaw * PAWL_PI / 180);
    }
    if (!kind->visible) {
        pawl_check_unused_looks(check, "on what is invisible");
    }
    if (kind->validate) {
        kind->validate(check, check->def);
    }
    return check->errors == errors;
}

static void hide_newer_members(const PawlValue *object, const PawlProperty *properties,
                               uint32_t version)
{
    for (uint32_t i = 0; object->type == PAWL_VALUE_OBJECT && i < object->count; i++) {
        PawlValue *value = &object->items[i];
        const PawlProperty *property = pawl_find_property(properties, value->key);
        property = property ? property : pawl_find_property(pawl_drawing_properties, value->key);
        if (property && !version_has(version, property) && !value->dormant) {
            value->dormant = true;
        }
    }
}

void pawl_level_hide_newer_keys(const PawlLevel *level, const PawlKinds *kinds)
{
    if (level->version >= PAWL_LEVEL_VERSION) {
        return;
    }
    for (const PawlProperty *own = kinds->desc.level_properties; own && own->name; own++) {
        const PawlValue *value = pawl_value_member(&level->extras, own->name);
        if (value && !version_has(level->version, own)) {
            level->extras.items[value - level->extras.items].dormant = true;
        }
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        PawlEntityDef def = level->entities[i];
        pawl_declares_template(kinds, &level->entities[i], &def);
        const PawlKind *kind = pawl_kinds_find(kinds, def.type);
        if (kind) {
            hide_newer_members(&def.properties, kind->properties, level->version);
        }
    }
}

void pawl_check_extras(PawlCheck *check, const PawlProperty *properties)
{
    check->def = NULL;
    check_object(check, NULL, &check->level->extras, properties);
}
