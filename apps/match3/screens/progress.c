/* The list of results. */
#include "actions.h"
#include "screens.h"

#include <pawl/core/text.h>

static void draw_result(App *app, PawlRect row, int stage)
{
    PawlCanvas *canvas = app->host->canvas;
    bool cleared = app->profile.results[stage] == RESULT_CLEARED;
    float middle = pawl_rect_centre(row).y;
    char number[8];
    pawl_format(number, sizeof number, "%d", stage);
    pawl_draw_box(canvas, row, 26, pawl_rgb(0xf9e3b6));
    PawlRect knob = pawl_rect_around(pawl_vec2(row.x + 56, middle), 88, 88);
    pawl_draw_image(canvas, media_sprite(&app->media, cleared ? "knob_green" : "knob_red"), knob,
                    pawl_rgb(0xffffff));
    PawlTextStyle style = skin_outlined_style(&app->skin, 40);
    pawl_draw_text(canvas, &style, pawl_vec2(row.x + 56, middle - 2), number);
    style = skin_ink_style(&app->skin, 40, PAWL_ALIGN_LEFT);
    pawl_draw_label(canvas, &style, pawl_rect(row.x + 120, middle - 25, row.w - 330, 50),
                    stage_name(app->skin.language, campaign_outline(&app->campaign, stage)->name));
    if (cleared) {
        skin_draw_stars(&app->skin, pawl_vec2(row.x + row.w - 110, middle), 66,
                        app->profile.stars[stage]);
        return;
    }
    bool lost = app->profile.results[stage] == RESULT_LOST;
    style = skin_ink_style(&app->skin, 34, PAWL_ALIGN_RIGHT);
    style.color = pawl_rgb(lost ? 0xc22620 : INK);
    pawl_draw_text(canvas, &style, pawl_vec2(row.x + row.w - 28, middle),
                   pawl_phrase(app->skin.language, lost ? "lost" : "played"));
}

static float draw_results(App *app, PawlCanvas *canvas, PawlRect area)
{
    float height = 0;
    for (int stage = 1; stage <= app->campaign.stage_count; stage++) {
        if (app->profile.results[stage] && canvas) {
            draw_result(app, pawl_rect(area.x, area.y + height, area.w, 104), stage);
        }
        height += app->profile.results[stage] ? 118 : 0;
    }
    return height;
}

static bool draw_progress_element(App *app, PawlElement *element)
{
    if (is(element->type, "list")) {
        screens_draw_scrolling(&app->screens, element->box, draw_results);
        return true;
    }
    if (is(element->id, "summary")) {
        PawlPhrase text = pawl_phrase_with(app->skin.language, "stagesCleared",
                                           profile_count_results(&app->profile, RESULT_CLEARED));
        return screens_draw_with_text(&app->screens, element, text.text);
    }
    bool for_empty_list = pawl_starts_with(element->id, "empty");
    return for_empty_list && profile_count_results(&app->profile, RESULT_PLAYED) > 0;
}

const Screen progress_screen = {
    .name = "progress",
    .layout = {(const PawlElementType[]){{"list"}}, 1},
    .actions = (const Action[]){{"close", close_dialog}, {NULL}},
    .back = "close",
    .element = draw_progress_element,
};
