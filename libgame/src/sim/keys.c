#include "sim.h"

const PawlCapability pawl_holds_keys = {"holds keys"};

static PawlKeys *own_keys(void *row)
{
    return row;
}

static const PawlField keys_fields[] = {PAWL_FIELD(PawlKeys, bits, PAWL_U32)};
static const PawlRowType keys_type = PAWL_ROW_TYPE(PawlKeys, keys_fields);
static const PawlHoldsKeys keyring_methods = {own_keys};

const PawlComponent pawl_keyring_component = {
    .name = "keyring",
    .type = &keys_type,
    .offers = {{&pawl_holds_keys, &keyring_methods}},
};

static PawlKeys *keys_of(const PawlSim *sim, PawlEntity holder)
{
    PawlAnswer answer = pawl_ask(sim, holder, &pawl_holds_keys);
    return answer.row ? ((const PawlHoldsKeys *)answer.methods)->keys(answer.row) : NULL;
}

/* -1 if the level has no such colour. */
static ptrdiff_t key_index(const PawlSim *sim, const char *color)
{
    const Names *colors = &sim->content->names.colors;
    const Name *found = pawl_names_find(colors, color);
    return found ? found - colors->items : -1;
}

uint32_t pawl_key_color_count(const PawlSim *sim)
{
    return sim->content->names.colors.count;
}

const char *pawl_key_color(const PawlSim *sim, uint32_t index)
{
    return index < pawl_key_color_count(sim) ? sim->content->names.colors.items[index].text : NULL;
}

bool pawl_keys_have(const PawlSim *sim, const PawlKeys *keys, const char *color)
{
    ptrdiff_t index = key_index(sim, color);
    return keys && index >= 0 && keys->bits[index / 32] >> index % 32 & 1;
}

bool pawl_has_key(const PawlSim *sim, PawlEntity holder, const char *color)
{
    return pawl_keys_have(sim, keys_of(sim, holder), color);
}

bool pawl_give_key(PawlSim *sim, PawlEntity holder, const char *color)
{
    PawlKeys *keys = keys_of(sim, holder);
    ptrdiff_t index = key_index(sim, color);
    if (!keys || index < 0 || pawl_keys_have(sim, keys, color)) {
        return false;
    }
    keys->bits[index / 32] |= UINT32_C(1) << index % 32;
    pawl_state_declare_write(sim->state);
    return true;
}

PawlActivation pawl_activation_by(const PawlSim *sim, PawlEntity by)
{
    const PawlKeys *keys = keys_of(sim, by);
    return (PawlActivation){by, keys ? *keys : (PawlKeys){{0}}};
}

bool pawl_unlock(PawlSim *sim, PawlEntity lock, const PawlActivation *activation)
{
    const char *color = pawl_value_string(pawl_entity_properties(sim, lock), "key", NULL);
    if (!color || pawl_keys_have(sim, &activation->keys, color)) {
        return true;
    }
    ptrdiff_t index = key_index(sim, color);
    PAWL_EMIT_ABOUT(sim, pawl_refused_event, lock, activation->by, color);
    PAWL_EMIT_ABOUT(sim, pawl_message_event, lock, activation->by,
                    index < 0 ? "It is locked." : sim->content->lock_messages[index]);
    return false;
}
