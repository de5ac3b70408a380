/* The command line that both games take. */
#ifndef GAME_OPTIONS_H
#define GAME_OPTIONS_H

#include <pawl/cli.h>

typedef struct GameOptions {
    const char *program;
    const char *file, *data_dir, *record, *replay, *screenshot; /* NULL if not given */
    bool has_seed;
    uint64_t seed;     /* if not given: 1 with --frames, and otherwise different in every run */
    int width, height; /* 0 if not given */
    int frames;        /* likewise */
    int verbose;
    PawlArguments arguments; /* owns the strings, and says whether to go on */
} GameOptions;

/* `extra` holds a game's own options, or is NULL. False after --help or wrong usage. */
bool game_options_parse(GameOptions *options, const char *program, struct poptOption *extra,
                        int argc, char **argv);
void game_options_free(GameOptions *options);

#endif
