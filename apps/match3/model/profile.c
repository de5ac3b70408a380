#include "profile.h"

#include "report.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Two copies of the game would each undo what the other saves. */
static void take_lock(Profile *profile)
{
    if (!path_create_folder(profile->folder.text, &profile->read_only)) {
        return;
    }
    Path path = path_join(profile->folder.text, "lock");
    profile->lock = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (profile->lock < 0) {
        pawl_fail(&profile->read_only, PAWL_CAUSE_SYSTEM, NULL, "cannot write in %s: %s",
                  profile->folder.text, strerror(errno));
    } else if (lockf(profile->lock, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
        pawl_fail(&profile->read_only, PAWL_CAUSE_SYSTEM, NULL,
                  "another copy of the game is using %s", profile->folder.text);
    }
}

static void set_aside(Profile *profile, const PawlError *fault)
{
    pawl_log(profile->log, PAWL_LOG_WARNING, "%s: %s%s%s", profile->file.text, fault->path,
             fault->path[0] ? ": " : "", fault->message);
    if (profile->read_only.cause) {
        return;
    }
    Path aside;
    struct stat status;
    int number = 0;
    do {
        pawl_format(aside.text, sizeof aside.text, "%s/profile.unreadable-%d.json",
                    profile->folder.text, ++number);
    } while (lstat(aside.text, &status) == 0);
    if (rename(profile->file.text, aside.text) != 0) {
        pawl_fail(&profile->read_only, PAWL_CAUSE_SYSTEM, NULL, "cannot set %s aside: %s",
                  profile->file.text, strerror(errno));
        return;
    }
    profile->set_aside = aside;
    profile->fault = *fault;
    pawl_log(profile->log, PAWL_LOG_WARNING, "the file is kept as %s", aside.text);
    profile_save(profile, NULL);
}

void profile_open(Profile *profile, const char *folder, const PawlLog *log)
{
    *profile = (Profile){.settings = {.effects = 1, .music = 1}, .log = log, .lock = -1};
    if (!folder) {
        pawl_fail(&profile->read_only, PAWL_CAUSE_USAGE, NULL, "there is no data directory");
        return;
    }
    pawl_format(profile->folder.text, sizeof profile->folder.text, "%s", folder);
    profile->file = path_join(folder, "profile.json");
    take_lock(profile);

    PawlIssues issues = {0};
    PawlJson root;
    if (path_exists(profile->file.text) && pawl_json_load(&root, profile->file.text, &issues)) {
        profile_read(profile, &root);
        pawl_json_free(&root);
    }
    if (issues.errors) {
        set_aside(profile, &issues.first_error);
    }
    pawl_issues_free(&issues);
    if (profile->read_only.cause) {
        pawl_log(log, PAWL_LOG_WARNING, "nothing will be saved: %s", profile->read_only.message);
    }
}

void profile_close(Profile *profile)
{
    for (int stage = 0; stage <= STAGE_COUNT; stage++) {
        profile_forget_game(profile, stage);
    }
    if (profile->lock >= 0) {
        close(profile->lock);
    }
}

bool profile_save(Profile *profile, PawlError *error)
{
    if (profile->read_only.cause) {
        return pawl_fail(error, profile->read_only.cause, NULL, "%s", profile->read_only.message);
    }
    PawlBuffer text = {0};
    PawlError cause = {0};
    profile_encode(profile, &text);
    bool saved = text.failed ? pawl_fail_memory(&cause)
                             : pawl_file_write(profile->file.text, text.data, text.size, &cause);
    pawl_buffer_free(&text);
    if (!saved) {
        pawl_log(profile->log, PAWL_LOG_WARNING, "%s: %s", profile->file.text, cause.message);
    }
    return saved || pawl_fail(error, cause.cause, NULL, "%s", cause.message);
}

void profile_forget_game(Profile *profile, int stage)
{
    json_decref(profile->games[stage]);
    profile->games[stage] = NULL;
}

static json_t *game_to_json(const PawlMatch3 *game, PawlError *error)
{
    PawlBuffer text = {0};
    json_t *entry = NULL;
    if (pawl_save_encode(pawl_match3_state(game), NULL, &text, error)) {
        entry = json_pack("{so so}", "stage", hash_to_json(pawl_match3_stage(game)->hash), "save",
                          json_loadb(text.data, text.size, 0, NULL));
        if (!entry) {
            pawl_fail_memory(error);
        }
    }
    pawl_buffer_free(&text);
    return entry;
}

bool profile_note_game(Profile *profile, int stage, const PawlMatch3 *game, PawlError *error)
{
    PawlBoardOutcome outcome = pawl_match3_board(game)->outcome;
    json_t *entry = outcome == PAWL_BOARD_PLAYING ? game_to_json(game, error) : NULL;
    if (outcome == PAWL_BOARD_PLAYING && !entry) {
        return false;
    }
    profile_forget_game(profile, stage);
    profile->games[stage] = entry;
    profile->last_stage = stage ? stage : profile->last_stage;
    if (stage && outcome != PAWL_BOARD_PLAYING && profile->results[stage] != RESULT_CLEARED) {
        profile->results[stage] = outcome == PAWL_BOARD_WON ? RESULT_CLEARED : RESULT_LOST;
    }
    return true;
}

bool profile_resume_game(Profile *profile, int stage, PawlMatch3 *game)
{
    json_t *hash = hash_to_json(pawl_match3_stage(game)->hash);
    bool same_stage = json_equal(hash, json_object_get(profile->games[stage], "stage"));
    json_decref(hash);
    if (!same_stage) {
        return false;
    }
    const json_t *stored = json_object_get(profile->games[stage], "save");
    PawlBuffer text = {0};
    pawl_json_write(json_is_object(stored) ? stored : profile->games[stage], &text);
    PawlError error = {0};
    PawlSave *save = pawl_save_parse(text.data, text.size, NULL, &error);
    bool resumed = save && pawl_save_restore(save, pawl_match3_state(game), &error);
    pawl_save_destroy(save);
    pawl_buffer_free(&text);
    if (!resumed) {
        profile_forget_game(profile, stage);
        set_aside(profile, &error);
    }
    return resumed;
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
        uint32_t count = boosters.counts[i] + FREE_BOOST_EACH;
        profile->boosters.counts[i] = count < MOST_BOOSTERS ? count : MOST_BOOSTERS;
    }
    profile->next_free_boost = now + FREE_BOOST_WAIT_MS;
    if (profile_save(profile, error)) {
        return true;
    }
    profile->boosters = boosters;
    profile->next_free_boost = next_free_boost;
    return false;
}
