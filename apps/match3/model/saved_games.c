#include "saved_games.h"

#include <pawl/cli.h>
#include <pawl/core/text.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS_TRIED = 1000 };

/* A file's keys are this and a count. A path need not be UTF-8, so it cannot be the key itself. */
static GameKey file_key_stem(const char *resolved)
{
    GameKey key;
    pawl_format(key.text, sizeof key.text, FILE_KEY_PREFIX "%016" PRIx64 "-",
                pawl_hash_string(resolved, 0));
    return key;
}

static bool holds_hash(const json_t *entry, const char *name, uint64_t hash)
{
    const char *text = json_string_value(json_object_get(entry, name));
    return text && strtoull(text, NULL, 16) == hash;
}

/* The key of the file's latest game, or NULL. With a `seed`, only one that it may replace counts.
 */
static const char *find_in_file(const Profile *profile, const char *resolved, const uint64_t *seed)
{
    GameKey stem = file_key_stem(resolved);
    const char *found = NULL;
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(profile->games, key, entry)
    {
        if (pawl_starts_with(key, stem.text) && (!seed || holds_hash(entry, "seed", *seed))) {
            found = key;
        }
    }
    return found;
}

/* The key of a game in this stage whose file has moved or is not known, or NULL. */
static const char *find_orphan(const Profile *profile, const PawlStage *stage)
{
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(profile->games, key, entry)
    {
        const char *path = json_string_value(json_object_get(entry, "path"));
        if (!game_key_stage(key) && holds_hash(entry, "stage", stage->hash) &&
            !(path && pawl_path_exists(path))) {
            return key;
        }
    }
    return NULL;
}

void saved_game_locate(Profile *profile, GameSlot *slot, const PawlStage *stage)
{
    if (slot->number) {
        slot->key = game_key_of_stage(slot->number);
        return;
    }
    const char *own = find_in_file(profile, slot->file.text, slot->repeatable ? &slot->seed : NULL);
    if (own) {
        pawl_format(slot->key.text, sizeof slot->key.text, "%s", own);
        return;
    }
    GameKey stem = file_key_stem(slot->file.text);
    unsigned count = 0;
    do {
        pawl_format(slot->key.text, sizeof slot->key.text, "%s%u", stem.text, ++count);
    } while (json_object_get(profile->games, slot->key.text));
    const char *orphan = slot->repeatable ? NULL : find_orphan(profile, stage);
    json_t *entry = orphan ? json_object_get(profile->games, orphan) : NULL;
    if (entry && json_object_set_new(entry, "path", pawl_text_to_json(slot->file.text)) == 0 &&
        json_object_set(profile->games, slot->key.text, entry) == 0) {
        json_object_del(profile->games, orphan);
    }
}

void saved_game_forget(Profile *profile, const GameSlot *slot)
{
    json_object_del(profile->games, slot->key.text);
}

/* Leaves out the stage's comments, which may be long. */
static json_t *stage_to_json(const PawlStage *stage, PawlError *error)
{
    PawlIssues issues = {0};
    PawlJson root;
    json_t *content = NULL;
    if (pawl_json_parse(&root, stage->json, stage->json_size, &issues)) {
        content = json_incref(root.value);
        pawl_json_free(&root);
    }
    pawl_issues_conclude(&issues, error);
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(content, next, key, value)
    {
        if (pawl_json_key_is_comment(key)) {
            json_object_del(content, key);
        }
    }
    return content;
}

static json_t *game_to_json(const GameSlot *slot, const PawlMatch3 *game, PawlError *error)
{
    const PawlStage *stage = pawl_match3_stage(game);
    PawlBuffer text = {0};
    json_t *save = pawl_save_encode(pawl_match3_state(game), NULL, &text, error)
                       ? pawl_json_parse_value(text.data, text.size, error)
                       : NULL;
    pawl_buffer_free(&text);
    json_t *content = save ? stage_to_json(stage, error) : NULL;
    if (!content) {
        json_decref(save);
        return NULL;
    }
    json_t *entry =
        json_pack("{so so* so* sb so so}", "stage", pawl_hash_to_json(stage->hash), "path",
                  slot->number ? NULL : pawl_text_to_json(slot->file.text), "seed",
                  slot->repeatable && !slot->boosted ? pawl_hash_to_json(slot->seed) : NULL,
                  "boosted", slot->boosted, "content", content, "save", save);
    if (!entry) {
        pawl_fail_memory(error);
    }
    return entry;
}

bool saved_game_note(Profile *profile, const GameSlot *slot, const PawlMatch3 *game,
                     PawlError *error)
{
    PawlBoardOutcome outcome = pawl_match3_board(game)->outcome;
    json_t *entry = outcome == PAWL_BOARD_PLAYING ? game_to_json(slot, game, error) : NULL;
    if (outcome == PAWL_BOARD_PLAYING && !entry) {
        return false;
    }
    saved_game_forget(profile, slot);
    if (entry && json_object_set_new(profile->games, slot->key.text, entry) != 0) {
        return pawl_fail_memory(error);
    }
    profile->prize = (Prize){0};
    if (slot->number) {
        profile_note_stage(profile, slot->number, pawl_match3_board(game), slot->reward);
    }
    return true;
}

static PawlStage *stage_from_json(const json_t *content, PawlError *error)
{
    PawlBuffer text = {0};
    PawlStage *stage = NULL;
    if (pawl_json_write_checked(content, &text, error)) {
        PawlIssues issues = {0};
        stage = pawl_stage_parse(text.data, text.size, NULL, &issues);
        pawl_issues_conclude(&issues, error);
    }
    pawl_buffer_free(&text);
    return stage;
}

