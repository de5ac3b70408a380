#include "registry.h"

#include <pawl/game/mechanism.h>

#include <string.h>

static const char foreign_mark;

static bool has_room(PawlKinds *kinds, uint32_t count, uint32_t limit, const char *what)
{
    return count < limit || pawl_fail(first_fault(kinds), PAWL_CAUSE_USAGE, NULL,
                                      "a game may have at most %u %s", limit, what);
}

static void remember(PawlKinds *kinds, const void *description, uint32_t number)
{
    uint8_t slot = address_slot(&kinds->index, description);
    kinds->index.addresses[slot] = description;
    kinds->index.numbers[slot] = (int8_t)number;
}

PawlKinds *pawl_kinds_create_empty(const PawlKindsDesc *desc)
{
    PawlKinds *kinds = pawl_alloc(desc->allocator, 1, sizeof *kinds);
    if (!kinds) {
        return NULL;
    }
    kinds->desc = *desc;
    kinds->desc.game = desc->game ? desc->game : "unnamed";
    kinds->arena.allocator = desc->allocator;
    return kinds;
}

void pawl_kinds_destroy(PawlKinds *kinds)
{
    if (kinds) {
        pawl_arena_free(&kinds->arena);
        pawl_array_free(kinds->desc.allocator, &kinds->kinds);
        pawl_array_free(kinds->desc.allocator, &kinds->templates);
        pawl_array_free(kinds->desc.allocator, &kinds->aliases);
        pawl_free(kinds->desc.allocator, kinds);
    }
}

void pawl_kinds_add(PawlKinds *kinds, const PawlKind *kind)
{
    if (!kinds) {
        return;
    }
    const PawlKind *known = kind->name ? pawl_kinds_find(kinds, kind->name) : NULL;
    if (!kind->name) {
        pawl_fail(first_fault(kinds), PAWL_CAUSE_USAGE, NULL, "a kind needs a name");
    } else if (known) {
        kinds->kinds.items[known - kinds->kinds.items] = kind->yields ? *known : *kind;
    } else if (!pawl_array_push(kinds->desc.allocator, &kinds->kinds, *kind)) {
        pawl_fail_memory(first_fault(kinds));
    }
}

void pawl_kinds_allow(PawlKinds *kinds, const char *name)
{
    const PawlKind *known = kinds ? pawl_kinds_find(kinds, name) : NULL;
    if (!known || known->yields) {
        pawl_kinds_add(kinds, &(PawlKind){.name = name, .user = &foreign_mark});
    }
}

bool pawl_kind_is_foreign(const PawlKind *kind)
{
    return kind->user == &foreign_mark;
}

/* Puts the header before the component's own fields, and pads the row so that headers stay
 * aligned. */
static bool describe_row(PawlKinds *kinds, RegisteredComponent *entry)
{
    const PawlRowType *own = entry->component->type;
    const uint32_t header = sizeof(ComponentHeader);
    uint32_t size = header + (own ? own->size : 0);
    uint32_t padding = (4 - size % 4) % 4;
    PawlField *field = entry->fields;
    *field++ = (PawlField)PAWL_FIELD(ComponentHeader, generation, PAWL_U32);
    *field++ = (PawlField)PAWL_FIELD_INTO(ComponentHeader, entity, PAWL_U32, PAWL_ENTITY_TABLE);
    if (own) {
        *field++ = (PawlField){"", header, own->size, PAWL_STRUCT, .nested = own};
    }
    if (padding) {
        *field++ = (PawlField){"row_padding", size, padding, PAWL_PADDING};
    }
    entry->row_type = (PawlRowType){own ? own->name : entry->component->name, size + padding,
                                    entry->fields, (uint32_t)(field - entry->fields), .version = 1};
    if (own && own->defaults) {
        char *defaults = pawl_arena_alloc(&kinds->arena, 1, size + padding);
        if (!defaults) {
            return pawl_fail_memory(first_fault(kinds));
        }
        memcpy(defaults + header, own->defaults, own->size);
        entry->row_type.defaults = defaults;
    }
    return entry->component->left_out_because ||
           pawl_row_type_check(&entry->row_type, first_fault(kinds));
}

static bool check_component_name(PawlKinds *kinds, const PawlComponent *component)
{
    if (!component->name) {
        return pawl_fail(first_fault(kinds), PAWL_CAUSE_USAGE, NULL, "a component needs a name");
    }
    for (uint32_t i = 0; i < kinds->component_count; i++) {
        if (strcmp(kinds->components[i].component->name, component->name) == 0) {
            return pawl_fail(first_fault(kinds), PAWL_CAUSE_USAGE, NULL,
                             "two components are named %s", component->name);
        }
    }
    return true;
}

