#include "profile.h"

#include <jansson.h>

const char *const profile_data_entries[] = {PROFILE_FILE, OTHER_PROFILES, NULL};

static void warn(const Profile *profile, const PawlError *fault)
{
    pawl_log(profile->log, PAWL_LOG_WARNING, "%s: %s",
             pawl_data_folder_path(profile->folder, profile->file).text,
             pawl_error_text(fault).text);
}

void profile_set_aside(Profile *profile, const PawlError *fault)
{
    warn(profile, fault);
    if (pawl_data_folder_set_aside(profile->folder, profile->file, &profile->set_aside)) {
        profile->fault = *fault;
        profile_save(profile, NULL);
    }
}

void profile_open(Profile *profile, PawlDataFolder *folder, const char *campaign,
                  const PawlLog *log)
{
    *profile = (Profile){.settings = {.host = {.effects_volume = 1, .music_volume = 1}},
                         .hammers = FIRST_HAMMERS,
                         .games = json_object(),
                         .file = PROFILE_FILE,
                         .folder = folder,
                         .log = log};
    if (campaign) {
        pawl_format(profile->file, sizeof profile->file, OTHER_PROFILES "/%s.json", campaign);
    }
    PawlPath file = pawl_data_folder_path(folder, profile->file);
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
        pawl_data_folder_write(profile->folder, profile->file, text.data, text.size, &cause);
    pawl_buffer_free(&text);
    profile->unsaved = !saved;
    if (!saved && !profile->folder->read_only.cause) {
        warn(profile, &cause);
    }
    return saved || pawl_fail(error, cause.cause, NULL, "%s", cause.message);
}

uint32_t profile_boosters(const Profile *profile, int booster)
{
    return booster == BOOSTER_HAMMER ? profile->hammers
                                     : profile->boosters.counts[booster - FIRST_BOOSTER];
}

void profile_add_boosters(Profile *profile, int booster, int count)
{
    uint32_t *held = booster == BOOSTER_HAMMER ? &profile->hammers
                                               : &profile->boosters.counts[booster - FIRST_BOOSTER];
    int sum = (int)*held + count;
    *held = sum < 0 ? 0 : sum < MOST_BOOSTERS ? sum : MOST_BOOSTERS;
}

static void earn(Profile *profile, int booster)
{
    profile_add_boosters(profile, booster, 1);
    profile->prize.boosters[profile->prize.booster_count++] = booster;
}

static void note_win(Profile *profile, int number, const PawlBoard *board, int reward)
{
    uint32_t stars = board->stars ? board->stars : 1; /* a version 1 stage counts none */
    profile->prize.opens_next = number < MOST_STAGES && !profile_stage_is_open(profile, number + 1);
    if (reward && profile->results[number] != RESULT_CLEARED) {
        earn(profile, reward);
    }
    if (stars == PAWL_STAGE_STARS && profile->stars[number] < PAWL_STAGE_STARS) {
        earn(profile, BOOSTER_HAMMER);
    }
    if (stars > profile->stars[number]) {
        profile->stars[number] = stars;
    }
    if (board->score > profile->scores[number]) {
        profile->prize.beats_best = profile->scores[number] > 0;
        profile->scores[number] = board->score;
    }
}

void profile_note_stage(Profile *profile, int number, const PawlBoard *board, int reward)
{
    StageResult result = board->outcome == PAWL_BOARD_PLAYING ? RESULT_PLAYED
                         : board->outcome == PAWL_BOARD_WON   ? RESULT_CLEARED
                                                              : RESULT_LOST;
    if (result == RESULT_CLEARED) {
        note_win(profile, number, board, reward);
    }
    if (result > profile->results[number]) {
        profile->results[number] = result;
    }
    profile->last_stage = number;
}

bool profile_stage_is_open(const Profile *profile, int number)
{
    return number == 1 || profile->results[number] ||
           profile->results[number - 1] == RESULT_CLEARED;
}

int profile_count_results(const Profile *profile, StageResult least)
{
    int count = 0;
    for (int stage = 1; stage <= MOST_STAGES; stage++) {
        count += profile->results[stage] >= least;
    }
    return count;
}

int profile_count_stars(const Profile *profile)
{
    int count = 0;
    for (int stage = 1; stage <= MOST_STAGES; stage++) {
        count += profile->stars[stage];
    }
    return count;
}

int profile_next_stage(const Profile *profile, int stage_count)
{
    int stage = 1;
    while (stage < stage_count && profile->results[stage] == RESULT_CLEARED) {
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

int profile_scarcest_booster(const Profile *profile)
{
    int scarcest = FIRST_BOOSTER;
    for (int booster = FIRST_BOOSTER; booster <= BOOSTER_HAMMER; booster++) {
        if (profile_boosters(profile, booster) < profile_boosters(profile, scarcest)) {
            scarcest = booster;
        }
    }
    return scarcest;
}

bool profile_claim_boost(Profile *profile, int64_t now, PawlError *error)
{
    PawlBoosters boosters = profile->boosters;
    uint32_t hammers = profile->hammers;
    int64_t next_free_boost = profile->next_free_boost;
    profile_add_boosters(profile, profile_scarcest_booster(profile), 1);
    profile->next_free_boost = now + FREE_BOOST_WAIT_MS;
    if (profile_save(profile, error)) {
        return true;
    }
    profile->boosters = boosters;
    profile->hammers = hammers;
    profile->next_free_boost = next_free_boost;
    return false;
}
