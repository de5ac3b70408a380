/* A command line, whose options are described by a popt table.
 *
 *     char *seed_text = NULL;
 *     struct poptOption options[] = {
 *         {"seed", 0, POPT_ARG_STRING, &seed_text, 0, "what chance starts from", "S"},
 *         POPT_TABLEEND};
 *     PawlUsage usage = {.program = "roll", .operands = "FILE", .least = 1, .most = 1,
 *                        .options = options};
 *     PawlArguments arguments;
 *     pawl_arguments_parse(&arguments, &usage, argc, argv);
 *     uint64_t seed = pawl_arguments_seed(&arguments, seed_text, 1);
 *     int status = arguments.finished ? arguments.status : roll(arguments.operands[0], seed);
 *     pawl_arguments_free(&arguments);
 *
 * Only the first refusal is printed, so make every check and then test `finished` once. */
#ifndef PAWL_CLI_ARGUMENTS_H
#define PAWL_CLI_ARGUMENTS_H

#include <pawl/core/buffer.h>
#include <pawl/core/output.h>

#include <popt.h>

PAWL_BEGIN_DECLS

typedef struct PawlUsage {
    const char *program;        /* "pawl stage check" */
    const char *operands;       /* for the help: "FILE..." */
    int least, most;            /* how many operands; a `most` of -1 is any number */
    struct poptOption *options; /* may be NULL; --help and --usage are added */
} PawlUsage;

typedef struct PawlArguments {
    const char **operands; /* ends with NULL, so operands[0] can always be read */
    int count;
    bool finished; /* help or a refusal was printed: do nothing more, and exit with `status` */
    int status;

    const char *program;
    PawlBuffer owned; /* pointers to free */
} PawlArguments;

/* Skips `argv[0]`, and returns !finished. The strings and lists that options receive belong to
 * `arguments`, which must be freed either way. */
bool pawl_arguments_parse(PawlArguments *arguments, const PawlUsage *usage, int argc, char **argv);
void pawl_arguments_free(PawlArguments *arguments);

/* Prints the cause and finishes with PAWL_EXIT_USAGE. Returns false. */
bool pawl_arguments_refuse(PawlArguments *arguments, const char *format, ...) PAWL_PRINTF(2, 3);
/* The value of --seed, given as text because it may need all 64 bits. */
uint64_t pawl_arguments_seed(PawlArguments *arguments, const char *text, uint64_t fallback);
/* The index of `text` among `names`, which ends with NULL; `fallback` for NULL. */
int pawl_arguments_choice(PawlArguments *arguments, const char *option, const char *text,
                          const char *const *names, int fallback);
/* A whole number from 1 to `most`, or 0 if `text` is NULL. */
uint32_t pawl_arguments_count(PawlArguments *arguments, const char *option, const char *text,
                              uint32_t most);
/* Refuses unless what `option` would write passes pawl_output_check. Returns !finished. */
bool pawl_arguments_check_output(PawlArguments *arguments, const char *option,
                                 const PawlOutput *output);
/* Returns the path to write to in place of `path`, which may be NULL. If it is standard output, all
 * else that is printed goes to standard error from here on, so that the output arrives whole. */
const char *pawl_arguments_reserve_stdout(PawlArguments *arguments, const char *path);

PAWL_END_DECLS

#endif
