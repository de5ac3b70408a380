#include "actions.h"

#include "flow.h"

#include <pawl/core/platform.h>

void go_to_map(App *app, const char *id)
{
    (void)id;
    screens_show(&app->screens, SCREEN_MAP);
}

void open_help(App *app, const char *id)
{
    (void)id;
    screens_open_dialog(&app->screens, SCREEN_HELP);
}

void open_settings(App *app, const char *id)
{
    (void)id;
    screens_open_dialog(&app->screens, SCREEN_SETTINGS);
}

void close_dialog(App *app, const char *id)
{
    (void)id;
    screens_close_dialog(&app->screens);
}

void restart_stage(App *app, const char *id)
{
    (void)id;
    if (session_in_progress(&app->session)) {
        app->file.asks_about_edit = false;
        screens_open_dialog(&app->screens, SCREEN_CONFIRM);
    } else {
        flow_restart(app, false);
    }
}

static int64_t unix_milliseconds(void)
{
    return pawl_date() / 1000000;
}

/* To the nearest hour, and in the last one by the minute. */
static PawlPhrase wait_phrase(const App *app, int seconds, const char *in_hours,
                              const char *in_minutes)
{
    int minutes = (seconds + 59) / 60;
    return minutes < 60 ? pawl_phrase_with(app->skin.language, in_minutes, minutes)
                        : pawl_phrase_with(app->skin.language, in_hours, (minutes + 30) / 60);
}

void claim_free_boost(App *app, const char *id)
{
    (void)id;
    int64_t now = unix_milliseconds();
    int wait = profile_boost_wait(&app->profile, now);
    int booster = profile_scarcest_booster(&app->profile);
    if (profile_boosters(&app->profile, booster) == MOST_BOOSTERS) {
        toast_say(&app->screens.toast, "boostFull");
        return;
    }
    if (wait == 0 && profile_claim_boost(&app->profile, now, NULL)) {
        media_play(&app->media, "yayCheer");
        toast_say(&app->screens.toast, "boostGiven");
        app->screens.toast.booster = booster;
        return;
    }
    media_play(&app->media, "denied");
    if (wait) {
        toast_show(&app->screens.toast,
                   wait_phrase(app, wait, "boostWaitHours", "boostWaitMinutes").text);
    } else {
        toast_say(&app->screens.toast, "notSaved");
    }
}

bool draw_free_boost(App *app, PawlElement *element)
{
    int wait =
        is(element->id, "boost") ? profile_boost_wait(&app->profile, unix_milliseconds()) : 0;
    if (wait == 0) {
        return false;
    }
    element->tint = pawl_rgb(0xa8a0a8);
    element->motion = PAWL_MOTION_NONE;
    element->icon = element->text ? element->icon : NULL; /* a round one has room for only one */
    return screens_draw_with_text(&app->screens, element,
                                  wait_phrase(app, wait, "hours", "minutes").text);
}
