#include "support.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Trial {
    void (*inherited)(int);
    int signal, times;
    bool pass_on;
} Trial;

/* The signal that a child process saw, or minus the one that ended it. */
static int outcome_of(Trial trial)
{
    if (fork() == 0) {
        signal(trial.signal, trial.inherited ? trial.inherited : SIG_DFL);
        PawlStop stop = pawl_stop_catch();
        for (int i = 0; i < trial.times; i++) {
            raise(trial.signal);
        }
        if (trial.pass_on) {
            pawl_stop_pass_on(&stop);
        }
        _exit(pawl_stop_signal(&stop));
    }
    int status = 0;
    wait(&status);
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

TEST(each_signal_is_noted_and_can_be_passed_on)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < PAWL_COUNT(signals); i++) {
        int number = signals[i];
        assert_int_equal(outcome_of((Trial){.signal = number, .pass_on = true}), 0);
        assert_int_equal(outcome_of((Trial){.signal = number, .times = 1}), number);
        assert_int_equal(outcome_of((Trial){.signal = number, .times = 1, .pass_on = true}),
                         -number);
    }
}

TEST(a_second_interrupt_ends_the_program_but_a_second_hangup_does_not)
{
    assert_int_equal(outcome_of((Trial){.signal = SIGINT, .times = 2}), -SIGINT);
    assert_int_equal(outcome_of((Trial){.signal = SIGHUP, .times = 2}), SIGHUP);
}

TEST(under_nohup_a_hangup_is_ignored)
{
    assert_int_equal(outcome_of((Trial){.inherited = SIG_IGN, .signal = SIGHUP, .times = 1}), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_signal_is_noted_and_can_be_passed_on),
        cmocka_unit_test(a_second_interrupt_ends_the_program_but_a_second_hangup_does_not),
        cmocka_unit_test(under_nohup_a_hangup_is_ignored),
    };
    return cmocka_run_group_tests_name("stop", tests, NULL, NULL);
}
