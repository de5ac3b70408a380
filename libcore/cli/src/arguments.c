#include <pawl/cli/arguments.h>
#include <pawl/cli/report.h>

#include "platform/system.h"

#include <pawl/core/file.h>
#include <pawl/core/text.h>

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { WANTS_HELP = 0x7000, WANTS_USAGE };

/* Where popt puts a string or a list that it allocates, and the default that was there. */
typedef struct Destination {
    void **place;
    void *preset;
    bool is_list;
} Destination;

bool pawl_arguments_refuse(PawlArguments *arguments, const char *format, ...)
{
    if (arguments->finished) {
        return false;
    }
    fprintf(stderr, "%s: ", arguments->program);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\nTry '%s --help'.\n", arguments->program);
    arguments->finished = true;
    arguments->status = PAWL_EXIT_USAGE;
    return false;
}

static void *own(PawlArguments *arguments, void *memory)
{
    pawl_buffer_append(&arguments->owned, &memory, sizeof memory);
    if (!memory || arguments->owned.failed) {
        pawl_arguments_refuse(arguments, "out of memory");
    }
    return memory;
}

static void list_destinations(const struct poptOption *option, PawlBuffer *destinations)
{
    for (; option && (option->longName || option->shortName || option->arg); option++) {
        unsigned type = option->argInfo & POPT_ARG_MASK;
        if (type == POPT_ARG_INCLUDE_TABLE) {
            list_destinations(option->arg, destinations);
        } else if (option->arg && (type == POPT_ARG_STRING || type == POPT_ARG_ARGV)) {
            Destination destination = {.place = option->arg,
                                       .preset = *(void **)option->arg,
                                       .is_list = type == POPT_ARG_ARGV};
            pawl_buffer_append(destinations, &destination, sizeof destination);
        }
    }
}

static void own_values(PawlArguments *arguments, const PawlBuffer *destinations)
{
    const Destination *all = (const Destination *)destinations->data;
    for (size_t i = 0; i < destinations->size / sizeof *all; i++) {
        void *value = *all[i].place;
        bool is_new = value != all[i].preset;
        for (size_t earlier = 0; earlier < i; earlier++) {
            is_new &= all[earlier].place != all[i].place;
        }
        if (!is_new) {
            continue;
        }
        own(arguments, value);
        for (char **item = value; all[i].is_list && *item; item++) {
            own(arguments, *item);
        }
    }
}

static void read_options(PawlArguments *arguments, poptContext context)
{
    for (int result; !arguments->finished && (result = poptGetNextOpt(context)) != -1;) {
        if (result < 0) {
            pawl_arguments_refuse(arguments, "%s: %s", poptBadOption(context, 0),
                                  poptStrerror(result));
        } else if (result == WANTS_HELP || result == WANTS_USAGE) {
            (result == WANTS_HELP ? poptPrintHelp : poptPrintUsage)(context, stdout, 0);
            arguments->finished = true;
        }
    }
}

static void read_operands(PawlArguments *arguments, poptContext context, const PawlUsage *usage)
{
    for (const char *operand; (operand = poptGetArg(context));) {
        arguments->operands[arguments->count++] = own(arguments, strdup(operand));
    }
    if (arguments->count < usage->least || (usage->most >= 0 && arguments->count > usage->most)) {
        pawl_arguments_refuse(arguments, "expected %s, but got %d of them",
                              usage->operands ? usage->operands : "no operands", arguments->count);
    }
}

