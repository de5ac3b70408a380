/* level play */
#include "bot.h"
#include "start_options.h"

#include <pawl/core/stop.h>
#include <pawl/game.h>

#include <inttypes.h>
#include <string.h>

typedef struct Play {
    const Tool *tool;
    const char *file, *inputs, *record, *expected;
    PawlSimDesc start;
    uint32_t players; /* of a match; 0: it is none */
    uint32_t actors;  /* at the start */
    int as_json, trace;
    PawlLevel *level;
    PawlScript *script;
    Bot bot; /* plays if there is no script */
    PawlSim *sim;
    PawlRecorder *recorder;
    PawlStop stop; /* catches signals only while there is a recording to finish */
} Play;

static void print_step(const Play *play)
{
    PawlEntity player = pawl_player(play->sim, 0);
    PawlCharacterState body = pawl_walker_state(play->sim, player);
    const PawlHealth *health = pawl_get(play->sim, player, &pawl_health_component);
    float points = health ? health->points : 0;
    uint32_t step = pawl_sim_steps(play->sim);
    uint64_t hash = pawl_state_hash(pawl_sim_state(play->sim));
    if (play->as_json) {
        pawl_print_json_line(json_pack("{sI s[fff] sb sf so}", "step", (json_int_t)step, "feet",
                                       body.feet.x, body.feet.y, body.feet.z, "grounded",
                                       body.grounded, "health", points, "hash",
                                       pawl_hash_to_json(hash)));
    } else {
        printf("step %u  feet %.3f %.3f %.3f  %s  health %.0f  hash %016" PRIx64 "\n", step,
               body.feet.x, body.feet.y, body.feet.z, body.grounded ? "grounded" : "airborne",
               points, hash);
    }
}

static const char *outcome_name(const Play *play)
{
    PawlOutcome outcome = pawl_sim_outcome(play->sim);
    return !play->script && outcome == PAWL_PLAYING ? "stuck" : pawl_outcome_name(outcome);
}

static void print_result(const Play *play)
{
    uint32_t steps = pawl_sim_steps(play->sim);
    uint64_t hash = pawl_state_hash(pawl_sim_state(play->sim));
    PawlError refusal;
    uint32_t refusals = pawl_sim_refusals(play->sim);
    bool refused = !pawl_sim_check_refusals(play->sim, &refusal);
    if (refused) {
        fprintf(stderr, "%s: warning: %s (%u refused in all)\n", play->file, refusal.message,
                refusals);
    }
    PawlBuffer phrase = {0};
    json_t *result =
        json_pack("{so ss sI so}", "file", pawl_text_to_json(play->file), "outcome",
                  outcome_name(play), "steps", (json_int_t)steps, "hash", pawl_hash_to_json(hash));
    if (play->tool->desc.describe) {
        play->tool->desc.describe(play->sim, &phrase, result);
    }
    if (play->as_json) {
        json_object_update_new(
            result, json_pack("{sI sI so*}", play->tool->desc.actors, (json_int_t)play->actors,
                              "refusals", (json_int_t)refusals, "refusal",
                              refused ? pawl_text_to_json(refusal.message) : NULL));
        pawl_print_json_line(json_incref(result));
    } else {
        printf("%s: %s after %u steps; %s%shash %016" PRIx64 "\n", play->file, outcome_name(play),
               steps, phrase.size ? phrase.data : "", phrase.size ? "; " : "", hash);
    }
    json_decref(result);
    pawl_buffer_free(&phrase);
}

static int check_outcome(const Play *play)
{
    if (!play->expected || strcmp(play->expected, outcome_name(play)) == 0) {
        return PAWL_EXIT_FINE;
    }
    PawlError error;
    pawl_fail(&error, PAWL_CAUSE_CONTENT, NULL, "the outcome is \"%s\", but \"%s\" was expected",
              outcome_name(play), play->expected);
    return pawl_report_error(play->file, &error);
}

/* Warnings about the level are `level check`'s business. */
static int load(Play *play)
{
    PawlIssues issues = {0};
    const char *file = play->file;
    play->level = pawl_level_load(file, play->tool->kinds, &issues);
    if (play->level) {
        pawl_issues_free(&issues);
        file = play->inputs;
        play->script = file ? pawl_script_load(file, play->tool->kinds, &issues) : NULL;
    }
    pawl_report_issues(stderr, file, &issues);
    int status = pawl_issues_status(&issues);
    pawl_issues_free(&issues);
    return status;
}

/* A script plays the first seat, and bots the others of a match. Any other players stand still.
 * False when the script has run out or, with none, when every bot has given up. */
static bool next_inputs(Play *play, PawlInput *inputs)
{
    bool bots_go_on = false;
    pawl_seats_idle(play->sim, inputs);
    for (uint32_t seat = play->script != NULL; seat < (play->players ? play->players : 1); seat++) {
        bots_go_on |= pawl_tool_bot_next(&play->bot, seat, &inputs[seat]);
    }
    if (!play->script) {
        return bots_go_on;
    }
    bool goes_on = pawl_script_next(play->script, &inputs[0]);
    inputs[0].occupant = pawl_seat_occupant(play->sim, 0);
    return goes_on;
}

