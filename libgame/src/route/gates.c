/* The causes that lie in a level's wiring. The solids that stay in the way are taken out, those
 * that the player comes up to first; the fewest that let it through end with the one to blame. */
#include "explain.h"

#include <string.h>

enum { LONGEST_CHAIN = 16 };

typedef struct Clearing {
    Survey *survey;
    LevelObjects objects; /* a copy, from which suspects are taken out */
    PAWL_ARRAY(uint32_t) suspects;
    uint32_t colour;
} Clearing;

static bool gets_there_without(Clearing *clearing, size_t count)
{
    Survey *survey = clearing->survey;
    for (size_t i = 0; i < clearing->suspects.count; i++) {
        clearing->objects.items[clearing->suspects.items[i]].blocks = i >= count;
    }
    pawl_survey_begin(survey, pawl_assumptions_with_all_keys(EFFORT_FLIGHT));
    while (pawl_survey_source(survey, clearing->colour) == NONE && pawl_survey_advance(survey)) {
    }
    return pawl_survey_source(survey, clearing->colour) != NONE;
}

static void list_suspects(Clearing *clearing)
{
    const Survey *survey = clearing->survey;
    for (int turn = 0; turn < 4; turn++) {
        for (uint32_t i = 0; i < clearing->objects.count; i++) {
            if (pawl_survey_gate(survey, i) == (turn < 2 ? GATE_SHUT : GATE_SLIDING) &&
                survey->findings[i].reached == (turn % 2 == 0)) {
                job_push(survey->job, &clearing->suspects, i);
            }
        }
    }
}

static bool names(const Survey *survey, const PawlValue *list, const LevelObject *object)
{
    for (PawlNamed named = pawl_named(survey->sim, list);
         pawl_named_next(&named) && job_spend(survey->job, 4);) {
        if (pawl_objects_are_grouped(&survey->objects->items[named.def], object)) {
            return true;
        }
    }
    return false;
}

/* An object that would fire or remove this one, and is never set off; or NONE. */
static uint32_t idle_source(const Survey *survey, uint32_t index)
{
    const LevelObject *object = &survey->objects->items[index];
    bool heeds = (object->logic.stimuli & PAWL_ON_FIRED) != 0;
    for (uint32_t i = 0; i < survey->objects->count; i++) {
        const PawlLogic *logic = &survey->objects->items[i].logic;
        if (!survey->findings[i].activated &&
            ((heeds && names(survey, logic->targets, object)) ||
             (object->blocks && names(survey, logic->removes, object)))) {
            return i;
        }
    }
    return NONE;
}

/* Follows the chain of firing back to where it breaks. */
static void describe_shut(const Survey *survey, uint32_t gate, Cause *cause)
{
    const LevelObject *objects = survey->objects->items;
    uint32_t last = gate;
    for (int i = 0; i < LONGEST_CHAIN; i++) {
        bool by_hand = objects[last].logic.stimuli & (PAWL_ON_TOUCH | PAWL_ON_USE);
        uint32_t source = by_hand && last != gate ? NONE : idle_source(survey, last);
        last = source == NONE ? last : source;
    }
    const PawlLogic *logic = &objects[last].logic;
    Text name = pawl_object_name(&objects[last]);
    pawl_cause_append(cause, "%s is in the way, and ", pawl_object_name(&objects[gate]).text);
    if (last == gate) {
        pawl_cause_append(cause, "nothing %s it",
                          objects[gate].role == ROLE_DOOR ? "opens"
                          : logic->moves                  ? "starts"
                                                          : "removes");
    } else if (logic->stimuli & (PAWL_ON_TOUCH | PAWL_ON_USE)) {
        pawl_cause_append(cause, "needs %s, which cannot be reached", name.text);
    } else if (survey->findings[last].fired > 0) {
        pawl_cause_append(cause, "needs %s, which counts to %u but gets only to %u", name.text,
                          logic->count, survey->findings[last].fired);
    } else {
        pawl_cause_append(cause, "needs %s, which nothing fires", name.text);
    }
}

static bool blame_gate(Clearing *clearing, Cause *cause)
{
    gets_there_without(clearing, 0);
    list_suspects(clearing);
    size_t too_few = 0;
    size_t enough = clearing->suspects.count;
    if (enough == 0 || !gets_there_without(clearing, enough)) {
        return false;
    }
    while (too_few + 1 < enough) {
        size_t count = (too_few + enough) / 2;
        *(gets_there_without(clearing, count) ? &enough : &too_few) = count;
    }
    gets_there_without(clearing, too_few);
    cause->culprit = clearing->suspects.items[too_few];
    if (pawl_survey_gate(clearing->survey, cause->culprit) == GATE_SHUT) {
        describe_shut(clearing->survey, cause->culprit, cause);
    } else {
        pawl_explain_stiff_mover(clearing->survey, &clearing->objects.items[cause->culprit], cause);
    }
    return true;
}

bool pawl_explain_gates(Survey *survey, uint32_t colour, Cause *cause)
{
    const LevelObjects *original = survey->objects;
    Clearing clearing = {.survey = survey, .objects = *original, .colour = colour};
    clearing.objects.items = job_alloc(survey->job, original->count, sizeof(LevelObject));
    if (!clearing.objects.items) {
        return false;
    }
    memcpy(clearing.objects.items, original->items, original->count * sizeof(LevelObject));
    survey->objects = &clearing.objects;
    bool blamed = blame_gate(&clearing, cause);
    survey->objects = original;
    pawl_free(survey->job->allocator, clearing.objects.items);
    pawl_free(survey->job->allocator, clearing.suspects.items);
    return blamed;
}
