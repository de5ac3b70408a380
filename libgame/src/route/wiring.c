/* What a survey makes of a level's entities, from the PawlLogic of each.
 *
 * Nothing is ever undone: what has once been set off stays so, a key is never spent, and delays and
 * order do not count. All that can be hurt is hurt from the start, and an actor may be anywhere. */
#include "survey.h"

#include <string.h>

#define TOUCH_REACH 0.1f   /* more than a solid senses beyond its box */
#define DECK_HEADROOM 1.0f /* likewise, over a lift that is started by riding */
#define FAR 1e5f
#define ANY_NUMBER UINT32_MAX

static bool is_loose(const PawlSim *sim, const LevelObject *object)
{
    return object->logic.moves || pawl_ask(sim, object->entity, &pawl_rides).row;
}

/* All that a body must overlap, or reach with the use action, to set it off. */
static PawlBounds place_of(const PawlSim *sim, const LevelObject *object)
{
    const PawlMoverPlan *plan = pawl_mover_plan(sim, object->entity);
    PawlCollider collider = pawl_entity_collider(sim, object->entity);
    PawlColliderDesc body;
    PawlBounds place = object->bounds;
    if (pawl_collider_get(pawl_sim_physics(sim), collider, &body)) {
        place = pawl_bounds_join(place, pawl_collider_bounds(pawl_sim_physics(sim), collider));
    }
    if (plan) {
        uint32_t last = pawl_mover_stop_count(sim, object->entity) - 1;
        float length = pawl_mover_stop(sim, object->entity, last).distance;
        place = pawl_mover_bounds_between(sim, object->entity, 0, length);
        place.max.y += plan->by_ride ? DECK_HEADROOM : 0;
    } else if (object->role != ROLE_CRATE && is_loose(sim, object)) {
        return pawl_bounds_around(glms_vec3_zero(), pawl_vec3(FAR, FAR, FAR));
    } else if (pawl_value_float(&object->def->properties, "hover", 0) > 0) {
        place.min.y = -FAR;
        place.max.y = FAR;
    }
    place = pawl_bounds_grow(
        place, glms_vec3_adds(object->logic.reach, object->logic.is_solid ? TOUCH_REACH : 0));
    if (plan && plan->by_approach) {
        PawlVec3 home = pawl_mover_stop(sim, object->entity, 0).position;
        place = pawl_bounds_join(place, pawl_bounds_move(plan->field, home));
    }
    return place;
}

static void wire_mover(const PawlSim *sim, LevelObject *object)
{
    const PawlMoverPlan *plan = pawl_mover_plan(sim, object->entity);
    PawlMoverStop home = pawl_mover_stop(sim, object->entity, 0);
    object->offset = glms_vec3_sub(home.position, pawl_entity_shape(sim, object->entity).centre);
    object->slides = !object->logic.turns && pawl_mover_stop_count(sim, object->entity) == 2;
    object->travel = glms_vec3_zero();
    for (uint32_t i = 1; i < pawl_mover_stop_count(sim, object->entity) && object->speed > 0; i++) {
        PawlVec3 way =
            glms_vec3_sub(pawl_mover_stop(sim, object->entity, i).position, home.position);
        object->travel =
            glms_vec3_norm2(way) > glms_vec3_norm2(object->travel) ? way : object->travel;
    }
    object->far_stop = object->slides ? glms_vec3_zero() : object->travel;
    if (object->def->brush_count > 0) {
        object->bounds = pawl_mover_bounds_between(sim, object->entity, 0, 0);
    }
    object->blocks &= home.yaw == 0 && object->role != ROLE_BUTTON;
    /* A door that is blocked may close and open again. */
    object->logic.once &= object->role == ROLE_BUTTON;
    if (object->role == ROLE_PLATFORM && plan->held) {
        object->role = ROLE_LIFT;
    }
}

static void find_decks(LevelObject *object)
{
    const PawlEntityDef *def = object->def;
    float top = pawl_entity_def_bounds(def).max.y;
    for (size_t i = 0; i < def->brush_count; i++) {
        PawlBrushSolid solid;
        if (!def->brushes[i].solid || !pawl_brush_solid(&def->brushes[i], &solid)) {
            continue;
        }
        bool sloped = false;
        for (uint32_t k = 0; k < solid.convex.plane_count; k++) {
            sloped |= solid.convex.planes[k].normal.y > 0;
        }
        PawlBounds bounds = pawl_convex_bounds(&solid.convex);
        object->depth = pawl_max(object->depth, top - (sloped ? bounds.min.y : bounds.max.y));
        object->sloped |= sloped;
    }
}

