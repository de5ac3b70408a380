#include <pawl/bridge/autosave.h>

#include <pawl/core.h>
#include <pawl/core/platform.h>
#include <pawl/game.h>

#include <jansson.h>
#include <stdatomic.h>

#define SECONDS_BETWEEN_SAVES 5.0f
#define SECONDS_BETWEEN_TRIES 0.5f
#define SECONDS_UNTIL_OVERDUE 7.5f
#define STEPS_TO_ACT (PAWL_STEPS_PER_SECOND / 2)
#define STEPS_TO_SURVIVE (3 * PAWL_STEPS_PER_SECOND)
#define STEPS_OF_LONGEST_FALL (30 * PAWL_STEPS_PER_SECOND)

struct PawlAutosave {
    const PawlSim *sim;
    float wait, unsaved; /* seconds */
    bool started;
    PawlThread thread;

    /* These belong to the thread, until it sets `done`. */
    PawlState *snapshot; /* the state being saved */
    PawlSim *lookahead;  /* a second simulation, which plays on from the snapshot */
    PawlSaveSlots *slots;
    json_t *extra;
    bool went_back, overdue;
    PawlAutosaveResult result;
    atomic_bool done;
};

PawlAutosave *pawl_autosave_create(const PawlSim *sim, PawlError *error)
{
    PawlAutosave *autosave = pawl_alloc(pawl_sim_desc(sim)->allocator, 1, sizeof *autosave);
    if (!autosave) {
        pawl_fail_memory(error);
        return NULL;
    }
    PawlSimDesc desc = *pawl_sim_desc(sim);
    desc.share = sim;
    desc.on_spawn = NULL;
    desc.log = (PawlLog){0};
    desc.allocator = NULL; /* the game's allocator may not be thread-safe */
    autosave->sim = sim;
    autosave->lookahead = pawl_sim_create(&desc, error);
    autosave->wait = SECONDS_BETWEEN_SAVES;
    autosave->snapshot =
        autosave->lookahead ? pawl_state_clone(pawl_sim_state(autosave->lookahead), error) : NULL;
    if (!autosave->snapshot) {
        pawl_autosave_destroy(autosave);
        return NULL;
    }
    return autosave;
}

void pawl_autosave_destroy(PawlAutosave *autosave)
{
    if (autosave) {
        PawlAutosaveResult result;
        if (pawl_autosave_finish(autosave, true, &result)) {
            pawl_issues_free(&result.issues);
        }
        pawl_state_destroy(autosave->snapshot);
        pawl_sim_destroy(autosave->lookahead);
        pawl_free(pawl_sim_desc(autosave->sim)->allocator, autosave);
    }
}

bool pawl_autosave_due(PawlAutosave *autosave, float seconds)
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
static Outlook look_ahead(PawlSim *lookahead)
{
    bool can_act = false;
    for (int step = 0; step < STEPS_OF_LONGEST_FALL && pawl_sim_outcome(lookahead) == PAWL_PLAYING;
         step++) {
        bool stands = any_player_stands(lookahead);
        if (stands && step >= STEPS_TO_SURVIVE) {
            break;
        }
        can_act |= stands && step >= STEPS_TO_ACT;
        pawl_sim_step(lookahead, NULL);
    }
    if (pawl_sim_outcome(lookahead) != PAWL_DEAD) {
        return OUTLOOK_SAFE;
    }
    return can_act ? OUTLOOK_IN_DANGER : OUTLOOK_DOOMED;
}

static bool write_snapshot(PawlAutosave *autosave, bool in_danger, PawlIssues *issues)
{
    PawlBuffer text = {0};
    PawlError error = {0};
    bool written = pawl_saved_game_encode(autosave->lookahead, autosave->extra, in_danger,
                                          autosave->slots->data, &text, &error);
    if (written) {
        PawlSavePoint point = pawl_save_point(
            autosave->lookahead, json_string_value(json_object_get(autosave->extra, "level")));
        point.in_danger = in_danger;
        written =
            pawl_save_slots_write_auto(autosave->slots, &text, &point, autosave->went_back, issues);
    } else {
        pawl_issues_add_error(issues, &error);
    }
    pawl_buffer_free(&text);
    return written;
}

static void save_if_safe(void *argument)
{
    PawlAutosave *autosave = argument;
    PawlAutosaveResult *result = &autosave->result;
    pawl_state_copy(pawl_sim_state(autosave->lookahead), autosave->snapshot);
    Outlook outlook = look_ahead(autosave->lookahead);
    *result = (PawlAutosaveResult){.outcome = PAWL_AUTOSAVE_UNSAFE};
    if (outlook == OUTLOOK_SAFE || (outlook == OUTLOOK_IN_DANGER && autosave->overdue)) {
        pawl_state_copy(pawl_sim_state(autosave->lookahead), autosave->snapshot);
        bool written = write_snapshot(autosave, outlook == OUTLOOK_IN_DANGER, &result->issues);
        result->outcome = written ? PAWL_AUTOSAVE_WRITTEN : PAWL_AUTOSAVE_FAILED;
    }
    json_decref(autosave->extra);
    autosave->done = true;
}

void pawl_autosave_start(PawlAutosave *autosave, PawlSaveSlots *slots, json_t *extra,
                         bool went_back)
{
    pawl_state_copy(autosave->snapshot, pawl_sim_state(autosave->sim));
    autosave->slots = slots;
    autosave->extra = extra;
    autosave->went_back = went_back;
    autosave->overdue = autosave->unsaved >= SECONDS_UNTIL_OVERDUE;
    autosave->wait = SECONDS_BETWEEN_SAVES;
    autosave->started = true;
    autosave->done = false;
    if (!pawl_thread_start(&autosave->thread, save_if_safe, autosave)) {
        save_if_safe(autosave);
    }
}

bool pawl_autosave_finish(PawlAutosave *autosave, bool wait, PawlAutosaveResult *result)
{
    if (!autosave->started || !(wait || autosave->done)) {
        return false;
    }
    pawl_thread_join(&autosave->thread);
    autosave->started = false;
    *result = autosave->result;
    if (result->outcome == PAWL_AUTOSAVE_UNSAFE) {
        autosave->wait -= SECONDS_BETWEEN_SAVES - SECONDS_BETWEEN_TRIES;
    } else {
        autosave->unsaved = SECONDS_BETWEEN_SAVES - autosave->wait; /* since it was started */
    }
    return true;
}
