#include "app.h"

#include <time.h>

void go_home(App *app, const char *id)
{
    (void)id;
    app_show(app, &menu_screen);
}

void go_to_map(App *app, const char *id)
{
    (void)id;
    app_show(app, &map_screen);
}

void open_help(App *app, const char *id)
{
    (void)id;
    app_open_dialog(app, &help_screen);
}

void open_settings(App *app, const char *id)
{
    (void)id;
    app_open_dialog(app, &settings_screen);
}

void close_dialog(App *app, const char *id)
{
    (void)id;
    app_close_dialog(app);
}

void restart_stage(App *app, const char *id)
{
    (void)id;
    if (session_in_progress(&app->session)) {
        app->asks_about_edit = false;
        app_open_dialog(app, &confirm_screen);
    } else {
        app_restart(app, false);
    }
}

static int64_t unix_milliseconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void claim_free_boost(App *app, const char *id)
{
    (void)id;
    int64_t now = unix_milliseconds();
    int wait = profile_boost_wait(&app->profile, now);
    if (wait == 0 && profile_claim_boost(&app->profile, now, NULL)) {
        app_play_sound(app, "yayCheer");
        app_toast(app, phrase_with(app->language, "boostGranted", FREE_BOOST_EACH).text);
        app->toast.with_boosters = true;
        return;
    }
    app_play_sound(app, "denied");
    app_toast(app, phrase_with(app->language, wait ? "boostWait" : "notSaved", wait).text);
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
    return app_draw_with_text(app, element, phrase_with(app->language, "seconds", wait).text);
}