/* Gives the role by which the object is named in causes; only what nothing describes is unknown. */
static Role role_of(const LevelObject *object, const PawlKind *kind)
{
    if (kind && kind->actor) {
        return object->role;
    }
    if (!object->logic.known) {
        return object->role == ROLE_NONE ? ROLE_UNKNOWN : object->role;
    }
    if (object->logic.ends_level) {
        return ROLE_EXIT;
    }
    bool standard = object->role != ROLE_NONE && object->role != ROLE_UNKNOWN;
    return standard ? object->role : is_by_hand(&object->logic) ? ROLE_TRIGGER : ROLE_NONE;
}

static void wire(const PawlSim *sim, LevelObject *object)
{
    const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(sim), object->def->type);
    bool is_actor = kind && kind->actor;
    bool left_out = object->def->left_out >> pawl_sim_desc(sim)->difficulty & 1;
    if (left_out) {
        *object = (LevelObject){.def = object->def,
                                .bounds = object->bounds,
                                .lock = NONE,
                                .gives = NONE,
                                .target = NONE};
        return;
    }
    PawlLogic *logic = &object->logic;
    *logic = pawl_logic_of(kind, object->def);
    object->role = role_of(object, kind);
    if (is_actor || (kind && !kind->describe && (logic->targets || logic->removes))) {
        logic->stimuli |= PAWL_ON_DAMAGE;
    } else if (kind && !kind->describe && (logic->gives_key || object->gives != NONE)) {
        logic->stimuli = PAWL_ON_USE | PAWL_ON_FIRED;
    }
    /* It is spent only after it has fired, so a loop may come round to it first. */
    logic->once &= !(object->def->name && (logic->stimuli & PAWL_ON_FIRED));
    object->lock = pawl_colour_named(sim, logic->key);
    object->gives = logic->gives_key         ? pawl_colour_named(sim, logic->gives_key)
                    : kind && kind->describe ? NONE
                                             : object->gives;
    if (logic->is_liquid && object->def->brush_count == 0) {
        PawlColliderDesc box = pawl_entity_shape(sim, object->entity);
        object->bounds = pawl_bounds_around(box.centre, box.shape.half_extents);
    } else if (logic->is_liquid) {
        object->bounds = pawl_entity_def_bounds(object->def);
    }
    object->place = place_of(sim, object);
    PawlColliderDesc body;
    object->blocks = logic->is_solid && !is_actor &&
                     pawl_collider_get(pawl_sim_physics(sim),
                                       pawl_entity_collider(sim, object->entity), &body) &&
                     (body.layer & PAWL_LAYER_WORLD) &&
                     (body.shape.kind == PAWL_SHAPE_BOX || body.shape.kind == PAWL_SHAPE_COMPOUND);
    if (logic->is_solid && object->def->brush_count > 0) {
        find_decks(object);
    }
    if (pawl_mover_plan(sim, object->entity)) {
        wire_mover(sim, object);
    } else if (logic->is_solid && is_loose(sim, object)) {
        object->blocks = false;
        object->roams = !is_actor && object->role != ROLE_CRATE;
    }
}

/* The doors of a group share a lock, and open together. Locks that differ are taken for none. */
static void join_group(const PawlSim *sim, LevelObjects *objects, LevelObject *door, Job *job)
{
    const char *key = NULL;
    bool agree = true;
    PawlEntity member = door->entity;
    do {
        const PawlLogic *logic = &objects->items[pawl_object_of_entity(sim, member)].logic;
        agree &= !key || !logic->key || strcmp(key, logic->key) == 0;
        key = key ? key : logic->key;
        door->opens_by_hand |= is_by_hand(logic);
        member = pawl_mover_next_in_group(sim, member);
    } while (!pawl_entity_equal(member, door->entity) && job_spend(job, 4));
    door->lock = agree ? pawl_colour_named(sim, key) : NONE;
}

static bool has_clip_in(const PawlBrush *brushes, size_t count, PawlBounds around, Job *job)
{
    for (size_t i = 0; i < count && job_spend(job, 1); i++) {
        if (brushes[i].passes_shots &&
            pawl_bounds_overlap(pawl_brush_bounds(&brushes[i]), around)) {
            return true;
        }
    }
    return false;
}

/* Whether the use action may get to it through something that stops a body. */
static bool is_used_through_walls(const PawlSim *sim, const LevelObject *object, Job *job)
{
    const PawlLevel *level = pawl_sim_level(sim);
    float range = pawl_sim_desc(sim)->tuning->use_range;
    PawlBounds around = pawl_bounds_grow(object->place, pawl_vec3(range, range, range));
    bool through =
        object->logic.moves || has_clip_in(level->brushes, level->brush_count, around, job);
    for (size_t i = 0; !through && i < level->entity_count && job_spend(job, 1); i++) {
        const PawlEntityDef *def = &level->entities[i];
        through = has_clip_in(def->brushes, def->brush_count, around, job);
    }
    return through;
}

