#include "registry/registry.h"
#include "validator.h"

#include <pawl/game/mechanism.h>
#include <pawl/game/standard.h>

enum { LONGEST_CHAIN = PAWL_MAX_RELAYS + 1 }; /* the relays and their final target */

static uint32_t entity_named(const Validator *validator, const PawlValue *value, const char *key)
{
    const Name *name =
        pawl_names_find(&validator->names.entities, pawl_value_string(value, key, NULL));
    return name ? name->owner : NO_TARGET;
}

static void mark(Validator *validator, size_t by, const PawlValue *value)
{
    uint32_t named = entity_named(validator, value, NULL);
    if (named != NO_TARGET && named != by) {
        validator->facts[named].named_by_another = true;
    }
}

static void mark_declared(Validator *validator, size_t by, const PawlValue *object,
                          const PawlProperty *properties)
{
    for (; properties && properties->name; properties++) {
        if (properties->type == PAWL_PROPERTY_ENTITY) {
            mark(validator, by, pawl_value_member(object, properties->name));
        }
        for (uint32_t i = 0; properties->items && i < pawl_value_count(object, properties->name);
             i++) {
            mark_declared(validator, by, pawl_value_item(object, properties->name, i),
                          properties->items);
        }
    }
}

/* For properties with no description: any string may be the name of an entity. */
static void mark_any(Validator *validator, size_t by, const PawlValue *value)
{
    mark(validator, by, value);
    for (uint32_t i = 0; i < value->count; i++) {
        mark_any(validator, by, &value->items[i]);
    }
}

void pawl_find_targets(Validator *validator)
{
    const PawlLevel *level = validator->level;
    mark_declared(validator, NO_TARGET, &level->extras, validator->kinds->desc.level_properties);
    for (size_t i = 0; i < validator->kinds->templates.count; i++) {
        mark_any(validator, NO_TARGET, &validator->kinds->templates.items[i].properties);
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlValue *properties = &level->entities[i].properties;
        const PawlKind *kind = validator->facts[i].kind;
        PawlEntityDef declared;
        if (pawl_declares_template(validator->kinds, &level->entities[i], &declared)) {
            mark_any(validator, i, &declared.properties);
        } else if (kind && !pawl_kind_is_foreign(kind)) {
            mark_declared(validator, i, properties, kind->properties);
        } else {
            mark_any(validator, i, properties);
        }
        bool relay = kind && (kind->spawn == pawl_button_kind.spawn ||
                              kind->spawn == pawl_trigger_kind.spawn);
        validator->facts[i].relays_to =
            relay ? entity_named(validator, properties, "target") : NO_TARGET;
    }
}

static void check_relay(const Validator *validator, PawlCheck *check, uint32_t self)
{
    const EntityFacts *facts = validator->facts;
    uint32_t end = facts[self].relays_to;
    const PawlEntityDef *target = &validator->level->entities[end];
    const PawlKind *kind = facts[end].kind;
    if (kind && !pawl_kind_is_foreign(kind) &&
        (kind->targeting == PAWL_TARGET_NEVER || !kind->spawn)) {
        pawl_check_report(check, "target", PAWL_WARNING,
                          "its target, the %s \"%s\", cannot be activated", target->type,
                          target->name);
        return;
    }
    uint32_t length = 2;
    for (; end != self && facts[end].relays_to != NO_TARGET && length <= LONGEST_CHAIN; length++) {
        end = facts[end].relays_to;
    }
    if (end == self) {
        pawl_check_report(check, "target", PAWL_WARNING,
                          "its target \"%s\" leads back to it, so it does nothing", target->name);
    } else if (length > LONGEST_CHAIN && !facts[self].named_by_another) {
        pawl_check_report(
            check, "target", PAWL_WARNING,
            "its target \"%s\" starts a loop, or a chain of over %d, so it does nothing",
            target->name, PAWL_MAX_RELAYS);
    }
}

void pawl_check_targeting(const Validator *validator, PawlCheck *check)
{
    uint32_t self = (uint32_t)(check->def - validator->level->entities);
    if (validator->facts[self].relays_to != NO_TARGET) {
        check_relay(validator, check, self);
    }
    if (check->kind->targeting == PAWL_TARGET_REQUIRED && !check->is_target) {
        pawl_check_report(check, NULL, PAWL_WARNING,
                          "nothing has it as a target, so it never starts");
    }
}
