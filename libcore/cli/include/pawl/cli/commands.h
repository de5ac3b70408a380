/* A program run as `NAME SUBJECT COMMAND ...`, with --help and --version.
 *
 *     static const PawlSubcommand commands[] = {{"check", "validate maps", check_maps}, {0}};
 *     PawlSubject subjects[] = {{.name = "map", .commands = commands}, {0}};
 *     return pawl_commands_run(&(PawlCommandsDesc){.program = "atlas", .subjects = subjects},
 *                              argc, argv);
 */
#ifndef PAWL_CLI_COMMANDS_H
#define PAWL_CLI_COMMANDS_H

#include <pawl/cli/arguments.h>

PAWL_BEGIN_DECLS

/* What a command is given. */
typedef struct PawlInvocation {
    const char *program; /* "atlas" */
    const char *command; /* "atlas map check" */
    int argc;
    char **argv;      /* from the command's name on */
    const void *user; /* the subject's */
} PawlInvocation;

/* pawl_arguments_parse for a command; the last four are as in PawlUsage. */
bool pawl_invocation_parse(const PawlInvocation *invocation, PawlArguments *arguments,
                           const char *operands, int least, int most, struct poptOption *options);

typedef struct PawlSubcommand {
    const char *name;
    const char *summary;
    int (*run)(const PawlInvocation *invocation); /* returns the exit status */
} PawlSubcommand;

typedef struct PawlSubject {
    const char *name;
    const PawlSubcommand *commands; /* ends with a zeroed one */
    const void *user;
} PawlSubject;

typedef struct PawlCommandsDesc {
    const char *program;         /* NULL: the file name in argv[0] */
    const char *version;         /* NULL: there is no --version */
    const PawlSubject *subjects; /* ends with a zeroed one */
} PawlCommandsDesc;

/* Runs the command that `argv` names and returns the exit status. Output that could not be written
 * is a failure. */
int pawl_commands_run(const PawlCommandsDesc *desc, int argc, char **argv);

PAWL_END_DECLS

#endif
