/* Describes one key of a level file, for a game's kinds and for the format itself. The validator,
 * its typo hints and the JSON Schema follow from it.
 *
 *     static const PawlProperty spring_properties[] = {
 *         {.name = "speed", .type = PAWL_PROPERTY_NUMBER, .low = 0, .high = 50},
 *         {0},
 *     }; */
#ifndef PAWL_GAME_PROPERTY_H
#define PAWL_GAME_PROPERTY_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

typedef enum PawlPropertyType {
    PAWL_PROPERTY_NUMBER,
    PAWL_PROPERTY_INTEGER,
    PAWL_PROPERTY_BOOL,
    PAWL_PROPERTY_STRING,
    PAWL_PROPERTY_VEC3,
    PAWL_PROPERTY_SIZE,     /* a vec3 with every side above 0 */
    PAWL_PROPERTY_POINTS,   /* an array of vec3 */
    PAWL_PROPERTY_LIST,     /* an array of objects */
    PAWL_PROPERTY_ENTITY,   /* the name of an entity */
    PAWL_PROPERTY_LIGHT,    /* the name of a light */
    PAWL_PROPERTY_LOCK,     /* the colour of a key in the level */
    PAWL_PROPERTY_COLOR,    /* a vec3 whose channels run from 0 to about 1 */
    PAWL_PROPERTY_OBJECT,   /* an object with any keys */
    PAWL_PROPERTY_TEMPLATE, /* the name of a template, for pawl_spawn */
    PAWL_PROPERTY_ENTITIES, /* a name, or an array of them; it means all that have each */
    /* At the top of a level: an object, or the name of a JSON file that holds it. Loading the level
     * reads the file, and saves and replays keep what it held. See pawl_level_read_document. */
    PAWL_PROPERTY_DOCUMENT,
} PawlPropertyType;

struct PawlCheck;

/* Lists of these end with a zeroed one. */
typedef struct PawlProperty {
    const char *name;
    PawlPropertyType type;
    bool required;              /* and, for a string or an array, not empty */
    float low, high;            /* for a number; unchecked unless low < high */
    const char *const *choices; /* for a string; ends with NULL; may be NULL */
    /* The keys of each item of a list, or of each member of an object; may be NULL for an object.
     */
    const struct PawlProperty *items;
    /* For the format's own keys, which are read into the structs of level.h. Games leave it zero.
     */
    struct {
        uint16_t offset, size; /* of the member; a size of 0: there is none */
        uint8_t first_choice;  /* the enum value that choices[0] stands for */
        bool always_written;   /* even when it has its default */
    } member;
    /* The least version of a level that has this key; 0: any. In an older one it has no effect:
     * validating or simulating the level makes its value dormant. */
    uint32_t version;
    const char *unless; /* a key of the same kind that can stand in for a required one; or NULL */
    /* Judges a string, with pawl_check_report; `choices` are then only offered to editors. */
    void (*judge)(struct PawlCheck *check, const char *path, const char *text);
} PawlProperty;

PAWL_END_DECLS

#endif
