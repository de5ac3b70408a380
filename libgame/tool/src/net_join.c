/* net join */
#include "net_match.h"

#include <pawl/core/replay.h>

enum { LONGEST_TIMEOUT = 600 };

static bool take_level(void *user, const PawlOnlineLevel *level, PawlError *error)
{
    return pawl_tool_match_take_sim(user, level->sim, error);
}

static int join(Match *match, uint32_t timeout)
{
    PawlError error;
    match->net = pawl_net_join(
        &(PawlNetDesc){.address = match->label, .timeout = timeout, .linger = MATCH_LINGER},
        &error);
    if (!match->net) {
        return pawl_report_error(match->tool->desc.program, &error);
    }
    PawlOnlineDesc desc = {.session = match->session,
                           .sim = match->tool->desc.sim,
                           .on_level = take_level,
                           .user = match};
    desc.session.transport = pawl_net_transport(match->net);
    desc.sim.kinds = match->tool->kinds;
    desc.sim.log = pawl_stderr_log(match->tool->desc.program);
    match->online = pawl_online_join(&desc, &error);
    return match->online ? pawl_tool_match_play(match) : pawl_report_error(match->label, &error);
}

int pawl_tool_net_join(const PawlInvocation *invocation)
{
    Match match = {.tool = invocation->user};
    const char *timeout = NULL;
    int spectate = 0;
    struct poptOption common[MATCH_OPTION_COUNT];
    pawl_tool_match_options(&match, common);
    struct poptOption options[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, common, 0, NULL, NULL},
        {"spectate", 0, POPT_ARG_NONE, &spectate, 0, "take no seat", NULL},
        {"timeout", 0, POPT_ARG_STRING, &timeout, 0, "wait so long for an answer (default 10)",
         "SECONDS"},
        {"record-desync", 0, POPT_ARG_STRING, &match.desync_replay, 0,
         "write a replay of the steps that led to a desync", "OUT"},
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    pawl_invocation_parse(invocation, &arguments, "ADDRESS[:PORT] --code C", 1, 1, options);
    match.label = arguments.operands[0];
    if (!match.code) {
        pawl_arguments_refuse(&arguments, "--code is needed: the code that the host shows");
    }
    uint32_t seconds = pawl_arguments_count(&arguments, "--timeout", timeout, LONGEST_TIMEOUT);
    pawl_arguments_check_output(&arguments, "--record-desync",
                                &(PawlOutput){.path = match.desync_replay,
                                              .type = &pawl_replay_file,
                                              .others = &match.inputs,
                                              .other_count = 1});
    match.desync_replay = pawl_arguments_reserve_stdout(&arguments, match.desync_replay);
    pawl_tool_match_prepare(&match, &arguments);
    match.session.spectate = spectate;
    int status = arguments.finished ? arguments.status : join(&match, seconds);
    pawl_tool_match_end(&match);
    pawl_arguments_free(&arguments);
    pawl_stop_pass_on(&match.stop);
    return status;
}
