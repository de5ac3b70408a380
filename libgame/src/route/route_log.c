/* Replaying a run, and writing down what happens in it. */
#include "search.h"

#include <pawl/core/text.h>
#include <pawl/game/actor.h>
#include <pawl/game/liquid.h>
#include <pawl/game/logic.h>
#include <pawl/game/player.h>

#include <string.h>

#define LEAST_RIDE 0.5f
#define LEAST_DROP 1.5f

typedef struct RouteLog {
    const PawlSim *sim;
    const LevelObjects *objects;
    Job *job;
    Run *run;
    PawlVec3 feet, last_grounded;
    uint32_t mount; /* the mover underfoot, or NONE */
    float boarded_at;
    bool ridden, jumped, crouched, swims;
} RouteLog;

static const struct {
    const char *name, *verb;
} deeds[] = {
    [PAWL_DEED_TAKE_KEY] = {"take_key", "take"},
    [PAWL_DEED_OPEN_DOOR] = {"open_door", "open"},
    [PAWL_DEED_PRESS_BUTTON] = {"press_button", "press"},
    [PAWL_DEED_TRIP_TRIGGER] = {"trip_trigger", "trip"},
    [PAWL_DEED_USE] = {"use", "use"},
    [PAWL_DEED_RIDE] = {"ride", "ride"},
    [PAWL_DEED_JUMP] = {"jump", "jump at"},
    [PAWL_DEED_DROP] = {"drop", "drop to"},
    [PAWL_DEED_CROUCH] = {"crouch", "crouch at"},
    [PAWL_DEED_EXIT] = {"reach_exit", "reach"},
    [PAWL_DEED_SHOOT] = {"shoot", "shoot"},
    [PAWL_DEED_KILL] = {"kill", "kill"},
    [PAWL_DEED_TELEPORT] = {"teleport", "enter"},
    [PAWL_DEED_SWIM] = {"swim", "swim from"},
};

const char *pawl_deed_name(PawlDeed deed)
{
    return deeds[deed].name;
}

static void note(RouteLog *log, PawlDeed deed, uint32_t index)
{
    PawlRouteStep step = {deed, index, pawl_sim_steps(log->sim), log->feet};
    LevelObject object = index == NONE ? (LevelObject){0} : log->objects->items[index];
    object.role = deed == PAWL_DEED_TAKE_KEY ? ROLE_KEY : object.role;
    pawl_format(step.text, sizeof step.text, "%s %s", deeds[deed].verb,
                (index == NONE ? pawl_point_text(log->feet) : pawl_object_name(&object)).text);
    /* Doors of one name that open together are one step. */
    const PawlRouteStep *last =
        log->run->route.count ? &log->run->route.items[log->run->route.count - 1] : NULL;
    if (!last || last->step != step.step || deed != PAWL_DEED_OPEN_DOOR ||
        strcmp(last->text, step.text) != 0) {
        job_push(log->job, &log->run->route, step);
    }
}

/* A trigger right at the door that it opens is left out of the route. */
static bool is_at_its_door(const LevelObject *object, const LevelObject *target)
{
    PawlBounds around = {glms_vec3_subs(object->bounds.min, 1),
                         glms_vec3_adds(object->bounds.max, 1)};
    return object->role == ROLE_TRIGGER && target->role == ROLE_DOOR &&
           pawl_bounds_overlap(around, target->bounds);
}

/* A relay's event comes after that of its target, so the events are read backwards. Relays that
 * only work scenery are left out of the route. */
static void note_activations(RouteLog *log)
{
    static const PawlDeed deed_of_role[] = {[ROLE_DOOR] = PAWL_DEED_OPEN_DOOR,
                                            [ROLE_BUTTON] = PAWL_DEED_PRESS_BUTTON,
                                            [ROLE_TRIGGER] = PAWL_DEED_TRIP_TRIGGER,
                                            [ROLE_UNKNOWN] = PAWL_DEED_USE};
    const LevelObject *objects = log->objects->items;
    PawlKeys keys = pawl_activation_by(log->sim, pawl_player(log->sim, 0)).keys;
    PawlEvents events = pawl_events(log->sim, &pawl_activated_event);
    for (const PawlEvent *event = events.end; event != events.first;) {
        event--;
        uint32_t index = pawl_object_of_entity(log->sim, event->entity);
        uint32_t end = index == NONE ? NONE : pawl_object_relayed(log->objects, index, &keys);
        PawlLogic logic = pawl_entity_logic(log->sim, event->entity);
        bool is_wiring =
            logic.known && !logic.moves && !(logic.stimuli & (PAWL_ON_TOUCH | PAWL_ON_USE));
        if (end != NONE && !is_wiring && objects[end].role != ROLE_NONE &&
            deed_of_role[objects[index].role] && !is_at_its_door(&objects[index], &objects[end])) {
            note(log, deed_of_role[objects[index].role], index);
        }
    }
}