LevelObjects pawl_objects_wired(const PawlSim *sim, Job *job)
{
    LevelObjects objects = pawl_objects_find(sim, job);
    for (uint32_t i = 0; i < objects.count; i++) {
        wire(sim, &objects.items[i]);
    }
    for (LevelObject *object = objects.items; object < objects.items + objects.count; object++) {
        if (pawl_mover_plan(sim, object->entity)) {
            join_group(sim, &objects, object, job);
        }
        if (object->lock != NONE) {
            keys_set(&objects.useful, object->lock, true);
        }
        object->used_through_walls =
            (object->logic.stimuli & PAWL_ON_USE) && is_used_through_walls(sim, object, job);
    }
    return objects;
}

Gate pawl_survey_gate(const Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    if (!object->blocks || survey->findings[index].removed) {
        return GATE_GONE;
    }
    if (!keys_hold(&survey->round_keys, object->lock)) {
        return GATE_SHUT;
    }
    bool yields = object->logic.moves || object->logic.vanishes;
    if (survey->assumptions.gates_open && !yields) {
        return object->def->name ? GATE_GONE : GATE_SHUT;
    }
    /* Whoever it stops can open it, so to count it as open at once only saves a flood. */
    bool opens = object->opens_by_hand || survey->assumptions.gates_open;
    if (!yields || !(opens || is_running(survey, index))) {
        return GATE_SHUT;
    }
    return object->slides ? GATE_SLIDING : GATE_GONE;
}

/* A door that slides along its own passage has no part that always blocks, yet never clears the
 * way. */
static bool recedes(const LevelObject *object)
{
    int axis = object_thin_axis(object);
    return object->role == ROLE_DOOR && axis != 1 && object->def->brush_count == 0 &&
           fabsf(object->travel.raw[axis]) > 0.99f * glms_vec3_norm(object->travel);
}

void pawl_survey_add_gate(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    const PawlEntityDef *def = object->def;
    Gate gate = survey->gates[index] = pawl_survey_gate(survey, index);
    PawlVec3 travel = gate == GATE_SLIDING ? object->travel : glms_vec3_zero();
    if (gate != GATE_GONE && def->brush_count == 0) {
        PawlConvex box = {.centre = pawl_bounds_centre(object->bounds),
                          .half_extents = glms_vec3_scale(object_size(object), 0.5f)};
        if (survey->assumptions.effort == EFFORT_PLAIN && recedes(object)) {
            box.centre = glms_vec3_add(box.centre, travel);
            travel = glms_vec3_zero();
        }
        pawl_space_add_convex(&survey->space, &box, travel);
    }
    for (size_t i = 0; gate != GATE_GONE && i < def->brush_count; i++) {
        pawl_space_add_brush(&survey->space, &def->brushes[i], object->offset, travel);
    }
}

static void fire(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    survey->findings[index].activated = survey->grew = true;
    if (object->logic.ends_level && survey->finish == NONE) {
        survey->finish = index;
    }
    for (PawlNamed named = pawl_named(survey->sim, object->logic.removes);
         pawl_named_next(&named) && job_spend(survey->job, 4);) {
        survey->findings[named.def].removed = true;
    }
    for (PawlNamed named = pawl_named(survey->sim, object->logic.targets);
         pawl_named_next(&named) && job_spend(survey->job, 4);) {
        uint32_t *fired = &survey->findings[named.def].fired;
        *fired = object->logic.once && *fired != ANY_NUMBER ? *fired + 1 : ANY_NUMBER;
    }
}

bool pawl_objects_are_grouped(const LevelObject *a, const LevelObject *b)
{
    return a == b ||
           (a->logic.group && b->logic.group && strcmp(a->logic.group, b->logic.group) == 0);
}

static void set_off(Survey *survey, uint32_t index)
{
    const LevelObject *objects = survey->objects->items;
    fire(survey, index);
    for (uint32_t i = 0;
         objects[index].logic.group && i < survey->objects->count && job_spend(survey->job, 1);
         i++) {
        if (!survey->findings[i].activated &&
            pawl_objects_are_grouped(&objects[index], &objects[i])) {
            fire(survey, i);
        }
    }
}

void pawl_survey_stir(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    const PawlLogic *logic = &object->logic;
    Finding *finding = &survey->findings[index];
    bool from_afar = !survey->assumptions.at_hand;
    bool by_player =
        (finding->reached && is_by_hand(logic)) ||
        ((logic->stimuli & PAWL_ON_DAMAGE) && (finding->reached || from_afar)) ||
        ((logic->stimuli & PAWL_ON_FIRED) && finding->fired > 0 && finding->fired >= logic->count);
    bool by_actor = from_afar && survey->objects->actor && (logic->stimuli & PAWL_ON_TOUCH) &&
                    (logic->visitors & ~(uint32_t)PAWL_LAYER_PLAYER);
    if (!(by_player || by_actor) || !keys_hold(&survey->round_keys, object->lock)) {
        return;
    }
    if (by_player && object->gives != NONE) {
        finding->reached = true;
        pawl_survey_take_key(survey, object->gives);
    }
    if (!finding->activated) {
        set_off(survey, index);
    }
}
