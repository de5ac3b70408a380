/* Layouts, sounds and their tuning, and the match-3 profile, languages and campaign. */
#include "targets.h"

#include "campaign.h"
#include "language.h"
#include "saved_games.h"
#include "support.h"

#include <pawl/render.h>

#include <stdlib.h>

static bool run_layout(const char *bytes, size_t size)
{
    static const PawlElementType types[] = {{"lantern", "stage", 1, 25}};
    PawlIssues issues = {0};
    PawlLayout *layout = pawl_layout_parse(bytes, size, &(PawlLayoutDesc){types, 1}, &issues);
    for (size_t i = 0; layout && i < layout->count; i++) {
        const char *id = layout->elements[i].id;
        insist(!id || !id[0] || pawl_layout_find(layout, id),
               &(PawlError){.message = "an id is lost"});
    }
    pawl_layout_destroy(layout);
    return pawl_issues_conclude(&issues, NULL);
}

static PawlAudio *audio;

static void close_audio(void)
{
    pawl_audio_destroy(audio);
}

static bool run_tuning(const char *bytes, size_t size)
{
    PawlError error = {0};
    if (!audio) {
        audio = pawl_audio_create(&(PawlAudioDesc){.loopback = true}, &error);
        insist(audio && pawl_audio_load(audio, "bloop", BLOOP_FILE, &error), &error);
        atexit(close_audio);
    }
    write_scratch_file("tuning.json", bytes, size);
    PawlIssues issues = {0};
    pawl_audio_load_tuning(audio, scratch_path("tuning.json").text, &issues);
    for (int frame = 0; frame < 3; frame++) {
        pawl_audio_play(audio, "bloop");
        pawl_audio_update(audio, 0.1f);
    }
    return pawl_issues_conclude(&issues, NULL);
}

static PawlMatch3 *new_game(void)
{
    static PawlStage *stage;
    if (!stage) {
        stage =
            pawl_stage_load(source_path("tests/determinism/content/narrow.json").text, NULL, NULL);
    }
    return pawl_match3_create(&(PawlMatch3Desc){stage}, NULL);
}

static void play_a_turn(PawlMatch3 *game)
{
    PawlSwap swap;
    if (pawl_board_hint(pawl_match3_board(game), pawl_match3_stage(game), &swap)) {
        pawl_match3_swap(game, swap);
    }
}

static PawlDataFolder no_folder;

static bool run_profile(const char *bytes, size_t size)
{
    PawlIssues issues = {0};
    PawlJson root;
    if (pawl_json_parse(&root, bytes, size, &issues)) {
        Profile profile;
        profile_open(&profile, &no_folder, NULL, NULL);
        profile_read(&profile, &root);
        pawl_json_free(&root);
        PawlMatch3 *game = new_game();
        GameSlot slot = {.number = 1, .key = {"1"}};
        Resumed resumed;
        saved_game_resume(&profile, &slot, pawl_match3_stage(game), NULL, &resumed, NULL);
        if (resumed.game) {
            play_a_turn(resumed.game);
        }
        pawl_match3_destroy(resumed.game);
        pawl_stage_destroy(resumed.older_stage);
        int wait = profile_boost_wait(&profile, 1000000);
        insist(wait >= 0 && wait <= FREE_BOOST_WAIT_MS / 1000,
               &(PawlError){.message = "the wait is out of range"});
        PawlBuffer text = {0};
        profile_encode(&profile, &text, NULL);
        pawl_buffer_free(&text);
        pawl_match3_destroy(game);
        profile_close(&profile);
    }
    return pawl_issues_conclude(&issues, NULL);
}

static void make_profile(PawlBuffer *bytes)
{
    Profile profile;
    profile_open(&profile, &no_folder, NULL, NULL);
    PawlMatch3 *game = new_game();
    play_a_turn(game);
    saved_game_note(&profile, &(GameSlot){.number = 1, .key = {"1"}}, game, NULL);
    profile_encode(&profile, bytes, NULL);
    pawl_match3_destroy(game);
    profile_close(&profile);
}

static bool run_language(const char *bytes, size_t size)
{
    write_scratch_file("language.json", bytes, size);
    PawlIssues issues = {0};
    PawlLanguage *language = language_load(scratch_path("language.json").text, &issues);
    bool loaded = language != NULL;
    if (loaded) {
        PawlJson phrases = pawl_json_object(pawl_language_json(language), "phrases");
        for (PawlJson member = {0}; pawl_json_next_member(&phrases, &member);) {
            pawl_phrase_with(language, member.key, 1000000);
        }
    }
    pawl_language_destroy(language);
    pawl_issues_free(&issues);
    return loaded;
}

static bool run_sound(const char *bytes, size_t size)
{
    write_scratch_file("sound", bytes, size);
    PawlAudio *player =
        pawl_audio_create(&(PawlAudioDesc){.loopback = true, .max_voices = 1}, NULL);
    bool loaded = pawl_audio_load(player, "sound", scratch_path("sound").text, NULL);
    if (loaded) {
        pawl_audio_play_at(player, "sound", pawl_vec3(1, 0, 0));
    }
    pawl_audio_destroy(player);
    return loaded;
}

static void make_wav(PawlBuffer *bytes)
{
    static const char wav[] =
        "RIFF\x2C\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x40\x1F\0\0\0\x7D\0\0\4\0\x10\0"
        "data\x08\0\0\0abcdefgh";
    pawl_buffer_append(bytes, wav, sizeof wav - 1);
}

static bool run_campaign(const char *bytes, size_t size)
{
    static Campaign campaign;
    write_scratch_file("campaign.json", bytes, size);
    TestPath assets = source_path("apps/match3/assets");
    PawlIssues issues = {0};
    campaign_load(&campaign, scratch_path("campaign.json").text, assets.text, &issues);
    for (int number = 1; number <= campaign.stage_count; number++) {
        const Chapter *chapter = campaign_chapter_of(&campaign, number);
        insist(campaign.stages[number].file && number >= chapter->first &&
                   number < chapter->first + chapter->count,
               &(PawlError){.message = "a stage has no file, or is outside its chapter"});
    }
    campaign_free(&campaign);
    return pawl_issues_conclude(&issues, NULL);
}

const Target app_targets[] = {
    {"campaign", run_campaign, "apps/match3/assets/campaign.json"},
    {"layout", run_layout, "apps/match3/assets/layouts/menu.json"},
    {"tuning", run_tuning, "apps/match3/assets/sound/tuning.json"},
    {"sound", run_sound, NULL, make_wav},
    {"profile", run_profile, NULL, make_profile},
    {"language", run_language, "apps/match3/assets/languages/vi.json"},
    {"puppet", run_puppet, "apps/shooter/assets/models/runner.json"},
    {"settings", run_shooter_settings, NULL, make_shooter_settings},
    {"records", run_shooter_records, NULL, make_shooter_records},
    {"explored-game", run_shooter_saved_game, NULL, make_shooter_saved_game},
    {"saved-game", run_shooter_saved_game, "tests/stored/shooter-continue-1.json"},
    {0},
};
