#include "autosave.h"

#include <jansson.h>
#include <pthread.h>
#include <stdatomic.h>

#define SECONDS_BETWEEN_SAVES 5.0f
#define SECONDS_BETWEEN_TRIES 0.5f
#define SECONDS_UNTIL_OVERDUE 7.5f
#define STEPS_TO_ACT (PAWL_STEPS_PER_SECOND / 2)
#define STEPS_TO_SURVIVE (3 * PAWL_STEPS_PER_SECOND)
#define STEPS_OF_LONGEST_FALL (30 * PAWL_STEPS_PER_SECOND)

struct Autosave {
    const PawlSim *sim;
    float wait, unsaved; /* seconds */
    bool started, threaded;
    pthread_t thread;

    /* These belong to the thread, until it sets `done`. */
    PawlState *snapshot; /* the state being saved */
    PawlSim *scout;      /* plays on from it */
    const Slots *slots;
    json_t *extra;
    bool went_back, overdue;
    AutosaveResult result;
    atomic_bool done;
};

Autosave *autosave_create(const PawlSim *sim, PawlError *error)
{
    Autosave *autosave = pawl_alloc(NULL, 1, sizeof *autosave);
    if (!autosave) {
        pawl_fail_memory(error);
        return NULL;
    }
    PawlSimDesc desc = *pawl_sim_desc(sim);
    desc.share = sim;
    desc.on_spawn = NULL;
    desc.log = (PawlLog){0};
    desc.allocator = NULL; /* the game's own need not be safe on two threads */
    autosave->sim = sim;
    autosave->scout = pawl_sim_create(&desc, error);
    autosave->wait = SECONDS_BETWEEN_SAVES;
    autosave->snapshot =
        autosave->scout ? pawl_state_clone(pawl_sim_state(autosave->scout), error) : NULL;
    if (!autosave->snapshot) {
        autosave_destroy(autosave);
        return NULL;
    }
    return autosave;
}

void autosave_destroy(Autosave *autosave)
{
    if (autosave) {
        AutosaveResult result;
        if (autosave_finish(autosave, true, &result)) {
            pawl_issues_free(&result.issues);
        }
        pawl_state_destroy(autosave->snapshot);
        pawl_sim_destroy(autosave->scout);
        pawl_free(NULL, autosave);
    }
}

bool autosave_due(Autosave *autosave, float seconds)
{
    autosave->wait -= seconds;
    autosave->unsaved += seconds;
    return autosave->wait <= 0 && !autosave->started;
}

static bool any_player_stands(const PawlSim *sim)
{
    bool stands = false;
    for (uint32_t number = 0; number < pawl_sim_desc(sim)->players; number++) {
        PawlEntity player = pawl_player(sim, number);
        stands |= pawl_is_alive(sim, player) && pawl_walker_state(sim, player).grounded;
    }
    return stands;
}

typedef enum Outlook { OUTLOOK_SAFE, OUTLOOK_IN_DANGER, OUTLOOK_DOOMED } Outlook;

/* Plays a few seconds with no input, and then to the end of any fall. */
static Outlook look_ahead(PawlSim *scout)
{
    bool can_act = false;
    for (int step = 0; step < STEPS_OF_LONGEST_FALL && pawl_sim_outcome(scout) == PAWL_PLAYING;
         step++) {
        bool stands = any_player_stands(scout);
        if (stands && step >= STEPS_TO_SURVIVE) {
            break;
        }
        can_act |= stands && step >= STEPS_TO_ACT;
        pawl_sim_step(scout, NULL);
    }
    if (pawl_sim_outcome(scout) != PAWL_DEAD) {
        return OUTLOOK_SAFE;
    }
    return can_act ? OUTLOOK_IN_DANGER : OUTLOOK_DOOMED;
}

static bool write_scout(Autosave *autosave, bool in_danger, PawlIssues *issues)
{
    PawlBuffer text = {0};
    PawlError error = {0};
    bool written = saved_game_encode(autosave->scout, autosave->extra, in_danger, &text, &error);
    if (written) {
        Place place =
            place_of(autosave->scout, json_string_value(json_object_get(autosave->extra, "level")));
        place.in_danger = in_danger;
        written = slots_write_auto(autosave->slots, &text, &place, autosave->went_back, issues);
    } else {
        pawl_issues_add_error(issues, &error);
    }
    pawl_buffer_free(&text);
    return written;
}

static void *save_if_safe(void *argument)
{
    Autosave *autosave = argument;
    AutosaveResult *result = &autosave->result;
    pawl_state_copy(pawl_sim_state(autosave->scout), autosave->snapshot);
    Outlook outlook = look_ahead(autosave->scout);
    *result = (AutosaveResult){.outcome = AUTOSAVE_UNSAFE};
    if (outlook == OUTLOOK_SAFE || (outlook == OUTLOOK_IN_DANGER && autosave->overdue)) {
        pawl_state_copy(pawl_sim_state(autosave->scout), autosave->snapshot);
        bool written = write_scout(autosave, outlook == OUTLOOK_IN_DANGER, &result->issues);
        result->outcome = written ? AUTOSAVE_WRITTEN : AUTOSAVE_FAILED;
    }
    json_decref(autosave->extra);
    autosave->done = true;
    return NULL;
}

void autosave_start(Autosave *autosave, const Slots *slots, json_t *extra, bool went_back)
{
    pawl_state_copy(autosave->snapshot, pawl_sim_state(autosave->sim));
    autosave->slots = slots;
    autosave->extra = extra;
    autosave->went_back = went_back;
    autosave->overdue = autosave->unsaved >= SECONDS_UNTIL_OVERDUE;
    autosave->wait = SECONDS_BETWEEN_SAVES;
    autosave->started = true;
    autosave->done = false;
    autosave->threaded = pthread_create(&autosave->thread, NULL, save_if_safe, autosave) == 0;
    if (!autosave->threaded) {
        save_if_safe(autosave);
    }
}

bool autosave_finish(Autosave *autosave, bool wait, AutosaveResult *result)
{
    if (!autosave->started || !(wait || autosave->done)) {
        return false;
    }
    if (autosave->threaded) {
        pthread_join(autosave->thread, NULL);
    }
    autosave->started = false;
    *result = autosave->result;
    if (result->outcome == AUTOSAVE_UNSAFE) {
        autosave->wait -= SECONDS_BETWEEN_SAVES - SECONDS_BETWEEN_TRIES;
    } else {
        autosave->unsaved = SECONDS_BETWEEN_SAVES - autosave->wait; /* since it was started */
    }
    return true;
}
