/* A profile as JSON. */
#include "profile.h"

#include "language.h"

#include <pawl/render/settings.h>

#include <jansson.h>

typedef struct Key {
    char text[16];
} Key;

static const char *const result_names[] = {"none", "lost", "cleared", NULL};

static Key key_of(int number)
{
    Key key;
    pawl_format(key.text, sizeof key.text, "%d", number);
    return key;
}

static void describe_settings(PawlSettings *description, Settings *settings)
{
    const PawlSetting all[] = {
        {.key = "language", .choice = &settings->language, .choice_keys = language_choices},
        {.key = "effectsVolume", .number = &settings->host.effects_volume},
        {.key = "musicVolume", .number = &settings->host.music_volume},
        {.key = "muted", .toggle = &settings->host.muted},
        {.key = "reducedMotion", .toggle = &settings->reduced_motion},
        {.key = "fullscreen", .toggle = &settings->host.fullscreen},
    };
    *description = (PawlSettings){0};
    for (size_t i = 0; i < PAWL_COUNT(all); i++) {
        pawl_settings_add(description, &all[i]);
    }
}

/* An unknown key would be lost at the next save, so it is an error. */
static void refuse_other_keys(const PawlJson *object, const json_t *known)
{
    for (PawlJson member = {0}; pawl_json_next_member(object, &member);) {
        if (!json_object_get(known, member.key)) {
            pawl_json_report(&member, NULL, PAWL_ERROR, "a profile has no such entry");
        }
    }
}

static json_t *to_json(const Profile *profile, bool every_key, PawlError *error)
{
    int failed = 0;
    json_t *boosters = json_object();
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        failed |= json_object_set_new(boosters, key_of(PAWL_TILE_FIRST_SPECIAL + i).text,
                                      json_integer(profile->boosters.counts[i]));
    }
    json_t *results = json_object();
    for (int stage = 1; stage <= STAGE_COUNT; stage++) {
        if (profile->results[stage] || every_key) {
            failed |= json_object_set_new(results, key_of(stage).text,
                                          json_string(result_names[profile->results[stage]]));
        }
    }
    Settings values = profile->settings;
    PawlSettings description;
    describe_settings(&description, &values);
    json_t *settings = failed ? NULL : pawl_settings_write(&description, error);
    /* This releases the parts if it fails, as it does when one is NULL. */
    json_t *root =
        json_pack("{si so so sI so si sO}", "version", PROFILE_VERSION, "settings", settings,
                  "boosters", boosters, "nextFreeBoostMs", (json_int_t)profile->next_free_boost,
                  "results", results, "lastStage", profile->last_stage, "games", profile->games);
    if (!root && (failed || settings)) {
        pawl_fail_memory(error);
    }
    return root;
}

static bool reads_back(json_t *root, PawlError *error)
{
    PawlIssues issues = {0};
    Profile scratch = {.games = json_object()};
    profile_read(&scratch, &(PawlJson){.value = root, .issues = &issues});
    json_decref(scratch.games);
    return pawl_issues_conclude(&issues, error);
}

bool profile_encode(const Profile *profile, PawlBuffer *text, PawlError *error)
{
    json_t *root = to_json(profile, false, error);
    bool encoded = root && reads_back(root, error) && pawl_json_write_checked(root, text, error);
    json_decref(root);
    return encoded;
}

static void read_games(Profile *profile, const PawlJson *games)
{
    json_object_clear(profile->games);
    for (PawlJson member = {0}; pawl_json_next_member(games, &member);) {
        json_t *game = pawl_json_object(&member, NULL).value;
        if (!game_key_is_valid(member.key)) {
            pawl_json_report(&member, NULL, PAWL_ERROR, "a profile has no such entry");
        } else if (game && json_object_set(profile->games, member.key, game) != 0) {
            pawl_issues_add_out_of_memory(games->issues);
        }
    }
}

void profile_read(Profile *profile, const PawlJson *root)
{
    pawl_json_require(root, "version");
    if (!pawl_json_check_version(root, "version", "profile", PROFILE_VERSION)) {
        return;
    }
    PawlJson settings = pawl_json_object(root, "settings");
    PawlJson boosters = pawl_json_object(root, "boosters");
    PawlJson results = pawl_json_object(root, "results");
    PawlJson games = pawl_json_object(root, "games");
    json_t *known = to_json(profile, true, NULL);
    if (!known) {
        pawl_issues_add_out_of_memory(root->issues);
        return;
    }
    refuse_other_keys(root, known);
    const PawlJson *parts[] = {&settings, &boosters, &results};
    for (size_t i = 0; i < PAWL_COUNT(parts); i++) {
        refuse_other_keys(parts[i], json_object_get(known, parts[i]->key));
    }
    json_decref(known);

    PawlSettings description;
    describe_settings(&description, &profile->settings);
    pawl_settings_read(&description, &settings);
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        profile->boosters.counts[i] =
            pawl_json_int(&boosters, key_of(PAWL_TILE_FIRST_SPECIAL + i).text, 0, MOST_BOOSTERS, 0);
    }
    profile->next_free_boost = pawl_json_int(root, "nextFreeBoostMs", 0, INT64_MAX / 2, 0);
    profile->last_stage = pawl_json_int(root, "lastStage", 0, STAGE_COUNT, 0);
    for (int stage = 1; stage <= STAGE_COUNT; stage++) {
        profile->results[stage] =
            pawl_json_choice(&results, key_of(stage).text, result_names, RESULT_NONE);
    }
    read_games(profile, &games);
}
