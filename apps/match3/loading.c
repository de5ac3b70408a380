#include "loading.h"

#include "screens.h"

#include <assert.h>

#define MOST_BUTTONS 16

/* Frees the issues. */
static void report(App *app, const PawlPath *path, const char *note, PawlIssues *issues)
{
    if (!pawl_host_report(app->host, path->text, issues) && !app->has_broken_asset) {
        app->has_broken_asset = true;
        faults_start(&app->faults, path->text, note);
        for (size_t i = 0; i < issues->count; i++) {
            if (issues->items[i].severity == PAWL_ERROR) {
                pawl_issues_add_error(&app->faults.issues, &issues->items[i].detail);
            }
        }
    }
    pawl_issues_free(issues);
}

void load_campaign(App *app)
{
    PawlHost *host = app->host;
    bool given = host->options.file && campaign_is_file(host->options.file);
    PawlPath path =
        given ? pawl_path("%s", host->options.file) : pawl_host_asset(host, "campaign.json");
    PawlIssues issues = {0};
    bool loaded = campaign_load(&app->campaign, path.text, host->assets.text, &issues);
    report(app, &path, given ? "errorNote" : "errorAsset", &issues);
    app->media =
        (Media){.host = host, .folder = given && loaded ? app->campaign.folder.text : NULL};
    if (given) {
        host->options.file = NULL;
    }
}

static PawlLayout *load_layout(App *app, const Screen *screen, const char *ending)
{
    const char *buttons[MOST_BUTTONS + 1] = {NULL};
    for (size_t i = 0; screen->actions && screen->actions[i].id; i++) {
        assert(i < MOST_BUTTONS);
        buttons[i] = screen->actions[i].id;
    }
    PawlLayoutDesc desc = screen->layout;
    desc.buttons = buttons;
    PawlPath path;
    campaign_find(&app->campaign, pawl_path("layouts/%s%s.json", screen->name, ending).text, &path);
    PawlIssues issues = {0};
    PawlLayout *layout = pawl_layout_load(path.text, &desc, &issues);
    report(app, &path, "errorAsset", &issues);
    return layout;
}

/* The campaign's file, filled in from the game's in that language and then from its English. */
static PawlLanguage *load_language(App *app, const char *code)
{
    const PawlPath paths[] = {
        pawl_path_join(app->campaign.folder.text, language_file(code).text),
        pawl_host_asset(app->host, language_file(code).text),
        pawl_host_asset(app->host, language_file("en").text),
    };
    PawlLanguage *language = NULL;
    for (size_t i = 0; i < PAWL_COUNT(paths); i++) {
        bool is_last = i + 1 == PAWL_COUNT(paths);
        if (!is_last && (!pawl_path_exists(paths[i].text) ||
                         pawl_path_same(paths[i].text, paths[i + 1].text))) {
            continue;
        }
        PawlIssues issues = {0};
        PawlLanguage *more = language_load(paths[i].text, &issues);
        bool is_foreign = is_last && !is(code, "en"); /* so it must not take the name "English" */
        if (language && more &&
            ((is_foreign && !language_ensure_name(language, code)) ||
             !language_fill_in(language, more))) {
            pawl_issues_add_out_of_memory(&issues);
        }
        report(app, &paths[i], "errorAsset", &issues);
        if (language) {
            pawl_language_destroy(more);
        } else {
            language = more;
        }
    }
    return language;
}

void load_screens(App *app)
{
    PawlHost *host = app->host;
    app->skin = (Skin){.host = host,
                       .media = &app->media,
                       .painter = {.ui = host->ui,
                                   .textures = host->textures,
                                   .font = host->font,
                                   .folder = host->assets.text}};
    for (int i = 0; i < app->campaign.language_count; i++) {
        app->skin.languages[i] = load_language(app, app->campaign.languages[i]);
    }
    if (app->media.folder) {
        media_load_sounds(&app->media, app->media.folder);
    }
    app->screens = (ScreenStack){
        .app = app, .skin = &app->skin, .all = all_screens, .toast = {.skin = &app->skin}};
    for (int i = 0; i < SCREEN_COUNT; i++) {
        const Screen *screen = all_screens[i];
        app->screens.tall[i] = load_layout(app, screen, "");
        app->screens.wide[i] = screen->has_wide_layout ? load_layout(app, screen, "_wide") : NULL;
    }
}

void unload(App *app)
{
    for (int i = 0; i < SCREEN_COUNT; i++) {
        pawl_layout_destroy(app->screens.tall[i]);
        pawl_layout_destroy(app->screens.wide[i]);
    }
    for (int i = 0; i < MOST_LANGUAGES; i++) {
        pawl_language_destroy(app->skin.languages[i]);
    }
    campaign_free(&app->campaign);
}
