/* Reading the movers of a level and its templates into blueprints. */
#include "movers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PROPERTIES = 64 };

typedef struct Planner {
    Content *content;
    const PawlLevel *level;
    Blueprints *blueprints;
    bool can_turn; /* a template cannot, since physics holds no shape for it */
    bool actors_work_movers;
} Planner;

static const Name *named_by(const Names *names, const PawlEntityDef *def, const char *key)
{
    return pawl_names_find(names, pawl_value_string(&def->properties, key, NULL));
}

uint32_t pawl_train_markers(const PawlLevel *level, const Names *names, const PawlEntityDef *train,
                            uint32_t markers[PAWL_MAX_TRAIN_MARKERS + 1], uint32_t *loop_start)
{
    uint32_t count = 0;
    for (const Name *name = named_by(names, train, "path"); name && count <= PAWL_MAX_TRAIN_MARKERS;
         name = named_by(names, &level->entities[name->owner], "next")) {
        for (*loop_start = 0; *loop_start < count; ++*loop_start) {
            if (markers[*loop_start] == name->owner) {
                return count;
            }
        }
        markers[count++] = name->owner;
    }
    return *loop_start = count;
}

/* Keeps a copy of stops whose positions are in the level, and makes the first the mover's home. */
static void keep_path(Planner *planner, Blueprint *blueprint, const PawlMoverStop *path,
                      uint32_t count)
{
    PawlMoverStop *stops = pawl_arena_alloc(&planner->content->arena, count, sizeof *stops);
    if (!stops) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        stops[i] = path[i];
        stops[i].position = glms_vec3_sub(path[i].position, path[0].position);
        stops[i].distance =
            i ? stops[i - 1].distance + glms_vec3_distance(path[i].position, path[i - 1].position)
              : 0;
    }
    blueprint->start.origin = path[0].position;
    blueprint->start.travel = stops[count - 1].position;
    blueprint->stops = stops;
    blueprint->stop_count = count;
}

static void plan_train(Planner *planner, Blueprint *blueprint, const PawlEntityDef *def)
{
    uint32_t markers[PAWL_MAX_TRAIN_MARKERS + 1];
    PawlMoverPlan *plan = &blueprint->plan;
    uint32_t count = pawl_train_markers(planner->level, &planner->content->names.entities, def,
                                        markers, &plan->loop_start);
    PawlVec3 offset = glms_vec3_add(pawl_value_vec3(&def->properties, "offset", glms_vec3_zero()),
                                    glms_vec3_sub(blueprint->start.origin, def->at));
    PawlMoverStop stops[PAWL_MAX_TRAIN_MARKERS + 2] = {{.position = blueprint->start.origin}};
    for (uint32_t i = 0; i < count; i++) {
        const PawlEntityDef *marker = &planner->level->entities[markers[i]];
        float wait = pawl_value_float(&marker->properties, "wait", 0);
        stops[i] = (PawlMoverStop){.position = glms_vec3_add(marker->at, offset),
                                   .wait_steps = pawl_steps_in(wait),
                                   .stays = wait < 0};
    }
    plan->loops = plan->loop_start + 1 < count;
    if (plan->loops) {
        stops[count++] = stops[plan->loop_start];
    } else {
        for (; count < 2; count++) {
            stops[count] = stops[0];
        }
        stops[count - 1].stays = true;
    }
    keep_path(planner, blueprint, stops, count);
}

/* Shares a turn out along the path, and slows the mover if the turn takes the longer. */
static void plan_turn(Blueprint *blueprint, float first_yaw, float turn, float turn_speed)
{
    PawlMoverStop *stops = (PawlMoverStop *)blueprint->stops;
    PawlMoverStop *last = &stops[blueprint->stop_count - 1];
    if (last->distance == 0) {
        last->distance = fabsf(turn);
        blueprint->start.speed = turn_speed;
    }
    blueprint->start.speed =
        pawl_min(blueprint->start.speed, turn_speed * (last->distance / fabsf(turn)));
    for (PawlMoverStop *stop = stops; stop <= last; stop++) {
        stop->yaw = first_yaw + turn * (stop->distance / last->distance);
    }
}

