/* The card before a stage: what it asks for, and what is new in it. */
#include "actions.h"
#include "hud.h"
#include "screens.h"

#define ICON 170.0f
#define GAP 22.0f

enum { MOST_REMINDERS = 2, PORTAL = 0 };

typedef struct Notes {
    App *app;
    PawlCanvas *canvas; /* NULL to measure */
    PawlRect at;
    int count;
} Notes;

static void draw_icon(const Notes *notes, int element, bool is_new)
{
    App *app = notes->app;
    PawlRect plate = {notes->at.x, notes->at.y, ICON, ICON};
    PawlSprite icon = {.centre = pawl_rect_centre(plate), .size = square(ICON - 24)};
    pawl_draw_box(notes->canvas, plate, 26, pawl_rgb(0x493370));
    if (element == PORTAL) {
        board_view_draw_portal(&app->play.view, icon.centre, icon.size.x);
    } else {
        board_view_draw_tile(&app->play.view, element, icon);
    }
    if (is_new) {
        PawlRect tag = pawl_rect(plate.x + 10, plate.y - 18, ICON - 20, 44);
        PawlTextStyle style = skin_outlined_style(&app->skin, 30);
        pawl_draw_box(notes->canvas, tag, 22, pawl_rgb(0xe0382c));
        pawl_draw_label(notes->canvas, &style, pawl_rect_grow(tag, -5),
                        pawl_phrase(app->skin.language, "new"));
    }
}

static void write_note(Notes *notes, int element, bool is_new, const char *name, const char *advice)
{
    notes->at.y += is_new ? 12 : 0;
    if (notes->canvas) {
        draw_icon(notes, element, is_new);
    }
    PawlVec2 pen = pawl_vec2(notes->at.x + ICON + 26, notes->at.y - 6);
    float width = notes->at.w - ICON - 26;
    PawlTextStyle style = skin_ink_style(&notes->app->skin, 48, PAWL_ALIGN_LEFT);
    style.color = pawl_rgb(0xc22620);
    pen.y += pawl_draw_paragraph(notes->canvas, &style, pen, width, name);
    style = skin_ink_style(&notes->app->skin, 40, PAWL_ALIGN_LEFT);
    pen.y += pawl_draw_paragraph(notes->canvas, &style, pen, width, advice);
    notes->at.y = pawl_max(pen.y, notes->at.y + ICON) + GAP;
    notes->count++;
}

static void write_element(Notes *notes, const PawlStageElement *element, bool is_new)
{
    const PawlLanguage *language = notes->app->skin.language;
    write_note(notes, element->id, is_new, element_name(language, element).text,
               element_advice(language, element).text);
}

static void write_tip(Notes *notes, const char *tip)
{
    PawlTextStyle style = skin_ink_style(&notes->app->skin, 46, PAWL_ALIGN_CENTRE);
    notes->at.y +=
        GAP + pawl_draw_paragraph(notes->canvas, &style, pawl_vec2(notes->at.x, notes->at.y),
                                  notes->at.w, pawl_phrase(notes->app->skin.language, tip));
    notes->count++;
}

static void write_stakes(Notes *notes, int number)
{
    App *app = notes->app;
    PawlRect box = {notes->at.x, notes->at.y, notes->at.w, 130};
    if (notes->canvas && app->profile.results[number] != RESULT_CLEARED) {
        Prize prize = {.boosters = {app->campaign.stages[number].reward}, .booster_count = 1};
        hud_draw_reward(app, box, &prize, 1);
    } else if (notes->canvas) {
        skin_draw_stars(&app->skin, pawl_rect_centre(box), box.h, app->profile.stars[number]);
    }
    notes->at.y += box.h + GAP;
}

/* What the stage introduces and its tip; without those, reminders; and if there is room, its prize.
 */
static float draw_notes(App *app, PawlCanvas *canvas, PawlRect area)
{
    Notes notes = {.app = app, .canvas = canvas, .at = area};
    const PawlStage *stage = app->session.show.stage;
    int number = app->session.slot.number;
    for (size_t i = 0; i < stage->element_count; i++) {
        if (campaign_introduces(&app->campaign, number, stage->elements[i].name)) {
            write_element(&notes, &stage->elements[i], true);
        }
    }
    if (stage->portal_count && campaign_introduces(&app->campaign, number, NULL)) {
        write_note(&notes, PORTAL, true, pawl_phrase(app->skin.language, "portal"),
                   pawl_phrase(app->skin.language, "portal.about"));
    }
    if (app->campaign.stages[number].tip) {
        write_tip(&notes, app->campaign.stages[number].tip);
    }
    bool reminds = notes.count == 0;
    for (size_t i = 0; reminds && i < stage->element_count && i < MOST_REMINDERS; i++) {
        write_element(&notes, &stage->elements[i], false);
    }
    if (notes.count < 2) {
        write_stakes(&notes, number);
    }
    return notes.at.y - GAP - area.y;
}

static bool draw_element(App *app, PawlElement *element)
{
    const PawlLanguage *language = app->skin.language;
    const PawlStage *stage = app->session.show.stage;
    if (is(element->id, "title") || is(element->id, "moves")) {
        long number = is(element->id, "title") ? app->session.slot.number : (long)stage->moves;
        const char *key = is(element->id, "title") ? "stage" : "inMoves";
        screens_draw_with_text(&app->screens, element,
                               pawl_phrase_with(language, key, number).text);
    } else if (is(element->id, "name")) {
        screens_draw_with_text(&app->screens, element, stage_name(language, stage->name));
    } else if (is(element->type, "objective")) {
        hud_draw_objectives(app, element);
    } else if (is(element->type, "list")) {
        PawlRect box = element->box;
        float spare = box.h - draw_notes(app, NULL, box);
        if (spare < 0) {
            screens_draw_scrolling(&app->screens, box, draw_notes);
        } else {
            draw_notes(app, app->host->canvas, pawl_rect(box.x, box.y + spare / 2, box.w, box.h));
        }
    } else {
        return false;
    }
    return true;
}

const Screen goals_screen = {
    .name = "goals",
    .layout = {(const PawlElementType[]){{"objective", "objectiveIndex", 0, INT32_MAX}, {"list"}},
               2},
    .actions = (const Action[]){{"play", close_dialog}, {"home", go_to_map}, {NULL}},
    .first = "play",
    .back = "home",
    .element = draw_element,
};
