/* Reading an entity's keys as Quake does: a value is the number that it starts with. */
#include "reader.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

/* Keeps what is computed from a value finite. */
static const double largest_value = 1e9;

const char *pawl_map_key(MapReader *reader, const MapEntity *entity, const char *key)
{
    MapPair *pair = pawl_map_pair(&reader->map, entity, key);
    if (!pair) {
        return NULL;
    }
    pair->used = true;
    return pair->value[0] ? pair->value : NULL;
}

const char *pawl_map_either_key(MapReader *reader, const MapEntity *entity, const char *key,
                                const char *other)
{
    const char *first = pawl_map_key(reader, entity, key);
    const char *second = pawl_map_key(reader, entity, other);
    return first ? first : second;
}

int pawl_map_numbers(const char *text, double *numbers, int count)
{
    memset(numbers, 0, (size_t)count * sizeof *numbers);
    const char *end = text ? text + strlen(text) : NULL;
    int found = 0;
    for (; text && found < count; found++) {
        const char *start = text + strspn(text, " \t");
        double number;
        text = pawl_map_scan_number(start, end, &number);
        if (text == start) {
            break;
        }
        numbers[found] = fabs(number) > largest_value ? copysign(largest_value, number) : number;
    }
    return found;
}

double pawl_map_leading_number(const char *text, double fallback)
{
    double number;
    pawl_map_numbers(text, &number, 1);
    return number != 0 ? number : fallback;
}

uint32_t pawl_map_flags(MapReader *reader, const MapEntity *entity)
{
    return (uint32_t)(int32_t)pawl_map_leading_number(pawl_map_key(reader, entity, "spawnflags"),
                                                      0);
}

uint32_t pawl_map_left_out(MapReader *reader, const MapEntity *entity)
{
    static const uint32_t flag_of[PAWL_DIFFICULTY_COUNT] = {[PAWL_DIFFICULTY_EASY] = 256,
                                                            [PAWL_DIFFICULTY_NORMAL] = 512,
                                                            [PAWL_DIFFICULTY_HARD] = 1024,
                                                            [PAWL_DIFFICULTY_VERSUS] = 2048};
    uint32_t flags = pawl_map_flags(reader, entity), left_out = 0;
    for (int difficulty = 0; difficulty < PAWL_DIFFICULTY_COUNT; difficulty++) {
        left_out |= flags & flag_of[difficulty] ? 1U << difficulty : 0;
    }
    return left_out;
}

PawlVec3 pawl_map_vector(const double vector[3], double scale)
{
    PawlVec3 turned = pawl_vec3((float)(vector[0] * scale), (float)(vector[2] * scale),
                                (float)(-vector[1] * scale));
    return glms_vec3_adds(turned, 0); /* -0 becomes 0 */
}

PawlVec3 pawl_map_origin(MapReader *reader, const MapEntity *entity)
{
    double origin[3];
    pawl_map_numbers(pawl_map_key(reader, entity, "origin"), origin, 3);
    PawlVec3 at = pawl_map_vector(origin, reader->unit);
    if (glms_vec3_max(glms_vec3_abs(at)) > PAWL_MAX_COORDINATE) {
        pawl_map_report(reader->issues, PAWL_ERROR, entity->line,
                        "the entity's origin is past the limit of %g units",
                        PAWL_MAX_COORDINATE / reader->unit);
    }
    return at;
}

PawlVec3 pawl_map_direction(double yaw_degrees, double pitch_degrees)
{
    double north, east, up, level;
    pawl_map_sine_cosine(yaw_degrees, &north, &east);
    pawl_map_sine_cosine(pitch_degrees, &up, &level);
    return pawl_map_vector((double[]){east * level, north * level, up}, 1);
}

PawlVec3 pawl_map_color(const char *text)
{
    double channels[3];
    if (pawl_map_numbers(text, channels, 3) < 3) {
        return pawl_vec3(1, 1, 1);
    }
    PawlVec3 color = pawl_vec3((float)channels[0], (float)channels[1], (float)channels[2]);
    return glms_vec3_clamp(glms_vec3_divs(color, glms_vec3_max(color) > 1 ? 255 : 1), 0, 1);
}

void pawl_map_list_name(MapReader *reader, NameList *list, const char *name, uint32_t line)
{
    if (!list->counts) {
        *list = (NameList){.counts = json_object(), .line = line};
    }
    json_int_t count = json_integer_value(json_object_get(list->counts, name));
    reader->arena->failed |= json_object_set_new(list->counts, name, json_integer(count + 1)) != 0;
}

void pawl_map_note_unused_keys(MapReader *reader, const MapEntity *entity)
{
    for (uint32_t i = 0; i < entity->pair_count; i++) {
        const MapPair *pair = &reader->map.pairs.items[entity->first_pair + i];
        if (!pair->used && pair->value[0] && !pawl_json_key_is_comment(pair->key)) {
            char name[96];
            pawl_format(name, sizeof name, "%s on %s", pair->key,
                        pawl_map_key(reader, entity, "classname"));
            pawl_map_list_name(reader, &reader->unused_keys, name, pair->line);
        }
    }
}
