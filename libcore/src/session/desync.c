#include "desync.h"

void pawl_hash_check_hear(HashCheck *check, uint32_t step, uint64_t hash)
{
    if (!check->pending.is_set && !check->is_healing && step > check->agreed) {
        check->pending = (StepHash){.hash = hash, .step = step, .is_set = true};
    }
}

/* Stands in for the game and gives the states that it did give, which running it again might not.
 */
typedef struct Reenactment {
    const Timeline *timeline;
    PawlState *state;
    uint32_t step;
} Reenactment;

static void reenact_step(void *user, const void *inputs, bool again)
{
    (void)inputs;
    (void)again;
    Reenactment *past = user;
    pawl_state_copy(past->state, pawl_timeline_state(past->timeline, ++past->step));
}

/* With a keyframe of each step, so that verifying it names the first field that went wrong. */
static PawlRecorder *record_past(const Timeline *timeline, uint32_t end)
{
    Reenactment past = {.timeline = timeline, .step = pawl_timeline_oldest(timeline)};
    past.state =
        past.step < end ? pawl_state_clone(pawl_timeline_state(timeline, past.step), NULL) : NULL;
    PawlStepper stepper = timeline->driver.stepper;
    stepper.state = past.state;
    stepper.step = reenact_step;
    stepper.user = &past;
    PawlRecorderDesc desc = timeline->replay;
    desc.keyframe_interval = 1;
    PawlRecorder *recorder = past.state ? pawl_recorder_create(&stepper, &desc, NULL) : NULL;
    while (recorder && past.step < end) {
        stepper = pawl_recorder_stepper(recorder);
        pawl_stepper_step(&stepper, pawl_timeline_inputs(timeline, past.step));
    }
    pawl_state_destroy(past.state);
    return recorder;
}

static void start_healing(HashCheck *check, PawlSession *session, PawlPeer host, uint32_t world)
{
    const Timeline *timeline = session->timeline;
    uint32_t step = check->pending.step;
    session->status.desyncs++;
    session->status.desync = (PawlDesync){.step = step};
    check->is_healing = true;
    check->kept_step = pawl_timeline_state(timeline, step) ? step : timeline->confirmed;
    const PawlState *own = pawl_timeline_state(timeline, check->kept_step);
    check->kept = own ? pawl_state_clone(own, NULL) : NULL;
    session->desync_replay = record_past(timeline, check->kept_step);

    PawlBuffer *message = pawl_session_begin(session, MESSAGE_DESYNC);
    pawl_put_varint(message, world);
    pawl_put_varint(message, step);
    pawl_put_varint(message, check->kept_step);
    pawl_session_send(session, host, true);
}

void pawl_hash_check_run(HashCheck *check, PawlSession *session, PawlPeer host, uint32_t world)
{
    if (!check->pending.is_set || check->pending.step > session->timeline->confirmed) {
        return;
    }
    check->pending.is_set = false;
    uint64_t own = 0;
    if (!pawl_timeline_hash(session->timeline, check->pending.step, &own)) {
        return;
    }
    if (own == check->pending.hash) {
        check->agreed = check->pending.step;
    } else {
        start_healing(check, session, host, world);
    }
}

static void report_difference(const HashCheck *check, PawlSession *session, PawlPeer host,
                              const Snapshot *snapshot)
{
    const PawlState *own = snapshot->step == check->kept_step
                               ? check->kept
                               : pawl_timeline_state(session->timeline, snapshot->step);
    PawlDifference *difference = &session->status.desync.difference;
    if (!own || !pawl_state_diff(snapshot->state, own, difference)) {
        *difference = (PawlDifference){0};
    }
    pawl_session_log_desync(session, "This game");
    PawlBuffer *message = pawl_session_begin(session, MESSAGE_DIFFERENCE);
    pawl_put_text(message, difference->field);
    pawl_put_text(message, difference->a);
    pawl_put_text(message, difference->b);
    pawl_session_send(session, host, true);
}

void pawl_hash_check_restart(HashCheck *check, PawlSession *session, PawlPeer host,
                             const Snapshot *snapshot)
{
    if (check->is_healing) {
        report_difference(check, session, host, snapshot);
    }
    pawl_hash_check_clear(check);
    check->agreed = snapshot->step;
}

void pawl_hash_check_clear(HashCheck *check)
{
    pawl_state_destroy(check->kept);
    *check = (HashCheck){0};
}
