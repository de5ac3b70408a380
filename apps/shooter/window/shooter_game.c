#include "shooter_game.h"

#include <shooter/bot.h>
#include <shooter/match_bots.h>

static const PawlCommand commands[] = {
    {.action = SHOOTER_ACTION_FIRE, .controls = {"Mouse Left", "Right Trigger"}},
    {.action = SHOOTER_ACTION_NEXT_WEAPON, .controls = {"Wheel Down", "Right Bumper"}},
    {.action = SHOOTER_ACTION_PREVIOUS_WEAPON,
     .label = "Prior weapon",
     .controls = {"Wheel Up", "Left Bumper"}},
    {.action = PAWL_SLOT(SHOOTER_FISTS), .key = "fists", .controls = {"1", "Pad Down"}},
    {.action = PAWL_SLOT(SHOOTER_PISTOL), .key = "pistol", .controls = {"2", "Pad Left"}},
    {.action = PAWL_SLOT(SHOOTER_SHOTGUN), .key = "shotgun", .controls = {"3", "Pad Up"}},
    {.action = PAWL_SLOT(SHOOTER_LAUNCHER), .key = "launcher", .controls = {"4", "Pad Right"}},
    {.action = ACTION_SHOW_SCORES, .key = "scores", .controls = {"Tab", "Pad Y"}},
};

static const char *const arenas[] = {"arenas/cistern.json", NULL};

static void take_loadout(const PawlSim *sim, void *loadout)
{
    *(ShooterLoadout *)loadout = shooter_loadout_of(sim, pawl_player(sim, 0));
}

static void give_loadout(PawlSim *sim, const void *loadout)
{
    shooter_equip(sim, pawl_player(sim, 0), loadout);
}

PawlGameDesc shooter_game(const PawlKinds *kinds, Presenter *presenter)
{
    return (PawlGameDesc){
        .kinds = kinds,
        .level = "levels/01.json",
        .title_level = "title/title.json",
        .rewind_seconds = 10,
        .has_difficulties = true,
        .match = {.versus = "Deathmatch",
                  .versus_levels = arenas,
                  .bots = &shooter_bots,
                  .score_limit = SHOOTER_FRAG_LIMIT,
                  .time_limit = SHOOTER_TIME_LIMIT,
                  .has_friendly_fire = true,
                  .actions = PAWL_ACTION_BIT(ACTION_SHOW_SCORES)},
        .title = "Deep Barrow",
        .program = "pawl-shooter",
        .icon = "desktop/icon.png",
        .has_assets = true,
        .loadout = {.type = &shooter_loadout_type,
                    .first = &shooter_starting_loadout,
                    .take = take_loadout,
                    .give = give_loadout},
        .actors = "monsters",
        .prove = shooter_prove_with,
        .commands = commands,
        .command_count = PAWL_COUNT(commands),
        .setting_groups = PAWL_SETTINGS_ALL,
        .theme = shooter_theme(),
        .music = "crypt",
        .user = presenter,
        .open = presenter_open,
        .close = presenter_close,
        .prepare = presenter_prepare,
        .snap = presenter_snap,
        .advance = presenter_advance,
        .step = presenter_step,
        .camera = presenter_camera,
        .draw_entity = draw_figure,
        .draw = presenter_draw,
        .hud = draw_hud,
        .screen = run_screen,
    };
}