/* The path of all but a train: from where it is drawn, by `via` if it has one, to `travel`. */
static void plan_travel(Planner *planner, Blueprint *blueprint, const PawlEntityDef *def,
                        const MoverDefaults *defaults)
{
    const PawlValue *properties = &def->properties;
    PawlMover *start = &blueprint->start;
    bool backwards = pawl_value_bool(properties, "startsOpen", false);
    float turn_speed = pawl_value_float(properties, "turnSpeed", defaults->turn_speed);
    float turn = pawl_value_float(properties, "turn", 0);
    if (defaults->style == PAWL_MOVER_TURNTABLE) {
        blueprint->plan.loops = true;
        turn = copysignf(2 * PAWL_PI, turn_speed);
    }
    turn = planner->can_turn ? turn : 0;
    PawlVec3 drawn = start->origin;
    PawlVec3 travel = pawl_value_vec3(properties, "travel", glms_vec3_zero());
    start->origin = backwards ? glms_vec3_add(drawn, travel) : drawn;
    start->travel = backwards ? glms_vec3_negate(travel) : travel;
    bool two_moves = pawl_value_member(properties, "via") != NULL;
    if (!two_moves && turn == 0) {
        return;
    }
    PawlMoverStop stops[3] = {
        {.position = start->origin},
        {.position = glms_vec3_add(drawn, pawl_value_vec3(properties, "via", glms_vec3_zero())),
         .wait_steps = pawl_steps_in(pawl_value_float(properties, "pause", 0))}};
    stops[1 + two_moves] = (PawlMoverStop){.position = glms_vec3_add(start->origin, start->travel)};
    keep_path(planner, blueprint, stops, 2 + two_moves);
    if (turn != 0 && blueprint->stops) {
        plan_turn(blueprint, backwards ? turn : 0, backwards ? -turn : turn, fabsf(turn_speed));
    }
}

PawlMoverPlan pawl_mover_read_plan(const PawlValue *properties, PawlMoverStyle style)
{
    bool door_or_lift = style == PAWL_MOVER_DOOR || style == PAWL_MOVER_LIFT;
    return (PawlMoverPlan){
        .by_use = pawl_value_bool(properties, "use", door_or_lift || style == PAWL_MOVER_BUTTON),
        .by_touch = pawl_value_bool(properties, "touch", false),
        .by_ride = pawl_value_bool(properties, "ride", false),
        .by_approach = pawl_value_float(properties, "approach", 0) > 0,
        .anyone = pawl_value_bool(properties, "anyone", false),
        .health = pawl_value_float(properties, "health", 0),
        .hint = pawl_value_string(properties, "hint", NULL),
        .toggles = pawl_value_bool(properties, "toggle", style == PAWL_MOVER_TURNTABLE),
        .held = pawl_value_bool(properties, "held", false),
        .pushes = pawl_value_bool(properties, "pushes", false),
        .reverses = pawl_value_bool(properties, "reverses", door_or_lift),
        .damage = pawl_value_float(properties, "damage", 0),
    };
}

static PawlBounds drawn_bounds(const PawlKind *kind, const PawlEntityDef *def)
{
    PawlVec3 size = pawl_value_vec3(&def->properties, "size", kind->size);
    return def->brush_count ? pawl_entity_def_bounds(def)
                            : pawl_bounds_around(def->at, glms_vec3_scale(size, 0.5f));
}

static void plan_field(Blueprint *blueprint, PawlBounds doors, float approach)
{
    PawlVec3 reach = pawl_vec3(approach, FIELD_HEIGHT, approach);
    blueprint->plan.field = pawl_bounds_move(
        (PawlBounds){glms_vec3_sub(doors.min, reach), glms_vec3_add(doors.max, reach)},
        glms_vec3_negate(blueprint->start.origin));
}

/* Leaves out what only another kind of mover understands, which has no effect on this one. */
static PawlValue declared_properties(const PawlKind *kind, const PawlEntityDef *def,
                                     PawlValue items[MOST_PROPERTIES])
{
    PawlValue object = {.type = PAWL_VALUE_OBJECT, .items = items};
    for (const PawlProperty *property = kind->properties;
         property && property->name && object.count < MOST_PROPERTIES; property++) {
        const PawlValue *value = pawl_value_member(&def->properties, property->name);
        if (value) {
            items[object.count++] = *value;
        }
    }
    return object;
}

/* Whether its author has kept actors off it, or their working it could give away a secret, spring a
 * trap or leave a lift out of a player's reach. */
static bool is_kept_from_actors(const Blueprint *blueprint, const PawlEntityDef *def)
{
    static const char *const secrets[] = {"target", "remove", "message", "via"};
    const PawlValue *properties = &def->properties;
    bool is_door = blueprint->start.style == PAWL_MOVER_DOOR;
    if (is_door ? pawl_value_bool(properties, "startsOpen", false)
                : blueprint->start.wait_steps == 0 || blueprint->stops) {
        return true;
    }
    bool kept = blueprint->plan.health > 0 || (is_door && def->name);
    for (size_t i = 0; i < PAWL_COUNT(secrets); i++) {
        kept |= pawl_value_member(properties, secrets[i]) != NULL;
    }
    return !pawl_value_bool(properties, "anyone", !kept);
}

