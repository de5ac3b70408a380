/* Usage: test-host HELLO PROBE */
#include "host_tests.h"

const char *hello_program, *probe_program;

PawlHost *open_host(const PawlHostDesc *desc, const char *const *words)
{
    const char *all[16] = {"some/folder/game", "--size=160x90", "--frames=100000"};
    int count = 3;
    while (*words) {
        all[count++] = *words++;
    }
    display_start();
    PawlHost *host = pawl_host_open(desc, count, (char **)all);
    assert_non_null(host);
    return host;
}

/* X delivers in order, so all is in once a last key is. The UI hands out one press a frame. */
void await_input(PawlHost *host)
{
    xdotool("key F12");
    const PawlDeviceEvent *press = NULL;
    while (!press || press->code != PAWL_KEY_F12) {
        assert_true(pawl_host_frame(host));
        press = pawl_ui_input(host->ui)->press;
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 2;
    }
    hello_program = argv[1];
    probe_program = argv[2];
    return run_host_tests() | run_output_tests() | run_typing_tests() | run_files_tests() |
           run_drop_tests() | run_finger_tests();
}
