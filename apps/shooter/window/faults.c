/* Telling the player what was wrong with a file. */
#include "app.h"

#include <pawl/cli.h>

#include <string.h>

#define SHOWN_FAULTS 5
#define FAULT_SECONDS 8

bool app_report(App *app, const char *file, PawlIssues *issues, const char *outcome)
{
    pawl_report_issues(stderr, file, issues);
    pawl_log(&app->host.log, PAWL_LOG_INFO, "%s", outcome);
    pawl_issues_free(&app->faults.issues);
    app->faults = (Faults){.issues = *issues, .outcome = outcome, .seconds_left = FAULT_SECONDS};
    pawl_format(app->faults.file.text, sizeof app->faults.file.text, "%s", file);
    *issues = (PawlIssues){0};
    return false;
}

bool app_report_error(App *app, const char *file, const PawlError *error, const char *outcome)
{
    PawlIssues issues = {0};
    pawl_issues_add_error(&issues, error);
    return app_report(app, file, &issues, outcome);
}

/* Errors only, if there are any. Returns the height; with a NULL canvas it only measures. */
static float draw_fault_list(const App *app, PawlCanvas *canvas, PawlRect box)
{
    const Faults *faults = &app->faults;
    const char *slash = strrchr(faults->file.text, '/');
    char line[512];
    pawl_format(line, sizeof line, "%s: %s", slash ? slash + 1 : faults->file.text,
                faults->outcome);
    PawlTextStyle style = prose_style(&app->host, 24, PAWL_ALIGN_LEFT, COLOR_GOLD);
    float y = box.y + pawl_draw_paragraph(canvas, &style, pawl_vec2(box.x, box.y), box.w, line);
    style = prose_style(&app->host, 22, PAWL_ALIGN_LEFT, COLOR_BONE);
    size_t total = faults->issues.errors ? faults->issues.errors : faults->issues.count;
    for (size_t i = 0, shown = 0; i < faults->issues.count && shown <= SHOWN_FAULTS; i++) {
        const PawlIssue *issue = &faults->issues.items[i];
        if (faults->issues.errors && issue->severity != PAWL_ERROR) {
            continue;
        }
        pawl_format(line, sizeof line, "%s", pawl_error_text(&issue->detail).text);
        if (shown++ == SHOWN_FAULTS) {
            pawl_format(line, sizeof line, "and %zu more", total - SHOWN_FAULTS);
        }
        y += pawl_draw_paragraph(canvas, &style, pawl_vec2(box.x, y), box.w, line);
    }
    return y - box.y;
}

void draw_faults(const App *app)
{
    if (app->faults.seconds_left <= 0) {
        return;
    }
    PawlCanvas *canvas = app->host.canvas;
    PawlRect box = pawl_rect(120, pawl_canvas_visible(canvas).y + 34, DESIGN_WIDTH - 240, 0);
    box.h = draw_fault_list(app, NULL, box);
    pawl_draw_box(canvas, pawl_rect_grow(box, 18), 4, pawl_rgba(0x300808, 0.92f));
    pawl_draw_frame(canvas, pawl_rect_grow(box, 18), 4, 3, pawl_rgb(COLOR_BLOOD));
    draw_fault_list(app, canvas, box);
}
