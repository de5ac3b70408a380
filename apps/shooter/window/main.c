/* pawl-shooter */
#include "app.h"

int main(int argc, char **argv)
{
    int no_monsters = 0;
    struct poptOption extra[] = {
        {"no-monsters", 0, POPT_ARG_NONE, &no_monsters, 0, "leave the monsters out", NULL},
        POPT_TABLEEND};
    GameOptions options;
    if (!game_options_parse(&options, "pawl-shooter", extra, argc, argv)) {
        game_options_free(&options);
        return options.arguments.status;
    }

    static App app;
    bool running = app_open(&app, &options, no_monsters);
    while (running) {
        running = app_frame(&app);
    }
    int status = app_close(&app);
    game_options_free(&options);
    return status;
}
