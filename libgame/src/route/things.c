#include "things.h"

#include <pawl/core/text.h>
#include <pawl/game/spawn.h>

#include <string.h>

static uint32_t colour_named(const PawlSim *sim, const char *name)
{
    for (uint32_t i = 0; name && i < pawl_key_color_count(sim); i++) {
        if (strcmp(pawl_key_color(sim, i), name) == 0) {
            return i;
        }
    }
    return NONE;
}

uint32_t pawl_thing_of_entity(const PawlSim *sim, PawlEntity entity)
{
    const PawlEntityDef *def = pawl_entity_def(sim, entity);
    return def && !pawl_entity_template(sim, entity)
               ? (uint32_t)(def - pawl_sim_level(sim)->entities)
               : NONE;
}

uint32_t pawl_thing_of(const PawlSim *sim, PawlCollider collider)
{
    return pawl_thing_of_entity(sim, pawl_entity_of(sim, collider));
}

static Role standard_role(const PawlSim *sim, PawlEntity entity)
{
    static const Role movers[] = {ROLE_DOOR, ROLE_LIFT, ROLE_PLATFORM};
    const PawlMover *mover = pawl_get(sim, entity, &pawl_mover_component);
    const PawlRelay *relay = pawl_get(sim, entity, &pawl_relay_component);
    return mover   ? movers[mover->style]
           : relay ? (relay->on_touch ? ROLE_TRIGGER : ROLE_BUTTON)
           : pawl_get(sim, entity, &pawl_exit_component)  ? ROLE_EXIT
           : pawl_get(sim, entity, &pawl_key_component)   ? ROLE_KEY
           : pawl_get(sim, entity, &pawl_crate_component) ? ROLE_CRATE
                                                          : ROLE_NONE;
}

/* A kind that does not say which key it gives may give that of its colour. */
static const char *key_given(const PawlSim *sim, const PawlKind *kind, const PawlEntityDef *def)
{
    const char *given = pawl_key_given(pawl_sim_kinds(sim), def);
    bool says = kind && (kind->actor || (kind->inert && kind->gives_key));
    return given || says ? given : pawl_value_string(&def->properties, "color", NULL);
}

/* Of a kind of the game's own. An actor with a key may leave it anywhere. */
static Role own_role(const PawlSim *sim, const PawlKind *kind, const Thing *thing, uint32_t layer,
                     uint32_t gives)
{
    if (kind && kind->actor) {
        return gives == NONE ? ROLE_NONE : ROLE_UNKNOWN;
    }
    if (!kind || !kind->inert) {
        return ROLE_UNKNOWN;
    }
    bool hands_over = gives != NONE && layer && pawl_entity_mechanism(sim, thing->entity);
    return layer & PAWL_LAYER_ITEM || hands_over ? ROLE_ITEM : ROLE_NONE;
}

static Thing describe(const PawlSim *sim, uint32_t index)
{
    const PawlEntityDef *def = &pawl_sim_level(sim)->entities[index];
    const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(sim), def->type);
    PawlEntity entity = pawl_entity_of_def(sim, index);
    Thing thing = {standard_role(sim, entity),
                   def,
                   entity,
                   {def->at, def->at},
                   .lock = NONE,
                   .gives = NONE,
                   .target = NONE};
    PawlColliderDesc collider = {0};
    if (pawl_collider_get(pawl_sim_physics(sim), pawl_entity_collider(sim, entity), &collider)) {
        const PawlMover *mover = pawl_get(sim, entity, &pawl_mover_component);
        thing.bounds = pawl_bounds_around(mover ? mover->origin : collider.centre,
                                          collider.shape.half_extents);
        if (mover && mover->speed > 0) {
            thing.travel = mover->travel;
            thing.speed = mover->speed;
            thing.one_way = mover->style == PAWL_MOVER_DOOR && mover->wait_steps == 0;
        }
    }
    uint32_t gives = colour_named(sim, key_given(sim, kind, def));
    if (thing.role == ROLE_NONE) {
        thing.role = own_role(sim, kind, &thing, collider.layer, gives);
    }
    const PawlValue *properties = &def->properties;
    if (thing.role == ROLE_DOOR || thing.role == ROLE_BUTTON || thing.role == ROLE_EXIT) {
        thing.lock = colour_named(sim, pawl_value_string(properties, "key", NULL));
    }
    thing.gives = thing.role >= ROLE_KEY ? gives : NONE;
    const char *target = pawl_value_string(properties, "target", NULL);
    if (target && (thing.role == ROLE_BUTTON || thing.role == ROLE_TRIGGER)) {
        thing.target = pawl_thing_of_entity(sim, pawl_entity_named(sim, target));
    }
    return thing;
}

