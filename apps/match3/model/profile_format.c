/* A profile as JSON. */
#include "profile.h"

#include <pawl/render/settings.h>

#include <jansson.h>

typedef struct Key {
    char text[16];
} Key;

static const char *const result_names[] = {"none", "played", "lost", "cleared", NULL};

static Key key_of(int number)
{
    Key key;
    pawl_format(key.text, sizeof key.text, "%d", number);
    return key;
}

static void describe_settings(PawlSettings *description, Settings *settings)
{
    const PawlSetting all[] = {
        {.key = "language", .text = settings->language, .text_size = sizeof settings->language},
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

static json_t *boosters_to_json(const Profile *profile)
{
    json_t *boosters = json_pack("{sI}", "hammer", (json_int_t)profile->hammers);
    for (int special = FIRST_BOOSTER; special <= PAWL_TILE_LAST_SPECIAL; special++) {
        if (json_object_set_new(boosters, key_of(special).text,
                                json_integer(profile->boosters.counts[special - FIRST_BOOSTER])) !=
            0) {
            json_decref(boosters);
            return NULL;
        }
    }
    return boosters;
}

/* Fills in the objects that are keyed by stage. Returns false if memory ran out. */
static bool add_stages(json_t *root, const Profile *profile)
{
    int failed = 0;
    for (int stage = 1; stage <= MOST_STAGES; stage++) {
        if (profile->results[stage]) {
            failed |= json_object_set_new(json_object_get(root, "results"), key_of(stage).text,
                                          json_string(result_names[profile->results[stage]]));
        }
        if (profile->stars[stage]) {
            failed |= json_object_set_new(json_object_get(root, "stars"), key_of(stage).text,
                                          json_integer(profile->stars[stage]));
        }
        if (profile->scores[stage]) {
            failed |= json_object_set_new(json_object_get(root, "scores"), key_of(stage).text,
                                          json_integer(profile->scores[stage]));
        }
    }
    return !failed;
}

static json_t *to_json(const Profile *profile, PawlError *error)
{
    Settings values = profile->settings;
    PawlSettings description;
    describe_settings(&description, &values);
    json_t *settings = pawl_settings_write(&description, error);
    if (!settings) {
        return NULL;
    }
    /* This releases the parts if it fails, as it does when one is NULL. */
    json_t *root =
        json_pack("{si so so sI s{} s{} s{} si sO}", "version", PROFILE_VERSION, "settings",
                  settings, "boosters", boosters_to_json(profile), "nextFreeBoostMs",
                  (json_int_t)profile->next_free_boost, "results", "stars", "scores", "lastStage",
                  profile->last_stage, "games", profile->games);
    if (!root || !add_stages(root, profile)) {
        json_decref(root);
        pawl_fail_memory(error);
        return NULL;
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
    json_t *root = to_json(profile, error);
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

/* Steps to the next member that is named by a stage's number, and returns that, or 0 at the end. */
static int next_stage(const PawlJson *object, PawlJson *member)
{
    while (pawl_json_next_member(object, member)) {
        if (game_key_stage(member->key)) {
            return game_key_stage(member->key);
        }
        pawl_json_report(member, NULL, PAWL_ERROR, "a profile has no such entry");
    }
    return 0;
}

static void read_stages(Profile *profile, const PawlJson *root)
{
    PawlJson results = pawl_json_object(root, "results");
    PawlJson stars = pawl_json_object(root, "stars");
    PawlJson scores = pawl_json_object(root, "scores");
    int stage = 0;
    for (PawlJson member = {0}; (stage = next_stage(&results, &member));) {
        profile->results[stage] = pawl_json_choice(&member, NULL, result_names, RESULT_NONE);
    }
    for (PawlJson member = {0}; (stage = next_stage(&stars, &member));) {
        profile->stars[stage] = pawl_json_int(&member, NULL, 0, PAWL_STAGE_STARS, 0);
    }
    for (PawlJson member = {0}; (stage = next_stage(&scores, &member));) {
        profile->scores[stage] = pawl_json_int(&member, NULL, 0, UINT32_MAX, 0);
    }
}

/* Before version 3 every stage was open, and a win had no stars. */
static void migrate_to_version_3(Profile *profile)
{
    for (int stage = 1; stage <= MOST_STAGES; stage++) {
        bool played = stage == profile->last_stage ||
                      json_object_get(profile->games, game_key_of_stage(stage).text);
        if (played && !profile->results[stage]) {
            profile->results[stage] = RESULT_PLAYED;
        }
        profile->stars[stage] = profile->results[stage] == RESULT_CLEARED;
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
    PawlJson games = pawl_json_object(root, "games");
    json_t *known = to_json(profile, NULL);
    if (!known) {
        pawl_issues_add_out_of_memory(root->issues);
        return;
    }
    refuse_other_keys(root, known);
    const PawlJson *parts[] = {&settings, &boosters};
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
    profile->hammers = pawl_json_int(&boosters, "hammer", 0, MOST_BOOSTERS, FIRST_HAMMERS);
    profile->next_free_boost = pawl_json_int(root, "nextFreeBoostMs", 0, INT64_MAX / 2, 0);
    profile->last_stage = pawl_json_int(root, "lastStage", 0, MOST_STAGES, 0);
    read_stages(profile, root);
    read_games(profile, &games);
    if (pawl_json_int(root, "version", 1, PROFILE_VERSION, PROFILE_VERSION) < 3) {
        migrate_to_version_3(profile);
    }
}
