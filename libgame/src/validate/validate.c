#include "registry/registry.h"
#include "validator.h"

#include <pawl/core/text.h>
#include <pawl/game/standard.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_IN_A_CUBIC_METRE = 32 };

IssuePath pawl_item_path(const char *list, size_t index, const char *rest)
{
    IssuePath path;
    pawl_format(path.text, sizeof path.text, "$.%s[%zu]%s", list, index, rest);
    return path;
}

IssuePath pawl_material_path(const PawlLevelMaterial *material, const char *key)
{
    IssuePath path;
    pawl_format(path.text, sizeof path.text, "$.materials.%s.%s", material->name, key);
    return path;
}

static void check_rule(const Validator *validator, const PawlRule *rule)
{
    if (rule->check) {
        rule->check(validator->level, validator->issues);
    }
    uint32_t count = 0;
    for (size_t i = 0; rule->type && i < validator->level->entity_count; i++) {
        count += strcmp(validator->level->entities[i].type, rule->type) == 0;
    }
    bool too_many = rule->most && count > rule->most;
    if (rule->type && (count < rule->least || too_many)) {
        const char *bound = too_many ? "at most" : "at least";
        pawl_issues_add(validator->issues, rule->severity, "$.entities",
                        "a level needs %s %u %s, but this one has %u",
                        rule->least == rule->most ? "exactly" : bound,
                        too_many ? rule->most : rule->least, rule->type, count);
    }
}

static void check_entity_material(const Validator *validator, size_t index)
{
    PawlEntityDef def = validator->level->entities[index];
    bool declared =
        pawl_declares_template(validator->kinds, &validator->level->entities[index], &def);
    const char *material = pawl_value_string(&def.properties, "material", NULL);
    if (material && pawl_kinds_find(validator->kinds, def.type)->visible &&
        !pawl_names_find(&validator->materials, material)) {
        const char *key = declared ? ".properties.material" : ".material";
        pawl_warn_of_material(validator, pawl_item_path("entities", index, key).text, material);
    }
}

/* Returns how many more entities it would create. */
static uint32_t check_entity(Validator *validator, PawlCheck *check, size_t index)
{
    const PawlEntityDef *def = check->def = &validator->level->entities[index];
    const PawlKind *kind = validator->facts[index].kind;
    const Name *name = pawl_names_find(&validator->names.entities, def->name);
    check->is_target = validator->facts[index].named_by_another;
    if (name && name->owner != index && validator->level->version < 2) {
        pawl_check_report(
            check, "name", PAWL_ERROR,
            "the name is already used by entities[%u]; to share it needs \"version\": 2",
            name->owner);
    }
    if (!kind) {
        pawl_check_report_unknown_kind(check, "type", def->type);
    }
    if (!kind || pawl_kind_is_foreign(kind) || !pawl_check_entity(check, kind)) {
        return 0;
    }
    check_entity_material(validator, index);
    pawl_check_targeting(validator, check);
    pawl_check_entity_placement(validator, check);
    return kind->offspring ? kind->offspring(def) : 0;
}

static void check_entities(Validator *validator, PawlCheck *check)
{
    unsigned long long offspring = 0;
    for (size_t i = 0; i < validator->level->entity_count; i++) {
        offspring += check_entity(validator, check, i);
    }
    if (offspring > PAWL_MAX_ENTITIES) {
        pawl_issues_add(validator->issues, PAWL_ERROR, "$.entities",
                        "together they would create %llu more entities; the limit is %d", offspring,
                        PAWL_MAX_ENTITIES);
    }
    if (validator->names.colors.count > PAWL_MAX_KEYS) {
        pawl_issues_add(validator->issues, PAWL_ERROR, "$.entities",
                        "there are %u key colors; the limit is %d", validator->names.colors.count,
                        PAWL_MAX_KEYS);
    }
}

typedef struct BodyCell {
    int32_t cell[3];
    uint32_t entity;
} BodyCell;

static int by_cell_then_entity(const void *a, const void *b)
{
    const BodyCell *first = a;
    const BodyCell *second = b;
    int order = memcmp(first->cell, second->cell, sizeof first->cell);
    return order ? order : (int)first->entity - (int)second->entity;
}

