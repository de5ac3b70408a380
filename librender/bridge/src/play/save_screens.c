/* The rows of the screens that list saves: choosing a level, loading, saving and deleting. */
#include "game.h"

#include <pawl/core/platform.h>

#include <string.h>

#define GAP 20

static void offer_back(Game *game, PawlScreen screen)
{
    pawl_menu_space(game->api.host->menu, GAP);
    if (pawl_menu_back(game->api.host->menu, "Back")) {
        pawl_game_go_to(game, screen);
    }
}

/* "normal   ·   best 3:07" */
static void describe_start(const Game *game, const PawlSavePoint *point, char *text, size_t size)
{
    float best = pawl_records_best_time(&game->records, point->level_stem, point->difficulty);
    pawl_format(text, size, "%s%s%s%s",
                game->desc.has_difficulties ? pawl_difficulty_names[point->difficulty] : "",
                game->desc.has_difficulties && best > 0 ? "   ·   " : "", best > 0 ? "best " : "",
                best > 0 ? pawl_time_text(best).text : "");
}

void pawl_game_levels_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    PawlSaveList *list = &game->offers.list;
    if (game->desc.loadout.type) {
        pawl_menu_colored_text(menu, pawl_rgb(COLOR_REMARK),
                               "You start with what you last brought there.");
        pawl_menu_space(menu, GAP);
    }
    for (size_t i = 0; i < list->count; i++) {
        char text[64];
        describe_start(game, &list->items[i].point, text, sizeof text);
        if (pawl_menu_entry(menu, list->items[i].point.level_name, text)) {
            pawl_game_request_load(game, &list->items[i], 0);
        }
    }
    if (list->next && pawl_menu_button(menu, "More levels")) {
        pawl_save_slots_list_level_starts(&game->saver.slots, list->next, list);
    }
    offer_back(game, game->menu_screen);
}

static const char *label_of(const PawlSaveSlot *slot)
{
    return slot->label ? slot->label : slot->point.name[0] ? slot->point.name : "Unknown save";
}

/* Its value reads "The Foundry, 3:07   ·   hard   ·   14 Mar 18:40". */
static bool slot_row(const Game *game, const PawlSaveSlot *slot)
{
    char point[160] = "cannot be loaded";
    char date[32];
    char text[256];
    bool has_difficulty = slot->readable && game->desc.has_difficulties;
    if (slot->readable) {
        pawl_save_point_describe(&slot->point, point, sizeof point);
    }
    pawl_format_date(date, sizeof date, "%d %b %H:%M", slot->written);
    pawl_format(text, sizeof text, "%s   ·   %s%s%s", point,
                has_difficulty ? pawl_difficulty_names[slot->point.difficulty] : "",
                has_difficulty ? "   ·   " : "", date);
    return pawl_menu_entry(game->api.host->menu, label_of(slot), text);
}

/* Returns the one that was chosen, or NULL. */
static const PawlSaveSlot *named_rows(Game *game)
{
    PawlSaveList *list = &game->offers.named;
    const PawlSaveSlot *chosen = NULL;
    for (size_t i = 0; i < list->count; i++) {
        chosen = slot_row(game, &list->items[i]) ? &list->items[i] : chosen;
    }
    if (list->next && pawl_menu_button(game->api.host->menu, "Older saves")) {
        pawl_save_slots_list_named(&game->saver.slots, list->next, list);
    }
    return chosen;
}

static void offer_deleting(Game *game)
{
    if (game->offers.named.count == 0) {
        return;
    }
    pawl_menu_space(game->api.host->menu, GAP);
    if (pawl_menu_button(game->api.host->menu, "Delete a save")) {
        game->before_delete = game->api.screen;
        pawl_game_go_to(game, PAWL_SCREEN_DELETE);
    }
}

void pawl_game_load_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    const PawlSaveList *list = &game->offers.list;
    const PawlSaveSlot *chosen = named_rows(game);
    if (game->offers.named.count > 0) {
        pawl_menu_space(menu, GAP);
    }
    for (size_t i = 0; i < list->count; i++) {
        chosen = slot_row(game, &list->items[i]) ? &list->items[i] : chosen;
    }
    if (chosen) {
        pawl_game_request_load(game, chosen, 0);
    }
    offer_deleting(game);
    offer_back(game, game->menu_screen);
}

static void ask_about(Game *game, Question *question, const char *fate)
{
    char point[160] = "a game that cannot be loaded";
    if (question->slot.readable) {
        pawl_save_point_describe(&question->slot.point, point, sizeof point);
    }
    pawl_format(question->text, sizeof question->text, "\"%s\" holds %s.\n%s",
                label_of(&question->slot), point, fate);
    question->no = "Keep it";
    pawl_game_ask(game, question);
}

static void save_as_named(Game *game)
{
    if (pawl_saver_save_named(&game->saver, game->naming.chosen)) {
        pawl_game_go_to(game, PAWL_SCREEN_PLAYING);
        pawl_game_sound(game, "saved", false);
        pawl_game_say(&game->api, COLOR_NOTICE, "Saved as \"%s\".", game->naming.chosen);
    }
}

/* The spaces around a name are no part of it. */
static void request_save(Game *game, const char *name)
{
    name += strspn(name, " ");
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    pawl_format(game->naming.chosen, sizeof game->naming.chosen, "%.*s", (int)length, name);
    Question question = {
        .title = "Overwrite this save?",
        .yes = "Overwrite",
        .act = save_as_named,
        .slot = pawl_save_slots_get(&game->saver.slots, pawl_named_slot(game->naming.chosen).text)};
    if (question.slot.readable) { /* any other is kept under another name */
        ask_about(game, &question, "This game takes its place.");
    } else {
        save_as_named(game);
    }
}

void pawl_game_save_rows(Game *game)
{
    PawlMenu *menu = game->api.host->menu;
    Naming *naming = &game->naming;
    pawl_menu_text_field(menu, "Name", naming->typed, sizeof naming->typed);
    bool entered = pawl_menu_text_entered(menu);
    const char *name = naming->typed[strspn(naming->typed, " ")] ? naming->typed : naming->usual;
    char caption[PAWL_SAVE_NAME_SIZE + 8];
    pawl_format(caption, sizeof caption, "as \"%s\"", name);
    bool saves = pawl_menu_captioned(menu, "Save", caption) || entered;
    if (game->offers.named.count > 0) {
        pawl_menu_heading(menu, "Or overwrite");
    }
    const PawlSaveSlot *chosen = named_rows(game);
    if (saves || chosen) {
        request_save(game, chosen ? label_of(chosen) : name);
    }
    offer_deleting(game);
    offer_back(game, game->menu_screen);
}

static void delete_as_asked(Game *game)
{
    const char *name = game->question.slot.name;
    PawlError error = {0};
    pawl_saver_wait(&game->saver);
    if (!pawl_save_slots_remove(&game->saver.slots, name, &error)) {
        pawl_faults_report_error(&game->faults, pawl_save_slots_path(&game->saver.slots, name).text,
                                 &error, "The save was not deleted.");
    }
    pawl_game_go_to(game, game->before_delete);
}

void pawl_game_delete_rows(Game *game)
{
    const PawlSaveSlot *chosen = named_rows(game);
    if (chosen) {
        Question question = {
            .title = "Delete this save?", .yes = "Delete", .act = delete_as_asked, .slot = *chosen};
        ask_about(game, &question, "It cannot be had back.");
    }
    offer_back(game, game->before_delete);
}
