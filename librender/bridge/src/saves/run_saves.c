/* A run's own part of a save: how its level was entered, and what it keeps outside the state. */
#include "run_internal.h"

#include <pawl/bridge/saved_game.h>
#include <pawl/core.h>

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define URL_START "file://"

/* JSON holds only UTF-8, so any other path is stored as a URL. */
static PawlPath storable(const char *path)
{
    if (pawl_is_utf8(path)) {
        return pawl_path("%s", path);
    }
    PawlPath stored = pawl_path(URL_START);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        stored = *at > 127 || *at == '%' ? pawl_path("%s%%%02X", stored.text, *at)
                                         : pawl_path("%s%c", stored.text, *at);
    }
    return stored;
}

static PawlPath path_from_stored(const char *stored)
{
    if (!pawl_starts_with(stored, URL_START)) {
        return pawl_path("%s", stored);
    }
    PawlPath path = {0};
    const unsigned char *at = (const unsigned char *)stored + strlen(URL_START);
    for (size_t length = 0; *at && length + 1 < sizeof path.text; length++) {
        bool escaped = at[0] == '%' && isxdigit(at[1]) && isxdigit(at[2]);
        path.text[length] =
            (char)(escaped ? strtol((char[]){(char)at[1], (char)at[2], 0}, NULL, 16) : at[0]);
        at += escaped ? 3 : 1;
    }
    return path;
}

static const char *assets_of(const PawlRunDesc *desc)
{
    return desc->assets ? desc->assets : ".";
}

PawlPath pawl_run_level_file(const PawlRunDesc *desc, const PawlRunEntry *entry)
{
    PawlPath level = pawl_path_resolve(entry->path.text);
    if (!desc->assets) {
        return storable(level.text);
    }
    PawlPath folder = pawl_path_join(pawl_path_resolve(desc->assets).text, "");
    size_t shared = strlen(folder.text);
    return storable(level.text + (strncmp(level.text, folder.text, shared) == 0 ? shared : 0));
}

void pawl_run_respell(const PawlRunDesc *desc, PawlRunEntry *entry)
{
    const char *first = desc->first_level ? desc->first_level : "";
    const char *own = first + strlen(pawl_level_stem(first).text);
    PawlPath stem = pawl_level_stem(entry->path.text);
    const char *const endings[] = {own[0] ? own : NULL, entry->path.text + strlen(stem.text),
                                   ".map", ".json"};
    for (size_t i = 0; entry->campaign && i < PAWL_COUNT(endings); i++) {
        PawlPath path = pawl_path("%s%s", stem.text, endings[i] ? endings[i] : "");
        if (endings[i] && pawl_path_exists(path.text)) {
            entry->path = path;
            return;
        }
    }
}

typedef struct Key {
    char text[64];
} Key;

/* "noActors", in the game's word for them. */
static Key no_actors_key(const PawlRunDesc *desc)
{
    Key key;
    pawl_format(key.text, sizeof key.text, "no%s", desc->actors ? desc->actors : "actors");
    key.text[2] = (char)toupper((unsigned char)key.text[2]);
    return key;
}

json_t *pawl_run_save_extra(const PawlRun *run)
{
    const PawlRunEntry *entry = &run->entry;
    const PawlRowType *type = run->desc.loadout.type;
    char source[17];
    pawl_format(source, sizeof source, "%016llx", (unsigned long long)run->source_hash);
    return json_pack("{s:s, s:s, s:b, s:b, s:s, s:o, s:o, s:I, s:I, s:o}", "level",
                     pawl_run_level_file(&run->desc, entry).text, "sourceHash", source, "campaign",
                     entry->campaign, no_actors_key(&run->desc).text, entry->no_actors,
                     "difficulty", pawl_difficulty_names[entry->difficulty], "loadout",
                     type ? pawl_row_to_json(type, entry->loadout) : json_object(), "results",
                     pawl_results_write(&entry->results, &run->desc.tally), "attempt",
                     (json_int_t)run->attempt, "rewoundSteps", (json_int_t)run->rewound_steps,
                     "automap", run->automap ? pawl_automap_write(run->automap) : json_object());
}

bool pawl_run_encode(const PawlRun *run, const char *name, PawlBuffer *text, PawlError *error)
{
    const PawlRowType *type = run->desc.loadout.type;
    json_t *extra = pawl_run_save_extra(run);
    bool named = !name || !extra || json_object_set_new(extra, "name", json_string(name)) == 0 ||
                 pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "the save's name is not UTF-8");
    bool encoded = named && (!type || pawl_row_check(type, run->entry.loadout, error)) &&
                   pawl_saved_game_encode(run->sim, extra, false, run->desc.data, text, error);
    json_decref(extra);
    return encoded;
}

void pawl_run_read_source_hash(PawlRun *run, const PawlSave *save)
{
    PawlIssues issues = {0};
    PawlJson extra = pawl_save_extra(save, &issues);
    const char *source = pawl_json_string(&extra, "sourceHash", NULL);
    run->source_hash = source ? strtoull(source, NULL, 16) : run->source_hash;
    pawl_issues_free(&issues);
}

void pawl_run_read_attempt(PawlRun *run, const PawlSave *save)
{
    PawlIssues issues = {0};
    PawlJson extra = pawl_save_extra(save, &issues);
    PawlJson seen = pawl_json_member(&extra, "automap");
    if (run->automap) {
        pawl_automap_read(run->automap, &seen);
    }
    if (pawl_sim_steps(run->sim) > 0) {
        run->attempt = pawl_json_int(&extra, "attempt", 1, PAWL_LAST_ATTEMPT, run->attempt);
        run->rewound_steps = (uint32_t)pawl_json_int(&extra, "rewoundSteps", 0, UINT32_MAX, 0);
    }
    pawl_issues_free(&issues);
}

static bool is_first_level(const PawlRunDesc *desc, const PawlSavePoint *point)
{
    return desc->first_level &&
           strcmp(pawl_level_stem(pawl_path_name(desc->first_level)).text, point->level_stem) == 0;
}

bool pawl_run_entry_from_save(PawlRunEntry *entry, const PawlRunDesc *desc, const PawlSave *save,
                              PawlIssues *issues)
{
    PawlSavedGame game;
    if (!pawl_saved_game_read(&game, save, issues)) {
        return false;
    }
    PawlJson extra = pawl_save_extra(save, issues);
    PawlJson loadout = pawl_json_object(&extra, "loadout");
    *entry = pawl_run_entry(
        desc, pawl_path_join(assets_of(desc), path_from_stored(game.level_file).text).text);
    entry->campaign = pawl_json_bool(&extra, "campaign", false);
    entry->no_actors = pawl_json_bool(&extra, no_actors_key(desc).text, false);
    entry->difficulty = game.point.difficulty;
    pawl_run_respell(desc, entry);
    PawlJson results = pawl_json_member(&extra, "results");
    pawl_results_read(&entry->results, &desc->tally, &results);
    entry->results.lacks_earlier |=
        entry->campaign && !results.value && !is_first_level(desc, &game.point);
    const PawlRowType *type = desc->loadout.type;
    if (type && type->size <= sizeof entry->loadout) { /* opening the run refuses a larger one */
        pawl_row_from_json(type, &loadout, entry->loadout);
    }
    return issues->errors == 0;
}
