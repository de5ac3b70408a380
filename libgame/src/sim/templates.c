/* The templates that a simulation can spawn: the level's, and the game's unless the level has
 * one of the same name. */
#include "registry/check.h"
#include "sim.h"

#include <pawl/core/hash.h>

#include <stdlib.h>

uint32_t pawl_template_id(const char *name)
{
    return (uint32_t)pawl_hash_string(name, 0) | UINT32_C(1) << 31;
}

static int by_id(const void *a, const void *b)
{
    uint32_t first = ((const Template *)a)->id;
    uint32_t second = ((const Template *)b)->id;
    return (first > second) - (first < second);
}

const Template *pawl_template_find(const Content *content, uint32_t id)
{
    return content->template_count ? bsearch(&(Template){.id = id}, content->templates,
                                             content->template_count, sizeof(Template), by_id)
                                   : NULL;
}

/* The names in a game's template are not checked: it need not suit every level. */
static bool check_game_templates(const Content *content, const PawlSimDesc *desc, PawlError *error)
{
    PawlIssues issues = {.allocator = desc->allocator};
    PawlCheck check = {.level = desc->level,
                       .kinds = desc->kinds,
                       .content = content->own,
                       .path = "$",
                       .issues = &issues,
                       .strict = true};
    for (size_t i = 0; i < desc->kinds->templates.count; i++) {
        check.def = &desc->kinds->templates.items[i];
        pawl_check_template(&check, check.def, check.path);
    }
    PawlError fault;
    if (pawl_issues_conclude(&issues, &fault)) {
        return true;
    }
    return fault.cause == PAWL_CAUSE_MEMORY
               ? pawl_fail_memory(error)
               : pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "in a template of the game, %s",
                           fault.message);
}

bool pawl_content_add_templates(Content *content, const PawlSimDesc *desc, PawlError *error)
{
    const PawlLevel *level = desc->level;
    const Names *names = &content->names.templates;
    if (!check_game_templates(content, desc, error)) {
        return false;
    }
    Template *templates = pawl_arena_alloc(&content->arena, names->count, sizeof *templates);
    if (!templates) {
        return pawl_fail_memory(error);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < names->count; i++) {
        size_t owner = names->items[i].owner;
        PawlEntityDef def;
        if (owner >= level->entity_count) {
            def = desc->kinds->templates.items[owner - level->entity_count];
        } else if (!content->kinds[owner] ||
                   !pawl_declares_template(desc->kinds, &level->entities[owner], &def)) {
            continue;
        }
        templates[count++] = (Template){.id = pawl_template_id(def.name),
                                        .kind = pawl_kinds_find(desc->kinds, def.type),
                                        .def = def};
    }
    qsort(templates, count, sizeof *templates, by_id);
    for (uint32_t i = 1; i < count; i++) {
        if (templates[i].id == templates[i - 1].id) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "the template names \"%s\" and \"%s\" have the same hash: change one",
                             templates[i - 1].def.name, templates[i].def.name);
        }
    }
    content->templates = templates;
    content->template_count = count;
    return true;
}
