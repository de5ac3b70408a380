/* A handler uninstalls itself when it runs. Asking which handler is gone tells which signal came,
 * so no global is needed. */
#include <pawl/core/stop.h>

#include <signal.h>

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

static void set_handler(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

static bool has_handler(int number, void (*handler)(int))
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == handler;
}

/* A closed terminal or pipe may signal many times, and a repeat must not end the program. */
static void note_signal(int number)
{
    set_handler(number, number == SIGINT || number == SIGTERM ? SIG_DFL : SIG_IGN);
}

PawlStop pawl_stop_catch(void)
{
    PawlStop stop = {0};
    for (size_t i = 0; i < PAWL_COUNT(stop_signals); i++) {
        int number = stop_signals[i];
        if (number != SIGHUP || !has_handler(number, SIG_IGN)) {
            set_handler(number, note_signal);
            stop.caught |= 1u << number;
        }
    }
    return stop;
}

int pawl_stop_signal(const PawlStop *stop)
{
    for (size_t i = 0; i < PAWL_COUNT(stop_signals); i++) {
        int number = stop_signals[i];
        if ((stop->caught & 1u << number) && !has_handler(number, note_signal)) {
            return number;
        }
    }
    return 0;
}

void pawl_stop_pass_on(const PawlStop *stop)
{
    int number = pawl_stop_signal(stop);
    if (number) {
        set_handler(number, SIG_DFL);
        raise(number);
    }
}
