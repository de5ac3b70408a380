#include <pawl/game/value.h>

#include <math.h>
#include <string.h>

const PawlValue *pawl_value_member(const PawlValue *value, const char *key)
{
    if (value && key) {
        for (uint32_t i = 0; value->type == PAWL_VALUE_OBJECT && i < value->count; i++) {
            if (strcmp(value->items[i].key, key) == 0) {
                return pawl_value_member(&value->items[i], NULL);
            }
        }
        return NULL;
    }
    return value && value->type != PAWL_VALUE_NULL && !value->dormant ? value : NULL;
}

static const PawlValue *typed(const PawlValue *value, const char *key, PawlValueType type)
{
    value = pawl_value_member(value, key);
    return value && value->type == type ? value : NULL;
}

bool pawl_value_bool(const PawlValue *value, const char *key, bool fallback)
{
    PAWL_STANDARD_FLOATS;
    value = typed(value, key, PAWL_VALUE_BOOL);
    return value ? value->number != 0 : fallback;
}

float pawl_value_float(const PawlValue *value, const char *key, float fallback)
{
    PAWL_STANDARD_FLOATS;
    value = typed(value, key, PAWL_VALUE_NUMBER);
    return value && fabs(value->number) < 1e38 ? (float)value->number : fallback;
}

int32_t pawl_value_int(const PawlValue *value, const char *key, int32_t fallback)
{
    PAWL_STANDARD_FLOATS;
    value = typed(value, key, PAWL_VALUE_NUMBER);
    return value && fabs(value->number) <= INT32_MAX ? (int32_t)round(value->number) : fallback;
}

const char *pawl_value_string(const PawlValue *value, const char *key, const char *fallback)
{
    value = typed(value, key, PAWL_VALUE_STRING);
    return value ? value->string : fallback;
}

PawlVec3 pawl_value_vec3(const PawlValue *value, const char *key, PawlVec3 fallback)
{
    PAWL_STANDARD_FLOATS;
    PawlVec3 vector = fallback;
    for (uint32_t axis = 0; axis < 3; axis++) {
        vector.raw[axis] = pawl_value_float(pawl_value_item(value, key, axis), NULL, NAN);
        if (isnan(vector.raw[axis])) {
            return fallback;
        }
    }
    return vector;
}

int pawl_value_choice(const PawlValue *value, const char *key, const char *const *names,
                      int fallback)
{
    const char *name = pawl_value_string(value, key, NULL);
    for (int i = 0; name && names[i]; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    return fallback;
}

uint32_t pawl_value_count(const PawlValue *value, const char *key)
{
    value = typed(value, key, PAWL_VALUE_ARRAY);
    return value ? value->count : 0;
}

const PawlValue *pawl_value_item(const PawlValue *value, const char *key, uint32_t index)
{
    value = typed(value, key, PAWL_VALUE_ARRAY);
    return value && index < value->count ? &value->items[index] : NULL;
}
