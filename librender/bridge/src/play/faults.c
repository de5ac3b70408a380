#include "faults.h"

#include "colors.h"

#include <pawl/core.h>
#include <pawl/render.h>

#define SHOWN_FAULTS 5
#define FAULT_SECONDS 8

bool pawl_faults_report(Faults *faults, const char *file, PawlIssues *issues, const char *outcome)
{
    pawl_host_print_issues(faults->host, file, issues);
    pawl_log(&faults->host->log, PAWL_LOG_INFO, "%s", outcome);
    pawl_issues_free(&faults->issues);
    faults->file = pawl_path("%s", file);
    faults->issues = *issues;
    faults->outcome = outcome;
    faults->seconds_left = FAULT_SECONDS;
    *issues = (PawlIssues){0};
    return false;
}

bool pawl_faults_report_error(Faults *faults, const char *file, const PawlError *error,
                              const char *outcome)
{
    PawlIssues issues = {0};
    pawl_issues_add_error(&issues, error);
    return pawl_faults_report(faults, file, &issues, outcome);
}

/* Lists only the errors, if there are any. Returns the height; with a NULL canvas it only measures.
 */
static float draw_list(const Faults *faults, PawlCanvas *canvas, PawlTextStyle style, PawlRect box)
{
    char line[512];
    pawl_format(line, sizeof line, "%s: %s", pawl_path_name(faults->file.text), faults->outcome);
    style.size = 24;
    style.color = pawl_rgb(0xFFC840);
    float y = box.y + pawl_draw_paragraph(canvas, &style, pawl_vec2(box.x, box.y), box.w, line);
    style.size = 22;
    style.color = pawl_rgb(0xF0E8D8);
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

void pawl_faults_draw(const Faults *faults, const PawlTextStyle *style)
{
    if (faults->seconds_left <= 0) {
        return;
    }
    PawlCanvas *canvas = faults->host->canvas;
    PawlRect box = pawl_rect(120, pawl_canvas_visible(canvas).y + 34, PAWL_MENU_WIDTH - 240, 0);
    box.h = draw_list(faults, NULL, *style, box);
    pawl_draw_box(canvas, pawl_rect_grow(box, 18), 4, pawl_rgba(0x300808, 0.92f));
    pawl_draw_frame(canvas, pawl_rect_grow(box, 18), 4, 3, pawl_rgb(COLOR_ERROR));
    draw_list(faults, canvas, *style, box);
}