static void note_ends(RouteLog *log, const PawlEventType *type, PawlDeed deed)
{
    PawlEvents events = pawl_events(log->sim, type);
    for (const PawlEvent *event = events.first; event != events.end; event++) {
        for (uint32_t i = 0; i < log->objects->count; i++) {
            const LevelObject *object = &log->objects->items[i];
            if (pawl_entity_equal(object->entity, event->entity) &&
                (deed == PAWL_DEED_EXIT || object->gives != NONE)) {
                note(log, deed, i);
            }
        }
    }
}

static void note_movement(RouteLog *log, const PawlCharacterState *body, bool crouched)
{
    if (crouched && !log->crouched) {
        note(log, PAWL_DEED_CROUCH, NONE);
    }
    log->crouched = crouched;
    if (body->jumped) {
        note(log, PAWL_DEED_JUMP, NONE);
        log->jumped = true;
    } else if (body->grounded) {
        if (!log->jumped && log->last_grounded.y - body->feet.y > LEAST_DROP) {
            note(log, PAWL_DEED_DROP, NONE);
        }
        log->jumped = false;
        log->last_grounded = body->feet;
    }
    const PawlMover *mover =
        pawl_get(log->sim, pawl_entity_of(log->sim, body->ground), &pawl_mover_component);
    uint32_t mount = mover ? pawl_object_of(log->sim, body->ground) : NONE;
    if (mount != log->mount) {
        log->mount = mount;
        log->boarded_at = mover ? mover->distance : 0;
        log->ridden = false;
    } else if (mover && !log->ridden && fabsf(mover->distance - log->boarded_at) > LEAST_RIDE) {
        note(log, PAWL_DEED_RIDE, mount);
        log->ridden = true;
    }
}

void pawl_strike(PawlSim *sim, uint32_t entity)
{
    PAWL_STANDARD_FLOATS;
    if (entity >= pawl_sim_level(sim)->entity_count) {
        return;
    }
    const PawlEntityDef *def = &pawl_sim_level(sim)->entities[entity];
    const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(sim), def->type);
    PawlLogic logic = pawl_logic_of(kind, def);
    PawlActivation by = pawl_activation_by(sim, pawl_player(sim, 0));
    if (!kind || !kind->actor || !pawl_sim_desc(sim)->no_actors) {
        pawl_damage(sim, pawl_entity_of_def(sim, entity),
                    &(PawlDamage){.amount = logic.health, .source = by.by, .point = def->at});
        return;
    }
    for (PawlNamed named = pawl_named(sim, logic.removes); pawl_named_next(&named);) {
        pawl_entity_destroy(sim, named.entity);
    }
    for (PawlNamed named = pawl_named(sim, logic.targets); pawl_named_next(&named);) {
        pawl_timer_start(sim, named.entity, pawl_max(logic.delay, 0.02f), &by);
    }
}

static void note_travel(RouteLog *log, PawlEntity player)
{
    const PawlSwimmer *swimmer = pawl_get(log->sim, player, &pawl_swimmer_component);
    uint32_t depth = swimmer ? swimmer->depth : PAWL_DEPTH_DRY;
    if (depth >= PAWL_DEPTH_WAIST && !log->swims) {
        note(log, PAWL_DEED_SWIM, NONE);
    }
    log->swims = depth >= PAWL_DEPTH_WAIST || (log->swims && depth != PAWL_DEPTH_DRY);
    PawlEvents events = pawl_events(log->sim, &pawl_teleported_event);
    for (const PawlEvent *event = events.first; event != events.end; event++) {
        note(log, PAWL_DEED_TELEPORT, pawl_object_of_entity(log->sim, event->by));
    }
    log->jumped |= log->swims || events.first != events.end;
}

void pawl_run_replay(PawlSim *sim, const LevelObjects *objects, Job *job, Run *run)
{
    RouteLog log = {sim, objects, job, run, .mount = NONE, .jumped = true};
    PawlEntity player = pawl_player(sim, 0);
    pawl_sim_restart(sim);
    for (size_t i = 0, struck = 0; i < run->inputs.count && !job->failed; i++) {
        for (; struck < run->strikes.count && run->strikes.items[struck].step == i; struck++) {
            uint32_t index = run->strikes.items[struck].entity;
            const PawlKind *kind =
                pawl_kinds_find(pawl_sim_kinds(sim), objects->items[index].def->type);
            note(&log, kind->actor ? PAWL_DEED_KILL : PAWL_DEED_SHOOT, index);
            pawl_strike(sim, index);
        }
        pawl_sim_step(sim, &run->inputs.items[i]);
        PawlCharacterState body = pawl_walker_state(sim, player);
        const PawlPlayer *row = pawl_get(sim, player, &pawl_player_component);
        log.feet = body.feet;
        job_push(job, &run->trail, body.feet);
        note_travel(&log, player);
        note_movement(&log, &body, row && row->crouched);
        note_ends(&log, &pawl_taken_event, PAWL_DEED_TAKE_KEY);
        note_activations(&log);
        note_ends(&log, &pawl_reached_event, PAWL_DEED_EXIT);
    }
    run->complete = pawl_sim_outcome(sim) == PAWL_COMPLETE;
}
