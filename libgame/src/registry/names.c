#include "names.h"

#include "registry.h"

#include <stdlib.h>
#include <string.h>

static int by_text(const void *a, const void *b)
{
    return strcmp(((const Name *)a)->text, ((const Name *)b)->text);
}

static int by_text_then_owner(const void *a, const void *b)
{
    int order = by_text(a, b);
    return order ? order : (int)((const Name *)a)->owner - (int)((const Name *)b)->owner;
}

typedef struct NameScope {
    const PawlLevel *level;
    const PawlKinds *kinds;
} NameScope;

static Names collect(const NameScope *scope, size_t count,
                     const char *(*name_of)(const NameScope *scope, size_t index), PawlArena *arena)
{
    Name *items = pawl_arena_alloc(arena, count, sizeof *items);
    uint32_t *next = pawl_arena_alloc(arena, count, sizeof *next);
    if (!items || !next) {
        return (Names){0};
    }
    size_t named = 0;
    for (size_t i = 0; i < count; i++) {
        items[named] = (Name){name_of(scope, i), (uint32_t)i};
        next[i] = NO_OWNER;
        named += items[named].text != NULL;
    }
    qsort(items, named, sizeof *items, by_text_then_owner);
    for (size_t i = 1; i < named; i++) {
        if (by_text(&items[i - 1], &items[i]) == 0) {
            next[items[i - 1].owner] = items[i].owner;
        }
    }
    Names names = {.items = items, .next = next};
    for (size_t i = 0; i < named; i++) {
        if (i == 0 || by_text(&items[i], &items[names.count - 1]) != 0) {
            items[names.count++] = items[i];
        }
    }
    return names;
}

static const char *entity_name(const NameScope *scope, size_t index)
{
    return scope->level->entities[index].name;
}

static const char *light_name(const NameScope *scope, size_t index)
{
    return scope->level->lights[index].name;
}

const char *pawl_key_given(const PawlKinds *kinds, const PawlEntityDef *def)
{
    const PawlKind *kind = kinds ? pawl_kinds_find(kinds, def->type) : NULL;
    if (kind && kind->gives_key) {
        return kind->gives_key(def);
    }
    return strcmp(def->type, "key") == 0 ? pawl_value_string(&def->properties, "color", NULL)
                                         : NULL;
}

/* The level's entities, each template as what it spawns, and after them the game's templates. */
static PawlEntityDef spawnable(const NameScope *scope, size_t index)
{
    const PawlLevel *level = scope->level;
    if (index >= level->entity_count) {
        return scope->kinds->templates.items[index - level->entity_count];
    }
    PawlEntityDef def = level->entities[index];
    pawl_declares_template(scope->kinds, &level->entities[index], &def);
    return def;
}

static const char *template_name(const NameScope *scope, size_t index)
{
    PawlEntityDef def = spawnable(scope, index);
    bool is_template = index >= scope->level->entity_count ||
                       pawl_declares_template(scope->kinds, &scope->level->entities[index], &def);
    return is_template ? def.name : NULL;
}

static const char *key_color(const NameScope *scope, size_t index)
{
    PawlEntityDef def = spawnable(scope, index);
    return pawl_key_given(scope->kinds, &def);
}

const char *pawl_color_named(const PawlKinds *kinds, const PawlEntityDef *def)
{
    return pawl_value_string(&def->properties, "color", pawl_key_given(kinds, def));
}

static const char *any_color(const NameScope *scope, size_t index)
{
    PawlEntityDef def = spawnable(scope, index);
    return pawl_color_named(scope->kinds, &def);
}

LevelNames pawl_level_names(const PawlLevel *level, const PawlKinds *kinds, PawlArena *arena)
{
    const NameScope scope = {.level = level, .kinds = kinds};
    LevelNames names;
    names.entities = collect(&scope, level->entity_count, entity_name, arena);
    names.lights = collect(&scope, level->light_count, light_name, arena);
    names.colors = collect(&scope, level->entity_count, any_color, arena);
    size_t spawnables = level->entity_count + kinds->templates.count;
    names.keys = collect(&scope, spawnables, key_color, arena);
    names.templates = collect(&scope, spawnables, template_name, arena);
    return names;
}

static const char *material_name(const NameScope *scope, size_t index)
{
    const PawlLevel *level = scope->level;
    return level->materials[index].defined ? level->materials[index].name : NULL;
}

Names pawl_level_material_names(const PawlLevel *level, PawlArena *arena)
{
    return collect(&(NameScope){.level = level}, level->material_count, material_name, arena);
}

const Name *pawl_names_find(const Names *names, const char *text)
{
    return text && names->count
               ? bsearch(&(Name){text, 0}, names->items, names->count, sizeof(Name), by_text)
               : NULL;
}

uint32_t pawl_names_first(const Names *names, const char *text)
{
    const Name *name = pawl_names_find(names, text);
    return name ? name->owner : NO_OWNER;
}
