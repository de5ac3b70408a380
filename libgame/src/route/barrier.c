/* The causes that lie in the level's shape. The survey is run again with its movers repaired, with
 * flight, and with higher and longer jumps; the least change that gets through names the fault. */
#include "explain.h"

#include <string.h>

enum { BISECTIONS = 8, BESIDE = 1000 /* millimetres from a mover to a floor that it serves */ };

#define HIGHEST_LEDGE 25.0f
#define LOW_LEDGE 2.0f /* above a jump */
#define FASTEST_LEAP 100.0f
#define LONGEST_STRETCH 40.0f
#define STRETCH_STEP 0.2f

/* In the order in which they are suspected. */
typedef enum Defect { DEFECT_OBSTRUCTS, DEFECT_SHORT, DEFECT_IDLE, DEFECT_COUNT } Defect;

typedef struct Repair {
    Defect defect;
    uint32_t thing;
    PawlVec3 travel;
    PawlVec3 landing; /* that a short one misses */
    float shortfall;
} Repair;

typedef struct Inquiry {
    Survey survey; /* of `things` */
    Things things; /* a copy, to be repaired */
    const Things *original;
    PAWL_ARRAY(Repair) repairs;
    uint32_t colour;
} Inquiry;

static bool gets_there(Inquiry *inquiry, Terms terms)
{
    pawl_survey_run(&inquiry->survey, terms);
    return pawl_survey_source(&inquiry->survey, inquiry->colour) != NONE;
}

/* The travel that leaves none of a mover where it was. One that goes nowhere useful is raised. */
static PawlVec3 travel_to_clear(const Thing *thing)
{
    PawlVec3 size = glms_vec3_adds(thing_size(thing), 0.01f);
    float scale = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        bool through = thing->role == ROLE_DOOR && axis == thing_thin_axis(thing) && axis != 1;
        if (thing->travel.raw[axis] != 0 && !through) {
            scale = pawl_min(scale, size.raw[axis] / fabsf(thing->travel.raw[axis]));
        }
    }
    return scale < 1000 ? glms_vec3_scale(thing->travel, pawl_max(scale, 1))
                        : pawl_vec3(0, size.y, 0);
}

/* Whether a body could stand on the middle of a mover that is here. */
static bool has_room_on(const Survey *survey, PawlBounds place)
{
    PawlVec3 feet = pawl_bounds_centre(place);
    feet.y = place.max.y;
    TreeWalk walk = tree_walk(&survey->space.cell_tree, box_from_bounds((PawlBounds){feet, feet}));
    uint32_t cell = 0;
    return tree_next(&walk, &cell);
}

/* A floor beside the top of a mover that is here, or NONE. One that was boarded needs a new floor,
 * and one that was not a floor that is reached. */
static uint32_t landing_beside(Survey *survey, PawlBounds place, bool boarded)
{
    Box box = box_from_bounds(place);
    Box beside = rect_box(rect_grown(box_rect(box), BESIDE, BESIDE), box.max[2] - BESIDE / 2,
                          box.max[2] + BESIDE / 2);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, beside);
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        const Cell *cell = &survey->space.cells.items[i];
        if (cell->footing == FOOTING_FIRM && cell->floor >= beside.min[2] &&
            is_visited(survey, i) != boarded) {
            return i;
        }
    }
    return NONE;
}

/* Carries a mover on past the end of its travel, until it meets a landing or a wall. */
static bool find_stretch(Survey *survey, Repair *repair)
{
    const Thing *thing = &survey->things->items[repair->thing];
    PawlVec3 direction = pawl_vec3_direction(thing->travel);
    PawlBounds end = bounds_moved(thing->bounds, thing->travel);
    end.min.y = end.max.y;
    for (int step = 1; (float)step * STRETCH_STEP < LONGEST_STRETCH; step++) {
        PawlVec3 further = glms_vec3_scale(direction, (float)step * STRETCH_STEP);
        PawlBounds place = bounds_moved(end, further);
        uint32_t cell = landing_beside(survey, place, survey->findings[repair->thing].boarded);
        if (cell != NONE) {
            repair->travel = glms_vec3_add(thing->travel, further);
            repair->landing =
                cell_point_near(&survey->space.cells.items[cell], box_rect(box_from_bounds(end)));
            repair->shortfall = glms_vec3_dot(
                glms_vec3_sub(repair->landing, pawl_bounds_nearest(end, repair->landing)),
                direction);
            return true;
        }
        if (!has_room_on(survey, place)) {
            break;
        }
    }
    return false;
}

/* Goes by what the survey last found. */
static bool find_repair(Survey *survey, Repair *repair)
{
    const Thing *thing = &survey->things->items[repair->thing];
    bool runs = is_running(survey, repair->thing);
    switch (repair->defect) {
    case DEFECT_OBSTRUCTS:
        repair->travel = travel_to_clear(thing);
        return glms_vec3_distance2(repair->travel, thing->travel) > 0;
    case DEFECT_SHORT:
        return runs && glms_vec3_norm2(thing->travel) > 0 && find_stretch(survey, repair);
    default:
        return !runs;
    }
}

