/* Small maps for tests. They are written with ' for ", and a line <x y z X Y Z texture> stands for
 * a box between two corners. */
#ifndef TEST_MAPS_H
#define TEST_MAPS_H

#include "support.h"

#include <pawl/game.h>

#define WORLD "{ 'classname' 'worldspawn'\n"
/* A floor with its top at 0, and a player on it. */
#define FLOOR WORLD "<-1024 -1024 -16 1024 1024 0 stone>\n}\n"
#define ROOM FLOOR "{ 'classname' 'info_player_start' 'origin' '0 0 24' 'angle' '90' }\n"

/* The issues of the last map read. */
extern PawlIssues map_issues;

/* Valid until the next call. */
const char *map_text(const char *shorthand);
/* Reads a map without validating it. The level is valid until the next call, and NULL if refused.
 */
PawlLevel *read_map_as(const char *name, const char *shorthand, const PawlKinds *kinds);
/* With the standard kinds and the editor's classes. */
PawlLevel *try_map(const char *shorthand);
PawlLevel *read_map(const char *shorthand);
PawlKinds *map_kinds(void);
/* For cmocka's group teardown. */
int free_maps(void **state);

/* The entity of this type with `index` others of it before it. */
const PawlEntityDef *entity_of(const PawlLevel *level, const char *type, size_t index);
size_t count_of(const PawlLevel *level, const char *type);
const PawlValue *properties_of(const PawlLevel *level, const char *type, size_t index);

#define assert_map_issue(severity, line, part)                                                     \
    check_map_issue(severity, line, part, __FILE__, __LINE__)
void check_map_issue(PawlSeverity severity, uint32_t line, const char *part, const char *file,
                     int at);

#define assert_number(properties, key, expected)                                                   \
    assert_near(pawl_value_float(properties, key, -999), expected, 1e-5)
#define assert_text(properties, key, expected)                                                     \
    assert_string_equal(pawl_value_string(properties, key, "(none)"), expected)
#define assert_vector(properties, key, x, y, z)                                                    \
    assert_vec3_near(pawl_value_vec3(properties, key, pawl_vec3(-999, 0, 0)), pawl_vec3(x, y, z),  \
                     1e-5)
#define assert_set(properties, key) assert_true(pawl_value_bool(properties, key, false))
#define assert_cleared(properties, key) assert_false(pawl_value_bool(properties, key, true))
#define assert_absent(properties, key) assert_null(pawl_value_member(properties, key))

#endif
