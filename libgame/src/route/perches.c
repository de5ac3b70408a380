/* The places other than floors that a flight can start from: solids that are not in the space, each
 * leg of a mover's path, liquids, pushes, teleporters, and the rims that columns leave out.
 *
 * A perch is listed with each cell that it reaches into. The flood touches those contacts as it
 * passes, and each is flown from once, when its perch is open. */
#include "survey.h"

#include <pawl/game/clock.h>

#include <string.h>

enum { LODGED = 250 }; /* millimetres that an arrival may be inside a solid */

#define PANEL 1.0f /* a door up to this thick is too thin for a person to ride */
#define CLIMB_MARGIN 0.3f

/* A rim is no use to a cell whose own floor may be as high. */
static bool reaches_into(const Perch *perch, const Cell *cell)
{
    return perch->object != NONE ||
           (!rect_is_empty(rect_common(cell->rect, box_rect(perch->box))) &&
            cell->floor + cell->slack < perch->box.max[2]);
}

static void add_perch(Survey *survey, Perch perch)
{
    uint32_t index = (uint32_t)survey->perches.count;
    size_t contacts = survey->contacts.count;
    TreeWalk walk = tree_walk(&survey->space.cell_tree, perch.box);
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 2);) {
        uint32_t *first = &survey->visits.items[i].first_contact;
        if (reaches_into(&perch, &survey->space.cells.items[i])) {
            job_push(survey->job, &survey->contacts,
                     (Contact){.perch = index, .cell = i, .next = *first});
            *first = (uint32_t)survey->contacts.count - 1;
        }
    }
    if (survey->contacts.count > contacts) {
        perch.flight.node = survey->space.cell_count + index;
        job_push(survey->job, &survey->perches, perch);
    }
}

static Flight flight_from(Box box)
{
    return (Flight){.from = box_rect(box), .lowest = box.min[2], .height = box.max[2]};
}

static void add_rims(Survey *survey, const Space *space)
{
    for (size_t i = 0; i < space->rims.count; i++) {
        const Rim *rim = &space->rims.items[i];
        float launch = rim->sloped ? survey->jump_bounds.ramp_launch : 0;
        add_perch(survey, (Perch){.box = rim->box,
                                  .flight = pawl_survey_jump(survey, flight_from(rim->box), launch),
                                  .object = NONE});
    }
}

/* The top of a solid that may be anywhere in `sweep`. */
static void add_deck(Survey *survey, uint32_t index, PawlBounds sweep, Opening opening)
{
    const LevelObject *object = &survey->objects->items[index];
    Box box = box_from_bounds(sweep);
    int32_t lowest = box.min[2] + millimetres(object_size(object).y - object->depth);
    box = rect_box(rect_in_touch(survey, box), lowest - survey->space.growth.sunk - SHRINK,
                   box.max[2]);
    float launch = (opening == OPEN_IF_RUNNING ? pawl_survey_launch(survey, object) : 0) +
                   (object->sloped ? survey->jump_bounds.ramp_launch : 0);
    Flight flight = pawl_survey_jump(survey, flight_from(box), launch);
    box.max[2] += SHRINK;
    add_perch(survey, (Perch){.box = box, .flight = flight, .object = index, .opening = opening});
}

/* A plain survey rides no thin door, and gains no height from a door that sinks for good. */
static void add_decks(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    bool is_plain_door = survey->assumptions.effort == EFFORT_PLAIN && object->role == ROLE_DOOR;
    int axis = object_thin_axis(object);
    if (is_plain_door && axis != 1 && object_size(object).raw[axis] <= PANEL) {
        return;
    }
    if (survey->gates[index] != GATE_SHUT) {
        add_deck(survey, index, object->bounds, OPEN_ALWAYS);
    }
    if (!object->logic.moves || object->speed == 0) {
        return;
    }
    PawlBounds end = pawl_bounds_move(object->bounds, object->travel);
    bool sinks = is_plain_door && object->one_way && object->travel.y < 0;
    add_deck(survey, index,
             sinks ? end
                   : pawl_bounds_join(pawl_bounds_move(object->bounds, object->far_stop), end),
             OPEN_IF_RUNNING);
    uint32_t stops = object->slides ? 0 : pawl_mover_stop_count(survey->sim, object->entity);
    for (uint32_t leg = 0; leg + 1 < stops; leg++) {
        float from = pawl_mover_stop(survey->sim, object->entity, leg).distance;
        float to = pawl_mover_stop(survey->sim, object->entity, leg + 1).distance;
        add_deck(survey, index, pawl_mover_bounds_between(survey->sim, object->entity, from, to),
                 OPEN_IF_RUNNING);
    }
}

/* A swimmer has its waist under the surface, and climbs out onto a ledge as high as its head. It
 * keeps any upward speed that it came in with. */
static void add_liquid(Survey *survey, uint32_t index, PawlBounds bounds)
{
    const PawlSimTuning *tuning = survey->tuning;
    Box box = box_from_bounds(bounds);
    box.min[2] -= millimetres(tuning->player_size.y / 2) + SHRINK;
    box.max[2] -= millimetres(pawl_min(tuning->crouch_height, tuning->player_size.y) / 2) - SHRINK;
    Flight flight = pawl_survey_jump(survey, flight_from(box), survey->jump_bounds.launch);
    float gravity = pawl_max(tuning->movement.gravity, 0.001f);
    float stroke = pawl_max(tuning->movement.sprint_speed, tuning->movement.walk_speed);
    float climb = pawl_max(tuning->player_size.y + CLIMB_MARGIN, stroke * stroke / (2 * gravity));
    flight.rise = pawl_min(pawl_max(flight.rise, 1000 * climb), SKY);
    flight.hang_time = pawl_max(flight.hang_time, sqrtf(2 * climb / gravity));
    add_perch(survey, (Perch){.box = box, .flight = flight, .object = index});
}