static void list_repairs(Inquiry *inquiry)
{
    /* Lifts and platforms come first: a door is seldom meant to be ridden. */
    for (int turn = 0; turn < 2 * DEFECT_COUNT; turn++) {
        for (uint32_t i = 0; i < inquiry->things.count && !inquiry->survey.job->failed; i++) {
            const Thing *thing = &inquiry->things.items[i];
            Repair repair = {.defect = turn % DEFECT_COUNT, .thing = i, .travel = thing->travel};
            bool its_turn = (thing->role == ROLE_DOOR) == (turn >= DEFECT_COUNT);
            bool upright = thing->role == ROLE_DOOR && thing_thin_axis(thing) != 1;
            if (thing_moves(thing) && its_turn && !(upright && repair.defect != DEFECT_OBSTRUCTS) &&
                find_repair(&inquiry->survey, &repair)) {
                job_push(inquiry->survey.job, &inquiry->repairs, repair);
            }
        }
    }
}

/* Makes the first `count` repairs, and no others. */
static void apply_repairs(Inquiry *inquiry, size_t count)
{
    Thing *things = inquiry->things.items;
    memcpy(things, inquiry->original->items, inquiry->things.count * sizeof *things);
    for (const Repair *repair = inquiry->repairs.items; count > 0; repair++, count--) {
        Thing *thing = &things[repair->thing];
        if (repair->defect == DEFECT_IDLE) {
            thing->role = ROLE_PLATFORM;
        } else {
            thing->travel = repair->travel;
        }
    }
    pawl_space_free(&inquiry->survey.space);
}

static void describe_repair(const Inquiry *inquiry, const Repair *repair, Cause *cause)
{
    const Thing *thing = &inquiry->original->items[repair->thing];
    const PawlSimTuning *tuning = inquiry->survey.tuning;
    Text name = pawl_thing_name(thing);
    cause->culprit = repair->thing;
    if (repair->defect == DEFECT_IDLE) {
        pawl_cause_append(cause, "%s is needed, and nothing that sets it going is in reach",
                          name.text);
    } else if (repair->defect == DEFECT_SHORT) {
        pawl_cause_append(cause, "%s stops %s m short of the floor at %s", name.text,
                          pawl_length_text(repair->shortfall).text,
                          pawl_point_text(repair->landing).text);
    } else if (glms_vec3_norm2(thing->travel) == 0) {
        pawl_cause_append(cause, "%s is in the way, and never moves", name.text);
    } else {
        pawl_cause_append(
            cause,
            "%s opens too little: its travel of %s m leaves no opening %s m wide and %s m high",
            name.text, pawl_length_text(glms_vec3_norm(thing->travel)).text,
            pawl_length_text(tuning->player_size.x).text,
            pawl_length_text(tuning->crouch_height).text);
    }
}

/* If all the repairs together get there, blames the last of the fewest that do. */
static bool blame_mover(Inquiry *inquiry, Effort effort, Cause *cause)
{
    Terms terms = pawl_terms_with_all_keys(effort);
    size_t too_few = 0;
    size_t enough = inquiry->repairs.count;
    apply_repairs(inquiry, enough);
    if (enough == 0 || !gets_there(inquiry, terms)) {
        return false;
    }
    while (too_few + 1 < enough) {
        size_t count = (too_few + enough) / 2;
        apply_repairs(inquiry, count);
        *(gets_there(inquiry, terms) ? &enough : &too_few) = count;
    }
    describe_repair(inquiry, &inquiry->repairs.items[enough - 1], cause);
    return true;
}

/* A flight that the player is not quite strong enough for. */
typedef struct Leap {
    bool found;
    PawlVec3 takeoff, landing;
    float
        ledge; /* the landing's height over the best floor at its foot; infinite if there is none */
    bool steep; /* a slope too steep to stand on leads up to it */
} Leap;

static void look_below(const Survey *survey, const bool *was_reached, const Cell *landing,
                       Leap *leap)
{
    Box around =
        rect_box(rect_grown(landing->rect, 2 * BESIDE, 2 * BESIDE), -SKY, landing->floor - 1);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, around);
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        const Cell *cell = &survey->space.cells.items[i];
        if (was_reached[i] && cell->footing == FOOTING_FIRM && cell->ceiling > landing->floor) {
            leap->ledge = pawl_min(leap->ledge, metres(landing->floor - cell->floor));
        }
        leap->steep |=
            cell->footing == FOOTING_STEEP && rect_distance(cell->rect, landing->rect) == 0;
    }
}

