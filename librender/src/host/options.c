/* The standard command line. */
#include "host_internal.h"

#include <pawl/core/platform.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The options as popt gives them. */
typedef struct Given {
    char *seed, *size, *data_dir, *record, *replay, *frames, *screenshot;
    int verbose;
} Given;

typedef struct Offer {
    bool applies;
    struct poptOption option;
} Offer;

/* Reads a number from 1 to `most` that is followed by `end`, or gives 0. */
static int read_count(const char *text, char end, long most)
{
    char *rest = NULL;
    long count = strtol(text, &rest, 10);
    return *rest == end && count >= 1 && count <= most ? (int)count : 0;
}

static void read_size(PawlHostOptions *options, PawlArguments *arguments, const char *text)
{
    options->width = read_count(text, 'x', PAWL_MAX_IMAGE_SIDE);
    options->height =
        options->width ? read_count(strchr(text, 'x') + 1, 0, PAWL_MAX_IMAGE_SIDE) : 0;
    if (!options->height) {
        pawl_arguments_refuse(arguments, "--size takes WxH, each from 1 to %d, not \"%s\"",
                              PAWL_MAX_IMAGE_SIDE, text);
    }
}

static void check_outputs(const PawlHostOptions *options, PawlArguments *arguments)
{
    const char *files[] = {options->file, options->replay, options->record};
    PawlOutput record = {
        .path = options->record, .type = &pawl_replay_file, .others = files, .other_count = 2};
    PawlOutput screenshot = {
        .path = options->screenshot, .type = &pawl_png_file, .others = files, .other_count = 3};
    pawl_arguments_check_output(arguments, "--record", &record);
    pawl_arguments_check_output(arguments, "--screenshot", &screenshot);
}

static Offer offer_text(bool applies, const char *name, char **value, const char *argument,
                        const char *help)
{
    return (Offer){.applies = applies,
                   .option = {.longName = name,
                              .argInfo = POPT_ARG_STRING,
                              .arg = (void *)value,
                              .descrip = help,
                              .argDescrip = argument}};
}

static void parse(Host *host, Given *given, int argc, char **argv)
{
    const PawlHostDesc *desc = &host->desc;
    const Offer offers[] = {
        offer_text(desc->accepts & PAWL_HOST_SEED, "seed", &given->seed, "S",
                   "what chance starts from"),
        offer_text(true, "size", &given->size, "WxH", "the window's size"),
        offer_text(desc->data_entries != NULL, "data-dir", &given->data_dir, "DIR",
                   "where to keep saves and settings"),
        offer_text(desc->accepts & PAWL_HOST_RECORD, "record", &given->record, "OUT",
                   "write a replay"),
        offer_text(desc->accepts & PAWL_HOST_REPLAY, "replay", &given->replay, "FILE",
                   "watch a replay"),
        offer_text(true, "frames", &given->frames, "N", "quit after N frames of 1/60 s each"),
        offer_text(true, "screenshot", &given->screenshot, "OUT.png", "save the last frame"),
        {.applies = true,
         .option = {.longName = "verbose",
                    .argInfo = POPT_ARG_NONE,
                    .arg = &given->verbose,
                    .descrip = "say what happens, on standard error"}},
        {.applies = desc->options != NULL,
         .option = {.argInfo = POPT_ARG_INCLUDE_TABLE, .arg = desc->options}},
    };
    struct poptOption table[PAWL_COUNT(offers) + 1] = {0};
    for (size_t i = 0, count = 0; i < PAWL_COUNT(offers); i++) {
        if (offers[i].applies) {
            table[count++] = offers[i].option;
        }
    }
    bool takes_file = desc->accepts & PAWL_HOST_FILE;
    PawlUsage usage = {.program = host->public.program,
                       .operands = takes_file ? "[FILE]" : NULL,
                       .most = takes_file,
                       .options = table};
    pawl_arguments_parse(&host->arguments, &usage, argc, argv);
}

bool pawl_host_parse_options(Host *host, int argc, char **argv)
{
    PawlArguments *arguments = &host->arguments;
    PawlHostOptions *options = &host->public.options;
    Given given = {0};
    parse(host, &given, argc, argv);
    *options = (PawlHostOptions){.file = arguments->operands[0],
                                 .data_dir = given.data_dir,
                                 .record = given.record,
                                 .replay = given.replay,
                                 .screenshot = given.screenshot,
                                 .has_seed = given.seed != NULL,
                                 .verbose = given.verbose};
    if (given.size) {
        read_size(options, arguments, given.size);
    }
    options->frames = (int)pawl_arguments_count(arguments, "--frames", given.frames, INT_MAX);
    options->seed =
        pawl_arguments_seed(arguments, given.seed, given.frames ? 1 : (uint64_t)pawl_date());
    if (options->replay && (options->file || options->record || options->has_seed)) {
        pawl_arguments_refuse(arguments, "--replay goes without FILE, --seed and --record: a "
                                         "replay holds its own content and seed");
    }
    check_outputs(options, arguments);
    host->public.status = arguments->status;
    return !arguments->finished;
}
