/* A list that scrolls within a dialog. */
#include "screen_stack.h"

void screens_draw_scrolling(ScreenStack *screens, PawlRect view, DrawList *draw)
{
    const float gutter = 36;
    const float soft_edge = 26;
    PawlCanvas *canvas = screens->skin->host->canvas;
    PawlRect content = {view.x, view.y + soft_edge, view.w - gutter, 0};
    float height = draw(screens->app, NULL, content) + 2 * soft_edge;
    pawl_ui_scroll(screens->skin->host->ui, &screens->scroll, view, height);
    content.y -= screens->skin->reduced_motion ? screens->scroll.target : screens->scroll.offset;
    pawl_canvas_push(canvas);
    pawl_canvas_clip(canvas, view);
    draw(screens->app, canvas, content);
    pawl_canvas_pop(canvas);

    pawl_canvas_mark_backdrop(canvas);

    PawlColor paper = pawl_rgb(0xfff3d9);
    PawlColor clear = pawl_rgba(0xfff3d9, 0);
    pawl_draw_gradient(canvas, pawl_rect(view.x, view.y - 2, view.w, soft_edge), paper, clear);
    pawl_draw_gradient(canvas,
                       pawl_rect(view.x, view.y + view.h + 2 - soft_edge, view.w, soft_edge), clear,
                       paper);
    if (height > view.h) {
        PawlRect track = {view.x + view.w - 14, view.y + soft_edge, 14, view.h - 2 * soft_edge};
        float length = pawl_max(track.h * view.h / height, 50);
        float top = track.y + (track.h - length) * screens->scroll.offset / (height - view.h);
        pawl_draw_box(canvas, track, 7, pawl_rgb(0xefd3a0));
        pawl_draw_box(canvas, pawl_rect(track.x, top, track.w, length), 7, pawl_rgb(0xc9372c));
    }
}
