/* Why a level is impossible, found by asking what would make it possible: the keys, a higher jump,
 * or flight. */
#include "survey.h"

#include <pawl/core/text.h>

#include <string.h>

enum { MAX_COLOURS = 24, BISECTIONS = 8, MAX_LEAKS = 20 };

#define HIGHEST_LEDGE 25.0f
#define LEAK_SPACING 12.0f

typedef struct Cause {
    char text[256];
    uint32_t culprit; /* the thing to point at */
} Cause;

PAWL_PRINTF(2, 3) static void append(Cause *cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t used = strlen(cause->text);
    pawl_format_v(cause->text + used, sizeof cause->text - used, format, arguments);
    va_end(arguments);
}

/* Whether a key of this colour, or for NONE an exit, was reached; and from which cell. */
static bool is_got(const Survey *survey, uint32_t colour, uint32_t *cell)
{
    uint32_t found = colour == NONE ? survey->finish : NONE;
    for (uint32_t i = 0; i < survey->things->count && colour != NONE && found == NONE; i++) {
        found = survey->things->items[i].gives == colour && survey->findings[i].reached ? i : NONE;
    }
    if (cell) {
        *cell = found == NONE ? NONE : survey->findings[found].cell;
    }
    return found != NONE;
}

static uint32_t first_source(const Things *things, uint32_t colour)
{
    for (uint32_t i = 0; i < things->count; i++) {
        const Thing *thing = &things->items[i];
        if (colour == NONE ? thing->role == ROLE_EXIT
                           : thing->gives == colour && thing->role != ROLE_UNKNOWN) {
            return i;
        }
    }
    return NONE;
}

static Terms with_all_keys(float extra_rise)
{
    Terms terms = {.withheld = NONE, .extra_rise = extra_rise};
    memset(&terms.keys, 0xFF, sizeof terms.keys);
    return terms;
}

/* Along the way back from `cell`, the first flight that a slightly lower jump did not allow. */
static void describe_leap(const Survey *survey, const bool *was_reached, uint32_t cell,
                          Cause *cause)
{
    const Cell *cells = survey->space.cells.items;
    uint32_t from = cell == NONE ? NONE : survey->visits.items[cell].from;
    while (from != NONE && !was_reached[from]) {
        cell = from;
        from = survey->visits.items[cell].from;
    }
    if (from == NONE || was_reached[cell] || cells[cell].footing == FOOTING_VOID) {
        append(cause, "it is too high, or too far from any floor, for a jump");
        return;
    }
    PawlVec3 landing = cell_point_near(&cells[cell], cells[from].rect);
    float rise = metres(cells[cell].floor - cells[from].floor);
    if (rise > survey->reach.jump_height) {
        append(cause, "the ledge at %s is too high: %s m up, and a jump rises %s m",
               pawl_point_text(landing).text, pawl_length_text(rise).text,
               pawl_length_text(survey->reach.jump_height).text);
    } else {
        append(cause, "the gap from %s to %s is too wide to jump",
               pawl_point_text(cell_point_near(&cells[from], cells[cell].rect)).text,
               pawl_point_text(landing).text);
    }
}

/* For what is out of reach even with every key. */
static void describe_barrier(Survey *survey, uint32_t colour, Cause *cause)
{
    pawl_survey_run(survey, with_all_keys(INFINITY));
    if (!is_got(survey, colour, NULL)) {
        append(cause, "it is sealed off, with no opening %s m wide and %s m high on the way",
               pawl_length_text(survey->tuning->player_size.x).text,
               pawl_length_text(survey->tuning->crouch_height).text);
        return;
    }
    float enough = HIGHEST_LEDGE;
    float step = HIGHEST_LEDGE / 2;
    for (int i = 0; i < BISECTIONS; i++, step /= 2) {
        pawl_survey_run(survey, with_all_keys(enough - step));
        enough -= is_got(survey, colour, NULL) ? step : 0;
    }
    pawl_survey_run(survey, with_all_keys(enough - 2 * step));
    bool *was_reached = pawl_job_alloc(survey->job, survey->visits.count, sizeof *was_reached);
    for (size_t i = 0; was_reached && i < survey->visits.count; i++) {
        was_reached[i] = survey->visits.items[i].highest != UNREACHED;
    }
    uint32_t cell = NONE;
    pawl_survey_run(survey, with_all_keys(enough));
    is_got(survey, colour, &cell);
    describe_leap(survey, was_reached, survey->valid ? cell : NONE, cause);
    pawl_free(survey->job->allocator, was_reached);
}

/* The colours that the player never gets, and what is lost without each of them alone. */
typedef struct Locks {
    uint32_t colours[MAX_COLOURS], count;
    uint32_t lock[MAX_COLOURS];   /* a thing of that colour that the player gets to */
    uint32_t guards[MAX_COLOURS]; /* a bit for each colour whose keys it keeps out of reach */
    uint32_t needed, obtainable;  /* a bit for each that guards the exit; whose key can be got to */
} Locks;

static uint32_t find_lock(const Survey *survey, uint32_t colour)
{
    uint32_t found = NONE;
    for (uint32_t i = survey->things->count; i-- > 0;) {
        if (survey->things->items[i].lock == colour &&
            (found == NONE || survey->findings[i].reached)) {
            found = i;
        }
    }
    return found;
}

