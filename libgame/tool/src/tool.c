#include "commands.h"

#include <pawl/core/array.h>
#include <pawl/core/platform.h>

static const PawlSubcommand level_commands[] = {
    {"check", "report every fault of 3D levels, and prove them completable", pawl_tool_level_check},
    {"map", "draw a level's plan and route as SVG", pawl_tool_level_map},
    {"play", "play a level with no window, by bot or by script", pawl_tool_level_play},
    {"convert", "write a .map as a JSON level, or a JSON level as a .map", pawl_tool_level_convert},
    {"editor-config", "write a game configuration for TrenchBroom", pawl_tool_level_editor_config},
    {0},
};

static const PawlSubcommand replay_commands[] = {
    {"verify", "play replays again and compare every step with the recording",
     pawl_tool_replay_verify},
    {"diff", "find the first step and field at which two replays differ", pawl_tool_replay_diff},
    {"trim", "keep the start of a replay, with the values of its last step", pawl_tool_replay_trim},
    {0},
};

static const PawlSubcommand net_commands[] = {
    {"host", "host a level online, and play it with no window", pawl_tool_net_host},
    {"join", "join a host, and play its level with no window", pawl_tool_net_join},
    {0},
};

typedef PAWL_ARRAY(PawlSubject) Subjects;

static bool list_subjects(Subjects *subjects, const Tool *tool, PawlError *error)
{
    const PawlSubject level = {.name = "level", .commands = level_commands, .user = tool};
    const PawlSubject replay = {.name = "replay", .commands = replay_commands, .user = tool};
    const PawlSubject net = {.name = "net", .commands = net_commands, .user = tool};
    bool ok = true;
    for (const PawlSubject *own = tool->desc.subjects; own && own->name; own++) {
        ok = ok && pawl_array_push(NULL, subjects, *own);
    }
    ok = ok && (!tool->kinds || pawl_array_push(NULL, subjects, level));
    ok = ok && pawl_array_push(NULL, subjects, replay);
    ok = ok && (!tool->kinds || pawl_array_push(NULL, subjects, net));
    return (ok && pawl_array_push(NULL, subjects, (PawlSubject){0})) || pawl_fail_memory(error);
}

int pawl_tool_main(const PawlToolDesc *desc, int argc, char **argv)
{
    pawl_program_start(&argc, &argv);
    Tool tool = {.desc = *desc, .kinds = desc->create_kinds ? desc->create_kinds() : NULL};
    if (!desc->program) {
        tool.desc.program = argc > 0 ? pawl_path_name(argv[0]) : "";
    }
    if (!desc->actors) {
        tool.desc.actors = "actors";
    }
    Subjects subjects = {0};
    PawlError error;
    int status = PAWL_EXIT_USAGE;
    if ((!desc->create_kinds || pawl_kinds_ready(tool.kinds, &error)) &&
        list_subjects(&subjects, &tool, &error)) {
        const PawlCommandsDesc commands = {
            .program = tool.desc.program, .version = desc->version, .subjects = subjects.items};
        status = pawl_commands_run(&commands, argc, argv);
    } else {
        pawl_report_error(tool.desc.program, &error);
    }
    pawl_array_free(NULL, &subjects);
    pawl_kinds_destroy(tool.kinds);
    return status;
}
