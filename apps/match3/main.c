#include "app.h"

int main(int argc, char **argv)
{
    static App app;
    GameOptions options;
    if (!game_options_parse(&options, "pawl-match3", NULL, argc, argv)) {
        game_options_free(&options);
        return options.arguments.status;
    }
    GameHost host;
    GameHostDesc desc = app_host_desc(&app);
    bool open = game_host_open(&host, &desc, &options);
    app_prepare(&app, &host);
    if (open && app_start(&app)) {
        while (game_host_begin_frame(&host)) {
            app_frame(&app);
            game_host_end_frame(&host);
        }
    }
    app_close(&app);
    int status = game_host_close(&host);
    game_options_free(&options);
    return app.file_status ? app.file_status : status;
}
