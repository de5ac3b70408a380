#include <pawl/cli/commands.h>
#include <pawl/cli/report.h>

#include <pawl/core/platform.h>

#include <errno.h>
#include <string.h>

bool pawl_invocation_parse(const PawlInvocation *invocation, PawlArguments *arguments,
                           const char *operands, int least, int most, struct poptOption *options)
{
    const PawlUsage usage = {.program = invocation->command,
                             .operands = operands,
                             .least = least,
                             .most = most,
                             .options = options};
    return pawl_arguments_parse(arguments, &usage, invocation->argc, invocation->argv);
}

static void print_usage(FILE *stream, const PawlCommandsDesc *desc)
{
    fprintf(stream, "Usage: %s SUBJECT COMMAND [--json] [OPTION...] FILE...\n\n", desc->program);
    for (const PawlSubject *subject = desc->subjects; subject->name; subject++) {
        for (const PawlSubcommand *command = subject->commands; command->name; command++) {
            fprintf(stream, "  %-6s %-13s %s\n", subject->name, command->name, command->summary);
        }
    }
    fprintf(
        stream,
        "\nAdd --help to a command for its options.\n"
        "Exit status: 0 fine, 1 the content has a fault, 2 wrong usage or an unreadable file.\n");
}

static int dispatch(const PawlCommandsDesc *desc, int argc, char **argv)
{
    for (const PawlSubject *subject = desc->subjects; argc >= 3 && subject->name; subject++) {
        for (const PawlSubcommand *command = subject->commands; command->name; command++) {
            if (strcmp(argv[1], subject->name) == 0 && strcmp(argv[2], command->name) == 0) {
                PawlPath name = pawl_path("%s %s %s", desc->program, subject->name, command->name);
                return command->run(&(PawlInvocation){.program = desc->program,
                                                      .command = name.text,
                                                      .argc = argc - 2,
                                                      .argv = argv + 2,
                                                      .user = subject->user});
            }
        }
    }
    const char *last = argc > 1 ? argv[argc - 1] : "";
    if (strcmp(last, "--help") == 0 || strcmp(last, "-h") == 0) {
        print_usage(stdout, desc);
        return PAWL_EXIT_FINE;
    }
    if (desc->version && strcmp(last, "--version") == 0) {
        printf("%s %s\n", desc->program, desc->version);
        return PAWL_EXIT_FINE;
    }
    if (argc > 1) {
        fprintf(stderr, "%s: \"%s%s%s\" is not a command\n", desc->program, argv[1],
                argc > 2 ? " " : "", argc > 2 ? argv[2] : "");
    }
    print_usage(stderr, desc);
    return PAWL_EXIT_USAGE;
}

int pawl_commands_run(const PawlCommandsDesc *desc, int argc, char **argv)
{
    pawl_program_start(&argc, &argv);
    PawlCommandsDesc named = *desc;
    if (!named.program) {
        named.program = argc > 0 ? pawl_path_name(argv[0]) : "";
    }
    int status = dispatch(&named, argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "%s: cannot write the output: %s\n", named.program, strerror(errno));
        return PAWL_EXIT_USAGE;
    }
    return status;
}