/* The cost of a step grows with the square of the number of bodies that overlap. */
static void check_crowding(const Validator *validator)
{
    BodyCell *body_cells = validator->body_cells;
    size_t count = 0;
    for (uint32_t i = 0; i < validator->level->entity_count; i++) {
        const PawlEntityDef *def = &validator->level->entities[i];
        const PawlKind *kind = validator->facts[i].kind;
        if (kind && (kind->actor || kind->spawn == pawl_crate_kind.spawn)) {
            body_cells[count] = (BodyCell){.entity = i};
            for (int axis = 0; axis < 3; axis++) {
                body_cells[count].cell[axis] =
                    (int32_t)floorf(pawl_clamp(def->at.raw[axis], -1e6f, 1e6f));
            }
            count++;
        }
    }
    qsort(body_cells, count, sizeof *body_cells, by_cell_then_entity);
    for (size_t i = MOST_IN_A_CUBIC_METRE; i < count; i++) {
        if (memcmp(body_cells[i].cell, body_cells[i - MOST_IN_A_CUBIC_METRE].cell,
                   sizeof body_cells->cell) == 0) {
            pawl_issues_add(validator->issues, PAWL_ERROR,
                            pawl_item_path("entities", body_cells[i].entity, ".at").text,
                            "too many bodies start in this cubic metre; the limit is %d",
                            MOST_IN_A_CUBIC_METRE);
            return;
        }
    }
}

static bool prepare(Validator *validator, PawlArena *arena, PawlError *error)
{
    const PawlLevel *level = validator->level;
    if (!pawl_kinds_ready(validator->kinds, error)) {
        if (error->cause == PAWL_CAUSE_USAGE) {
            pawl_fail(error, error->cause, NULL, "the game's code is at fault, not the level: %s",
                      error->message);
        }
        return false;
    }
    pawl_level_hide_newer_keys(level, validator->kinds);
    validator->names = pawl_level_names(level, validator->kinds, arena);
    validator->materials = pawl_level_material_names(level, arena);
    validator->facts = pawl_arena_alloc(arena, level->entity_count, sizeof(EntityFacts));
    validator->found =
        pawl_arena_alloc(arena, level->brush_count + level->entity_count, sizeof(PawlCollider));
    validator->body_cells = pawl_arena_alloc(arena, level->entity_count, sizeof(BodyCell));
    if (arena->failed) {
        pawl_fail_memory(error);
        return false;
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        validator->facts[i].kind = pawl_kinds_find(validator->kinds, level->entities[i].type);
    }
    pawl_find_targets(validator);
    return pawl_prepare_brushes(validator, arena, error) &&
           pawl_prepare_placement(validator, arena, error);
}

bool pawl_level_validate(const PawlLevel *level, const PawlKinds *kinds, PawlIssues *issues)
{
    PAWL_STANDARD_FLOATS;
    size_t errors = issues->errors;
    size_t first = issues->count;
    PawlArena arena = {.allocator = issues->allocator};
    Validator validator = {.level = level, .kinds = kinds, .issues = issues};
    PawlCheck check = {.level = level, .kinds = kinds, .names = &validator.names, .issues = issues};
    PawlError error;
    if (prepare(&validator, &arena, &error)) {
        pawl_check_brushes(&validator);
        for (size_t i = 0; i < kinds->rule_count; i++) {
            check_rule(&validator, &kinds->rules[i]);
        }
        pawl_check_extras(&check, kinds->desc.level_properties);
        if (kinds->desc.build_content && !check.errors) {
            check.content = kinds->desc.build_content(level, kinds, &arena, issues);
        }
        check_entities(&validator, &check);
        check_crowding(&validator);
        pawl_check_lights(&validator);
        pawl_check_materials(level, issues);
        pawl_check_atmosphere(level, issues);
        pawl_level_locate_issues(level, issues, first);
    } else {
        pawl_issues_add_error(issues, &error);
    }
    pawl_physics_destroy(validator.supports);
    pawl_statics_destroy(validator.support_statics);
    pawl_physics_destroy(validator.physics);
    pawl_statics_destroy(validator.brush_statics);
    pawl_arena_free(&arena);
    return issues->errors == errors;
}