typedef struct StageSearch {
    const json_t *entry;
    PawlStage *found;
    PawlError *error;
} StageSearch;

static void consider_stage(const PawlJson *line, void *user)
{
    StageSearch *search = user;
    PawlStage *stage = search->found ? NULL : stage_from_json(line->value, search->error);
    if (stage && holds_hash(search->entry, "stage", stage->hash)) {
        search->found = stage;
    } else {
        pawl_stage_destroy(stage);
    }
}

/* NULL with no error if the file does not have it. */
static PawlStage *find_former_stage(const json_t *entry, const char *file, PawlError *error)
{
    StageSearch search = {.entry = entry, .error = error};
    PawlBuffer text = {0};
    if (file && pawl_file_read(file, &text, error)) {
        PawlIssues issues = {0};
        pawl_json_each_line(text.data, text.size, &issues, consider_stage, &search);
        pawl_issues_conclude(&issues, error);
    }
    pawl_buffer_free(&text);
    return search.found;
}

/* Adds each special on the saved board to the boosters, or with a `sign` of -1 takes it back. A
 * board does not say which were boosters. Returns false if it has none. */
static bool count_specials_as_boosters(Profile *profile, const json_t *entry, int sign)
{
    const json_t *tables = json_object_get(json_object_get(entry, "save"), "tables");
    const json_t *rows = json_object_get(json_object_get(tables, "board"), "rows");
    const json_t *tiles = json_object_get(json_array_get(rows, 0), "tiles");
    bool any = false;
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        json_int_t tile = json_integer_value(json_array_get(tiles, i));
        if (tile >= PAWL_TILE_FIRST_SPECIAL && tile <= PAWL_TILE_LAST_SPECIAL) {
            profile_add_boosters(profile, (int)tile, sign);
            any = true;
        }
    }
    return any;
}

/* Refunds a game only once. The game is kept, in case its stage is found later. */
static bool return_boosters(Profile *profile, json_t *entry)
{
    return entry && !json_object_get(entry, "returned") &&
           json_object_set_new(entry, "returned", json_true()) == 0 &&
           count_specials_as_boosters(profile, entry, 1);
}

static PawlMatch3 *restore(const json_t *entry, const PawlStage *stage, PawlError *error)
{
    const json_t *stored = json_object_get(entry, "save");
    PawlBuffer text = {0};
    pawl_json_write(json_is_object(stored) ? stored : entry, &text);
    PawlSave *save = text.failed ? NULL : pawl_save_parse(text.data, text.size, NULL, error);
    if (text.failed) {
        pawl_fail_memory(error);
    }
    pawl_buffer_free(&text);
    /* The board is overwritten, so any seed will do, but some seeds give no board. */
    PawlMatch3 *game = NULL;
    for (uint64_t seed = 1; save && !game && seed <= SEEDS_TRIED; seed++) {
        game = pawl_match3_create(&(PawlMatch3Desc){.stage = stage, .seed = seed}, error);
    }
    if (game && !pawl_save_restore(save, pawl_match3_state(game), error)) {
        pawl_match3_destroy(game);
        game = NULL;
    }
    pawl_save_destroy(save);
    return game;
}

bool saved_game_resume(Profile *profile, GameSlot *slot, const PawlStage *stage,
                       const char *former_stages, Resumed *resumed, PawlError *error)
{
    *resumed = (Resumed){0};
    json_t *entry = json_object_get(profile->games, slot->key.text);
    if (!entry) {
        /* A version 1 game has no path, and may be of this file before an edit. */
        json_t *unknown = slot->number ? NULL : json_object_get(profile->games, UNKNOWN_FILE_KEY);
        resumed->boosters_returned = return_boosters(profile, unknown);
        return true;
    }
    PawlError fault = {0};
    const json_t *content = json_object_get(entry, "content");
    if (!holds_hash(entry, "stage", stage->hash)) {
        stage = resumed->older_stage = content ? stage_from_json(content, &fault)
                                               : find_former_stage(entry, former_stages, &fault);
    }
    resumed->game = stage ? restore(entry, stage, &fault) : NULL;
    if (resumed->game) {
        slot->boosted = !json_is_false(json_object_get(entry, "boosted"));
        if (json_object_del(entry, "returned") == 0) {
            count_specials_as_boosters(profile, entry, -1);
        }
        if (!content) {
            json_object_set_new(entry, "content", stage_to_json(stage, NULL));
            profile->unsaved = true;
        }
        return true;
    }
    pawl_stage_destroy(resumed->older_stage);
    resumed->older_stage = NULL;
    if (fault.cause == PAWL_CAUSE_MEMORY || fault.cause == PAWL_CAUSE_SYSTEM) {
        return pawl_fail(error, fault.cause, NULL, "the saved game cannot be resumed: %s",
                         fault.message);
    }
    resumed->boosters_returned = return_boosters(profile, entry);
    if (fault.cause) {
        saved_game_forget(profile, slot);
        profile_set_aside(profile, &fault);
    }
    return true;
}

bool saved_game_in_stage(const Profile *profile, int number)
{
    const json_t *entry = json_object_get(profile->games, game_key_of_stage(number).text);
    return entry && !json_object_get(entry, "returned");
}

bool saved_game_in_file(const Profile *profile, const char *file)
{
    return find_in_file(profile, pawl_path_resolve(file).text, NULL) != NULL;
}

int saved_game_latest_stage(const Profile *profile, int stage_count)
{
    int latest = 0;
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(profile->games, key, entry)
    {
        int number = game_key_stage(key);
        latest = number <= stage_count && saved_game_in_stage(profile, number) ? number : latest;
    }
    int last = profile->last_stage;
    return last <= stage_count && saved_game_in_stage(profile, last) ? last : latest;
}
