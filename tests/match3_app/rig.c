#include "rig.h"

#include <stdlib.h>

Rig *rig_open(int width, int height, const char *profile, const char *file)
{
    display_start();
    Rig *rig = calloc(1, sizeof *rig);
    assert_non_null(rig);
    scratch_json("profile.json", profile);
    TestPath data_dir = scratch_path(".");
    char size[32];
    pawl_format(size, sizeof size, "--size=%dx%d", width, height);
    const char *words[] = {"pawl-match3", size,          "--frames=2000000000",
                           "--data-dir",  data_dir.text, file};
    PawlHostDesc desc = app_host_desc();
    desc.assets = MATCH3_ASSETS;
    rig->host = pawl_host_open(&desc, (int)PAWL_COUNT(words) - !file, (char **)words);
    assert_non_null(rig->host);
    rig->app = rig->host->state;
    rig_frame(rig, 0, NULL, 0);
    return rig;
}

void rig_close(Rig *rig)
{
    assert_int_equal(pawl_window_gl_errors(rig->host->window), 0);
    assert_int_equal(pawl_host_close(rig->host), 0);
    free(rig);
}

static void draw_frame(Rig *rig, float seconds, const PawlDeviceEvent *events, size_t count)
{
    assert_true(pawl_host_poll(rig->host));
    rig->host->seconds = seconds;
    if (count) {
        rig->host->events = (PawlDeviceEvents){events, count};
    }
    pawl_host_draw(rig->host);
}

void rig_frame(Rig *rig, float seconds, const PawlDeviceEvent *events, size_t count)
{
    draw_frame(rig, seconds, events, count);
    pawl_host_present(rig->host);
}

void rig_settle(Rig *rig)
{
    do {
        rig_frame(rig, 1, NULL, 0);
    } while (
        !rig->app->screens.top_is_logged ||
        (screens_top(&rig->app->screens) == SCREEN_GAMEPLAY && rig->app->session.show.cues.count));
}

PawlImage rig_picture(Rig *rig)
{
    PawlImage image;
    draw_frame(rig, 0, NULL, 0);
    assert_true(pawl_window_read_pixels(rig->host->window, &image, NULL));
    pawl_host_present(rig->host);
    return image;
}

PawlVec2 design_to_pixels(PawlVec2 point, PawlSize window)
{
    PawlVec2 size = window.width > window.height ? pawl_vec2(1920, 1080) : pawl_vec2(1080, 1920);
    float scale = pawl_min(window.width / size.x, window.height / size.y);
    return along(pawl_vec2(window.width / 2.0f, window.height / 2.0f), along(point, size, -0.5f),
                 scale);
}

PawlVec2 rig_element(const Rig *rig, const char *id)
{
    if (!pawl_ui_shows(rig->host->ui, id)) {
        fail_msg("the screen \"%s\" shows no \"%s\"", rig_screen(rig), id);
    }
    return pawl_rect_centre(pawl_ui_bounds(rig->host->ui, id));
}

PawlVec2 rig_cell(const Rig *rig, PawlBoardCell cell)
{
    const BoardView *view = &rig->app->play.view;
    return design_to_pixels(along(view->origin, pawl_cell_centre(cell), view->cell),
                            pawl_window_size(rig->host->window));
}

void rig_click(Rig *rig, PawlVec2 pixel)
{
    PawlDeviceEvent click[] = {
        {PAWL_DEVICE_MOUSE_BUTTON, PAWL_MOUSE_LEFT, true, .position = pixel},
        {PAWL_DEVICE_MOUSE_BUTTON, PAWL_MOUSE_LEFT, false, .position = pixel}};
    rig_frame(rig, 0, click, 2);
    rig_frame(rig, 0, NULL, 0);
}

void rig_press(Rig *rig, const char *id)
{
    rig_frame(rig, 0, NULL, 0);
    rig_click(rig, rig_element(rig, id));
    rig_settle(rig);
}

void rig_key(Rig *rig, PawlKey key)
{
    PawlDeviceEvent tap[] = {{PAWL_DEVICE_KEY, key, true}, {PAWL_DEVICE_KEY, key, false}};
    rig_frame(rig, 0, tap, 2);
}

void rig_start_turn(Rig *rig)
{
    Session *session = &rig->app->session;
    PawlSwap swap;
    assert_true(pawl_board_hint(rig_board(rig), session->stage, &swap));
    assert_true(session_swap(session, swap));
}

const char *rig_screen(const Rig *rig)
{
    return rig->app->screens.all[screens_top(&rig->app->screens)]->name;
}

const PawlBoard *rig_board(const Rig *rig)
{
    return pawl_match3_board(rig->app->session.game);
}
