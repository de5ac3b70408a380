/* The shooter's settings, records and saves. */
#include "targets.h"

#include "preferences.h"
#include "records.h"
#include "shooter_game.h"
#include "support.h"

#include <stdio.h>

static void open_data(PawlDataFolder *data)
{
    pawl_data_folder_open(data, &(PawlDataFolderDesc){.path = scratch_path("shooter").text});
}

typedef struct Loaded {
    PawlHost host;
    Preferences preferences;
    PawlControls controls;
} Loaded;

static bool load(Loaded *loaded, PawlDataFolder *data)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    const PawlGameDesc desc = shooter_game(kinds, NULL);
    PawlError error = {0};
    *loaded = (Loaded){.preferences.host = &loaded->host};
    insist(pawl_preferences_describe(&loaded->preferences, &desc, &loaded->controls, &error),
           &error);
    pawl_kinds_destroy(kinds);
    PawlIssues issues = {0};
    pawl_settings_load(&loaded->preferences.settings, data, &issues);
    remove(pawl_data_folder_path(data, "settings.unreadable-1.json").text);
    return pawl_issues_conclude(&issues, NULL);
}

bool run_shooter_settings(const char *bytes, size_t size)
{
    PawlDataFolder data;
    open_data(&data);
    write_scratch_file("shooter/" PAWL_SETTINGS_FILE, bytes, size);
    Loaded loaded;
    bool accepted = load(&loaded, &data);
    pawl_data_folder_close(&data);
    float field_of_view = loaded.preferences.standard.field_of_view;
    insist(field_of_view >= 70 && field_of_view <= 120,
           &(PawlError){.message = "the field of view is out of range"});
    for (uint32_t i = 0; i < loaded.controls.binding_count; i++) {
        pawl_controls_set(&loaded.controls, loaded.controls.bindings[i].control, 1);
    }
    pawl_controls_take(&loaded.controls, 1);
    return accepted;
}

void make_shooter_settings(PawlBuffer *bytes)
{
    PawlDataFolder data;
    open_data(&data);
    Loaded loaded;
    PawlIssues issues = {0};
    PawlPath path = pawl_data_folder_path(&data, PAWL_SETTINGS_FILE);
    remove(path.text);
    load(&loaded, &data);
    insist(pawl_settings_save(&loaded.preferences.settings, &data, &issues) &&
               pawl_file_read(path.text, bytes, &issues.first_error),
           &issues.first_error);
    pawl_data_folder_close(&data);
}

bool run_shooter_records(const char *bytes, size_t size)
{
    PawlDataFolder data;
    Records records;
    PawlIssues issues = {0};
    open_data(&data);
    write_scratch_file("shooter/" RECORDS_FILE, bytes, size);
    pawl_records_open(&records, NULL);
    pawl_settings_load(&records.file, &data, &issues);
    remove(pawl_data_folder_path(&data, "records.unreadable-1.json").text);
    pawl_records_offer_time(&records, "01", PAWL_DIFFICULTY_HARD, 60);
    pawl_records_add_hint(&records, "map");
    pawl_records_settle_rewinding(&records, &(PawlRun){.attempt = 7, .rewound_steps = 5});
    float best = pawl_records_best_time(&records, "01", PAWL_DIFFICULTY_HARD);
    insist(best > 0 && best <= 60, &(PawlError){.message = "a best time was lost"});
    pawl_records_close(&records);
    pawl_data_folder_close(&data);
    return pawl_issues_conclude(&issues, NULL);
}

void make_shooter_records(PawlBuffer *bytes)
{
    pawl_buffer_print(bytes, "%s",
                      quoted("{'version': 1, 'bestTimes': {'01': {'easy': 90.5, 'hard': 120}},"
                             " 'hintsShown': ['move'], 'rewound': [{'attempt': 7, 'steps': 60}]}"));
}

static PawlRunDesc run_desc(const PawlKinds *kinds)
{
    const PawlGameDesc shooter = shooter_game(kinds, NULL);
    return (PawlRunDesc){.kinds = kinds,
                         .loadout = shooter.loadout,
                         .actors = shooter.actors,
                         .has_automap = true,
                         .tally = shooter.tally};
}

/* With an automap and results. */
void make_shooter_saved_game(PawlBuffer *bytes)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    const PawlRunDesc desc = run_desc(kinds);
    PawlIssues issues = {0};
    PawlError *error = &issues.first_error;
    PawlSave *save =
        pawl_save_read(source_path("tests/stored/shooter-continue-1.json").text, NULL, error);
    PawlRunEntry entry;
    PawlRun run = {0};
    insist(save && pawl_run_entry_from_save(&entry, &desc, save, &issues) &&
               pawl_run_open_save(&run, &desc, &entry, save, &issues),
           error);
    pawl_automap_look(run.automap, pawl_entity_eye(run.sim, pawl_player(run.sim, 0)), 0);
    pawl_results_add(&run.entry.results, &desc.tally, run.sim);
    insist(pawl_run_encode(&run, "Mine", bytes, error), error);
    pawl_run_close(&run);
    pawl_save_destroy(save);
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
}

/* What opens is played, restarted with its loadout, and must be fit to save again. */
static void play_saved_game(PawlRun *run)
{
    for (int step = 0; step < 12; step++) {
        pawl_automap_look(run->automap, pawl_entity_eye(run->sim, pawl_player(run->sim, 0)), 0);
        pawl_run_step(run, &(PawlInput){.held = PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE)});
    }
    pawl_run_restart(run);
    pawl_sim_step(run->sim, NULL);
    PawlBuffer text = {0};
    PawlError error = {0};
    insist(pawl_run_encode(run, NULL, &text, &error), &error);
    pawl_buffer_free(&text);
}

bool run_shooter_saved_game(const char *bytes, size_t size)
{
    PawlSave *save = pawl_save_parse(bytes, size, NULL, NULL);
    if (!save) {
        return false;
    }
    PawlKinds *kinds = shooter_kinds_create(NULL);
    const PawlRunDesc desc = run_desc(kinds);
    PawlIssues issues = {0};
    PawlRunEntry entry;
    PawlRun run = {0};
    PawlSavedGame game;
    bool opened = pawl_saved_game_read(&game, save, &issues) &&
                  pawl_run_entry_from_save(&entry, &desc, save, &issues);
    if (opened) {
        char point[160];
        pawl_save_point_describe(&game.point, point, sizeof point);
        /* Read no file that the save names. */
        entry.path = pawl_path("%s", scratch_path("absent.json").text);
        opened = pawl_run_open_save(&run, &desc, &entry, save, &issues);
    }
    if (opened) {
        play_saved_game(&run);
    }
    pawl_run_close(&run);
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
    pawl_save_destroy(save);
    return opened;
}
