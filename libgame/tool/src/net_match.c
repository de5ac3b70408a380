#include "net_match.h"

#include <pawl/core/platform.h>

#include <inttypes.h>
#include <string.h>

#define SECONDS_BETWEEN_UPDATES 0.004
#define SECONDS_BETWEEN_UPDATES_WHILE_LOADING 0.001

void pawl_tool_match_options(Match *match, struct poptOption options[MATCH_OPTION_COUNT])
{
    const struct poptOption table[MATCH_OPTION_COUNT] = {
        {"json", 0, POPT_ARG_NONE, &match->as_json, 0, "print a JSON object", NULL},
        {"code", 0, POPT_ARG_STRING, &match->code, 0,
         "the join code (a host's default: a random one)", "CODE"},
        {"name", 0, POPT_ARG_STRING, &match->name, 0, "this player's name", "NAME"},
        {"inputs", 0, POPT_ARG_STRING, &match->inputs, 0,
         "follow a script of JSON Lines, not the bot", "SCRIPT"},
        {"delay", 0, POPT_ARG_STRING, &match->delay, 0,
         "delay this player's input, for fewer rollbacks", "STEPS"},
        POPT_TABLEEND,
    };
    memcpy(options, table, sizeof table);
}

void pawl_tool_match_prepare(Match *match, PawlArguments *arguments)
{
    bool undelayed = match->delay && strcmp(match->delay, "0") == 0;
    match->session = (PawlSessionDesc){
        .code = match->code,
        .names = {match->name},
        .input_delay = pawl_arguments_count(arguments, "--delay", undelayed ? NULL : match->delay,
                                            PAWL_MAX_INPUT_DELAY),
        .log = pawl_stderr_log(match->tool->desc.program),
    };
    match->session.log.least = PAWL_LOG_INFO;
    if (match->inputs && !arguments->finished) {
        PawlIssues issues = {0};
        match->script = pawl_script_load(match->inputs, match->tool->kinds, &issues);
        pawl_report_issues(stderr, match->inputs, &issues);
        arguments->finished = !match->script;
        arguments->status = pawl_issues_status(&issues);
        pawl_issues_free(&issues);
    }
}

static void drop_sim(Match *match)
{
    pawl_tool_bot_stop(&match->bot);
    match->bot = (Bot){0};
    pawl_sim_destroy(match->sim);
    match->sim = NULL;
}

bool pawl_tool_match_take_sim(Match *match, PawlSim *sim, PawlError *error)
{
    Bot bot = {0};
    bool needs_bot = !match->script && !match->session.spectate;
    if (needs_bot && !pawl_tool_bot_start(&bot, match->tool, sim, error)) {
        pawl_tool_bot_stop(&bot);
        return false;
    }
    drop_sim(match);
    match->sim = sim;
    match->bot = bot;
    return true;
}

/* A player whose script or bot has run out stands still. */
static void step(Match *match, PawlSession *session)
{
    const PawlSessionStatus *status = pawl_session_status(session);
    PawlInput inputs[PAWL_MAX_SEATS] = {0};
    if (status->local_count > 0) {
        uint32_t seat = status->local_seats[0];
        if (!(match->script ? pawl_script_next(match->script, &inputs[seat])
                            : pawl_tool_bot_next(&match->bot, seat, &inputs[seat]))) {
            inputs[seat] = (PawlInput){0};
        }
    }
    pawl_session_step(session, inputs);
}

static int write_desync_replay(const Match *match, const PawlSession *session)
{
    const PawlRecorder *replay = pawl_session_desync_replay(session);
    PawlError error;
    return !replay || !match->desync_replay ||
                   pawl_recorder_write(replay, match->desync_replay, &error)
               ? PAWL_EXIT_FINE
               : pawl_report_error(match->desync_replay, &error);
}

static void print_result(const Match *match, const PawlSession *session)
{
    const PawlSessionStatus *status = pawl_session_status(session);
    uint64_t hash;
    if (!pawl_session_hash(session, status->last_step, &hash)) {
        hash = pawl_state_hash(pawl_sim_state(match->sim)); /* it came as the host's state */
    }
    if (match->as_json) {
        pawl_print_json_line(json_pack(
            "{sI so sI sI sI}", "steps", (json_int_t)status->last_step, "hash",
            pawl_hash_to_json(hash), "rollbacks", (json_int_t)status->rollbacks, "desyncs",
            (json_int_t)status->desyncs, "bytesSent", (json_int_t)status->bytes_sent));
    } else {
        printf("%s: %u steps; %" PRIu64 " rollbacks, %u desyncs, %" PRIu64
               " bytes sent; hash %016" PRIx64 "\n",
               match->label, status->last_step, status->rollbacks, status->desyncs,
               status->bytes_sent, hash);
    }
}

int pawl_tool_match_play(Match *match)
{
    PawlSession *session = pawl_online_session(match->online);
    const PawlSessionStatus *status = pawl_session_status(session);
    int exit_status = PAWL_EXIT_FINE;
    match->stop = pawl_stop_catch();
    for (bool going = true; going;) {
        if (pawl_stop_signal(&match->stop)) {
            return exit_status;
        }
        going = pawl_session_update(session, pawl_monotonic_time());
        exit_status = pawl_worse_status(exit_status, write_desync_replay(match, session));
        while (going && pawl_session_step_is_due(session)) {
            step(match, session);
        }
        pawl_sleep(status->phase == PAWL_SESSION_LOADING ? SECONDS_BETWEEN_UPDATES_WHILE_LOADING
                                                         : SECONDS_BETWEEN_UPDATES);
    }
    if (status->phase != PAWL_SESSION_FINISHED) {
        pawl_report_error(match->label, &status->error);
        return PAWL_EXIT_FAULT;
    }
    print_result(match, session);
    return exit_status;
}

void pawl_tool_match_end(Match *match)
{
    fflush(stdout);
    pawl_online_destroy(match->online);
    pawl_net_destroy(match->net);
    drop_sim(match);
    pawl_script_destroy(match->script);
}
