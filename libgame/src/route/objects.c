#include "objects.h"

#include "level/ground.h"

#include <pawl/core/text.h>
#include <pawl/game/logic.h>
#include <pawl/game/spawn.h>

#include <string.h>

uint32_t pawl_colour_named(const PawlSim *sim, const char *name)
{
    for (uint32_t i = 0; name && i < pawl_key_color_count(sim); i++) {
        if (strcmp(pawl_key_color(sim, i), name) == 0) {
            return i;
        }
    }
    return NONE;
}

uint32_t pawl_object_of_entity(const PawlSim *sim, PawlEntity entity)
{
    const PawlEntityDef *def = pawl_entity_def(sim, entity);
    return def && !pawl_entity_template(sim, entity)
               ? (uint32_t)(def - pawl_sim_level(sim)->entities)
               : NONE;
}

uint32_t pawl_object_of(const PawlSim *sim, PawlCollider collider)
{
    return pawl_object_of_entity(sim, pawl_entity_of(sim, collider));
}

static Role standard_role(const PawlSim *sim, PawlEntity entity)
{
    static const Role movers[] = {
        [PAWL_MOVER_DOOR] = ROLE_DOOR,         [PAWL_MOVER_LIFT] = ROLE_LIFT,
        [PAWL_MOVER_PLATFORM] = ROLE_PLATFORM, [PAWL_MOVER_BUTTON] = ROLE_BUTTON,
        [PAWL_MOVER_TRAIN] = ROLE_PLATFORM,    [PAWL_MOVER_TURNTABLE] = ROLE_PLATFORM};
    const PawlMover *mover = pawl_get(sim, entity, &pawl_mover_component);
    const PawlRelay *relay = pawl_get(sim, entity, &pawl_relay_component);
    return mover   ? movers[mover->style]
           : relay ? (relay->on_touch ? ROLE_TRIGGER : ROLE_BUTTON)
           : pawl_get(sim, entity, &pawl_exit_component)  ? ROLE_EXIT
           : pawl_get(sim, entity, &pawl_key_component)   ? ROLE_KEY
           : pawl_get(sim, entity, &pawl_crate_component) ? ROLE_CRATE
                                                          : ROLE_NONE;
}

/* The key that an entity may give. Unless its kind declares that, its "color" names it. */
static const char *key_given(const PawlSim *sim, const PawlKind *kind, const PawlEntityDef *def)
{
    const char *given = pawl_key_given(pawl_sim_kinds(sim), def);
    bool says = kind && (kind->actor || (kind->inert && kind->gives_key));
    return given || says ? given : pawl_value_string(&def->properties, "color", NULL);
}

/* The role of a game's own kind. An actor with a key is unknown: it may drop it anywhere. */
static Role own_role(const PawlSim *sim, const PawlKind *kind, const LevelObject *object,
                     uint32_t layer, uint32_t gives)
{
    if (kind && kind->actor) {
        return gives == NONE ? ROLE_NONE : ROLE_UNKNOWN;
    }
    if (!kind || !kind->inert) {
        return ROLE_UNKNOWN;
    }
    bool hands_over = gives != NONE && layer && pawl_entity_mechanism(sim, object->entity);
    return layer & PAWL_LAYER_ITEM || hands_over ? ROLE_ITEM : ROLE_NONE;
}

static LevelObject describe(const PawlSim *sim, uint32_t index)
{
    const PawlEntityDef *def = &pawl_sim_level(sim)->entities[index];
    const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(sim), def->type);
    PawlEntity entity = pawl_entity_of_def(sim, index);
    LevelObject object = {standard_role(sim, entity),
                          def,
                          entity,
                          {def->at, def->at},
                          .lock = NONE,
                          .gives = NONE,
                          .target = NONE};
    PawlColliderDesc collider = {0};
    if (pawl_collider_get(pawl_sim_physics(sim), pawl_entity_collider(sim, entity), &collider)) {
        const PawlMover *mover = pawl_get(sim, entity, &pawl_mover_component);
        object.bounds = pawl_bounds_around(mover ? mover->origin : collider.centre,
                                           collider.shape.half_extents);
        object.bounds = def->brush_count ? pawl_entity_def_bounds(def) : object.bounds;
        if (mover && mover->speed > 0) {
            object.travel = mover->travel;
            object.speed = mover->speed;
            object.one_way = mover->style == PAWL_MOVER_DOOR && mover->wait_steps == 0;
        }
    }
    uint32_t gives = pawl_colour_named(sim, key_given(sim, kind, def));
    if (object.role == ROLE_NONE) {
        object.role = own_role(sim, kind, &object, collider.layer, gives);
    }
    const PawlValue *properties = &def->properties;
    if (object.role == ROLE_DOOR || object.role == ROLE_BUTTON || object.role == ROLE_EXIT) {
        object.lock = pawl_colour_named(sim, pawl_value_string(properties, "key", NULL));
    }
    object.gives = object.role >= ROLE_KEY ? gives : NONE;
    const char *target = pawl_value_string(properties, "target", NULL);
    if (target && (object.role == ROLE_BUTTON || object.role == ROLE_TRIGGER)) {
        object.target = pawl_object_of_entity(sim, pawl_entity_named(sim, target));
    }
    return object;
}

