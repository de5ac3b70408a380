#include "sim.h"

#include <pawl/core/text.h>

#include <string.h>

const PawlCapability pawl_holds_keys = {"holds keys"};

static PawlKeys *own_keys(void *row)
{
    return row;
}

static const PawlField keys_fields[] = {PAWL_FIELD(PawlKeys, bits, PAWL_U32)};
const PawlRowType pawl_keys_type = PAWL_ROW_TYPE(PawlKeys, keys_fields);
static const PawlHoldsKeys keyring_methods = {own_keys};

const PawlComponent pawl_keyring_component = {
    .name = "keyring",
    .type = &pawl_keys_type,
    .offers = {{&pawl_holds_keys, &keyring_methods}},
};

const PawlComponent pawl_unlocked_component = {.name = "pawl_unlocked"};

/* The players of a match have one ring, so that no key is lost with the one who found it. */
static PawlKeys *keys_of(const PawlSim *sim, PawlEntity holder)
{
    PawlAnswer answer = pawl_ask(sim, holder, &pawl_holds_keys);
    if (sim->match && answer.methods == &keyring_methods &&
        pawl_seat_of(sim, holder) != PAWL_NO_SEAT) {
        return &sim->match->keys;
    }
    return answer.row ? ((const PawlHoldsKeys *)answer.methods)->keys(answer.row) : NULL;
}

/* -1 if there is no such colour. */
static ptrdiff_t key_index(const Content *content, const char *color)
{
    const Names *colors = &content->names.colors;
    const Name *found = pawl_names_find(colors, color);
    if (found) {
        return found - colors->items;
    }
    for (uint32_t i = colors->count; color && i < content->key_color_count; i++) {
        if (strcmp(content->key_colors[i].name, color) == 0) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

static void add_color(Content *content, const char *name)
{
    char message[160];
    pawl_format(message, sizeof message, "You need the %s key.", name);
    content->key_colors[content->key_color_count++] =
        (KeyColor){.name = name, .lock_message = pawl_arena_copy_string(&content->arena, message)};
}

bool pawl_content_add_key_colors(Content *content, const PawlKinds *kinds, PawlError *error)
{
    const Names *colors = &content->names.colors;
    content->key_colors =
        pawl_arena_alloc(&content->arena, colors->count + kinds->templates.count, sizeof(KeyColor));
    if (!content->key_colors) {
        return pawl_fail_memory(error);
    }
    for (uint32_t i = 0; i < colors->count; i++) {
        add_color(content, colors->items[i].text);
    }
    for (size_t i = 0; i < kinds->templates.count; i++) {
        const char *color = pawl_color_named(kinds, &kinds->templates.items[i]);
        if (color && key_index(content, color) < 0) {
            add_color(content, color);
        }
    }
    if (content->key_color_count > PAWL_MAX_KEYS) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, "$.entities",
                         "there are %u key colors; the limit is %d", content->key_color_count,
                         PAWL_MAX_KEYS);
    }
    return !content->arena.failed || pawl_fail_memory(error);
}

uint32_t pawl_key_color_count(const PawlSim *sim)
{
    return sim->content->key_color_count;
}

const char *pawl_key_color(const PawlSim *sim, uint32_t index)
{
    return index < pawl_key_color_count(sim) ? sim->content->key_colors[index].name : NULL;
}

bool pawl_keys_have(const PawlSim *sim, const PawlKeys *keys, const char *color)
{
    ptrdiff_t index = key_index(sim->content, color);
    return keys && index >= 0 && keys->bits[index / 32] >> index % 32 & 1;
}

bool pawl_has_key(const PawlSim *sim, PawlEntity holder, const char *color)
{
    return pawl_keys_have(sim, keys_of(sim, holder), color);
}

bool pawl_give_key(PawlSim *sim, PawlEntity holder, const char *color)
{
    PawlKeys *keys = keys_of(sim, holder);
    ptrdiff_t index = key_index(sim->content, color);
    if (!keys || index < 0 || pawl_keys_have(sim, keys, color)) {
        return false;
    }
    keys->bits[index / 32] |= UINT32_C(1) << index % 32;
    pawl_state_declare_write(sim->state);
    return true;
}

bool pawl_take_key(PawlSim *sim, PawlEntity holder, const char *color)
{
    PawlKeys *keys = keys_of(sim, holder);
    if (!keys || !pawl_keys_have(sim, keys, color)) {
        return false;
    }
    size_t index = (size_t)key_index(sim->content, color);
    keys->bits[index / 32] &= ~(UINT32_C(1) << index % 32);
    pawl_state_declare_write(sim->state);
    return true;
}

PawlActivation pawl_activation_by(const PawlSim *sim, PawlEntity by)
{
    const PawlKeys *keys = keys_of(sim, by);
    return (PawlActivation){.by = by, .keys = keys ? *keys : (PawlKeys){{0}}};
}

bool pawl_is_locked(const PawlSim *sim, PawlEntity lock)
{
    return pawl_value_string(pawl_entity_properties(sim, lock), "key", NULL) &&
           !pawl_get(sim, lock, &pawl_unlocked_component);
}

bool pawl_unlock(PawlSim *sim, PawlEntity lock, const PawlActivation *activation)
{
    if (!pawl_is_locked(sim, lock)) {
        return true;
    }
    const PawlValue *properties = pawl_entity_properties(sim, lock);
    const char *color = pawl_value_string(properties, "key", NULL);
    if (pawl_keys_have(sim, &activation->keys, color)) {
        if (!pawl_value_bool(properties, "spendsKey", false)) {
            return true;
        }
        if (pawl_take_key(sim, activation->by, color)) {
            pawl_add(sim, lock, &pawl_unlocked_component);
            return true;
        }
    }
    ptrdiff_t index = key_index(sim->content, color);
    PAWL_EMIT_ABOUT(sim, pawl_refused_event, lock, activation->by, color);
    PAWL_EMIT_ABOUT(sim, pawl_message_event, lock, activation->by,
                    index < 0 ? "It is locked." : sim->content->key_colors[index].lock_message);
    return false;
}
