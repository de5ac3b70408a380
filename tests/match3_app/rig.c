#include "rig.h"

#include <limits.h>
#include <stdlib.h>

Rig *rig_open(int width, int height, const char *profile, const char *file)
{
    display_start();
    Rig *rig = calloc(1, sizeof *rig);
    assert_non_null(rig);
    rig->data_dir = scratch_path(".");
    const char *text = quoted(profile);
    assert_true(pawl_file_write(scratch_path("profile.json").text, text, strlen(text), NULL));
    rig->options = (GameOptions){.program = "pawl-match3",
                                 .file = (char *)file,
                                 .data_dir = rig->data_dir.text,
                                 .seed = 1,
                                 .width = width,
                                 .height = height,
                                 .frames = INT_MAX};
    GameHostDesc desc = app_host_desc(&rig->app);
    desc.assets = MATCH3_ASSETS;
    assert_true(game_host_open(&rig->host, &desc, &rig->options));
    app_prepare(&rig->app, &rig->host);
    assert_true(app_start(&rig->app));
    rig_frame(rig, 0, NULL, 0);
    return rig;
}

void rig_close(Rig *rig)
{
    assert_int_equal(pawl_window_gl_errors(rig->host.window), 0);
    app_close(&rig->app);
    assert_int_equal(game_host_close(&rig->host), 0);
    free(rig);
}

static void draw_frame(Rig *rig, float seconds, const PawlDeviceEvent *events, size_t count)
{
    assert_true(game_host_begin_frame(&rig->host));
    rig->host.seconds = seconds;
    if (count) {
        rig->host.events = (PawlDeviceEvents){events, count};
    }
    app_frame(&rig->app);
}

void rig_frame(Rig *rig, float seconds, const PawlDeviceEvent *events, size_t count)
{
    draw_frame(rig, seconds, events, count);
    game_host_end_frame(&rig->host);
}

void rig_settle(Rig *rig)
{
    do {
        rig_frame(rig, 1, NULL, 0);
    } while (!rig->app.announced || (rig->app.stack[rig->app.depth - 1] == &gameplay_screen &&
                                     rig->app.session.show.cue_count));
}

PawlImage rig_picture(Rig *rig)
{
    PawlImage image;
    draw_frame(rig, 0, NULL, 0);
    assert_true(pawl_window_read_pixels(rig->host.window, &image, NULL));
    game_host_end_frame(&rig->host);
    return image;
}

PawlVec2 design_to_pixels(PawlVec2 point, PawlSize window)
{
    float scale = pawl_min(window.width / 1080.0f, window.height / 1920.0f);
    return pawl_vec2(window.width / 2.0f + (point.x - 540) * scale,
                     window.height / 2.0f + (point.y - 960) * scale);
}

PawlVec2 rig_element(const Rig *rig, const char *id)
{
    const App *app = &rig->app;
    const PawlElement *element = pawl_layout_find(app_layout(app, app->stack[app->depth - 1]), id);
    assert_non_null(element);
    return design_to_pixels(pawl_rect_centre(element->box), pawl_window_size(rig->host.window));
}

PawlVec2 rig_cell(const Rig *rig, PawlBoardCell cell)
{
    const BoardView *view = &rig->app.play.view;
    return design_to_pixels(along(view->origin, cell_centre(cell), view->cell),
                            pawl_window_size(rig->host.window));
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
    Session *session = &rig->app.session;
    PawlSwap swap;
    assert_true(pawl_board_hint(rig_board(rig), session->stage, &swap));
    assert_true(session_swap(session, swap));
}

const char *rig_screen(const Rig *rig)
{
    return rig->app.stack[rig->app.depth - 1]->name;
}

const PawlBoard *rig_board(const Rig *rig)
{
    return pawl_match3_board(rig->app.session.game);
}
