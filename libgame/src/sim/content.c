#include "level/format.h"
#include "registry/check.h"
#include "sim.h"

#include <pawl/core/hash.h>

static void find_kinds(Content *content, const PawlSimDesc *desc)
{
    PawlCheck check = {.level = desc->level, .kinds = desc->kinds, .content = content->own};
    uint64_t offspring = 0;
    for (size_t i = 0; i < desc->level->entity_count; i++) {
        check.def = &desc->level->entities[i];
        const PawlKind *kind = pawl_kinds_find(desc->kinds, check.def->type);
        if (kind && (pawl_kind_is_foreign(kind) || pawl_check_entity(&check, kind))) {
            content->kinds[i] = kind;
            PawlLogic logic = pawl_logic_of(kind, check.def);
            content->has_harmful_liquids |= logic.is_liquid && logic.harm > 0;
            offspring += kind->offspring ? kind->offspring(check.def) : 0;
        }
    }
    content->offspring = offspring < PAWL_MAX_ENTITIES ? (uint32_t)offspring : PAWL_MAX_ENTITIES;
}

static bool add_own(Content *content, const PawlSimDesc *desc, PawlError *error)
{
    const PawlKindsDesc *game = &desc->kinds->desc;
    if (!game->build_content) {
        return true;
    }
    for (const PawlProperty *own = game->level_properties; own && own->name; own++) {
        const PawlValue *value = pawl_value_member(&desc->level->extras, own->name);
        if (value) {
            content->hash = pawl_value_hash(value, pawl_hash_string(own->name, content->hash));
        }
    }
    PawlIssues issues = {.allocator = desc->allocator};
    content->own = game->build_content(desc->level, desc->kinds, &content->arena, &issues);
    return pawl_issues_conclude(&issues, error) && (content->own || pawl_fail_memory(error));
}

bool pawl_content_build(Content *content, const PawlSimDesc *desc, PawlError *error)
{
    const PawlLevel *level = desc->level;
    PawlArena *arena = &content->arena;
    arena->allocator = desc->allocator;
    pawl_level_hide_newer_keys(level, desc->kinds);
    content->hash = pawl_hash_string(pawl_kinds_game(desc->kinds), pawl_level_hash(level));
    content->bounds = pawl_level_bounds(level);
    content->names = pawl_level_names(level, desc->kinds, arena);
    content->kinds = pawl_arena_alloc(arena, level->entity_count, sizeof(void *));
    if (arena->failed) {
        return pawl_fail_memory(error);
    }
    if (!add_own(content, desc, error)) {
        return false;
    }
    find_kinds(content, desc);
    if (!pawl_content_add_templates(content, desc, error) ||
        !pawl_content_add_key_colors(content, desc->kinds, error) ||
        !pawl_content_add_shapes(content, level, error)) {
        return false;
    }
    content->brush_colliders = pawl_level_brush_colliders(level, arena, error);
    return content->brush_colliders.statics != NULL;
}

void pawl_content_free(Content *content)
{
    pawl_nav_destroy(content->nav);
    pawl_statics_destroy(content->brush_colliders.statics);
    pawl_compounds_destroy(content->compounds);
    pawl_arena_free(&content->arena);
}
