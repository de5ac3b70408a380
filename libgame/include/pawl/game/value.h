/* The properties of a level's entities: JSON values that outlive the parser. */
#ifndef PAWL_GAME_VALUE_H
#define PAWL_GAME_VALUE_H

#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

typedef enum PawlValueType {
    PAWL_VALUE_NULL,
    PAWL_VALUE_BOOL,
    PAWL_VALUE_NUMBER,
    PAWL_VALUE_STRING,
    PAWL_VALUE_ARRAY,
    PAWL_VALUE_OBJECT,
} PawlValueType;

typedef struct PawlValue {
    PawlValueType type;
    uint32_t count;          /* of items */
    struct PawlValue *items; /* of an array or object, in file order */
    const char *key;         /* in an object */
    const char *string;      /* for an object, the file that it was read from, or NULL */
    double number;           /* 0 or 1 for a bool */
    bool dormant; /* a key that its level's version lacks: it is saved, but readers pass over it */
} PawlValue;

/* Readers take an object and a key, or NULL for the value itself. The value may be NULL. They give
 * the fallback for anything absent, null or of another type; reporting that is the validator's
 * job. */
const PawlValue *pawl_value_member(const PawlValue *value, const char *key);
bool pawl_value_bool(const PawlValue *value, const char *key, bool fallback);
float pawl_value_float(const PawlValue *value, const char *key, float fallback);
/* Rounded to the nearest whole number. */
int32_t pawl_value_int(const PawlValue *value, const char *key, int32_t fallback);
const char *pawl_value_string(const PawlValue *value, const char *key, const char *fallback);
PawlVec3 pawl_value_vec3(const PawlValue *value, const char *key, PawlVec3 fallback);
/* The index of a string among `names`, which ends with NULL. */
int pawl_value_choice(const PawlValue *value, const char *key, const char *const *names,
                      int fallback);
/* Items of an array; otherwise 0. */
uint32_t pawl_value_count(const PawlValue *value, const char *key);
/* NULL past the end. */
const PawlValue *pawl_value_item(const PawlValue *value, const char *key, uint32_t index);

PAWL_END_DECLS

#endif