/* A jump replaces the push's upward speed and does not add to it, but may come late. */
static void add_push(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    const PawlCharacterTuning *movement = &survey->tuning->movement;
    PawlVec3 velocity = object->logic.velocity;
    Box box = box_in_touch(survey, box_from_bounds(object->place));
    Flight flight = pawl_survey_jump(survey, flight_from(box), 0);
    float up = pawl_survey_launch(survey, object);
    float rising = up / pawl_max(movement->gravity, 0.001f);
    float higher = up * (rising / 2 + movement->coyote_time + 2 * PAWL_STEP_SECONDS);
    flight.rise = pawl_min(flight.rise + 1000 * higher, SKY);
    flight.hang_time += rising;
    flight.boost = pawl_vec3_flat_length(velocity);
    add_perch(survey, (Perch){.box = box, .flight = flight, .object = index});
}

static void add_teleporter(Survey *survey, uint32_t index)
{
    const LevelObjects *objects = survey->objects;
    const LevelObject *object = &objects->items[index];
    float range = object->logic.stimuli & PAWL_ON_USE ? survey->tuning->use_range : 0;
    Box box = box_in_touch(survey, box_grown(box_from_bounds(object->place), millimetres(range)));
    for (uint32_t i = 0; i < objects->count && job_spend(survey->job, 1); i++) {
        const PawlEntityDef *def = objects->items[i].def;
        if (def->name && strcmp(def->name, object->logic.destination) == 0) {
            Box feet = box_grown(box_from_bounds((PawlBounds){def->at, def->at}), LODGED);
            Flight flight = pawl_survey_jump(survey, flight_from(feet), 0);
            flight.boost = fabsf(object->logic.exit_speed);
            add_perch(survey, (Perch){.box = box,
                                      .flight = flight,
                                      .object = index,
                                      .opening = OPEN_IF_ARMED,
                                      .remote = true});
        }
    }
}

static void add_local_perches(Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    const PawlEntityDef *def = object->def;
    if (object->logic.is_solid && object->role != ROLE_CRATE) {
        add_decks(survey, index);
    }
    if (object->logic.pushes && acts_on_players(&object->logic)) {
        add_push(survey, index);
    }
    for (size_t i = 0; object->logic.is_liquid && i < def->brush_count; i++) {
        add_liquid(survey, index, pawl_brush_bounds(&def->brushes[i]));
    }
    if (object->logic.is_liquid && def->brush_count == 0) {
        add_liquid(survey, index, object->bounds);
    }
}

void pawl_survey_find_perches(Survey *survey)
{
    survey->perches.count = survey->contacts.count = survey->touched.count = 0;
    for (uint32_t i = 0; i < survey->objects->count && !survey->job->failed; i++) {
        const PawlLogic *logic = &survey->objects->items[i].logic;
        if (logic->destination && is_by_hand(logic)) {
            add_teleporter(survey, i);
        }
        if (!flies(survey)) {
            add_local_perches(survey, i);
        }
    }
    /* A person does not climb by what sticks out of a slanted wall. */
    if (!flies(survey) && survey->assumptions.effort != EFFORT_PLAIN) {
        add_rims(survey, &survey->brushes);
        add_rims(survey, &survey->space);
    }
}

static bool is_open(const Survey *survey, const Perch *perch)
{
    if (perch->opening != OPEN_IF_ARMED) {
        return perch->opening == OPEN_ALWAYS || is_running(survey, perch->object);
    }
    const Finding *finding = &survey->findings[perch->object];
    return finding->reached &&
           (finding->fired > 0 || survey->objects->items[perch->object].logic.armed_for == 0);
}

/* Deep in a solid, there is no telling where the body comes out. */
static void arrive(Survey *survey, Flight flight)
{
    bool any = false;
    TreeWalk walk =
        tree_walk(&survey->space.cell_tree, rect_box(flight.from, flight.lowest, flight.height));
    for (; tree_next(&walk, &flight.cell) && job_spend(survey->job, 1); any = true) {
        pawl_survey_fly(survey, flight);
    }
    survey->valid &= any;
}

void pawl_survey_fly_from_perches(Survey *survey)
{
    size_t waiting = 0;
    for (size_t i = 0; i < survey->touched.count && job_spend(survey->job, 1); i++) {
        uint32_t index = survey->touched.items[i];
        Contact *contact = &survey->contacts.items[index];
        Perch *perch = &survey->perches.items[contact->perch];
        if (contact->state == CONTACT_FLOWN || perch->spent) {
            continue;
        }
        if (!is_open(survey, perch)) {
            survey->touched.items[waiting++] = index;
            continue;
        }
        contact->state = CONTACT_FLOWN;
        if (perch->object != NONE) {
            survey->findings[perch->object].boarded = true;
        }
        perch->flight.cell = contact->cell;
        perch->flight.source = perch->object == NONE ? contact->source : contact->cell;
        perch->spent = perch->remote;
        (perch->remote ? arrive : pawl_survey_fly)(survey, perch->flight);
    }
    survey->touched.count = waiting;
}
