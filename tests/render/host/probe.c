/* A second program for the host's tests: it owns the clipboard, and says when it saves. */
#include <pawl/cli.h>
#include <pawl/render.h>

static char *clipboard;

static bool start(PawlHost *host)
{
    if (clipboard) {
        pawl_window_set_clipboard(host->window, clipboard);
    }
    return true;
}

static void save(PawlHost *host)
{
    pawl_log(&host->log, PAWL_LOG_WARNING, "saving");
}

int main(int argc, char **argv)
{
    static struct poptOption options[] = {
        {.longName = "copy", .argInfo = POPT_ARG_STRING, .arg = (void *)&clipboard}, POPT_TABLEEND};
    PawlHostDesc desc = {.title = "Probe", .options = options, .start = start, .save = save};
    return pawl_host_run(&desc, argc, argv);
}
