/* Up to version 5, flutter3d's brushes, materials, lights and fog mean what they did in version 1,
 * but that version 5 respells one key and measures light in lux and candela. So a level is cut down
 * to the keys of version 1. Its entities go too: their shape changed, and they may stand for
 * prefabs or need plugins. Of a later version nothing is known, so nothing is kept. */
#include "flutter3d.h"

#include "format.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <string.h>

enum { NEWEST_VERSION = 5 };
static const double lux_per_unit = 5790.583578;

static double version_of(const json_t *level)
{
    return json_number_value(json_object_get(level, "version"));
}

bool pawl_flutter3d_is_named(const json_t *level)
{
    const char *format = json_string_value(json_object_get(level, "format"));
    return format && strcmp(format, "f3d.level") == 0;
}

bool pawl_flutter3d_is_likely(const json_t *level)
{
    return pawl_flutter3d_is_named(level) || version_of(level) > PAWL_LEVEL_VERSION;
}

static void keep_version_1(json_t *object, const PawlProperty *fields)
{
    for (void *at = json_object_iter(object), *next = NULL; at; at = next) {
        next = json_object_iter_next(object, at);
        const char *key = json_object_iter_key(at);
        if (!pawl_find_format_key((FormatKeys){fields, 1}, key)) {
            json_object_del(object, key);
        }
    }
}

static bool translate_materials(json_t *materials)
{
    bool done = true;
    for (void *at = json_object_iter(materials); at; at = json_object_iter_next(materials, at)) {
        json_t *material = json_object_iter_value(at);
        json_t *repeats = json_object_get(material, "texelsPerMeter");
        done &= !repeats || json_object_set(material, "texelsPerMetre", repeats) == 0;
        keep_version_1(material, pawl_format_material);
    }
    return done;
}

static bool translate_brushes(json_t *brushes)
{
    bool done = true;
    for (size_t i = 0; i < json_array_size(brushes); i++) {
        json_t *brush = json_array_get(brushes, i);
        const char *mode = json_string_value(json_object_get(brush, "shadowCasting"));
        done &= !mode || json_object_set_new(brush, "castsShadow",
                                             json_boolean(strcmp(mode, "off") != 0)) == 0;
        keep_version_1(brush, pawl_format_brush);
    }
    return done;
}

static bool translate_lights(json_t *lights, double unit)
{
    bool done = true;
    for (size_t i = 0; i < json_array_size(lights); i++) {
        json_t *light = json_array_get(lights, i);
        json_t *given = json_object_get(light, "intensity");
        done &= !json_is_number(given) ||
                json_object_set_new(light, "intensity",
                                    json_real(json_number_value(given) / unit)) == 0;
        keep_version_1(light, pawl_format_light);
    }
    return done;
}

static bool holds_anything(const json_t *level, const char *key)
{
    const json_t *value = json_object_get(level, key);
    return json_array_size(value) + json_object_size(value) > 0;
}

/* The other keys that go are for editors, or only serve entities. */
static void warn_of_losses(const PawlJson *level)
{
    static const char *const keys[] = {"entities", "heightfield", "recipes", "world",
                                       "renderSettings"};
    char list[80] = "";
    for (size_t i = 0; i < PAWL_COUNT(keys); i++) {
        if (holds_anything(level->value, keys[i])) {
            pawl_format_append(list, sizeof list, "%s%s", list[0] ? ", " : "", keys[i]);
        }
    }
    if (list[0]) {
        pawl_json_report(level, NULL, PAWL_WARNING,
                         "of this flutter3d level only the brushes, materials, lights and fog are "
                         "read, so it is played without its %s",
                         list);
    }
}

bool pawl_flutter3d_translate(const PawlJson *level)
{
    json_t *object = level->value;
    const double version = pawl_json_double(level, "version", 1);
    const bool lacks_ground = version > NEWEST_VERSION || holds_anything(object, "heightfield") ||
                              holds_anything(object, "recipes");
    if (version > NEWEST_VERSION) {
        pawl_json_report(level, "version", PAWL_WARNING,
                         "the level has format version %g, but this program reads flutter3d's up "
                         "to version %d, so the file is played without that scenery",
                         version, NEWEST_VERSION);
        json_object_clear(object);
    }
    warn_of_losses(level);
    pawl_json_array(level, "entities"); /* another type is still an error */
    json_object_del(object, "entities");
    keep_version_1(object, pawl_format_level);
    return translate_materials(json_object_get(object, "materials")) &&
           translate_brushes(json_object_get(object, "brushes")) &&
           translate_lights(json_object_get(object, "lights"), version > 4 ? lux_per_unit : 1) &&
           json_object_set_new(object, "version", json_integer(1)) == 0 &&
           (!lacks_ground || json_object_set_new(object, "_groundLeftOut", json_true()) == 0);
}
