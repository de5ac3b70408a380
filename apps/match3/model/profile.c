#include "profile.h"

#include <jansson.h>

const char *const profile_data_entries[] = {PROFILE_FILE, NULL};

static void warn(const Profile *profile, const PawlError *fault)
{
    pawl_log(profile->log, PAWL_LOG_WARNING, "%s: %s",
             pawl_data_folder_path(profile->folder, PROFILE_FILE).text,
             pawl_error_text(fault).text);
}

void profile_set_aside(Profile *profile, const PawlError *fault)
{
    warn(profile, fault);
    if (pawl_data_folder_set_aside(profile->folder, PROFILE_FILE, &profile->set_aside)) {
        profile->fault = *fault;
        profile_save(profile, NULL);
    }
}

void profile_open(Profile *profile, PawlDataFolder *folder, const PawlLog *log)
{
    *profile = (Profile){.settings = {.host = {.effects_volume = 1, .music_volume = 1}},
                         .games = json_object(),
                         .folder = folder,
                         .log = log};
    PawlPath file = pawl_data_folder_path(folder, PROFILE_FILE);
    PawlIssues issues = {0};
    PawlJson root;
    if (pawl_path_exists(file.text) && pawl_json_load(&root, file.text, &issues)) {
        profile_read(profile, &root);
        pawl_json_free(&root);
    }
    PawlError fault;
    if (pawl_issues_conclude(&issues, &fault)) {
        return;
    }
    if (fault.cause == PAWL_CAUSE_CONTENT) {
        profile_set_aside(profile, &fault);
    } else {
        profile->unread = fault;
        warn(profile, &fault);
    }
}

void profile_close(Profile *profile)
{
    json_decref(profile->games);
    profile->games = NULL;
}

bool profile_save(Profile *profile, PawlError *error)
{
    if (profile->unread.cause) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "%s", profile->unread.message);
    }
    PawlBuffer text = {0};
    PawlError cause = {0};
    bool saved =
        profile_encode(profile, &text, &cause) &&
        pawl_data_folder_write(profile->folder, PROFILE_FILE, text.data, text.size, &cause);
    pawl_buffer_free(&text);
    profile->unsaved = !saved;
    if (!saved && !profile->folder->read_only.cause) {
        warn(profile, &cause);
    }
    return saved || pawl_fail(error, cause.cause, NULL, "%s", cause.message);
}

void profile_add_boosters(Profile *profile, int special, int count)
{
    uint32_t *held = &profile->boosters.counts[special - PAWL_TILE_FIRST_SPECIAL];
    int sum = (int)*held + count;
    *held = sum < 0 ? 0 : sum < MOST_BOOSTERS ? sum : MOST_BOOSTERS;
}

int profile_count_results(const Profile *profile, StageResult least)
{
    int count = 0;
    for (int stage = 1; stage <= STAGE_COUNT; stage++) {
        count += profile->results[stage] >= least;
    }
    return count;
}

int profile_next_stage(const Profile *profile)
{
    int stage = 1;
    while (stage < STAGE_COUNT && profile->results[stage] == RESULT_CLEARED) {
        stage++;
    }
    return stage;
}

int profile_boost_wait(Profile *profile, int64_t now)
{
    if (profile->next_free_boost > now + FREE_BOOST_WAIT_MS) {
        profile->next_free_boost = now + FREE_BOOST_WAIT_MS;
        profile_save(profile, NULL);
    }
    return profile->next_free_boost > now ? (int)((profile->next_free_boost - now + 999) / 1000)
                                          : 0;
}

bool profile_claim_boost(Profile *profile, int64_t now, PawlError *error)
{
    PawlBoosters boosters = profile->boosters;
    int64_t next_free_boost = profile->next_free_boost;
    for (int i = 0; i < PAWL_SPECIAL_COUNT; i++) {
        profile_add_boosters(profile, PAWL_TILE_FIRST_SPECIAL + i, FREE_BOOST_EACH);
    }
    profile->next_free_boost = now + FREE_BOOST_WAIT_MS;
    if (profile_save(profile, error)) {
        return true;
    }
    profile->boosters = boosters;
    profile->next_free_boost = next_free_boost;
    return false;
}
