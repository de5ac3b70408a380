/* Why a solid stays in the way: its chain of firing is followed back to where it breaks. */
#include "explain.h"

enum { LONGEST_CHAIN = 16 };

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

void pawl_explain_shut_gate(const Survey *survey, uint32_t gate, Cause *cause)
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
