/* Declaring templates: the game's, and the kind with which a level declares its own. */
#include "check.h"
#include "level/format.h"
#include "registry.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <string.h>

static bool parse_properties(PawlKinds *kinds, const char *text, PawlEntityDef *def)
{
    PawlError fault;
    json_t *json = pawl_json_parse_value(text, strlen(text), &fault);
    bool parsed = json != NULL;
    def->properties = pawl_value_from_json(&kinds->arena, json, (FormatKeys){0});
    json_decref(json);
    if (kinds->arena.failed || (!parsed && fault.cause == PAWL_CAUSE_MEMORY)) {
        return pawl_fail_memory(first_fault(kinds));
    }
    return def->properties.type == PAWL_VALUE_OBJECT ||
           pawl_fail(first_fault(kinds), PAWL_CAUSE_USAGE, NULL,
                     "the properties of the template \"%s\" are not a JSON object%s%s", def->name,
                     parsed ? "" : ": ", parsed ? "" : fault.message);
}

void pawl_kinds_add_template(PawlKinds *kinds, const PawlTemplate *description)
{
    PAWL_STANDARD_FLOATS;
    if (!kinds) {
        return;
    }
    if (!description->kind) {
        pawl_fail(first_fault(kinds), PAWL_CAUSE_USAGE, NULL, "a template needs a kind");
        return;
    }
    const char *name = description->name ? description->name : description->kind;
    PawlEntityDef def = {.type = pawl_arena_copy_string(&kinds->arena, description->kind),
                         .name = pawl_arena_copy_string(&kinds->arena, name)};
    if (!parse_properties(kinds, description->properties ? description->properties : "{}", &def)) {
        return;
    }
    for (size_t i = 0; i < kinds->templates.count; i++) {
        if (strcmp(kinds->templates.items[i].name, name) == 0) {
            kinds->templates.items[i] = def;
            return;
        }
    }
    if (!pawl_array_push(kinds->desc.allocator, &kinds->templates, def)) {
        pawl_fail_memory(first_fault(kinds));
    }
}

bool pawl_declares_template(const PawlKinds *kinds, const PawlEntityDef *def,
                            PawlEntityDef *declared)
{
    const PawlKind *kind = kinds ? pawl_kinds_find(kinds, def->type) : NULL;
    if (!kind || kind->validate != pawl_template_kind.validate) {
        return false;
    }
    const PawlValue *properties = pawl_value_member(&def->properties, "properties");
    *declared = (PawlEntityDef){
        .type = pawl_value_string(&def->properties, "kind", ""),
        .name = def->name,
        .properties = properties ? *properties : (PawlValue){.type = PAWL_VALUE_OBJECT},
    };
    return true;
}

const PawlKind *pawl_check_template(PawlCheck *check, const PawlEntityDef *declared,
                                    const char *path)
{
    const PawlKind *kind = pawl_kinds_find(check->kinds, declared->type);
    if (!kind) {
        pawl_check_report_unknown_kind(check, "kind", declared->type);
        return NULL;
    }
    if (kind->validate == pawl_template_kind.validate) {
        pawl_check_report(check, "kind", PAWL_ERROR, "a template cannot be spawned");
        return NULL;
    }
    PawlCheck inner = *check;
    inner.def = declared;
    inner.path = path;
    inner.is_target = true; /* the code that spawns it may activate it */
    bool valid = pawl_kind_is_foreign(kind) || pawl_check_entity(&inner, kind);
    check->errors = inner.errors;
    check->suggestions = inner.suggestions;
    return valid ? kind : NULL;
}

static void validate_template(PawlCheck *check, const PawlEntityDef *def)
{
    PawlEntityDef declared;
    if (!def->name) {
        pawl_check_report(check, "name", PAWL_ERROR, "name is missing, so nothing can spawn it");
    } else if (pawl_declares_template(check->kinds, def, &declared)) {
        char path[48];
        pawl_format(path, sizeof path, "$.entities[%td].properties", def - check->level->entities);
        pawl_check_template(check, &declared, path);
    }
}

static const PawlProperty template_properties[] = {
    {.name = "kind", .type = PAWL_PROPERTY_STRING, .required = true},
    {.name = "properties", .type = PAWL_PROPERTY_OBJECT},
    {0},
};

const PawlKind pawl_template_kind = {
    .name = "template",
    .properties = template_properties,
    .validate = validate_template,
    .inert = true,
    .targeting = PAWL_TARGET_NEVER,
};