static Locks study_locks(Survey *survey, PawlKeys held)
{
    Locks locks = {0};
    for (uint32_t colour = 0;
         colour < pawl_key_color_count(survey->sim) && locks.count < MAX_COLOURS; colour++) {
        if (!keys_hold(&held, colour) && find_lock(survey, colour) != NONE) {
            locks.obtainable |= (uint32_t)is_got(survey, colour, NULL) << locks.count;
            locks.colours[locks.count++] = colour;
        }
    }
    for (uint32_t i = 0; i < locks.count; i++) {
        Terms terms = with_all_keys(0);
        keys_set(&terms.keys, terms.withheld = locks.colours[i], false);
        pawl_survey_run(survey, terms);
        locks.lock[i] = find_lock(survey, locks.colours[i]);
        locks.needed |= (uint32_t)(survey->finish == NONE) << i;
        for (uint32_t k = 0; k < locks.count; k++) {
            locks.guards[i] |= (uint32_t)!is_got(survey, locks.colours[k], NULL) << k;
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

/* Goes from a key that the exit needs to the one that it needs, until the fault shows. */
static void describe_locks(Survey *survey, const Locks *locks, Cause *cause)
{
    const Thing *things = survey->things->items;
    uint32_t k = locks->needed ? (uint32_t)__builtin_ctz(locks->needed) : 0;
    uint32_t passed = 0;
    while (locks->obtainable >> k & 1 && !(passed >> k & 1) && guard_of(locks, k) != NONE) {
        passed |= 1U << k;
        k = guard_of(locks, k);
    }
    uint32_t source = first_source(survey->things, locks->colours[k]);
    const char *colour = pawl_key_color(survey->sim, locks->colours[k]);
    Text lock = pawl_thing_name(&things[locks->lock[k]]);
    cause->culprit = source == NONE ? locks->lock[k] : source;
    if (!(locks->obtainable >> k & 1)) {
        append(cause, "%s needs the key \"%s\", which cannot be reached: ", lock.text, colour);
        describe_barrier(survey, locks->colours[k], cause);
    } else if (guard_of(locks, k) == NONE) {
        append(cause,
               "%s needs the key \"%s\", and every way to that needs another key that is locked "
               "away too",
               lock.text, colour);
    } else if (guard_of(locks, k) == k) {
        bool inside = source != NONE &&
                      pawl_bounds_overlap(things[source].bounds, things[locks->lock[k]].bounds);
        append(cause,
               inside ? "the key \"%s\" lies inside its own %s"
                      : "the key \"%s\" lies behind its own %s",
               colour, lock.text);
    } else {
        append(cause, "the keys form a cycle");
        for (uint32_t i = k, links = 0; links == 0 || i != k; i = guard_of(locks, i), links++) {
            append(cause, links ? "; the key \"%s\" behind %s" : ": the key \"%s\" lies behind %s",
                   pawl_key_color(survey->sim, locks->colours[i]),
                   pawl_thing_name(&things[locks->lock[guard_of(locks, i)]]).text);
        }
    }
}

void pawl_explain_impossible(Survey *survey, PawlKeys held, PawlIssues *issues)
{
    Cause cause = {.culprit = first_source(survey->things, NONE)};
    pawl_survey_run(survey, with_all_keys(0));
    if (survey->finish == NONE) {
        append(&cause, "%s cannot be reached: ",
               pawl_thing_name(&survey->things->items[cause.culprit]).text);
        describe_barrier(survey, NONE, &cause);
    } else {
        Locks locks = study_locks(survey, held);
        describe_locks(survey, &locks, &cause);
    }
    pawl_issues_add(issues, PAWL_ERROR,
                    pawl_thing_path(survey->things, &survey->things->items[cause.culprit]).text,
                    "the level cannot be completed: %s",
                    survey->job->failed ? "no exit can be reached" : cause.text);
}

void pawl_warn_of_leaks(Survey *survey, PawlIssues *issues)
{
    /* The full over-estimate gets over the walls of most levels that have a sky. */
    if (survey->leaks.count > 0) {
        pawl_survey_run(survey, (Terms){.withheld = NONE, .plain = true});
    }
    Leak *leaks = survey->leaks.items;
    size_t count = survey->valid ? survey->leaks.count : 0;
    for (int told = 0; count > 0 && told < MAX_LEAKS; told++) {
        Leak nearest = leaks[0];
        for (size_t i = 1; i < count; i++) {
            nearest = leaks[i].distance < nearest.distance ? leaks[i] : nearest;
        }
        if (told > 0 && nearest.distance > 0) {
            break; /* The rest are jumps over the same edges. */
        }
        PawlIssue *issue = pawl_issues_add(issues, PAWL_WARNING, "$.brushes",
                                           "the player can fall out of the level near %s",
                                           pawl_point_text(nearest.point).text);
        if (issue) {
            issue->group = "places to fall out";
        }
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            leaks[kept] = leaks[i];
            kept += glms_vec3_distance(leaks[i].point, nearest.point) > LEAK_SPACING;
        }
        count = kept;
    }
}