/* Along the way back from a thing, the first flight that a slightly weaker jump did not allow. */
static Leap trace_back(const Survey *survey, const bool *was_reached, uint32_t goal)
{
    uint32_t cell = survey->findings[goal].cell;
    const Cell *cells = survey->space.cells.items;
    uint32_t from = cell == NONE ? NONE : survey->visits.items[cell].from;
    while (from != NONE && !was_reached[from]) {
        cell = from;
        from = survey->visits.items[cell].from;
    }
    if (from == NONE || (was_reached[cell] && cells[cell].footing != FOOTING_VOID)) {
        return (Leap){0};
    }
    Leap leap = {.found = true,
                 .takeoff = cell_point_near(&cells[from], cells[cell].rect),
                 .landing = cell_point_near(&cells[cell], cells[from].rect),
                 .ledge = INFINITY};
    if (cells[cell].footing == FOOTING_VOID) {
        leap.landing = survey->things->items[goal].def->at;
    } else {
        look_below(survey, was_reached, &cells[cell], &leap);
    }
    return leap;
}

/* Bisects for the least extra speed, or else rise, that gets there. */
static Leap find_leap(Inquiry *inquiry, Effort effort, bool by_speed)
{
    Survey *survey = &inquiry->survey;
    Terms terms = pawl_terms_with_all_keys(effort);
    float *extra = by_speed ? &terms.extra_speed : &terms.extra_rise;
    float step = *extra = by_speed ? FASTEST_LEAP : HIGHEST_LEDGE;
    if (!gets_there(inquiry, terms)) {
        return (Leap){0};
    }
    for (int i = 0; i < BISECTIONS; i++) {
        step /= 2;
        *extra -= step;
        *extra += gets_there(inquiry, terms) ? 0 : step;
    }
    Terms enough = terms;
    *extra -= step;
    pawl_survey_run(survey, terms);
    bool *was_reached = job_alloc(survey->job, survey->visits.count, sizeof *was_reached);
    for (uint32_t i = 0; was_reached && i < survey->visits.count; i++) {
        was_reached[i] = is_visited(survey, i);
    }
    Leap leap = {0};
    if (gets_there(inquiry, enough) && survey->valid) {
        leap = trace_back(survey, was_reached, pawl_survey_source(survey, inquiry->colour));
    }
    pawl_free(survey->job->allocator, was_reached);
    return leap;
}

/* The far side of a gap is also a ledge over its bottom, so a gap is blamed if speed can cross it,
 * unless that ledge is low. */
static void blame_leap(Inquiry *inquiry, Effort effort, Cause *cause)
{
    float jump = inquiry->survey.reach.jump_height;
    Leap up = find_leap(inquiry, effort, false);
    bool is_ledge = up.found && up.ledge > jump && !isinf(up.ledge);
    bool is_low = is_ledge && (up.steep || up.ledge < jump + LOW_LEDGE);
    Leap across = is_low ? (Leap){0} : find_leap(inquiry, effort, true);
    if (is_ledge && (!across.found || across.landing.y - across.takeoff.y >= up.ledge - 0.01f)) {
        pawl_cause_append(cause, "the ledge at %s is too high%s: %s m up, and a jump rises %s m",
                          pawl_point_text(up.landing).text,
                          up.steep ? ", and its ramp too steep" : "",
                          pawl_length_text(up.ledge).text, pawl_length_text(jump).text);
    } else if (across.found) {
        pawl_cause_append(cause, "the gap from %s to %s is too wide to jump",
                          pawl_point_text(across.takeoff).text,
                          pawl_point_text(across.landing).text);
    } else if (up.found) {
        pawl_cause_append(cause, "the place at %s is too high for a jump from %s",
                          pawl_point_text(up.landing).text, pawl_point_text(up.takeoff).text);
    } else {
        pawl_cause_append(cause, "it is too high, or too far from any floor, for a jump");
    }
}

static void inquire(Inquiry *inquiry, Effort effort, Cause *cause)
{
    Terms flight = pawl_terms_with_all_keys(EFFORT_FLIGHT);
    apply_repairs(inquiry, 0);
    bool sealed = !gets_there(inquiry, flight);
    pawl_survey_run(&inquiry->survey, pawl_terms_with_all_keys(effort));
    list_repairs(inquiry);
    if (blame_mover(inquiry, sealed ? EFFORT_FLIGHT : effort, cause)) {
        return;
    }
    if (sealed) {
        const PawlSimTuning *tuning = inquiry->survey.tuning;
        pawl_cause_append(cause,
                          "it is sealed off, with no opening %s m wide and %s m high on the way",
                          pawl_length_text(tuning->player_size.x).text,
                          pawl_length_text(tuning->crouch_height).text);
    } else {
        /* The repairs stay, since what they leave is a fault of another sort. */
        blame_leap(inquiry, effort, cause);
    }
}

void pawl_explain_barrier(Survey *survey, Effort effort, uint32_t colour, Cause *cause)
{
    Job *job = survey->job;
    Inquiry inquiry = {.things = *survey->things, .original = survey->things, .colour = colour};
    inquiry.survey =
        pawl_survey_create(survey->sim, survey->things, survey->reach, survey->start, job);
    inquiry.survey.things = &inquiry.things;
    inquiry.things.items = job_alloc(job, inquiry.things.count, sizeof(Thing));
    if (!job->failed) {
        inquire(&inquiry, effort, cause);
    }
    pawl_survey_free(&inquiry.survey);
    pawl_free(job->allocator, inquiry.things.items);
    pawl_free(job->allocator, inquiry.repairs.items);
}