Things pawl_things_find(const PawlSim *sim, Job *job)
{
    size_t count = pawl_sim_level(sim)->entity_count;
    Things things = {job_alloc(job, count, sizeof(Thing))};
    for (; things.items && things.count < count; things.count++) {
        Thing thing = things.items[things.count] = describe(sim, things.count);
        const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(sim), thing.def->type);
        if (!things.actor && kind && kind->actor) {
            things.actor = thing.def;
        }
        if (thing.role == ROLE_UNKNOWN) {
            memset(&things.useful, 0xFF, sizeof things.useful);
        } else if (thing.lock != NONE) {
            keys_set(&things.useful, thing.lock, true);
        }
    }
    return things;
}

uint32_t pawl_thing_relayed(const Things *things, uint32_t index, const PawlKeys *keys)
{
    for (uint32_t links = 0; links <= PAWL_MAX_RELAYS && links < things->count; links++) {
        const Thing *thing = &things->items[index];
        if (!keys_hold(keys, thing->lock)) {
            break;
        }
        if (thing->target == NONE) {
            return index;
        }
        index = thing->target;
    }
    return NONE;
}

/* In whole tenths, which print the same in every locale and never as "-0". */
Text pawl_length_text(float length)
{
    int tenths = (int)roundf(pawl_clamp(fabsf(length), 0, 1e6f) * 10);
    Text text;
    pawl_format(text.text, sizeof text.text, tenths % 10 ? "%s%d.%d" : "%s%d",
                length < 0 && tenths ? "-" : "", tenths / 10, tenths % 10);
    return text;
}

Text pawl_point_text(PawlVec3 point)
{
    Text text;
    pawl_format(text.text, sizeof text.text, "(%s, %s, %s)", pawl_length_text(point.x).text,
                pawl_length_text(point.y).text, pawl_length_text(point.z).text);
    return text;
}

Text pawl_thing_name(const Thing *thing)
{
    const PawlEntityDef *def = thing->def;
    const char *name =
        thing->role == ROLE_KEY ? pawl_value_string(&def->properties, "color", NULL) : def->name;
    Text text;
    if (name) {
        pawl_format(text.text, sizeof text.text, "%s \"%s\"", def->type, name);
    } else {
        pawl_format(text.text, sizeof text.text, "%s at %s", def->type,
                    pawl_point_text(def->at).text);
    }
    return text;
}

Text pawl_thing_path(const Things *things, const Thing *thing)
{
    Text text;
    pawl_format(text.text, sizeof text.text, "$.entities[%td]", thing - things->items);
    return text;
}

PawlBounds pawl_thing_core(const Thing *thing)
{
    PawlBounds far = bounds_moved(thing->bounds, thing->travel);
    return (PawlBounds){glms_vec3_maxv(thing->bounds.min, far.min),
                        glms_vec3_minv(thing->bounds.max, far.max)};
}

PawlBounds pawl_thing_sweep(const Thing *thing)
{
    return pawl_bounds_join(thing->bounds, bounds_moved(thing->bounds, thing->travel));
}

PawlBounds pawl_things_bounds(const Things *things, const PawlLevel *level)
{
    PawlBounds all = pawl_level_bounds(level);
    for (uint32_t i = 0; i < things->count; i++) {
        all = pawl_bounds_join(all, pawl_thing_sweep(&things->items[i]));
    }
    return all;
}
