/* The shooter's own part of a save. */
#include "run.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define URL_START "file://"

/* JSON holds only UTF-8, so any other path is stored as a URL. */
static PawlPath storable(const char *path)
{
    json_t *string = json_string(path);
    PawlPath stored = pawl_path("%s", string ? path : URL_START);
    for (const unsigned char *at = (const unsigned char *)path; !string && *at; at++) {
        stored = *at > 127 || *at == '%' ? pawl_path("%s%%%02X", stored.text, *at)
                                         : pawl_path("%s%c", stored.text, *at);
    }
    json_decref(string);
    return stored;
}

static PawlPath path_from_stored(const char *stored)
{
    if (strncmp(stored, URL_START, strlen(URL_START)) != 0) {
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

PawlPath run_level_file(const RunDesc *desc, const char *assets)
{
    PawlPath level = pawl_path_resolve(desc->path.text);
    PawlPath folder = pawl_path_join(pawl_path_resolve(assets).text, "");
    size_t shared = strlen(folder.text);
    return storable(level.text + (strncmp(level.text, folder.text, shared) == 0 ? shared : 0));
}

json_t *run_save_extra(const Run *run, const char *assets)
{
    const RunDesc *desc = &run->desc;
    return json_pack("{s:s, s:b, s:b, s:o}", "level", run_level_file(desc, assets).text, "campaign",
                     desc->campaign, "noMonsters", desc->no_monsters, "loadout",
                     pawl_row_to_json(&shooter_loadout_type, &desc->loadout));
}

bool run_encode(const Run *run, const char *assets, PawlBuffer *text, PawlError *error)
{
    json_t *extra = run_save_extra(run, assets);
    bool encoded = pawl_row_check(&shooter_loadout_type, &run->desc.loadout, error) &&
                   saved_game_encode(run->sim, extra, false, text, error);
    json_decref(extra);
    return encoded;
}

bool run_desc_from_save(RunDesc *desc, const PawlSave *save, const char *assets, PawlIssues *issues)
{
    SavedGame game;
    if (!saved_game_read(&game, save, issues)) {
        return false;
    }
    PawlJson extra = pawl_save_extra(save, issues);
    PawlJson loadout = pawl_json_object(&extra, "loadout");
    desc->path = pawl_path_join(assets, path_from_stored(game.level_file).text);
    desc->campaign = pawl_json_bool(&extra, "campaign", false);
    desc->no_monsters = pawl_json_bool(&extra, "noMonsters", false);
    desc->loadout = shooter_starting_loadout;
    return pawl_row_from_json(&shooter_loadout_type, &loadout, &desc->loadout) &&
           issues->errors == 0;
}
