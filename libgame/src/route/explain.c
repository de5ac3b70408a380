/* Finding the cause in the start, or in keys and locks, by surveying with each key withheld. */
#include "explain.h"

#include <pawl/core/text.h>

#include <string.h>

enum { MAX_COLOURS = 24, FEWEST_TO_MISS = 3 };

void pawl_cause_append(Cause *cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t used = strlen(cause->text);
    pawl_format_v(cause->text + used, sizeof cause->text - used, format, arguments);
    va_end(arguments);
}

uint32_t pawl_survey_source(const Survey *survey, uint32_t colour)
{
    for (uint32_t i = 0; i < survey->objects->count && colour != NONE; i++) {
        if (survey->objects->items[i].gives == colour && survey->findings[i].reached) {
            return i;
        }
    }
    return colour == NONE ? survey->finish : NONE;
}

static bool is_got(const Survey *survey, uint32_t colour)
{
    return pawl_survey_source(survey, colour) != NONE;
}

static uint32_t first_source(const LevelObjects *objects, uint32_t colour)
{
    for (uint32_t i = 0; i < objects->count; i++) {
        const LevelObject *object = &objects->items[i];
        if (colour == NONE ? object->role == ROLE_EXIT
                           : object->gives == colour && object->role != ROLE_UNKNOWN) {
            return i;
        }
    }
    return NONE;
}

Assumptions pawl_assumptions_with_all_keys(Effort effort)
{
    Assumptions assumptions = {.effort = effort, .withheld = NONE};
    memset(&assumptions.keys, 0xFF, sizeof assumptions.keys);
    return assumptions;
}

/* The colours that the player never gets, and what is lost without each of them alone. */
typedef struct Locks {
    uint32_t colours[MAX_COLOURS], count;
    uint32_t lock[MAX_COLOURS];   /* an object of that colour that the player gets to */
    uint32_t guards[MAX_COLOURS]; /* a bit for each colour whose keys it keeps out of reach */
    uint32_t needed, obtainable;  /* bits: it guards the exit; its key can be reached at all */
} Locks;

static uint32_t find_lock(const Survey *survey, uint32_t colour)
{
    uint32_t found = NONE;
    for (uint32_t i = survey->objects->count; i-- > 0;) {
        if (survey->objects->items[i].lock == colour &&
            (found == NONE || survey->findings[i].reached)) {
            found = i;
        }
    }
    return found;
}

static Locks study_locks(Survey *survey, Effort effort, PawlKeys held)
{
    Locks locks = {0};
    for (uint32_t colour = 0;
         colour < pawl_key_color_count(survey->sim) && locks.count < MAX_COLOURS; colour++) {
        if (!keys_hold(&held, colour) && find_lock(survey, colour) != NONE) {
            locks.obtainable |= (uint32_t)is_got(survey, colour) << locks.count;
            locks.colours[locks.count++] = colour;
        }
    }
    for (uint32_t i = 0; i < locks.count; i++) {
        Assumptions assumptions = pawl_assumptions_with_all_keys(effort);
        keys_set(&assumptions.keys, assumptions.withheld = locks.colours[i], false);
        pawl_survey_run(survey, assumptions);
        locks.lock[i] = find_lock(survey, locks.colours[i]);
        locks.needed |= (uint32_t)(survey->finish == NONE) << i;
        for (uint32_t k = 0; k < locks.count; k++) {
            locks.guards[i] |= (uint32_t)!is_got(survey, locks.colours[k]) << k;
        }
    }
    return locks;
}

/* The lowest colour that guards colour `k`, or itself if it does, or NONE. */
static uint32_t guard_of(const Locks *locks, uint32_t k)
{
    uint32_t found = NONE;
    for (uint32_t i = locks->count; i-- > 0;) {
        found = locks->guards[i] >> k & 1 && found != k ? i : found;
    }
    return found;
}

/* Starts from a key that the exit needs, and follows each key to the one that guards it, until it
 * finds a key out of reach or a cycle. */
static void describe_locks(Survey *survey, Effort effort, const Locks *locks, Cause *cause)
{
    const LevelObject *objects = survey->objects->items;
    uint32_t k = locks->needed ? (uint32_t)__builtin_ctz(locks->needed) : 0;
    uint32_t passed = 0;
    for (uint32_t guard = guard_of(locks, k);
         guard != NONE && locks->obtainable >> k & 1 && !(passed >> k & 1);
         guard = guard_of(locks, k)) {
        passed |= 1U << k;
        k = guard;
    }
    uint32_t source = first_source(survey->objects, locks->colours[k]);
    const char *colour = pawl_key_color(survey->sim, locks->colours[k]);
    Text lock = pawl_object_name(&objects[locks->lock[k]]);
    cause->culprit = source == NONE ? locks->lock[k] : source;
    if (!(locks->obtainable >> k & 1)) {
        pawl_cause_append(cause, "%s needs the key \"%s\", which cannot be reached: ", lock.text,
                          colour);
        pawl_explain_barrier(survey, effort, locks->colours[k], cause);
    } else if (guard_of(locks, k) == NONE) {
        pawl_cause_append(
            cause,
            "%s needs the key \"%s\", and every way to that needs another key that is locked "
            "away too",
            lock.text, colour);
    } else if (guard_of(locks, k) == k) {
        bool inside = source != NONE &&
                      pawl_bounds_overlap(objects[source].bounds, objects[locks->lock[k]].bounds);
        pawl_cause_append(cause,
                          inside ? "the key \"%s\" lies inside its own %s"
                                 : "the key \"%s\" lies behind its own %s",
                          colour, lock.text);
    } else {
        pawl_cause_append(cause, "the keys form a cycle");
        for (uint32_t i = k, listed = 0; listed == 0 || i != k; i = guard_of(locks, i), listed++) {
            pawl_cause_append(
                cause, listed ? "; the key \"%s\" behind %s" : ": the key \"%s\" lies behind %s",
                pawl_key_color(survey->sim, locks->colours[i]),
                pawl_object_name(&objects[locks->lock[guard_of(locks, i)]]).text);
        }
    }
}

