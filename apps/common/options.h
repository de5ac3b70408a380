/* Command lines, for all three programs. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include <pawl/core/output.h>

#include <popt.h>

enum { EXIT_FINE = 0, EXIT_FAULT = 1, EXIT_USAGE = 2 };

typedef struct Usage {
    const char *program;  /* "pawl stage check" */
    const char *operands; /* "FILE..." */
    int least, most;      /* how many operands; a `most` of -1 is any number */
    struct poptOption *options;
} Usage;

typedef struct Arguments {
    const char **operands;
    int count;
    const char *program;
    poptContext context;
    const char **words;
    struct poptOption table[3];
} Arguments;

/* `argv[0]` is skipped. Prints help and exits for --help; prints the cause and exits with
 * EXIT_USAGE for wrong usage. Strings that options receive are the caller's to free. */
void arguments_parse(Arguments *arguments, const Usage *usage, int argc, char **argv);
void arguments_free(Arguments *arguments);
_Noreturn void arguments_refuse(const Arguments *arguments, const char *format, ...)
    PAWL_PRINTF(2, 3);
/* Refuses unless what `option` would write passes pawl_output_check. */
void arguments_check_output(const Arguments *arguments, const char *option,
                            const PawlOutput *output);
/* If the output is standard output, sends all else that is printed to standard error, so that the
 * output arrives whole. It then replaces `*path`, which is NULL or on the heap. */
void reserve_stdout_for(char **path);
/* The value of --seed, given as text because it may need all 64 bits. */
uint64_t arguments_seed(const Arguments *arguments, const char *text, uint64_t fallback);

#endif
