#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

typedef struct Command {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv); /* argv[0] is the command's name; returns the exit status */
} Command;

/* Each list ends with a zeroed command. */
extern const Command stage_commands[];
extern const Command level_commands[];
extern const Command replay_commands[];

#endif
