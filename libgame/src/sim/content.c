#include "registry/check.h"
#include "sim.h"

#include <pawl/core/hash.h>
#include <pawl/core/text.h>

static void find_kinds(Content *content, const PawlSimDesc *desc)
{
    PawlCheck check = {.level = desc->level};
    uint64_t offspring = 0;
    for (size_t i = 0; i < desc->level->entity_count; i++) {
        check.def = &desc->level->entities[i];
        const PawlKind *kind = pawl_kinds_find(desc->kinds, check.def->type);
        if (kind && (pawl_kind_is_foreign(kind) || pawl_check_entity(&check, kind))) {
            content->kinds[i] = kind;
            offspring += kind->offspring ? kind->offspring(check.def) : 0;
        }
    }
    content->offspring = offspring < PAWL_MAX_ENTITIES ? (uint32_t)offspring : PAWL_MAX_ENTITIES;
}

bool pawl_content_build(Content *content, const PawlSimDesc *desc, PawlError *error)
{
    const PawlLevel *level = desc->level;
    PawlArena *arena = &content->arena;
    arena->allocator = desc->allocator;
    content->hash = pawl_hash_string(pawl_kinds_game(desc->kinds), pawl_level_hash(level));
    content->bounds = pawl_level_bounds(level);
    content->names = pawl_level_names(level, desc->kinds, arena);
    const Names *colors = &content->names.colors;
    if (colors->count > PAWL_MAX_KEYS) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "$.entities",
                         "there are %u key colors; the limit is %d", colors->count, PAWL_MAX_KEYS);
    }
    content->kinds = pawl_arena_alloc(arena, level->entity_count, sizeof(void *));
    content->lock_messages = pawl_arena_alloc(arena, colors->count, sizeof(char *));
    for (uint32_t i = 0; i < colors->count && !arena->failed; i++) {
        char message[160];
        pawl_format(message, sizeof message, "You need the %s key.", colors->items[i].text);
        content->lock_messages[i] = pawl_arena_copy_string(arena, message);
    }
    if (arena->failed) {
        return pawl_fail_memory(error);
    }
    find_kinds(content, desc);
    content->solids = pawl_level_solids(level, false, arena, error);
    return content->solids.statics != NULL;
}

void pawl_content_free(Content *content)
{
    pawl_nav_destroy(content->nav);
    pawl_statics_destroy(content->solids.statics);
    pawl_arena_free(&content->arena);
}
