/* net host */
#include "net_match.h"
#include "start_options.h"

#include <pawl/game.h>

#include <string.h>

typedef struct Host {
    Match match;
    PawlNetDesc listening;
    PawlSimDesc start;
    uint32_t steps;
    const char *record;
    PawlLevel *level;
    PawlRecorder *recorder;
    PawlJoinCode random_code;
} Host;

/* Warnings about the level are `level check`'s business. */
static int load(Host *host)
{
    PawlIssues issues = {0};
    host->start.level = host->level =
        pawl_level_load(host->match.label, host->start.kinds, &issues);
    if (!host->level) {
        pawl_report_issues(stderr, host->match.label, &issues);
    }
    int status = pawl_issues_status(&issues);
    pawl_issues_free(&issues);
    return status;
}

static bool start_level(Host *host, PawlError *error)
{
    Match *match = &host->match;
    PawlSim *sim = pawl_sim_create(&host->start, error);
    if (!sim || !pawl_tool_match_take_sim(match, sim, error)) {
        pawl_sim_destroy(sim);
        return false;
    }
    if (host->record && !(host->recorder = pawl_sim_record(sim, error))) {
        return false;
    }
    const PawlOnlineLevel level = {
        .sim = sim, .recorder = host->recorder, .last_step = host->steps};
    match->online = pawl_online_host(&(PawlOnlineDesc){.session = match->session}, &level, error);
    return match->online != NULL;
}

static bool start_listening(Host *host, PawlError *error)
{
    Match *match = &host->match;
    match->net = pawl_net_host(&host->listening, error);
    if (!match->net) {
        return false;
    }
    match->session.transport = pawl_net_transport(match->net);
    match->session.code = match->code ? match->code : host->random_code.text;
    return match->code || pawl_net_random_code(&host->random_code, error);
}

static int run(Host *host)
{
    Match *match = &host->match;
    PawlError error;
    if (!start_listening(host, &error)) {
        return pawl_report_error(match->tool->desc.program, &error);
    }
    if (!start_level(host, &error)) {
        return pawl_report_error(match->label, &error);
    }
    if (host->record && !pawl_recorder_stream(host->recorder, host->record, &error)) {
        return pawl_report_error(host->record, &error);
    }
    fprintf(stderr, "%s: hosting on %s:%u with the code %s\n", match->label,
            host->listening.address ? host->listening.address : "0.0.0.0",
            pawl_net_port(match->net), match->session.code);
    fflush(stderr);
    int status = pawl_tool_match_play(match);
    return !host->recorder || pawl_recorder_write(host->recorder, host->record, &error)
               ? status
               : pawl_report_error(host->record, &error);
}

typedef struct Options {
    const char *port, *players, *seats, *steps;
    StartOptions start;
} Options;

static void apply_options(Host *host, const Options *given, PawlArguments *arguments)
{
    host->listening.any_port = given->port && strcmp(given->port, "0") == 0;
    host->listening.port = (uint16_t)pawl_arguments_count(
        arguments, "--port", host->listening.any_port ? NULL : given->port, UINT16_MAX);
    host->steps = pawl_arguments_count(arguments, "--steps", given->steps, PAWL_MAX_SCRIPT_STEPS);
    uint32_t seats = pawl_arguments_count(arguments, "--seats", given->seats, PAWL_MAX_SEATS);
    seats = seats ? seats : PAWL_MAX_SEATS;
    uint32_t players = pawl_arguments_count(arguments, "--players", given->players, seats);

    host->start = pawl_tool_read_start(&given->start, host->match.tool, arguments);
    host->start.players = seats;
    host->start.open_seats = true;

    const char *inputs[] = {host->match.label, host->match.inputs};
    pawl_arguments_check_output(arguments, "--record",
                                &(PawlOutput){.path = host->record,
                                              .type = &pawl_replay_file,
                                              .others = inputs,
                                              .other_count = PAWL_COUNT(inputs)});
    host->record = pawl_arguments_reserve_stdout(arguments, host->record);
    pawl_tool_match_prepare(&host->match, arguments);
    host->match.session.players_to_start = players;
}

int pawl_tool_net_host(const PawlInvocation *invocation)
{
    Host host = {.match.tool = invocation->user, .listening.linger = MATCH_LINGER};
    Options given = {0};
    struct poptOption common[MATCH_OPTION_COUNT];
    pawl_tool_match_options(&host.match, common);
    struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, common, 0, NULL, NULL},
        {"port", 0, POPT_ARG_STRING, &given.port, 0,
         "listen on this UDP and TCP port (default 27315; 0: a free one)", "P"},
        {"bind", 0, POPT_ARG_STRING, &host.listening.address, 0,
         "listen on this address alone, such as 127.0.0.1", "ADDRESS"},
        {"players", 0, POPT_ARG_STRING, &given.players, 0,
         "wait for so many, this one included (default 1)", "N"},
        {"seats", 0, POPT_ARG_STRING, &given.seats, 0, "admit no more than so many (default 8)",
         "N"},
        {"steps", 0, POPT_ARG_STRING, &given.steps, 0,
         "finish after so many (default: play until stopped)", "S"},
        {"record", 0, POPT_ARG_STRING, &host.record, 0, "write a replay of the match", "OUT"},
        pawl_tool_start_options(&given.start, host.match.tool),
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "FILE", 1, 1, options);
    host.match.label = arguments.operands[0];
    apply_options(&host, &given, &arguments);
    int status = arguments.finished ? arguments.status : load(&host);
    if (host.level) {
        status = run(&host);
    }
    pawl_tool_match_end(&host.match);
    pawl_recorder_destroy(host.recorder);
    pawl_level_destroy(host.level);
    pawl_arguments_free(&arguments);
    pawl_stop_pass_on(&host.match.stop);
    return status;
}