static bool is_worked(const Planner *planner, const Blueprint *blueprint, const PawlEntityDef *def)
{
    const PawlMoverPlan *plan = &blueprint->plan;
    return planner->actors_work_movers && blueprint->start.style <= PAWL_MOVER_LIFT &&
           (plan->by_use || plan->by_touch || plan->by_approach || plan->by_ride) &&
           !is_kept_from_actors(blueprint, def);
}

static Blueprint *plan_mover(Planner *planner, const PawlKind *kind, const PawlEntityDef *def)
{
    const MoverDefaults *defaults = pawl_mover_defaults(kind, def);
    Blueprint *blueprint =
        defaults ? pawl_arena_alloc(&planner->content->arena, 1, sizeof *blueprint) : NULL;
    if (!blueprint) {
        return NULL;
    }
    PawlValue declared[MOST_PROPERTIES];
    PawlEntityDef understood = *def;
    understood.properties = declared_properties(kind, def, declared);
    def = &understood;
    const PawlValue *properties = &def->properties;
    PawlVec3 drawn = def->brush_count && pawl_logic_of(kind, def).turns ? def->pivot : def->at;
    *blueprint = (Blueprint){
        .plan = pawl_mover_read_plan(properties, defaults->style),
        .start = {.origin = drawn,
                  .speed = pawl_value_float(properties, "speed", defaults->speed),
                  .style = (uint8_t)defaults->style},
        .bounds = pawl_bounds_move(drawn_bounds(kind, def), glms_vec3_negate(drawn)),
        .stop_count = 2,
    };
    if (!blueprint->plan.toggles && !pawl_value_bool(properties, "once", false)) {
        blueprint->start.wait_steps =
            pawl_steps_in(pawl_value_float(properties, "wait", defaults->wait));
    }
    if (defaults->style == PAWL_MOVER_TRAIN) {
        plan_train(planner, blueprint, def);
    } else {
        plan_travel(planner, blueprint, def, defaults);
    }
    if (blueprint->stops) {
        planner->blueprints->longest_path =
            pawl_max(planner->blueprints->longest_path,
                     blueprint->stops[blueprint->stop_count - 1].distance);
    }
    const PawlMoverPlan *plan = &blueprint->plan;
    plan_field(blueprint, drawn_bounds(kind, def), pawl_value_float(properties, "approach", 0));
    blueprint->gives_way =
        plan->by_approach && plan->anyone && !pawl_value_bool(properties, "startsOpen", false);
    blueprint->worked = is_worked(planner, blueprint, def);
    return blueprint;
}

typedef struct Member {
    const char *group;
    uint32_t def;
} Member;

static int by_group(const void *a, const void *b)
{
    const Member *first = a;
    const Member *second = b;
    int order = strcmp(first->group, second->group);
    return order ? order : (first->def > second->def) - (first->def < second->def);
}

static bool watch_alike(const PawlValue *door, const PawlValue *other)
{
    return pawl_value_float(door, "approach", 0) == pawl_value_float(other, "approach", 0) &&
           pawl_value_bool(door, "anyone", false) == pawl_value_bool(other, "anyone", false) &&
           !pawl_value_bool(other, "held", false);
}

/* The doors of a group take the first lock and health among them, and one field around them all. */
static void plan_group(Planner *planner, const Member *members, size_t count)
{
    const PawlEntityDef *defs = planner->level->entities;
    const PawlKind **kinds = planner->content->kinds;
    PawlBounds doors = drawn_bounds(kinds[members[0].def], &defs[members[0].def]);
    uint32_t lock = 0;
    float health = 0;
    bool gives_way = false, worked = false, kept = false;
    for (size_t i = count; i-- > 0;) {
        const PawlEntityDef *def = &defs[members[i].def];
        const Blueprint *blueprint = planner->blueprints->of_def[members[i].def];
        doors = pawl_bounds_join(doors, drawn_bounds(kinds[members[i].def], def));
        lock = pawl_value_string(&def->properties, "key", NULL) ? members[i].def + 1 : lock;
        health = blueprint->plan.health > 0 ? blueprint->plan.health : health;
        gives_way |= blueprint->gives_way;
        worked |= blueprint->worked;
        kept |= is_kept_from_actors(blueprint, def);
    }
    for (size_t i = 0; i < count; i++) {
        const PawlValue *properties = &defs[members[i].def].properties;
        Blueprint *blueprint = planner->blueprints->of_def[members[i].def];
        blueprint->next_in_group = members[(i + 1) % count].def + 1;
        blueprint->lock = lock;
        blueprint->worked = worked && !kept;
        blueprint->plan.health = health;
        blueprint->gives_way = gives_way && !pawl_value_bool(properties, "startsOpen", false);
        plan_field(blueprint, doors, pawl_value_float(properties, "approach", 0));
        if (i > 0 && watch_alike(properties, &defs[members[i - 1].def].properties)) {
            blueprint->lookout = members[i - 1].def + 1;
        }
    }
}

