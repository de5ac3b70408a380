#include "saver.h"

#include <pawl/core.h>

void pawl_saver_choose_slots(Saver *saver, const PawlRunEntry *entry)
{
    pawl_save_slots_choose(&saver->slots,
                           entry ? pawl_run_level_file(&saver->run->desc, entry).text : NULL);
    saver->automatic = saver->went_back = saver->failing = false;
}

void pawl_saver_migrate_quick_save(const Saver *saver, const PawlRunDesc *desc)
{
    PawlSaveSlots slots = {.data = saver->slots.data};
    PawlBuffer text = {0};
    PawlIssues issues = {0};
    PawlRunEntry entry;
    PawlSave *save = pawl_file_read_up_to(pawl_save_slots_path(&slots, PAWL_QUICK_SAVE).text,
                                          PAWL_MAX_SAVE_SIZE, &text, NULL)
                         ? pawl_save_parse(text.data, text.size, NULL, NULL)
                         : NULL;
    if (save && pawl_run_entry_from_save(&entry, desc, save, &issues) && !entry.campaign) {
        pawl_save_slots_choose(&slots, pawl_run_level_file(desc, &entry).text);
        if (!pawl_save_slots_get(&slots, PAWL_QUICK_SAVE).exists) {
            /* A failure needs no report: the save is still where it was. */
            pawl_save_slots_write_quick(&slots, &text, &issues);
        }
    }
    pawl_save_destroy(save);
    pawl_issues_free(&issues);
    pawl_buffer_free(&text);
}

PawlSavePoint pawl_saver_point(const Saver *saver)
{
    const PawlRun *run = saver->run;
    return pawl_save_point(run->sim, pawl_run_level_file(&run->desc, &run->entry).text);
}

/* Takes the issues over. Warnings are of unreadable files that were renamed. */
static void report_writing(Saver *saver, const char *name, PawlIssues *issues)
{
    if (issues->errors + issues->warnings > 0) {
        pawl_faults_report(saver->faults, pawl_save_slots_path(&saver->slots, name).text, issues,
                           issues->errors ? "The game was not saved."
                                          : "The game was saved in its place.");
    }
}

static void take_result(Saver *saver, bool wait)
{
    PawlAutosaveResult result;
    if (!saver->autosave || !pawl_autosave_finish(saver->autosave, wait, &result)) {
        return;
    }
    bool failed = result.outcome == PAWL_AUTOSAVE_FAILED;
    if (!(failed && saver->failing)) { /* a full disk is reported once */
        report_writing(saver, PAWL_AUTO_SAVE, &result.issues);
    }
    pawl_issues_free(&result.issues);
    if (result.outcome != PAWL_AUTOSAVE_UNSAFE) {
        saver->failing = failed;
        saver->went_back &= failed;
    }
}

bool pawl_saver_wait(Saver *saver)
{
    take_result(saver, true);
    return !saver->failing;
}

static bool is_on(const Saver *saver)
{
    return saver->automatic && saver->autosave;
}

void pawl_saver_autosave(Saver *saver)
{
    pawl_saver_wait(saver);
    if (is_on(saver) && pawl_sim_outcome(saver->run->sim) != PAWL_DEAD) {
        pawl_autosave_start(saver->autosave, &saver->slots, pawl_run_save_extra(saver->run),
                            saver->went_back);
    }
}

bool pawl_saver_update(Saver *saver, bool playing, float seconds)
{
    take_result(saver, false);
    bool due =
        is_on(saver) && (playing || saver->failing) && pawl_autosave_due(saver->autosave, seconds);
    if (due) {
        pawl_saver_autosave(saver);
    }
    return due;
}

void pawl_saver_went_back(Saver *saver)
{
    pawl_saver_wait(saver);
    saver->went_back = true;
    pawl_saver_autosave(saver);
}

static bool encode(Saver *saver, const char *name, PawlBuffer *text, PawlIssues *issues)
{
    PawlError error = {0};
    pawl_saver_wait(saver);
    bool encoded = pawl_run_encode(saver->run, name, text, &error);
    if (!encoded) {
        pawl_issues_add_error(issues, &error);
    }
    return encoded;
}

void pawl_saver_save_level_start(Saver *saver)
{
    const PawlRunEntry *entry = &saver->run->entry;
    PawlPath name = pawl_level_start_slot(entry->path.text);
    /* A game without actors must not replace the starts that a real game has earned. */
    bool keep =
        entry->no_actors && pawl_path_exists(pawl_save_slots_path(&saver->slots, name.text).text);
    PawlBuffer text = {0};
    PawlIssues issues = {0};
    if (entry->campaign && !keep && encode(saver, NULL, &text, &issues)) {
        pawl_save_slots_write(&saver->slots, name.text, &text, &issues);
    }
    report_writing(saver, name.text, &issues);
    pawl_buffer_free(&text);
}

/* With no name, it is the quick save. */
static bool save_by_hand(Saver *saver, const char *name)
{
    if (!saver->autosave || pawl_sim_outcome(saver->run->sim) != PAWL_PLAYING) {
        return false;
    }
    PawlBuffer text = {0};
    PawlIssues issues = {0};
    PawlPath slot = name ? pawl_named_slot(name) : pawl_path(PAWL_QUICK_SAVE);
    bool saved = encode(saver, name, &text, &issues) &&
                 (name ? pawl_save_slots_write(&saver->slots, slot.text, &text, &issues)
                       : pawl_save_slots_write_quick(&saver->slots, &text, &issues));
    if (saved) {
        saver->automatic = true;
        pawl_saver_autosave(saver);
    }
    report_writing(saver, slot.text, &issues);
    pawl_buffer_free(&text);
    return saved;
}

bool pawl_saver_quick_save(Saver *saver)
{
    return save_by_hand(saver, NULL);
}

bool pawl_saver_save_named(Saver *saver, const char *name)
{
    return save_by_hand(saver, name);
}
