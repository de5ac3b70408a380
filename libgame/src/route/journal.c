/* Replaying a run, and writing down what happens in it. */
#include "witness.h"

#include <pawl/core/text.h>
#include <pawl/game/actor.h>
#include <pawl/game/player.h>

#define LEAST_RIDE 0.5f
#define LEAST_DROP 1.5f

typedef struct Journal {
    const PawlSim *sim;
    const Things *things;
    Job *job;
    Run *run;
    PawlVec3 feet, last_footing;
    uint32_t mount; /* the mover underfoot, or NONE */
    float boarded_at;
    bool ridden, jumped, crouched;
} Journal;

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
};

const char *pawl_deed_name(PawlDeed deed)
{
    return deeds[deed].name;
}

static void note(Journal *journal, PawlDeed deed, uint32_t index)
{
    PawlRouteStep step = {deed, index, pawl_sim_steps(journal->sim), journal->feet};
    Thing thing = index == NONE ? (Thing){0} : journal->things->items[index];
    thing.role = deed == PAWL_DEED_TAKE_KEY ? ROLE_KEY : thing.role;
    pawl_format(step.text, sizeof step.text, "%s %s", deeds[deed].verb,
                (index == NONE ? pawl_point_text(journal->feet) : pawl_thing_name(&thing)).text);
    job_push(journal->job, &journal->run->route, step);
}

/* A trigger at the door that it opens goes without saying. */
static bool is_doormat(const Thing *thing, const Thing *target)
{
    PawlBounds around = {glms_vec3_subs(thing->bounds.min, 1),
                         glms_vec3_adds(thing->bounds.max, 1)};
    return thing->role == ROLE_TRIGGER && target->role == ROLE_DOOR &&
           pawl_bounds_overlap(around, target->bounds);
}

/* Relays answer after what they activate, so the events are read backwards. Those that only work
 * scenery are no part of the route. */
static void note_activations(Journal *journal)
{
    static const PawlDeed deed_of_role[] = {[ROLE_DOOR] = PAWL_DEED_OPEN_DOOR,
                                            [ROLE_BUTTON] = PAWL_DEED_PRESS_BUTTON,
                                            [ROLE_TRIGGER] = PAWL_DEED_TRIP_TRIGGER,
                                            [ROLE_UNKNOWN] = PAWL_DEED_USE};
    const Thing *things = journal->things->items;
    PawlKeys keys = pawl_activation_by(journal->sim, pawl_player(journal->sim, 0)).keys;
    PawlEvents events = pawl_events(journal->sim, &pawl_activated_event);
    for (const PawlEvent *event = events.end; event != events.first;) {
        event--;
        uint32_t index = pawl_thing_of_entity(journal->sim, event->entity);
        uint32_t end = index == NONE ? NONE : pawl_thing_relayed(journal->things, index, &keys);
        if (end != NONE && things[end].role != ROLE_NONE && deed_of_role[things[index].role] &&
            !is_doormat(&things[index], &things[end])) {
            note(journal, deed_of_role[things[index].role], index);
        }
    }
}

static void note_ends(Journal *journal, const PawlEventType *type, PawlDeed deed)
{
    PawlEvents events = pawl_events(journal->sim, type);
    for (const PawlEvent *event = events.first; event != events.end; event++) {
        for (uint32_t i = 0; i < journal->things->count; i++) {
            const Thing *thing = &journal->things->items[i];
            if (pawl_entity_equal(thing->entity, event->entity) &&
                (deed == PAWL_DEED_EXIT || thing->gives != NONE)) {
                note(journal, deed, i);
            }
        }
    }
}

static void note_movement(Journal *journal, const PawlCharacterState *body, bool crouched)
{
    if (crouched && !journal->crouched) {
        note(journal, PAWL_DEED_CROUCH, NONE);
    }
    journal->crouched = crouched;
    if (body->jumped) {
        note(journal, PAWL_DEED_JUMP, NONE);
        journal->jumped = true;
    } else if (body->grounded) {
        if (!journal->jumped && journal->last_footing.y - body->feet.y > LEAST_DROP) {
            note(journal, PAWL_DEED_DROP, NONE);
        }
        journal->jumped = false;
        journal->last_footing = body->feet;
    }
    const PawlMover *mover =
        pawl_get(journal->sim, pawl_entity_of(journal->sim, body->ground), &pawl_mover_component);
    uint32_t mount = mover ? pawl_thing_of(journal->sim, body->ground) : NONE;
    if (mount != journal->mount) {
        journal->mount = mount;
        journal->boarded_at = mover ? mover->distance : 0;
        journal->ridden = false;
    } else if (mover && !journal->ridden &&
               fabsf(mover->distance - journal->boarded_at) > LEAST_RIDE) {
        note(journal, PAWL_DEED_RIDE, mount);
        journal->ridden = true;
    }
}

void pawl_witness_replay(PawlSim *sim, const Things *things, Job *job, Run *run)
{
    Journal journal = {sim, things, job, run, .mount = NONE, .jumped = true};
    PawlEntity player = pawl_player(sim, 0);
    pawl_sim_restart(sim);
    for (size_t i = 0; i < run->inputs.count && !job->failed; i++) {
        pawl_sim_step(sim, &run->inputs.items[i]);
        PawlCharacterState body = pawl_walker_state(sim, player);
        const PawlPlayer *row = pawl_get(sim, player, &pawl_player_component);
        journal.feet = body.feet;
        job_push(job, &run->trail, body.feet);
        note_movement(&journal, &body, row && row->crouched);
        note_ends(&journal, &pawl_taken_event, PAWL_DEED_TAKE_KEY);
        note_activations(&journal);
        note_ends(&journal, &pawl_reached_event, PAWL_DEED_EXIT);
    }
    run->complete = pawl_sim_outcome(sim) == PAWL_COMPLETE;
}
