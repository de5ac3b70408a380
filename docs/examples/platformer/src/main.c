/* The game in a window. Pawl brings the camera, menus, settings, saves, --record and --replay. */
#include "look.h"

#include <popt.h>

int main(int argc, char **argv)
{
    static const PawlCommand commands[] = {
        {.action = ACTION_DASH, .controls = {"Q", "Right Bumper"}},
    };
    static Look look = {.show_hints = true};
    static const PawlSetting settings[] = {
        {.key = "hints", .label = "Show hints", .toggle = &look.show_hints},
    };
    static struct poptOption options[] = {
        {"hero", 0, POPT_ARG_STRING, &look.hero_file, 0, "play as this glTF character", "FILE"},
        POPT_TABLEEND};
    PawlKinds *kinds = platformer_kinds();
    PawlSimTuning tuning = platformer_tuning();
    const PawlGameDesc game = {
        .kinds = kinds,
        .title = "Platformer",
        .has_assets = true,
        .options = options,
        .level = "levels/islands.json",
        .sim = {.tuning = &tuning, .no_navigation = true},
        .third_person = true,
        .commands = commands,
        .command_count = PAWL_COUNT(commands),
        .settings = settings,
        .setting_count = PAWL_COUNT(settings),
        .user = &look,
        .open = look_open,
        .close = look_close,
        .advance = look_advance,
        .draw_entity = look_draw_entity,
        .hud = look_draw_hud,
    };
    int status = pawl_play(&game, argc, argv);
    pawl_kinds_destroy(kinds);
    return status;
}
