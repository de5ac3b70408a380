/* Finding a level's entities, lights and key colours by name. */
#ifndef PAWL_LEVEL_NAMES_H
#define PAWL_LEVEL_NAMES_H

#include <pawl/game/kinds.h>

#define NO_OWNER UINT32_MAX

typedef struct Name {
    const char *text;
    uint32_t owner; /* the index of the first entity or light that has it */
} Name;

/* Distinct names, in byte order. */
typedef struct Names {
    Name *items;
    uint32_t count;
    uint32_t *next; /* by owner: the next that has the same name, or NO_OWNER */
} Names;

typedef struct LevelNames {
    Names entities, lights;
    Names colors;    /* pawl_color_named of each of the level's entities and templates */
    Names keys;      /* the colours of the keys that they or the game's templates give */
    Names templates; /* owners past the level's entities are the game's */
} LevelNames;

/* Sets `arena->failed` if memory runs out. */
LevelNames pawl_level_names(const PawlLevel *level, const PawlKinds *kinds, PawlArena *arena);
/* Its `color` if that is a string, or else that of the key that it gives. May be NULL. */
const char *pawl_color_named(const PawlKinds *kinds, const PawlEntityDef *def);
/* The names of the materials that are defined. */
Names pawl_level_material_names(const PawlLevel *level, PawlArena *arena);
/* NULL if it is not there, or `text` is NULL. */
const Name *pawl_names_find(const Names *names, const char *text);
/* The first owner of that name, or NO_OWNER. */
uint32_t pawl_names_first(const Names *names, const char *text);

#endif
