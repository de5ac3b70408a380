/* The command line that both games take. */
#ifndef GAME_OPTIONS_H
#define GAME_OPTIONS_H

#include "options.h"

typedef struct GameOptions {
    const char *program;
    char *file, *data_dir, *record, *replay, *screenshot; /* NULL if not given */
    bool has_seed;
    uint64_t seed;     /* if not given: 1 with --frames, and otherwise different in every run */
    int width, height; /* 0 if not given */
    int frames;        /* likewise */
    int verbose;
} GameOptions;

/* `extra` holds a game's own options, or is NULL. Exits for --help and for wrong usage. */
void game_options_parse(GameOptions *options, const char *program, struct poptOption *extra,
                        int argc, char **argv);
void game_options_free(GameOptions *options);

#endif
