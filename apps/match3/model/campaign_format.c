/* A campaign as JSON. */
#include "campaign.h"

#include "booster.h"
#include "language.h"

#include <jansson.h>
#include <string.h>

enum { LONGEST_ID = 40 };

#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz0123456789-_"

bool campaign_is_file(const char *path)
{
    PawlIssues issues = {0};
    PawlJson root;
    bool is_campaign = false;
    if (pawl_json_load(&root, path, &issues)) {
        is_campaign = !pawl_json_has(&root, "grid") &&
                      (pawl_json_has(&root, "campaign") || pawl_json_has(&root, "chapters"));
        pawl_json_free(&root);
    }
    pawl_issues_free(&issues);
    return is_campaign;
}

static const char *read_text(Campaign *campaign, const PawlJson *place, const char *key,
                             const char *fallback)
{
    const char *text = pawl_arena_copy_string(&campaign->arena, pawl_json_string(place, key, NULL));
    return text ? text : fallback;
}

/* For what becomes part of a file's name. NULL if it is absent or wrong. */
static const char *read_word(Campaign *campaign, const PawlJson *place, const char *key,
                             const char *letters, size_t longest)
{
    const char *word = pawl_json_require(place, key) ? read_text(campaign, place, key, NULL) : NULL;
    if (word && (!word[0] || strlen(word) > longest || word[strspn(word, letters)])) {
        pawl_json_report(place, key, PAWL_ERROR,
                         "must be from 1 to %zu of the letters a to z, digits, - and _", longest);
        return NULL;
    }
    return word;
}

/* NULL if the file is not given, or not found. */
static const char *read_file(Campaign *campaign, const PawlJson *place, const char *key,
                             PawlSeverity if_absent)
{
    const char *file = read_text(campaign, place, key, NULL);
    PawlPath path;
    if (file && (!file[0] || !campaign_find(campaign, file, &path))) {
        pawl_json_report(place, key, if_absent,
                         "\"%s\" is neither in the campaign's folder nor among the game's assets",
                         file);
        return NULL;
    }
    return file;
}

static const char *read_music(Campaign *campaign, const PawlJson *place, const char *fallback)
{
    const char *name = read_text(campaign, place, "music", NULL);
    PawlPath path;
    if (name && !campaign_find(campaign, pawl_path("sound/%s.ogg", name).text, &path) &&
        !campaign_find(campaign, pawl_path("sound/%s.wav", name).text, &path)) {
        pawl_json_report(place, "music", PAWL_WARNING,
                         "there is no sound/%s.ogg or .wav, so \"%s\" plays", name, fallback);
        return fallback;
    }
    return name ? name : fallback;
}

/* How many items to read: none of a list that is too long. */
static int count_items(const PawlJson *list, size_t least, size_t most)
{
    size_t count = pawl_json_count(list);
    if (list->value && (count < least || count > most)) {
        pawl_json_report(list, NULL, PAWL_ERROR, "must have from %zu to %zu items, not %zu", least,
                         most, count);
        return 0;
    }
    return (int)count;
}

static void read_stage(Campaign *campaign, const PawlJson *item)
{
    static const char *const rewards[BOOSTER_KINDS + 1] = {
        "rowPopper", "columnPopper", "stickyRice", "firecracker", "dragonFly", "hammer", NULL};
    int in_turn = campaign->stage_count % BOOSTER_KINDS;
    CampaignStage *stage = &campaign->stages[++campaign->stage_count];
    *stage = (CampaignStage){.reward = FIRST_BOOSTER + in_turn, .chapter = campaign->chapter_count};
    if (!json_is_object(item->value)) {
        pawl_json_require(item, NULL);
        stage->file = read_file(campaign, item, NULL, PAWL_ERROR);
        return;
    }
    pawl_json_warn_of_unknown_keys(item, PAWL_NAMES("file", "tip", "guide", "reward"));
    pawl_json_require(item, "file");
    stage->file = read_file(campaign, item, "file", PAWL_ERROR);
    stage->tip = read_text(campaign, item, "tip", NULL);
    stage->guide = pawl_json_bool(item, "guide", false);
    stage->reward = FIRST_BOOSTER + pawl_json_choice(item, "reward", rewards, in_turn);
}

