/* pawl: checks, plays and rates content, with no display. */
#include "command.h"
#include "options.h"

#include <pawl/core/text.h>

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    const Command *commands;
} subjects[] = {{"stage", stage_commands}, {"level", level_commands}, {"replay", replay_commands}};

static void print_usage(FILE *stream)
{
    fprintf(stream, "Usage: pawl SUBJECT COMMAND [--json] [OPTION...] FILE...\n\n");
    for (size_t i = 0; i < PAWL_COUNT(subjects); i++) {
        for (const Command *command = subjects[i].commands; command->name; command++) {
            fprintf(stream, "  %-6s %-7s %s\n", subjects[i].name, command->name, command->summary);
        }
    }
    fprintf(
        stream,
        "\nAdd --help to a command for its options.\n"
        "Exit status: 0 fine, 1 the content has a fault, 2 wrong usage or an unreadable file.\n");
}

static int dispatch(int argc, char **argv)
{
    for (size_t i = 0; argc >= 3 && i < PAWL_COUNT(subjects); i++) {
        for (const Command *command = subjects[i].commands; command->name; command++) {
            if (strcmp(argv[1], subjects[i].name) == 0 && strcmp(argv[2], command->name) == 0) {
                return command->run(argc - 2, argv + 2);
            }
        }
    }
    const char *last = argv[argc - 1];
    if (strcmp(last, "--help") == 0 || strcmp(last, "-h") == 0) {
        print_usage(stdout);
        return EXIT_FINE;
    }
    if (strcmp(last, "--version") == 0) {
        puts("pawl " PAWL_VERSION);
        return EXIT_FINE;
    }
    if (argc > 1) {
        fprintf(stderr, "pawl: \"%s%s%s\" is not a command\n", argv[1], argc > 2 ? " " : "",
                argc > 2 ? argv[2] : "");
    }
    print_usage(stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("pawl: cannot write the output");
        return EXIT_USAGE;
    }
    return status;
}