static bool has_newer_property(const PawlKind *kind, const PawlEntityDef *def)
{
    for (const PawlProperty *property = kind->properties; property && property->name; property++) {
        if (property->version >= 2 && pawl_value_member(&def->properties, property->name)) {
            return true;
        }
    }
    return false;
}

static bool is_plain(const PawlSim *sim, uint32_t index)
{
    const PawlEntityDef *def = &pawl_sim_level(sim)->entities[index];
    const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(sim), def->type);
    PawlEntity entity = pawl_entity_of_def(sim, index);
    if (!kind) {
        return true;
    }
    PawlLogic logic = pawl_logic_of(kind, def);
    const PawlMover *mover = pawl_get(sim, entity, &pawl_mover_component);
    Role role = standard_role(sim, entity);
    bool has_namesake = pawl_sim_level(sim)->version >= 2 && def->name && entity.generation &&
                        !pawl_entity_equal(pawl_entity_named(sim, def->name), entity);
    bool is_machine = logic.destination || logic.pushes || logic.is_liquid || logic.harm > 0 ||
                      (logic.is_solid && role == ROLE_NONE) ||
                      (mover && mover->style > PAWL_MOVER_PLATFORM);
    bool has_one_target = !logic.targets || (logic.stimuli != PAWL_ON_FIRED &&
                                             (role == ROLE_BUTTON || role == ROLE_TRIGGER) &&
                                             pawl_value_string(&def->properties, "target", NULL));
    return def->brush_count == 0 && def->left_out == 0 && !has_namesake && !is_machine &&
           has_one_target && !has_newer_property(kind, def);
}

bool pawl_level_is_plain(const PawlSim *sim)
{
    const PawlLevel *level = pawl_sim_level(sim);
    const PawlLevelPlayer *player = &level->player;
    bool plain = !has_ground(level) && level->gravity == 0 && player->step_height == 0 &&
                 player->jump_speed == 0 && player->walk_speed == 0 && player->sprint_speed == 0;
    for (size_t i = 0; plain && i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        plain =
            !brush->solid || (brush->plane_count == 0 && brush->yaw == 0 && !brush->passes_shots);
    }
    for (uint32_t i = 0; plain && i < level->entity_count; i++) {
        plain = is_plain(sim, i);
    }
    return plain;
}

LevelObjects pawl_objects_find(const PawlSim *sim, Job *job)
{
    size_t count = pawl_sim_level(sim)->entity_count;
    LevelObjects objects = {job_alloc(job, count, sizeof(LevelObject))};
    for (; objects.items && objects.count < count; objects.count++) {
        LevelObject object = objects.items[objects.count] = describe(sim, objects.count);
        const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(sim), object.def->type);
        if (!objects.actor && kind && kind->actor) {
            objects.actor = object.def;
        }
        if (object.role == ROLE_UNKNOWN) {
            memset(&objects.useful, 0xFF, sizeof objects.useful);
        } else if (object.lock != NONE) {
            keys_set(&objects.useful, object.lock, true);
        }
    }
    return objects;
}

uint32_t pawl_object_relayed(const LevelObjects *objects, uint32_t index, const PawlKeys *keys)
{
    for (uint32_t relays = 0; relays <= PAWL_MAX_RELAYS && relays < objects->count; relays++) {
        const LevelObject *object = &objects->items[index];
        if (!keys_hold(keys, object->lock)) {
            break;
        }
        if (object->target == NONE) {
            return index;
        }
        index = object->target;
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

Text pawl_object_name(const LevelObject *object)
{
    const PawlEntityDef *def = object->def;
    const char *name =
        object->role == ROLE_KEY ? pawl_value_string(&def->properties, "color", NULL) : def->name;
    Text text;
    if (name) {
        pawl_format(text.text, sizeof text.text, "%s \"%s\"", def->type, name);
    } else {
        pawl_format(text.text, sizeof text.text, "%s at %s", def->type,
                    pawl_point_text(def->at).text);
    }
    return text;
}

Text pawl_object_path(const LevelObjects *objects, const LevelObject *object)
{
    Text text;
    pawl_format(text.text, sizeof text.text, "$.entities[%td]", object - objects->items);
    return text;
}

PawlBounds pawl_object_core(const LevelObject *object)
{
    PawlBounds far = pawl_bounds_move(object->bounds, object->travel);
    return (PawlBounds){glms_vec3_maxv(object->bounds.min, far.min),
                        glms_vec3_minv(object->bounds.max, far.max)};
}

PawlBounds pawl_object_sweep(const LevelObject *object)
{
    return pawl_bounds_join(object->bounds, pawl_bounds_move(object->bounds, object->travel));
}

PawlBounds pawl_objects_bounds(const LevelObjects *objects, const PawlLevel *level)
{
    PawlBounds all = pawl_level_bounds(level);
    for (uint32_t i = 0; i < objects->count; i++) {
        all = pawl_bounds_join(all, pawl_object_sweep(&objects->items[i]));
    }
    return all;
}