static void read_chapter(Campaign *campaign, const PawlJson *place)
{
    static const char *const lights[] = {"none", "morning", "golden", "dusk", "night", NULL};
    pawl_json_warn_of_unknown_keys(
        place, PAWL_NAMES("name", "map", "backdrop", "music", "light", "stages"));
    pawl_json_require(place, "name");
    pawl_json_require(place, "stages");
    Chapter chapter = {.first = campaign->stage_count + 1};
    chapter.name = read_text(campaign, place, "name", "");
    chapter.map = read_file(campaign, place, "map", PAWL_WARNING);
    chapter.backdrop = read_file(campaign, place, "backdrop", PAWL_WARNING);
    chapter.music = read_music(campaign, place, "gameplay");
    chapter.light = pawl_json_choice(place, "light", lights, DAYLIGHT_NONE);
    PawlJson stages = pawl_json_array(place, "stages");
    chapter.count = count_items(&stages, 1, MOST_STAGES);
    if (campaign->stage_count + chapter.count > MOST_STAGES) {
        pawl_json_report(&stages, NULL, PAWL_ERROR, "the campaign has more than %d stages",
                         MOST_STAGES);
        chapter.count = 0;
    }
    for (int i = 0; i < chapter.count; i++) {
        PawlJson item = pawl_json_item(&stages, i);
        read_stage(campaign, &item);
    }
    campaign->chapters[campaign->chapter_count++] = chapter;
}

static void read_languages(Campaign *campaign, const PawlJson *root)
{
    PawlJson list = pawl_json_array(root, "languages");
    int count = count_items(&list, 1, MOST_LANGUAGES);
    for (int i = 0; i < count; i++) {
        PawlJson item = pawl_json_item(&list, i);
        const char *code = read_word(campaign, &item, NULL, LOWER_CASE "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                     LONGEST_LANGUAGE_CODE);
        PawlPath path;
        if (code && !campaign_find(campaign, language_file(code).text, &path)) {
            pawl_json_report(&item, NULL, PAWL_ERROR, "there is no %s", language_file(code).text);
        }
        campaign->languages[i] = code;
        campaign->language_count = i + 1;
    }
}

static void read_campaign(Campaign *campaign, const PawlJson *root)
{
    pawl_json_warn_of_unknown_keys(root, PAWL_NAMES("version", "campaign", "title", "languages",
                                                    "backdrop", "music", "emblems", "chapters"));
    campaign->id = read_word(campaign, root, "campaign", LOWER_CASE, LONGEST_ID);
    pawl_json_require(root, "title");
    campaign->title = read_text(campaign, root, "title", "");
    campaign->backdrop = read_file(campaign, root, "backdrop", PAWL_WARNING);
    campaign->music = read_music(campaign, root, "menu");
    read_languages(campaign, root);
    PawlJson emblems = pawl_json_array(root, "emblems");
    campaign->emblem_count = emblems.value ? count_items(&emblems, 0, MOST_EMBLEMS) : -1;
    for (int i = 0; i < campaign->emblem_count; i++) {
        PawlJson item = pawl_json_item(&emblems, i);
        campaign->emblems[i] = read_file(campaign, &item, NULL, PAWL_WARNING);
    }
    pawl_json_require(root, "chapters");
    PawlJson chapters = pawl_json_array(root, "chapters");
    int count = count_items(&chapters, 1, MOST_CHAPTERS);
    for (int i = 0; i < count; i++) {
        PawlJson chapter = pawl_json_object_item(&chapters, i);
        read_chapter(campaign, &chapter);
    }
}

static void start_empty(Campaign *campaign, const char *folder, const char *assets)
{
    memset(campaign, 0, sizeof *campaign);
    campaign->folder = pawl_path_resolve(folder);
    campaign->assets = assets;
    campaign->title = "";
    campaign->languages[campaign->language_count++] = "en";
}

bool campaign_load(Campaign *campaign, const char *path, const char *assets, PawlIssues *issues)
{
    start_empty(campaign, pawl_path_folder(path).text, assets);
    size_t earlier_errors = issues->errors;
    PawlJson root;
    if (pawl_json_load(&root, path, issues)) {
        if (pawl_json_check_version(&root, "version", "campaign", CAMPAIGN_VERSION)) {
            read_campaign(campaign, &root);
        }
        pawl_json_free(&root);
    }
    if (campaign->arena.failed) {
        pawl_issues_add_out_of_memory(issues);
    }
    if (issues->errors > earlier_errors) {
        campaign_free(campaign);
        start_empty(campaign, assets, assets);
        return false;
    }
    return true;
}
