/* Aliases: the classes of a .map that are not kinds' names. One turns a class, with its keys and
 * flags, into a kind and its properties. docs/map-files.md describes the format.
 *
 *     static const PawlAliasKey spring_keys[] = {
 *         {.key = "power", .property = "speed", .is_length = true, .fallback = "400"},
 *         {0},
 *     };
 *     pawl_kinds_add_alias(kinds, &(PawlAlias){.classname = "misc_spring", .kind = "spring",
 *                                              .keys = spring_keys});
 *
 * Lengths here are in the map's units and axes, with z up, unless they are said to be metres. */
#ifndef PAWL_GAME_ALIAS_H
#define PAWL_GAME_ALIAS_H

#include <pawl/game/level.h>

PAWL_BEGIN_DECLS

/* Lists of these end with a zeroed one. */
typedef struct PawlAliasKey {
    const char *key;
    const char *property; /* what it becomes; NULL: nothing, or what `translate` makes of it */
    const char *fallback; /* stands for a value that is absent, empty or 0; may be NULL */
    const char *label;    /* for editors; may be NULL */
    bool is_length;       /* or a speed: it is turned into metres */
} PawlAliasKey;

/* Likewise. */
typedef struct PawlAliasFlag {
    uint32_t bit;           /* a value of `spawnflags`: 1, 2, 4... */
    const char *label;      /* for editors */
    const char *properties; /* a JSON object that it sets; may be NULL */
} PawlAliasFlag;

/* An entity that is being translated. */
typedef struct PawlMapEntity {
    PawlEntityDef def; /* in metres; set its type to NULL to leave it out */
    PawlLevel *level;  /* its brushes, lights and settings are read; its entities are not */
    const char *classname;
    const char *map_name; /* the file's, without folder and extension; "" if there is none */
    uint32_t flags;       /* `spawnflags` */
    float unit;           /* the map's, in metres */
    PawlVec3 direction;   /* of `angle` or `angles`, in the level's axes, with length 1 */
    PawlVec3 size;        /* of the box around its brushes, in metres */
} PawlMapEntity;

typedef struct PawlAlias {
    const char *classname; /* a final * matches any ending; the longest match counts */
    const char *kind;      /* NULL: it is left out */
    const char *label;     /* for editors; may be NULL */
    /* These are applied in order, each over those before. Any may be NULL. */
    const char *properties; /* a JSON object, in metres */
    const PawlAliasKey *keys;
    const PawlAliasFlag *flags;
    void (*translate)(PawlMapEntity *entity);

    PawlVec3 offset; /* from its origin to its `at` */
    PawlBounds box;  /* about its origin, for editors; all zero: it is made of brushes */
    bool fires;      /* it takes `target`, `killtarget`, `delay` and `message` */
    bool faces;      /* `angle` is its yaw */
    bool drops; /* its `box` falls up to 256; on an entity it gets `hover`, if its kind has that */
    bool comes_last;  /* it is put after the other entities, as a second player's start must be */
    bool approximate; /* the game has no such thing, which one warning for the whole map says */
} PawlAlias;

/* Copies the alias, which replaces any of the same classname. A kind's own name comes before all.
 */
void pawl_kinds_add_alias(PawlKinds *kinds, const PawlAlias *alias);
/* Adds the classes with no genre that editors know: info_player_start, func_door, trigger_once and
 * the like. One whose kind the game lacks is left out, with a warning. */
void pawl_kinds_add_editor_classes(PawlKinds *kinds);
/* NULL if none matches. */
const PawlAlias *pawl_kinds_find_alias(const PawlKinds *kinds, const char *classname);
/* In the order added; NULL past the end. */
const PawlAlias *pawl_kinds_alias_at(const PawlKinds *kinds, size_t index);

/* For `translate`. Both give the key's fallback for a value that is absent or empty, and without
 * one NULL or 0. A number is the one that the text starts with. */
const char *pawl_map_text(const PawlMapEntity *entity, const char *key);
float pawl_map_number(const PawlMapEntity *entity, const char *key);
/* The next entity after `previous` with this `targetname`; give NULL for the first. Those later in
 * the file have their keys and flags applied, but have not been through `translate`. */
const PawlMapEntity *pawl_map_named(const PawlMapEntity *entity, const char *name,
                                    const PawlMapEntity *previous);
/* The first entity of a class, or NULL. */
const PawlMapEntity *pawl_map_of_class(const PawlMapEntity *entity, const char *classname);

/* Text is copied, and NULL removes the property. */
void pawl_map_set_text(PawlMapEntity *entity, const char *property, const char *text);
void pawl_map_set_number(PawlMapEntity *entity, const char *property, float number);
void pawl_map_set_bool(PawlMapEntity *entity, const char *property, bool value);
void pawl_map_set_vec3(PawlMapEntity *entity, const char *property, PawlVec3 vector);

PAWL_END_DECLS

#endif
