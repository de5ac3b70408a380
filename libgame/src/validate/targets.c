#include "registry/registry.h"
#include "validator.h"

#include <pawl/game/logic.h>

enum { LONGEST_CHAIN = PAWL_MAX_RELAYS + 1 }; /* the relays and their final target */
enum { MOST_NAMESAKES = 64 };

/* The one entity that it fires at once, if it is a relay that does nothing else; or NO_TARGET. */
static uint32_t sole_target(const Validator *validator, const PawlKind *kind,
                            const PawlEntityDef *def)
{
    const Names *names = &validator->names.entities;
    PawlLogic logic = pawl_logic_of(kind, def);
    uint32_t first = pawl_names_first(names, pawl_name_at(logic.targets, 0));
    bool is_relay = logic.stimuli & PAWL_ON_FIRED && !logic.moves && logic.count == 1 &&
                    logic.delay == 0 && !logic.removes;
    return is_relay && first != NO_OWNER && names->next[first] == NO_OWNER &&
                   !pawl_name_at(logic.targets, 1)
               ? first
               : NO_TARGET;
}

static void mark(Validator *validator, size_t by, const char *name)
{
    const Names *names = &validator->names.entities;
    uint32_t first = pawl_names_first(names, name);
    if (first == NO_OWNER || validator->facts[first].name_is_marked) {
        return;
    }
    bool all = true;
    for (uint32_t i = first; i != NO_OWNER; i = names->next[i]) {
        validator->facts[i].named_by_another |= i != by;
        all &= validator->facts[i].named_by_another;
    }
    validator->facts[first].name_is_marked = all;
}

static void mark_declared(Validator *validator, size_t by, const PawlValue *object,
                          const PawlProperty *properties)
{
    for (; properties && properties->name; properties++) {
        if (properties->type == PAWL_PROPERTY_ENTITY ||
            properties->type == PAWL_PROPERTY_ENTITIES) {
            const PawlValue *names = pawl_value_member(object, properties->name);
            for (uint32_t i = 0; pawl_name_at(names, i); i++) {
                mark(validator, by, pawl_name_at(names, i));
            }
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
    mark(validator, by, pawl_value_string(value, NULL, NULL));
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
        validator->facts[i].relays_to = sole_target(validator, kind, &level->entities[i]);
    }
}

/* Judges a name by the first few that have it, which keeps the time linear. */
static bool can_be_activated(const Validator *validator, uint32_t first)
{
    const uint32_t *next = validator->names.entities.next;
    for (uint32_t i = first, seen = 0; i != NO_OWNER; i = next[i], seen++) {
        const PawlKind *kind = validator->facts[i].kind;
        if (!kind || pawl_kind_is_foreign(kind) || seen == MOST_NAMESAKES ||
            (kind->targeting != PAWL_TARGET_NEVER && kind->spawn &&
             !is_too_old_to_activate(kind, validator->level))) {
            return true;
        }
    }
    return false;
}

static void check_targets(const Validator *validator, PawlCheck *check)
{
    const PawlValue *targets = pawl_logic_of(check->kind, check->def).targets;
    for (uint32_t i = 0; pawl_name_at(targets, i); i++) {
        uint32_t first = pawl_names_first(&validator->names.entities, pawl_name_at(targets, i));
        if (first != NO_OWNER && !can_be_activated(validator, first)) {
            const PawlEntityDef *target = &validator->level->entities[first];
            pawl_check_report(check, "target", PAWL_WARNING,
                              "its target, the %s \"%s\", cannot be activated", target->type,
                              target->name);
        }
    }
}

static void check_relay(const Validator *validator, PawlCheck *check, uint32_t self)
{
    const EntityFacts *facts = validator->facts;
    uint32_t end = facts[self].relays_to;
    const PawlEntityDef *target = &validator->level->entities[end];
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
    check_targets(validator, check);
    if (validator->facts[self].relays_to != NO_TARGET) {
        check_relay(validator, check, self);
    }
    if (check->kind->targeting == PAWL_TARGET_REQUIRED && !check->is_target) {
        pawl_check_report(check, NULL, PAWL_WARNING,
                          "nothing has it as a target, so it never starts");
    }
}
