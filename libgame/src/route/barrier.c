/* The causes that lie in the level's shape and machinery. The survey is run again with its machines
 * repaired, with flight, and with higher and longer jumps; the least change that gets through names
 * the fault. */
#include "explain.h"

#include <string.h>

enum { BISECTIONS = 8, BESIDE = 1000 /* millimetres from a mover to a floor that it serves */ };

#define HIGHEST_LEDGE 25.0f
#define LOW_LEDGE 2.0f /* above a jump */
#define FASTEST_LEAP 100.0f
#define LONGEST_STRETCH 40.0f
#define STRETCH_STEP 0.2f
#define STRONGER 2.0f /* the speed of a repaired push, as a multiple */

typedef enum Defect {
    DEFECT_SHUT,      /* a solid that nothing moves or removes */
    DEFECT_OBSTRUCTS, /* a mover that does not get out of the way */
    DEFECT_SHORT,
    DEFECT_IDLE, /* a mover or remote teleporter that nothing starts */
    DEFECT_WEAK  /* a push */
} Defect;

typedef struct Repair {
    Defect defect;
    uint32_t object;
    PawlVec3 travel;
    PawlVec3 landing; /* the floor that a mover with too short a travel misses */
    float shortfall;
} Repair;

typedef struct Diagnosis {
    Survey survey;         /* of `objects` */
    LevelObjects objects;  /* a copy, to be repaired */
    LevelObject *original; /* the same before any repair */
    PAWL_ARRAY(Repair) repairs;
    uint32_t colour;
} Diagnosis;

static bool gets_there(Diagnosis *diagnosis, Assumptions assumptions)
{
    assumptions.hasty = diagnosis->colour == NONE;
    pawl_survey_run(&diagnosis->survey, assumptions);
    return pawl_survey_source(&diagnosis->survey, diagnosis->colour) != NONE;
}

/* The travel that leaves none of a mover where it was. If its direction cannot do that, it goes
 * up. */
static PawlVec3 travel_to_clear(const LevelObject *object)
{
    PawlVec3 size = glms_vec3_adds(object_size(object), 0.01f);
    float scale = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        bool through = object->role == ROLE_DOOR && axis == object_thin_axis(object) && axis != 1;
        if (object->travel.raw[axis] != 0 && !through) {
            scale = pawl_min(scale, size.raw[axis] / fabsf(object->travel.raw[axis]));
        }
    }
    return scale < 1000 ? glms_vec3_scale(object->travel, pawl_max(scale, 1))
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

/* A floor beside the top of a mover that is here, or NONE. For a mover that was boarded the floor
 * must be unreached, and otherwise reached. */
static uint32_t landing_beside(Survey *survey, PawlBounds place, bool boarded)
{
    Box box = box_from_bounds(place);
    Box beside = rect_box(rect_grown(box_rect(box), BESIDE, BESIDE), box.max[2] - BESIDE / 2,
                          box.max[2] + BESIDE / 2);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, beside);
    for (uint32_t i = 0; tree_next(&walk, &i) && job_spend(survey->job, 1);) {
        const Cell *cell = &survey->space.cells.items[i];
        if (cell->kind == FLOOR_FIRM && cell->floor >= beside.min[2] &&
            is_visited(survey, i) != boarded) {
            return i;
        }
    }
    return NONE;
}

