/* The game in a window. Pawl brings menus, settings, saves, replays, split screen and online play.
 */
#include "look.h"

int main(int argc, char **argv)
{
    static const PawlCommand commands[] = {
        {.action = ACTION_THROTTLE, .controls = {"W", "Up", "Right Trigger"}},
        {.action = ACTION_BRAKE, .controls = {"S", "Down", "Left Trigger"}},
        {.action = ACTION_HANDBRAKE, .controls = {"Space", "Pad A"}},
        {.action = ACTION_RECOVER, .controls = {"R", "Pad B"}},
        {.action = ACTION_MODE, .controls = {"M", "Pad Y"}},
    };
    static Look look;
    static const PawlSetting settings[] = {
        {.key = "ghost", .label = "Show ghost", .toggle = &look.show_ghost},
        {.key = "hints", .label = "Show hints", .toggle = &look.show_hints},
    };
    look.show_ghost = look.show_hints =
        true; /* an initialiser would store all of it in the program */
    PawlKinds *kinds = racing_kinds();
    const PawlGameDesc game = {
        .kinds = kinds,
        .title = "Racing",
        .has_assets = true,
        .level = "tracks/highland.json",
        .sim.no_navigation = true,
        .has_difficulties = true,
        .actors = "rivals",
        .no_walking = true,
        .commands = commands,
        .command_count = PAWL_COUNT(commands),
        .settings = settings,
        .setting_count = PAWL_COUNT(settings),
        .user = &look,
        .open = look_open,
        .close = look_close,
        .prepare = look_prepare,
        .snap = look_snap,
        .advance = look_advance,
        .step = look_step,
        .camera = look_camera,
        .draw_entity = look_draw_entity,
        .draw = look_draw,
        .hud = hud_draw,
        .screen = hud_screen,
    };
    int status = pawl_play(&game, argc, argv);
    pawl_kinds_destroy(kinds);
    return status;
}
