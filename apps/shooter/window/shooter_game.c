#include "shooter_game.h"

#include <shooter/bot.h>
#include <shooter/match_bots.h>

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

static const char *const arenas[] = {"arenas/cistern.map", NULL};

static void take_loadout(const PawlSim *sim, void *loadout)
{
    *(ShooterLoadout *)loadout = shooter_loadout_of(sim, pawl_player(sim, 0));
}

static void give_loadout(PawlSim *sim, const void *loadout)
{
    shooter_equip(sim, pawl_player(sim, 0), loadout);
}

static void take_tally(const PawlSim *sim, PawlTally *tally)
{
    ShooterTally own = shooter_tally(sim);
    *tally = (PawlTally){.seconds = own.seconds,
                         .counts = {{.done = own.kills, .total = own.monsters},
                                    {.done = own.secrets_found, .total = own.secrets}}};
}

/* The campaign begins with two. */
static bool has_a_third_weapon(const PawlGame *game, const PawlSeat *seat)
{
    const ShooterInventory *inventory =
        pawl_get(game->sim, seat->entity, &shooter_inventory_component);
    return inventory && __builtin_popcountll(inventory->owned) > 2;
}

static bool is_in_match(const PawlGame *game, const PawlSeat *seat)
{
    (void)seat;
    return game->in_match;
}

static const PawlHint fire_hint = {.key = "fire", .text = "{fire} fires. Hold it to keep firing."};
static const PawlHint switch_hint = {
    .key = "switch",
    .text = "Switch weapons with {nextWeapon}, or pick one: {fists} {pistol} {shotgun} and so on.",
    .on_pad = "Switch weapons with {previousWeapon} and {nextWeapon}.",
    .on_touch = "Switch weapons with {nextWeapon}.",
    .is_due = has_a_third_weapon};
static const PawlHint scores_hint = {
    .key = "scores", .text = "Hold {scores} for the scores.", .is_due = is_in_match};
static const PawlHint *const hints[] = {&pawl_hint_move,   &fire_hint,        &switch_hint,
                                        &pawl_hint_use,    &pawl_hint_rewind, &scores_hint,
                                        &pawl_hint_sprint, &pawl_hint_map,    NULL};

static const PawlEndingDesc ending = {
    .title = "The bell is still",
    .story = "The monks dug for him, the foundry cast his chains, and the orrery counted down to "
             "his hour. None of it held. You did.\n"
             "You climb out of the barrow into a grey dawn. Across the moor the abbey's bell "
             "sways once more in the wind, and makes no sound.",
    .credits = "Deep Barrow\n\n"
               "Code, levels, monsters, pictures, sounds and music\nby the authors of Pawl.\n\n"
               "Made with Pawl, and with the free libraries that it stands on.\n\n"
               "Thank you for playing.",
    .music = "ending"};

PawlGameDesc shooter_game(const PawlKinds *kinds, Presenter *presenter)
{
    return (PawlGameDesc){
        .kinds = kinds,
        .level = "levels/01.map",
        .title_level = "title/title.json",
        .rewind_seconds = 10,
        .hard_rewind_seconds = 20,
        .has_difficulties = true,
        .difficulty_notes = {[PAWL_DIFFICULTY_EASY] = "Fewer, slower monsters; more ammunition",
                             [PAWL_DIFFICULTY_NORMAL] = "A fair fight",
                             [PAWL_DIFFICULTY_HARD] = "More, fiercer monsters; rationed rewind"},
        .has_automap = true,
        .automap_actions = PAWL_ACTION_BIT(ACTION_SHOW_SCORES),
        .hints = hints,
        .tally = {.names = {"kills", "secrets"}, .take = take_tally},
        .ending = ending,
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
        .prove = shooter_prove,
        .commands = list_commands(kinds ? shooter_game_roster(kinds) : NULL),
        .command_count = PAWL_COUNT(actions) + WEAPON_KEYS,
        .setting_groups = PAWL_SETTINGS_ALL,
        .theme = shooter_theme(),
        .music = USUAL_MUSIC,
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