/* False if a signal stopped it. */
static bool play_out(Play *play)
{
    enum { STEPS_BETWEEN_SIGNAL_CHECKS = 32 };
    PawlStepper stepper =
        play->recorder ? pawl_recorder_stepper(play->recorder) : pawl_sim_stepper(play->sim);
    PawlInput inputs[PAWL_MAX_PLAYERS];
    while (pawl_sim_outcome(play->sim) == PAWL_PLAYING && next_inputs(play, inputs)) {
        pawl_stepper_step(&stepper, inputs);
        if (play->trace) {
            print_step(play);
        }
        if (pawl_sim_steps(play->sim) % STEPS_BETWEEN_SIGNAL_CHECKS == 0 &&
            pawl_stop_signal(&play->stop)) {
            return false;
        }
    }
    return true;
}

static uint32_t count_actors(const PawlSim *sim)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
        const PawlKind *kind = pawl_entity_kind(sim, pawl_entity_at(sim, slot));
        count += kind && kind->actor;
    }
    return count;
}

static int run(Play *play)
{
    PawlSimDesc desc = play->start;
    desc.level = play->level;
    if (play->players) {
        desc.players = play->players;
        desc.open_seats = true;
    }
    for (uint32_t seat = 0; seat < PAWL_MAX_PLAYERS; seat++) {
        desc.occupants[seat] = seat + 1;
    }
    bool needs_bots = !play->script || play->players > 1;
    PawlError error;
    play->sim = pawl_sim_create(&desc, &error);
    if (!play->sim ||
        (needs_bots && !pawl_tool_bot_start(&play->bot, play->tool, play->sim, &error)) ||
        (play->record && !(play->recorder = pawl_sim_record(play->sim, &error)))) {
        return pawl_report_error(play->file, &error);
    }
    play->actors = count_actors(play->sim);
    if (play->record) {
        play->stop = pawl_stop_catch();
        if (!pawl_recorder_stream(play->recorder, play->record, &error)) {
            return pawl_report_error(play->record, &error);
        }
    }
    int status = PAWL_EXIT_FINE;
    if (play_out(play)) {
        print_result(play);
        status = check_outcome(play);
    }
    return !play->recorder || pawl_recorder_write(play->recorder, play->record, &error)
               ? status
               : pawl_report_error(play->record, &error);
}

static int play_file(Play *play)
{
    int status = load(play);
    if (status == PAWL_EXIT_FINE) {
        status = run(play);
    }
    pawl_recorder_destroy(play->recorder);
    pawl_tool_bot_stop(&play->bot);
    pawl_sim_destroy(play->sim);
    pawl_script_destroy(play->script);
    pawl_level_destroy(play->level);
    fflush(stdout);
    pawl_stop_pass_on(&play->stop);
    return status;
}

static void check_expected(PawlArguments *arguments, const char *name)
{
    bool known = !name || strcmp(name, "stuck") == 0;
    for (PawlOutcome outcome = PAWL_PLAYING; !known && outcome <= PAWL_COMPLETE; outcome++) {
        known = strcmp(name, pawl_outcome_name(outcome)) == 0;
    }
    if (!known) {
        pawl_arguments_refuse(arguments,
                              "--expect takes complete, dead, playing or stuck, not \"%s\"", name);
    }
}

int pawl_tool_level_play(const PawlInvocation *invocation)
{
    Play play = {.tool = invocation->user};
    const char *players = NULL;
    StartOptions start;
    struct poptOption options[] = {
        {"json", 0, POPT_ARG_NONE, &play.as_json, 0, "print JSON objects", NULL},
        {"players", 0, POPT_ARG_STRING, &players, 0,
         "a match of N: together, or at versus against each other", "N"},
        {"inputs", 0, POPT_ARG_STRING, &play.inputs, 0,
         "follow a script of JSON Lines, not the bot", "SCRIPT"},
        {"trace", 0, POPT_ARG_NONE, &play.trace, 0, "first print a line for each step", NULL},
        {"record", 0, POPT_ARG_STRING, &play.record, 0, "write a replay", "OUT"},
        {"expect", 0, POPT_ARG_STRING, &play.expected, 0,
         "fail unless it ends so, such as complete", "OUTCOME"},
        pawl_tool_start_options(&start, play.tool),
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE", 1, 1, options);
    play.file = arguments.operands[0];
    play.start = pawl_tool_read_start(&start, play.tool, &arguments);
    play.players = pawl_arguments_count(&arguments, "--players", players, PAWL_MAX_PLAYERS);
    if (!players && (start.score_limit || start.time_limit || start.friendly_fire)) {
        pawl_arguments_refuse(&arguments,
                              "--score-limit, --time-limit and --friendly-fire need --players");
    }
    check_expected(&arguments, play.expected);
    const char *inputs[] = {play.file, play.inputs};
    pawl_arguments_check_output(&arguments, "--record",
                                &(PawlOutput){.path = play.record,
                                              .type = &pawl_replay_file,
                                              .others = inputs,
                                              .other_count = PAWL_COUNT(inputs)});
    play.record = pawl_arguments_reserve_stdout(&arguments, play.record);
    if (!arguments.finished) {
        arguments.status = play_file(&play);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
