/* The shooter's settings and saves. Apart from apps.c, because both games have a Settings. */
#include "targets.h"

#include "run.h"
#include "settings.h"
#include "support.h"

#include <stdio.h>

static void open_data(PawlDataFolder *data)
{
    pawl_data_folder_open(data, &(PawlDataFolderDesc){.path = scratch_path("shooter").text});
}

static bool load(Settings *settings, PawlControls *controls, PawlDataFolder *data)
{
    PawlIssues issues = {0};
    pawl_controls_init(controls);
    settings_load(settings, controls, data, &issues);
    remove(pawl_data_folder_path(data, "settings.unreadable-1.json").text);
    return pawl_issues_conclude(&issues, NULL);
}

bool run_shooter_settings(const char *bytes, size_t size)
{
    PawlDataFolder data;
    open_data(&data);
    write_scratch_file("shooter/" SETTINGS_FILE, bytes, size);
    Settings settings;
    PawlControls controls;
    bool accepted = load(&settings, &controls, &data);
    pawl_data_folder_close(&data);
    insist(settings.field_of_view >= field_of_view_range.low &&
               settings.field_of_view <= field_of_view_range.high,
           &(PawlError){.message = "the field of view is out of range"});
    for (uint32_t i = 0; i < controls.binding_count; i++) {
        pawl_controls_set(&controls, controls.bindings[i].control, 1);
    }
    pawl_controls_take(&controls, 1);
    return accepted;
}

void make_shooter_settings(PawlBuffer *bytes)
{
    PawlDataFolder data;
    open_data(&data);
    Settings settings;
    PawlControls controls;
    PawlIssues issues = {0};
    PawlPath path = pawl_data_folder_path(&data, SETTINGS_FILE);
    remove(path.text);
    load(&settings, &controls, &data);
    insist(settings_save(&settings, &controls, &data, &issues) &&
               pawl_file_read(path.text, bytes, &issues.first_error),
           &issues.first_error);
    pawl_data_folder_close(&data);
}

/* What opens is played, restarted with its loadout, and must be fit to save again. */
static void play_saved_game(Run *run)
{
    for (int step = 0; step < 12; step++) {
        pawl_sim_step(run->sim, &(PawlInput){.held = PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE)});
    }
    run_restart(run);
    pawl_sim_step(run->sim, NULL);
    PawlBuffer text = {0};
    PawlError error = {0};
    insist(run_encode(run, "/", &text, &error), &error);
    pawl_buffer_free(&text);
}

bool run_shooter_saved_game(const char *bytes, size_t size)
{
    PawlSave *save = pawl_save_parse(bytes, size, NULL, NULL);
    if (!save) {
        return false;
    }
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlIssues issues = {0};
    RunDesc desc = {.kinds = kinds};
    Run run = {0};
    SavedGame game;
    bool opened =
        saved_game_read(&game, save, &issues) && run_desc_from_save(&desc, save, "/", &issues);
    if (opened) {
        char place[160];
        place_describe(&game.place, place, sizeof place);
        desc.path =
            pawl_path("%s", scratch_path("absent.json").text); /* read no file that it names */
        opened = run_open_save(&run, &desc, save, &issues);
    }
    if (opened) {
        play_saved_game(&run);
    }
    run_free(&run);
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
    pawl_save_destroy(save);
    return opened;
}