void pawl_kinds_add_component(PawlKinds *kinds, const PawlComponent *component)
{
    if (!kinds || registered_number(kinds, component) != NOT_REGISTERED ||
        !has_room(kinds, kinds->component_count, MAX_COMPONENTS, "components") ||
        !check_component_name(kinds, component)) {
        return;
    }
    RegisteredComponent *entry = &kinds->components[kinds->component_count];
    entry->component = component;
    if (!describe_row(kinds, entry)) {
        return;
    }
    const PawlMechanism *mechanism = component->mechanism;
    uint64_t bit = UINT64_C(1) << kinds->component_count;
    kinds->mechanisms |= mechanism ? bit : 0;
    kinds->stepping |= mechanism && mechanism->step ? bit : 0;
    kinds->publishing |= mechanism && mechanism->publish ? bit : 0;
    kinds->brains |= component->brain ? bit : 0;
    remember(kinds, component, kinds->component_count++);
}

void pawl_kinds_add_event(PawlKinds *kinds, const PawlEventType *type)
{
    if (kinds && registered_number(kinds, type) == NOT_REGISTERED &&
        has_room(kinds, kinds->event_type_count, MAX_EVENT_TYPES, "event types")) {
        remember(kinds, type, kinds->event_type_count);
        kinds->event_types[kinds->event_type_count++] = type;
    }
}

PawlAction pawl_kinds_add_action(PawlKinds *kinds, const char *name)
{
    if (!kinds || !has_room(kinds, kinds->action_count, PAWL_MAX_ACTIONS, "actions")) {
        return 0;
    }
    PawlAction action = 0;
    while (kinds->actions[action] && strcmp(kinds->actions[action], name) != 0) {
        action++;
    }
    kinds->action_count += !kinds->actions[action];
    kinds->actions[action] = name;
    return action;
}

void pawl_kinds_add_body(PawlKinds *kinds, PawlShape body)
{
    if (kinds && has_room(kinds, kinds->body_count, MAX_BODIES, "bodies")) {
        kinds->bodies[kinds->body_count++] = body;
    }
}

PawlArena *pawl_kinds_arena(PawlKinds *kinds)
{
    return &kinds->arena;
}

void pawl_kinds_set_content(PawlKinds *kinds, const void *content, uint64_t hash)
{
    if (kinds) {
        kinds->content = content;
        kinds->content_hash = hash;
    }
}

const void *pawl_kinds_content(const PawlKinds *kinds)
{
    return kinds->content;
}

void pawl_kinds_add_rule(PawlKinds *kinds, const PawlRule *rule)
{
    if (kinds && has_room(kinds, kinds->rule_count, MAX_RULES, "level rules")) {
        kinds->rules[kinds->rule_count++] = *rule;
    }
}

void pawl_kinds_add_hook(PawlKinds *kinds, const PawlHook *hook)
{
    if (!kinds || !has_room(kinds, kinds->hook_count, MAX_HOOKS, "hooks")) {
        return;
    }
    if (!hook->run || hook->phase >= PAWL_PHASE_COUNT) {
        pawl_fail(first_fault(kinds), PAWL_CAUSE_USAGE, NULL,
                  "a hook needs a phase and a function");
        return;
    }
    PawlHook *place = &kinds->hooks[kinds->hook_count++];
    while (place > kinds->hooks &&
           (place[-1].phase == hook->phase ? place[-1].priority > hook->priority
                                           : place[-1].phase > hook->phase)) {
        place[0] = place[-1];
        place--;
    }
    *place = *hook;
}

bool pawl_kinds_ready(const PawlKinds *kinds, PawlError *error)
{
    if (!kinds) {
        return pawl_fail_memory(error);
    }
    return kinds->fault.cause == PAWL_CAUSE_NONE ||
           pawl_fail(error, kinds->fault.cause, NULL, "%s", kinds->fault.message);
}

const PawlKind *pawl_kinds_find(const PawlKinds *kinds, const char *name)
{
    for (size_t i = 0; i < kinds->kinds.count; i++) {
        if (strcmp(kinds->kinds.items[i].name, name) == 0) {
            return &kinds->kinds.items[i];
        }
    }
    return NULL;
}

const char *const *pawl_kinds_actions(const PawlKinds *kinds)
{
    return kinds->actions;
}

bool pawl_kinds_players_walk(const PawlKinds *kinds)
{
    return !kinds->desc.player.add_body;
}

const char *pawl_kinds_game(const PawlKinds *kinds)
{
    return kinds->desc.game;
}