static void read_words(PawlArguments *arguments, const PawlUsage *usage, int count,
                       const char **words)
{
    /* POPT_AUTOHELP would exit. */
    struct poptOption help[] = {
        {"help", '?', POPT_ARG_NONE, NULL, WANTS_HELP, "Show this help message", NULL},
        {"usage", 0, POPT_ARG_NONE, NULL, WANTS_USAGE, "Display brief usage message", NULL},
        POPT_TABLEEND};
    struct poptOption table[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, usage->options, 0, "Options:", NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, help, 0, "Help options:", NULL},
        POPT_TABLEEND};
    PawlBuffer destinations = {0};
    list_destinations(usage->options, &destinations);
    poptContext context = poptGetContext(NULL, count, words, usage->options ? table : table + 1, 0);
    if (context && !destinations.failed) {
        if (usage->operands) {
            poptSetOtherOptionHelp(context, usage->operands);
        }
        read_options(arguments, context);
        own_values(arguments, &destinations);
        read_operands(arguments, context, usage);
    } else {
        pawl_arguments_refuse(arguments, "out of memory");
    }
    poptFreeContext(context);
    pawl_buffer_free(&destinations);
}

bool pawl_arguments_parse(PawlArguments *arguments, const PawlUsage *usage, int argc, char **argv)
{
    static const char *const no_operands[] = {NULL};
    *arguments = (PawlArguments){.operands = (const char **)no_operands, .program = usage->program};
    pawl_program_start(&argc, &argv);
    int count = argc > 0 ? argc : 1;
    const char **words = own(arguments, calloc((size_t)count + 1, sizeof *words));
    const char **operands = own(arguments, calloc((size_t)count, sizeof *operands));
    if (!arguments->finished) {
        /* popt's help names the program by its first word. */
        for (int i = 0; i < count; i++) {
            words[i] = i ? argv[i] : usage->program;
        }
        arguments->operands = operands;
        read_words(arguments, usage, count, words);
    }
    return !arguments->finished;
}

void pawl_arguments_free(PawlArguments *arguments)
{
    void **owned = (void **)arguments->owned.data;
    for (size_t i = 0; i < arguments->owned.size / sizeof *owned; i++) {
        free(owned[i]);
    }
    pawl_buffer_free(&arguments->owned);
}

bool pawl_arguments_check_output(PawlArguments *arguments, const char *option,
                                 const PawlOutput *output)
{
    PawlError error;
    if (!arguments->finished && !pawl_output_check(output, &error)) {
        pawl_arguments_refuse(arguments, "%s %s: %s", option, output->path, error.message);
    }
    return !arguments->finished;
}

const char *pawl_arguments_reserve_stdout(PawlArguments *arguments, const char *path)
{
    if (arguments->finished || !path || !pawl_file_is_stream(path) ||
        !pawl_path_same(path, "/dev/stdout") || pawl_path_same(path, "/dev/null")) {
        return path;
    }
    int reserved = pawl_system_divert_stdout();
    return reserved < 0 ? path : own(arguments, strdup(pawl_path("/dev/fd/%d", reserved).text));
}

static bool read_whole_number(const char *text, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && !*end && !errno;
}

uint64_t pawl_arguments_seed(PawlArguments *arguments, const char *text, uint64_t fallback)
{
    uint64_t seed = fallback;
    if (text && !read_whole_number(text, &seed)) {
        pawl_arguments_refuse(arguments,
                              "--seed takes a whole number from 0 to 2^64 - 1, not \"%s\"", text);
    }
    return seed;
}

int pawl_arguments_choice(PawlArguments *arguments, const char *option, const char *text,
                          const char *const *names, int fallback)
{
    char list[160] = "";
    for (int i = 0; text && names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
        const char *joint = i == 0 ? "" : names[i + 1] ? ", " : " or ";
        pawl_format_append(list, sizeof list, "%s%s", joint, names[i]);
    }
    if (text) {
        pawl_arguments_refuse(arguments, "%s takes %s, not \"%s\"", option, list, text);
    }
    return fallback;
}

uint32_t pawl_arguments_count(PawlArguments *arguments, const char *option, const char *text,
                              uint32_t most)
{
    uint64_t count = 0;
    if (text && (!read_whole_number(text, &count) || count < 1 || count > most)) {
        pawl_arguments_refuse(arguments, "%s takes a whole number from 1 to %u, not \"%s\"", option,
                              most, text);
        return 0;
    }
    return (uint32_t)count;
}