/* Carries a mover on past the end of its travel, until it meets a landing or a wall. */
static bool find_stretch(Survey *survey, PawlVec3 direction, Repair *repair)
{
    const LevelObject *object = &survey->objects->items[repair->object];
    PawlBounds end = pawl_bounds_move(object->bounds, object->travel);
    end.min.y = end.max.y;
    for (int step = 1; (float)step * STRETCH_STEP < LONGEST_STRETCH; step++) {
        PawlVec3 further = glms_vec3_scale(direction, (float)step * STRETCH_STEP);
        PawlBounds place = pawl_bounds_move(end, further);
        uint32_t cell = landing_beside(survey, place, survey->findings[repair->object].boarded);
        if (cell != NONE) {
            repair->travel = glms_vec3_add(object->travel, further);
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

/* Fills in a repair from the survey's last run. False if the mover does not have that defect. */
static bool find_repair(Survey *survey, Repair *repair)
{
    const LevelObject *object = &survey->objects->items[repair->object];
    const Finding *finding = &survey->findings[repair->object];
    bool runs = is_running(survey, repair->object);
    bool upright = object->role == ROLE_DOOR && object_thin_axis(object) != 1;
    bool carries = object_moves(object) && !upright;
    switch (repair->defect) {
    case DEFECT_SHUT:
        return pawl_survey_gate(survey, repair->object) == GATE_SHUT;
    case DEFECT_OBSTRUCTS:
        repair->travel = travel_to_clear(object);
        return object_moves(object) && object->slides &&
               glms_vec3_distance2(repair->travel, object->travel) > 0;
    case DEFECT_SHORT:
        return carries && runs && glms_vec3_norm2(object->travel) > 0 &&
               (find_stretch(survey, pawl_vec3_direction(object->travel), repair) ||
                (!object->slides && find_stretch(survey, pawl_vec3(0, 1, 0), repair)));
    case DEFECT_IDLE:
        return carries ? !runs : object->logic.armed_for > 0 && finding->fired == 0;
    default:
        return object->logic.pushes && finding->boarded;
    }
}

typedef enum Suspects { THE_REACHED, THE_UNREACHED, ALL_BUT_DOORS, DOORS } Suspects;

static void list_repairs(Diagnosis *diagnosis)
{
    /* Lifts and platforms come before doors, which are seldom meant to be ridden. */
    static const struct {
        Defect defect;
        Suspects suspects;
    } turns[] = {{DEFECT_SHUT, THE_REACHED},
                 {DEFECT_SHUT, THE_UNREACHED},
                 {DEFECT_OBSTRUCTS, ALL_BUT_DOORS},
                 {DEFECT_SHORT, ALL_BUT_DOORS},
                 {DEFECT_IDLE, ALL_BUT_DOORS},
                 {DEFECT_OBSTRUCTS, DOORS},
                 {DEFECT_SHORT, DOORS},
                 {DEFECT_IDLE, DOORS},
                 {DEFECT_WEAK, THE_REACHED}};
    Survey *survey = &diagnosis->survey;
    for (size_t turn = 0; turn < PAWL_COUNT(turns); turn++) {
        for (uint32_t i = 0; i < diagnosis->objects.count && !survey->job->failed; i++) {
            const LevelObject *object = &diagnosis->objects.items[i];
            Repair repair = {.defect = turns[turn].defect, .object = i, .travel = object->travel};
            Suspects suspects = turns[turn].suspects;
            bool its_turn = suspects < ALL_BUT_DOORS
                                ? survey->findings[i].reached == (suspects == THE_REACHED)
                                : (object->role == ROLE_DOOR) == (suspects == DOORS);
            if (its_turn && find_repair(survey, &repair)) {
                job_push(survey->job, &diagnosis->repairs, repair);
            }
        }
    }
}

/* Repairs only add to what is reached, so a gate that the last run opened may start out open in
 * all that follow. That saves them most of their floods. */
static void keep_gates_open(Diagnosis *diagnosis)
{
    for (uint32_t i = 0; i < diagnosis->objects.count; i++) {
        Gate gate = pawl_survey_gate(&diagnosis->survey, i);
        diagnosis->original[i].blocks &= gate != GATE_GONE;
        diagnosis->original[i].opens_by_hand |= gate == GATE_SLIDING;
    }
}

/* Makes the first `count` repairs, and no others. */
static void apply_repairs(Diagnosis *diagnosis, size_t count)
{
    LevelObject *objects = diagnosis->objects.items;
    memcpy(objects, diagnosis->original, diagnosis->objects.count * sizeof *objects);
    for (const Repair *repair = diagnosis->repairs.items; count > 0; repair++, count--) {
        LevelObject *object = &objects[repair->object];
        switch (repair->defect) {
        case DEFECT_SHUT:
            object->blocks = false;
            break;
        case DEFECT_IDLE:
            object->role = object_moves(object) ? ROLE_PLATFORM : object->role;
            object->logic.armed_for = 0;
            break;
        case DEFECT_WEAK:
            object->logic.velocity = glms_vec3_scale(object->logic.velocity, STRONGER);
            break;
        default:
            object->travel = repair->travel;
        }
    }
    pawl_space_free(&diagnosis->survey.space);
}

static void describe_stiff_mover(const Survey *survey, const LevelObject *mover, Cause *cause)
{
    const PawlSimTuning *tuning = survey->tuning;
    Text name = pawl_object_name(mover);
    if (glms_vec3_norm2(mover->travel) == 0) {
        pawl_cause_append(cause, "%s is in the way, and never moves", name.text);
    } else {
        pawl_cause_append(
            cause,
            "%s opens too little: its travel of %s m leaves no opening %s m wide and %s m high",
            name.text, pawl_length_text(glms_vec3_norm(mover->travel)).text,
            pawl_length_text(tuning->player_size.x).text,
            pawl_length_text(tuning->crouch_height).text);
    }
}

/* The survey's last run is the one that lacks only this repair. */
static void describe_repair(const Diagnosis *diagnosis, const Repair *repair, Cause *cause)
{
    const LevelObject *object = &diagnosis->original[repair->object];
    Text name = pawl_object_name(object);
    cause->culprit = repair->object;
    if (repair->defect == DEFECT_SHUT) {
        pawl_explain_shut_gate(&diagnosis->survey, repair->object, cause);
    } else if (repair->defect == DEFECT_WEAK) {
        pawl_cause_append(cause, "%s is too weak: %s m/s does not carry the player far enough",
                          name.text, pawl_length_text(glms_vec3_norm(object->logic.velocity)).text);
    } else if (repair->defect == DEFECT_IDLE) {
        pawl_cause_append(cause, "%s is needed, and nothing that sets it going is in reach",
                          name.text);
    } else if (repair->defect == DEFECT_SHORT) {
        pawl_cause_append(cause, "%s stops %s m short of the floor at %s", name.text,
                          pawl_length_text(repair->shortfall).text,
                          pawl_point_text(repair->landing).text);
    } else {
        describe_stiff_mover(&diagnosis->survey, object, cause);
    }
}

/* If all the repairs together reach the goal, bisects for the shortest prefix of them that does,
 * and blames its last. */
static bool blame_machine(Diagnosis *diagnosis, Effort effort, Cause *cause)
{
    Assumptions assumptions = pawl_assumptions_with_all_keys(effort);
    size_t too_few = 0;
    size_t enough = diagnosis->repairs.count;
    apply_repairs(diagnosis, enough);
    if (enough == 0 || !gets_there(diagnosis, assumptions)) {
        return false;
    }
    while (too_few + 1 < enough) {
        size_t count = (too_few + enough) / 2;
        apply_repairs(diagnosis, count);
        *(gets_there(diagnosis, assumptions) ? &enough : &too_few) = count;
    }
    const Repair *last = &diagnosis->repairs.items[too_few];
    if (last->defect == DEFECT_SHUT) {
        apply_repairs(diagnosis, too_few);
        gets_there(diagnosis, assumptions);
    }
    describe_repair(diagnosis, last, cause);
    return true;
}

/* A flight that is just beyond the player's jump. */
typedef struct Leap {
    bool found;
    PawlVec3 takeoff, landing;
    float ledge; /* the landing's height over the best floor at its foot, or infinity */
    bool steep;  /* a slope too steep to stand on leads up to it */
} Leap;

static void look_below(const Survey *survey, const bool *was_reached, const Cell *landing,
                       Leap *leap)
{
    Box around =
        rect_box(rect_grown(landing->rect, 2 * BESIDE, 2 * BESIDE), -SKY, landing->floor - 1);
    TreeWalk walk = tree_walk(&survey->space.cell_tree, around);
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        const Cell *cell = &survey->space.cells.items[i];
        if (was_reached[i] && cell->kind == FLOOR_FIRM && cell->ceiling > landing->floor) {
            leap->ledge = pawl_min(leap->ledge, metres(landing->floor - cell->floor));
        }
        leap->steep |= cell->kind == FLOOR_STEEP && rect_distance(cell->rect, landing->rect) == 0;
    }
}

/* Along the way back from an object, the first flight that a slightly weaker jump did not allow. */
static Leap trace_back(const Survey *survey, const bool *was_reached, uint32_t goal)
{
    uint32_t cell = survey->findings[goal].cell;
    const Cell *cells = survey->space.cells.items;
    uint32_t from = cell == NONE ? NONE : survey->visits.items[cell].from;
    while (from != NONE && !was_reached[from]) {
        cell = from;
        from = survey->visits.items[cell].from;
    }
    if (from == NONE || (was_reached[cell] && cells[cell].kind != FLOOR_VOID)) {
        return (Leap){0};
    }
    Leap leap = {.found = true,
                 .takeoff = cell_point_near(&cells[from], cells[cell].rect),
                 .landing = cell_point_near(&cells[cell], cells[from].rect),
                 .ledge = INFINITY};
    if (cells[cell].kind == FLOOR_VOID) {
        leap.landing = survey->objects->items[goal].def->at;
    } else {
        look_below(survey, was_reached, &cells[cell], &leap);
    }
    return leap;
}

/* Bisects for the least extra speed, or else rise, that gets there. */
static Leap find_leap(Diagnosis *diagnosis, Effort effort, bool by_speed)
{
    Survey *survey = &diagnosis->survey;
    Assumptions assumptions = pawl_assumptions_with_all_keys(effort);
    float *extra = by_speed ? &assumptions.extra_speed : &assumptions.extra_rise;
    float step = *extra = by_speed ? FASTEST_LEAP : HIGHEST_LEDGE;
    if (!gets_there(diagnosis, assumptions)) {
        return (Leap){0};
    }
    for (int i = 0; i < BISECTIONS; i++) {
        step /= 2;
        *extra -= step;
        *extra += gets_there(diagnosis, assumptions) ? 0 : step;
    }
    Assumptions enough = assumptions;
    *extra -= step;
    pawl_survey_run(survey, assumptions);
    size_t cell_count = survey->visits.count;
    bool *was_reached = job_alloc(survey->job, cell_count, sizeof *was_reached);
    for (uint32_t i = 0; was_reached && i < survey->visits.count; i++) {
        was_reached[i] = is_visited(survey, i);
    }
    Leap leap = {0};
    if (gets_there(diagnosis, enough) && survey->valid && survey->visits.count == cell_count) {
        leap = trace_back(survey, was_reached, pawl_survey_source(survey, diagnosis->colour));
    }
    pawl_free(survey->job->allocator, was_reached);
    return leap;
}

/* The far side of a gap is also a ledge over its bottom, so a gap is blamed if speed can cross it,
 * unless that ledge is low. */
static void blame_leap(Diagnosis *diagnosis, Effort effort, Cause *cause)
{
    float jump = diagnosis->survey.reach.jump_height;
    Leap up = find_leap(diagnosis, effort, false);
    bool is_ledge = up.found && up.ledge > jump && !isinf(up.ledge);
    bool is_low = is_ledge && (up.steep || up.ledge < jump + LOW_LEDGE);
    Leap across = is_low ? (Leap){0} : find_leap(diagnosis, effort, true);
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

static void blame_walls(const PawlSimTuning *tuning, Cause *cause)
{
    pawl_cause_append(cause, "it is sealed off, with no opening %s m wide and %s m high on the way",
                      pawl_length_text(tuning->player_size.x).text,
                      pawl_length_text(tuning->crouch_height).text);
}

static void diagnose(Diagnosis *diagnosis, Effort effort, Cause *cause)
{
    Assumptions flight = pawl_assumptions_with_all_keys(EFFORT_FLIGHT);
    apply_repairs(diagnosis, 0);
    bool sealed = !gets_there(diagnosis, flight);
    pawl_survey_run(&diagnosis->survey, pawl_assumptions_with_all_keys(effort));
    list_repairs(diagnosis);
    keep_gates_open(diagnosis);
    if (blame_machine(diagnosis, sealed ? EFFORT_FLIGHT : effort, cause)) {
        return;
    }
    if (sealed) {
        blame_walls(diagnosis->survey.tuning, cause);
    } else {
        /* The repairs stay applied, so that what is blamed is not a mover. */
        blame_leap(diagnosis, effort, cause);
    }
}

void pawl_explain_barrier(Survey *survey, Effort effort, uint32_t colour, Cause *cause)
{
    Job *job = survey->job;
    Diagnosis diagnosis = {.objects = *survey->objects, .colour = colour};
    diagnosis.survey =
        pawl_survey_create(survey->sim, survey->objects, survey->reach, survey->start, job);
    diagnosis.survey.objects = &diagnosis.objects;
    diagnosis.objects.items = job_alloc(job, diagnosis.objects.count, sizeof(LevelObject));
    diagnosis.original = job_alloc(job, diagnosis.objects.count, sizeof(LevelObject));
    if (!job->failed) {
        memcpy(diagnosis.original, survey->objects->items,
               diagnosis.objects.count * sizeof(LevelObject));
        diagnose(&diagnosis, effort, cause);
    }
    pawl_survey_free(&diagnosis.survey);
    pawl_free(job->allocator, diagnosis.objects.items);
    pawl_free(job->allocator, diagnosis.original);
    pawl_free(job->allocator, diagnosis.repairs.items);
}
