#include "shooter_game.h"

#include <shooter/bot.h>
#include <shooter/match_bots.h>

enum { WEAPON_KEYS = 10 };

static const PawlCommand actions[] = {
    {.action = SHOOTER_ACTION_FIRE, .controls = {"Mouse Left", "Right Trigger"}},
    {.action = SHOOTER_ACTION_NEXT_WEAPON, .controls = {"Wheel Down", "Right Bumper"}},
    {.action = SHOOTER_ACTION_PREVIOUS_WEAPON,
     .label = "Prior weapon",
     .controls = {"Wheel Up", "Left Bumper"}},
    {.action = ACTION_SHOW_SCORES, .key = "scores", .controls = {"Tab", "Pad Y"}},
};

/* Each digit selects a slot. Those past the game's own weapons are for a level's. */
static const PawlCommand *list_commands(const ShooterRoster *roster)
{
    static const char *const digits[WEAPON_KEYS] = {"1", "2", "3", "4", "5",
                                                    "6", "7", "8", "9", "0"};
    static const char *const pad[WEAPON_KEYS] = {"Pad Down", "Pad Left", "Pad Up", "Pad Right"};
    static const char *const spare[WEAPON_KEYS] = {"weapon1", "weapon2", "weapon3", "weapon4",
                                                   "weapon5", "weapon6", "weapon7", "weapon8",
                                                   "weapon9", "weapon10"};
    static PawlCommand commands[PAWL_COUNT(actions) + WEAPON_KEYS];
    for (size_t i = 0; i < PAWL_COUNT(actions); i++) {
        commands[i] = actions[i];
    }
    for (uint32_t slot = 0; slot < WEAPON_KEYS; slot++) {
        commands[PAWL_COUNT(actions) + slot] = (PawlCommand){
            .action = PAWL_SLOT(slot),
            .key = roster && slot < roster->weapon_count ? roster->weapons[slot].name : spare[slot],
            .controls = {digits[slot], pad[slot]}};
    }
    return commands;
}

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
        .loadout = {.type = &shooter_loadout_type, .take = take_loadout, .give = give_loadout},
        .actors = "monsters",
        .prove = shooter_prove_with,
        .commands = list_commands(kinds ? shooter_game_roster(kinds) : NULL),
        .command_count = PAWL_COUNT(actions) + WEAPON_KEYS,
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
