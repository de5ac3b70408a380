#include "game_options.h"

#include <pawl/render/image.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint64_t fresh_seed(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* Reads a number from 1 to `most` that is followed by `end`, or gives 0. */
static int read_count(const char *text, char end, long most)
{
    char *rest = NULL;
    long count = strtol(text, &rest, 10);
    return *rest == end && count >= 1 && count <= most ? (int)count : 0;
}

static void read_size(GameOptions *options, PawlArguments *arguments, const char *text)
{
    options->width = read_count(text, 'x', PAWL_MAX_IMAGE_SIDE);
    options->height =
        options->width ? read_count(strchr(text, 'x') + 1, 0, PAWL_MAX_IMAGE_SIDE) : 0;
    if (!options->height) {
        pawl_arguments_refuse(arguments, "--size takes WxH, each from 1 to %d, not \"%s\"",
                              PAWL_MAX_IMAGE_SIDE, text);
    }
}

static void check_outputs(const GameOptions *options, PawlArguments *arguments)
{
    const char *files[] = {options->file, options->replay, options->record};
    pawl_arguments_check_output(
        arguments, "--record",
        &(PawlOutput){
            .path = options->record, .type = &pawl_replay_file, .others = files, .other_count = 2});
    pawl_arguments_check_output(arguments, "--screenshot",
                                &(PawlOutput){.path = options->screenshot,
                                              .type = &pawl_png_file,
                                              .others = files,
                                              .other_count = 3});
}

bool game_options_parse(GameOptions *options, const char *program, struct poptOption *extra,
                        int argc, char **argv)
{
    *options = (GameOptions){.program = program};
    char *seed = NULL;
    char *size = NULL;
    char *frames = NULL;
    struct poptOption none[] = {POPT_TABLEEND};
    struct poptOption table[] = {
        {"seed", 0, POPT_ARG_STRING, &seed, 0, "what chance starts from", "S"},
        {"size", 0, POPT_ARG_STRING, &size, 0, "the window's size", "WxH"},
        {"data-dir", 0, POPT_ARG_STRING, &options->data_dir, 0, "where to keep saves and settings",
         "DIR"},
        {"record", 0, POPT_ARG_STRING, &options->record, 0, "write a replay", "OUT"},
        {"replay", 0, POPT_ARG_STRING, &options->replay, 0, "watch a replay", "FILE"},
        {"frames", 0, POPT_ARG_STRING, &frames, 0, "quit after N frames of 1/60 s each", "N"},
        {"screenshot", 0, POPT_ARG_STRING, &options->screenshot, 0, "save the last frame",
         "OUT.png"},
        {"verbose", 0, POPT_ARG_NONE, &options->verbose, 0, "say what happens, on standard error",
         NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, extra ? extra : none, 0, NULL, NULL},
        POPT_TABLEEND};
    PawlArguments *arguments = &options->arguments;
    pawl_arguments_parse(arguments, &(PawlUsage){program, "[FILE]", 0, 1, table}, argc, argv);

    options->file = arguments->operands[0];
    if (size) {
        read_size(options, arguments, size);
    }
    options->frames = frames ? read_count(frames, 0, INT_MAX) : 0;
    if (frames && !options->frames) {
        pawl_arguments_refuse(arguments, "--frames takes a whole number from 1 up, not \"%s\"",
                              frames);
    }
    options->has_seed = seed != NULL;
    options->seed = pawl_arguments_seed(arguments, seed, frames ? 1 : fresh_seed());
    if (options->replay && (options->file || options->record || seed)) {
        pawl_arguments_refuse(arguments,
                              "--replay goes without FILE, --seed and --record: a replay "
                              "holds its own content and seed");
    }
    check_outputs(options, arguments);
    return !arguments->finished;
}

void game_options_free(GameOptions *options)
{
    pawl_arguments_free(&options->arguments);
}