/* The first player's, or NONE. */
static uint32_t find_spawn(const LevelObjects *objects)
{
    for (uint32_t i = 0; i < objects->count; i++) {
        if (strcmp(objects->items[i].def->type, pawl_player_spawn_kind.name) == 0) {
            return i;
        }
    }
    return NONE;
}

static Cause blame_start(const Survey *survey, const char *fault)
{
    uint32_t spawn = find_spawn(survey->objects);
    Cause cause = {.culprit = spawn == NONE ? first_source(survey->objects, NONE) : spawn,
                   .at_start = true};
    pawl_cause_append(&cause, "%s %s",
                      spawn == NONE ? "the start, at the origin,"
                                    : pawl_object_name(&survey->objects->items[spawn]).text,
                      fault);
    return cause;
}

Cause pawl_explain_wedged(const Survey *survey)
{
    return blame_start(survey, "is inside something solid, which the player cannot get out of");
}

static bool was_pushed_out(const Survey *survey)
{
    uint32_t spawn = find_spawn(survey->objects);
    PawlVec3 at = spawn == NONE ? glms_vec3_zero() : survey->objects->items[spawn].def->at;
    return glms_vec3_distance(at, survey->start) > survey->tuning->player_size.x / 2;
}

/* Whether the survey has reached the void or, for false, any floor. */
static bool has_reached(const Survey *survey, bool the_void)
{
    for (uint32_t i = 0; i < survey->space.cell_count; i++) {
        if (is_visited(survey, i) &&
            (survey->space.cells.items[i].kind == FLOOR_VOID) == the_void) {
            return true;
        }
    }
    return false;
}

/* What is wrong with the start, or NULL. A start is called shut in only if several objects are
 * missed; with fewer, a wall before the exit is as likely to be the fault. */
static const char *fault_of_start(Survey *survey)
{
    pawl_survey_run(survey, pawl_assumptions_with_all_keys(EFFORT_PLAIN));
    if (!survey->valid) {
        return NULL;
    }
    bool falls = !has_reached(survey, false);
    bool outside = has_reached(survey, true);
    uint32_t missed = 0;
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const Finding *finding = &survey->findings[i];
        Role role = survey->objects->items[i].role;
        /* A door can be used through the wall that it lies against. */
        if (finding->reached && finding->cell != NONE && !falls &&
            (!outside || !object_moves(&survey->objects->items[i]))) {
            return NULL;
        }
        missed += role != ROLE_NONE;
    }
    if (falls && !was_pushed_out(survey)) {
        return "has no floor under it";
    }
    pawl_survey_run(survey, pawl_assumptions_with_all_keys(EFFORT_FLIGHT));
    bool shut_off = true;
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        shut_off &= survey->findings[i].cell == NONE || object_moves(&survey->objects->items[i]);
    }
    if (was_pushed_out(survey) && (outside || shut_off)) {
        return "is inside something solid, and the player comes out on the wrong side of it";
    }
    return !shut_off                  ? NULL
           : outside                  ? "is outside: the exit and all else are sealed off from it"
           : missed >= FEWEST_TO_MISS ? "is shut in: the exit and all else are sealed off from it"
                                      : NULL;
}

Cause pawl_explain(Survey *survey, Effort effort)
{
    Cause cause = {.culprit = first_source(survey->objects, NONE)};
    const char *fault = fault_of_start(survey);
    if (fault && !survey->job->failed) {
        return blame_start(survey, fault);
    }
    pawl_survey_run(survey, (Assumptions){.effort = effort, .withheld = NONE});
    PawlKeys held = survey->keys;
    pawl_survey_run(survey, pawl_assumptions_with_all_keys(effort));
    if (survey->finish == NONE) {
        pawl_cause_append(&cause, "%s cannot be reached: ",
                          pawl_object_name(&survey->objects->items[cause.culprit]).text);
        pawl_explain_barrier(survey, effort, NONE, &cause);
    } else {
        Locks locks = study_locks(survey, effort, held);
        if (locks.count > 0 && !survey->job->failed) {
            describe_locks(survey, effort, &locks, &cause);
        }
    }
    if (survey->job->failed || !cause.text[0]) {
        cause = (Cause){"no exit can be reached", first_source(survey->objects, NONE)};
    }
    return cause;
}
