#include "options.h"

#include <pawl/core/file.h>

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void arguments_refuse(const Arguments *arguments, const char *format, ...)
{
    fprintf(stderr, "%s: ", arguments->program);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\nTry '%s --help'.\n", arguments->program);
    exit(EXIT_USAGE);
}

void arguments_parse(Arguments *arguments, const Usage *usage, int argc, char **argv)
{
    *arguments = (Arguments){
        .program = usage->program,
        .words = calloc((size_t)argc + 1, sizeof(char *)),
        .table = {{NULL, 0, POPT_ARG_INCLUDE_TABLE, usage->options, 0, "Options:", NULL},
                  POPT_AUTOHELP POPT_TABLEEND},
    };
    if (!arguments->words) {
        arguments_refuse(arguments, "out of memory");
    }
    /* popt's help names the program by its first word. */
    memcpy(arguments->words, argv, (size_t)argc * sizeof(char *));
    arguments->words[0] = usage->program;
    arguments->context = poptGetContext(NULL, argc, arguments->words, arguments->table, 0);
    poptSetOtherOptionHelp(arguments->context, usage->operands);
    int status = poptGetNextOpt(arguments->context);
    if (status < -1) {
        arguments_refuse(arguments, "%s: %s", poptBadOption(arguments->context, 0),
                         poptStrerror(status));
    }
    arguments->operands = poptGetArgs(arguments->context);
    while (arguments->operands && arguments->operands[arguments->count]) {
        arguments->count++;
    }
    if (arguments->count < usage->least || (usage->most >= 0 && arguments->count > usage->most)) {
        arguments_refuse(arguments, "expected %s, but got %d of them", usage->operands,
                         arguments->count);
    }
}

void arguments_free(Arguments *arguments)
{
    poptFreeContext(arguments->context);
    free(arguments->words);
}

void arguments_check_output(const Arguments *arguments, const char *option,
                            const PawlOutput *output)
{
    PawlError error;
    if (!pawl_output_check(output, &error)) {
        arguments_refuse(arguments, "%s %s: %s", option, output->path, error.message);
    }
}

void reserve_stdout_for(char **path)
{
    if (!*path || !pawl_file_is_stream(*path) || !pawl_path_same(*path, "/dev/stdout") ||
        pawl_path_same(*path, "/dev/null")) {
        return;
    }
    int reserved = dup(STDOUT_FILENO);
    char *name = reserved < 0 ? NULL : strdup(pawl_path("/dev/fd/%d", reserved).text);
    if (name) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        free(*path);
        *path = name;
    }
}

uint64_t arguments_seed(const Arguments *arguments, const char *text, uint64_t fallback)
{
    if (!text) {
        return fallback;
    }
    char *end = NULL;
    errno = 0;
    uint64_t seed = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno) {
        arguments_refuse(arguments, "--seed takes a whole number from 0 to 2^64 - 1, not \"%s\"",
                         text);
    }
    return seed;
}