static void plan_groups(Planner *planner)
{
    const PawlLevel *level = planner->level;
    Member *members =
        pawl_arena_alloc(&planner->content->arena, level->entity_count, sizeof *members);
    size_t count = 0;
    for (uint32_t i = 0; members && i < level->entity_count; i++) {
        const Blueprint *blueprint = planner->blueprints->of_def[i];
        const char *group = pawl_value_string(&level->entities[i].properties, "group", NULL);
        if (group && blueprint && blueprint->start.style == PAWL_MOVER_DOOR) {
            members[count++] = (Member){group, i};
        }
    }
    if (count > 1) {
        qsort(members, count, sizeof *members, by_group);
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(members[end].group, members[first].group) == 0) {
            end++;
        }
        plan_group(planner, members + first, end - first);
    }
}

bool pawl_movers_prepare(Content *content, const PawlSimDesc *desc, PawlError *error)
{
    const PawlLevel *level = desc->level;
    PawlArena *arena = &content->arena;
    Blueprints *blueprints = pawl_arena_alloc(arena, 1, sizeof *blueprints);
    Blueprint **each =
        pawl_arena_alloc(arena, level->entity_count + content->template_count, sizeof(void *));
    if (arena->failed) {
        return pawl_fail_memory(error);
    }
    *blueprints = (Blueprints){.of_def = each, .of_template = each + level->entity_count};
    Planner planner = {
        .content = content,
        .level = level,
        .blueprints = blueprints,
        .can_turn = true,
        .actors_work_movers = pawl_actors_work_movers(desc),
    };
    for (size_t i = 0; i < level->entity_count; i++) {
        blueprints->of_def[i] = plan_mover(&planner, content->kinds[i], &level->entities[i]);
    }
    planner.can_turn = false;
    for (uint32_t i = 0; i < content->template_count; i++) {
        const Template *template = &content->templates[i];
        blueprints->of_template[i] = plan_mover(&planner, template->kind, &template->def);
    }
    plan_groups(&planner);
    for (size_t i = 0; i < level->entity_count + content->template_count; i++) {
        if (each[i] && each[i]->worked && each[i]->start.style == PAWL_MOVER_DOOR) {
            each[i]->gives_way = content->has_worked_doors = true;
        }
    }
    content->movers = blueprints;
    return !arena->failed || pawl_fail_memory(error);
}

static const Blueprint *blueprint_of(const PawlSim *sim, PawlEntity entity)
{
    const Content *content = sim->content;
    uint32_t origin = pawl_entity_origin(sim, entity);
    if (origin > 0 && origin <= sim->desc.level->entity_count) {
        return content->movers->of_def[origin - 1];
    }
    const Template *template = pawl_template_find(content, origin);
    return template ? content->movers->of_template[template - content->templates] : NULL;
}

Mover pawl_mover_of(const PawlSim *sim, PawlEntity entity)
{
    /* For a component that a game has added and filled in itself. */
    static const Blueprint usable = {.plan = {.by_use = true, .reverses = true}, .stop_count = 2};
    static const Blueprint automatic = {.stop_count = 2};

    Mover mover = {.entity = entity, .row = pawl_get(sim, entity, &pawl_mover_component)};
    if (mover.row && !(mover.blueprint = blueprint_of(sim, entity))) {
        mover.blueprint = mover.row->style <= PAWL_MOVER_LIFT ? &usable : &automatic;
    }
    return mover;
}

const PawlMoverPlan *pawl_mover_plan(const PawlSim *sim, PawlEntity mover)
{
    Mover found = pawl_mover_of(sim, mover);
    return found.row ? &found.blueprint->plan : NULL;
}

PawlEntity pawl_mover_next_in_group(const PawlSim *sim, PawlEntity mover)
{
    Mover found = pawl_mover_of(sim, mover);
    if (!found.row) {
        return (PawlEntity){0};
    }
    for (uint32_t next = found.blueprint->next_in_group; next;
         next = sim->content->movers->of_def[next - 1]->next_in_group) {
        PawlEntity member = pawl_entity_of_def(sim, next - 1);
        if (pawl_get(sim, member, &pawl_mover_component)) {
            return member;
        }
    }
    return mover;
}
