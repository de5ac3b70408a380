#include "support.h"

#include <pawl/cli.h>

#define WORDS(...)                                                                                 \
    (char *[])                                                                                     \
    {                                                                                              \
        "test", __VA_ARGS__, NULL                                                                  \
    }

static bool parse(PawlArguments *arguments, struct poptOption *options, char **words)
{
    int count = 0;
    while (words[count]) {
        count++;
    }
    const PawlUsage usage = {.program = "test", .operands = "[A]", .most = 1, .options = options};
    return pawl_arguments_parse(arguments, &usage, count, words);
}

TEST(help_returns_with_a_fine_status)
{
    PawlArguments arguments;
    assert_false(parse(&arguments, NULL, WORDS("--help", "too", "many")));
    assert_int_equal(arguments.status, PAWL_EXIT_FINE);
    pawl_arguments_free(&arguments);
}

TEST(an_unknown_option_returns_with_the_usage_status)
{
    PawlArguments arguments;
    assert_false(parse(&arguments, NULL, WORDS("--unknown")));
    assert_int_equal(arguments.status, PAWL_EXIT_USAGE);
    assert_null(arguments.operands[0]);
    pawl_arguments_free(&arguments);
}

TEST(a_refusal_outlasts_later_checks_that_pass)
{
    PawlArguments arguments;
    assert_true(parse(&arguments, NULL, WORDS("file")));
    assert_int_equal(pawl_arguments_count(&arguments, "--games", "11", 10), 0);
    assert_false(pawl_arguments_check_output(&arguments, "-o", &(PawlOutput){0}));
    assert_int_equal(arguments.status, PAWL_EXIT_USAGE);
    pawl_arguments_free(&arguments);
}

TEST(values_are_freed_once_and_defaults_never)
{
    const char *given = "default";
    const char *absent = "default";
    char **list = NULL;
    struct poptOption inner[] = {{"item", 0, POPT_ARG_ARGV, &list}, POPT_TABLEEND};
    struct poptOption options[] = {{"given", 0, POPT_ARG_STRING, &given},
                                   {"alias", 0, POPT_ARG_STRING, &given},
                                   {"absent", 0, POPT_ARG_STRING, &absent},
                                   {NULL, 0, POPT_ARG_INCLUDE_TABLE, inner},
                                   POPT_TABLEEND};
    PawlArguments arguments;
    assert_true(parse(&arguments, options, WORDS("--given=x", "--item=a", "file", "--item=b")));
    assert_string_equal(given, "x");
    assert_string_equal(absent, "default");
    assert_string_equal(list[1], "b");
    assert_string_equal(arguments.operands[0], "file");
    pawl_arguments_free(&arguments);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_returns_with_a_fine_status),
        cmocka_unit_test(an_unknown_option_returns_with_the_usage_status),
        cmocka_unit_test(a_refusal_outlasts_later_checks_that_pass),
        cmocka_unit_test(values_are_freed_once_and_defaults_never),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
