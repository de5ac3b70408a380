/* The world map, and the list of results that it opens. */
#include "app.h"

#include <math.h>

enum { PER_PAGE = 5, PAGE_COUNT = STAGE_COUNT / PER_PAGE };
#define SLIDE_TIME 0.25f

static const char *const lantern_ids[PER_PAGE] = {"stage_1", "stage_2", "stage_3", "stage_4",
                                                  "stage_5"};

/* 0 unless the id is a lantern's. */
static int stage_of(const App *app, const char *id)
{
    for (int i = 0; i < PER_PAGE; i++) {
        if (is(id, lantern_ids[i])) {
            return app->map.shown_page * PER_PAGE + i + 1;
        }
    }
    return 0;
}

static const char *name_of(App *app, int number)
{
    Phrase *name = &app->map.names[number];
    if (!name->text[0]) {
        PawlStage *stage = pawl_stage_load(app_stage_path(app, number).text, NULL, NULL);
        pawl_format(name->text, sizeof name->text, "%s", stage ? stage->name : "?");
        pawl_stage_destroy(stage);
    }
    return stage_name(app->language, name->text);
}

static void enter(App *app)
{
    int next = profile_next_stage(&app->profile) - 1;
    app->map.page = app->map.shown_page = next / PER_PAGE;
    app->map.slide = 0;
    pawl_ui_focus(app->host->ui, lantern_ids[next % PER_PAGE]);
}

static void turn_page(App *app, const char *id)
{
    MapState *map = &app->map;
    map->direction = is(id, "next") ? 1 : -1;
    map->page = (map->page + PAGE_COUNT + map->direction) % PAGE_COUNT;
    app_play_sound(app, "page");
}

static void update(App *app)
{
    MapState *map = &app->map;
    const PawlDeviceEvent *press = pawl_ui_input(app->host->ui)->press;
    if (is_press(press, PAWL_KEY_PAGE_DOWN, PAWL_GAMEPAD_RIGHT_BUMPER)) {
        turn_page(app, "next");
    } else if (is_press(press, PAWL_KEY_PAGE_UP, PAWL_GAMEPAD_LEFT_BUMPER)) {
        turn_page(app, "previous");
    }
    bool leaving = map->page != map->shown_page;
    float before = map->slide;
    map->slide =
        pawl_approach(map->slide, leaving ? -map->direction : 0, app->host->seconds / SLIDE_TIME);
    if (leaving && map->slide == -map->direction) {
        map->shown_page = map->page;
        map->slide = map->direction;
    } else if (!leaving && before != 0 && map->slide == 0) {
        pawl_log(&app->host->log, PAWL_LOG_INFO, "turned to page %d", map->page + 1);
    }
}

static void play_stage(App *app, const char *id)
{
    app_play_stage(app, stage_of(app, id));
}

static void open_progress(App *app, const char *id)
{
    (void)id;
    app_open_dialog(app, &progress_screen);
}

static void slide(const App *app)
{
    float slide = app->map.slide;
    pawl_canvas_opacity(app->host->canvas, 1 - slide * slide);
    if (!app_is_calm(app)) {
        pawl_canvas_translate(app->host->canvas, pawl_vec2(900 * slide * fabsf(slide), 0));
    }
}

/* Stepping stones from each lantern to the next, golden as far as the player has got. */
static void draw_trail(App *app)
{
    enum { STONES = 11 };
    const PawlLayout *layout = app_layout(app, &map_screen);
    for (int i = 0; i + 1 < PER_PAGE; i++) {
        const PawlElement *from = pawl_layout_find(layout, lantern_ids[i]);
        const PawlElement *to = pawl_layout_find(layout, lantern_ids[i + 1]);
        bool cleared = app->profile.results[stage_of(app, lantern_ids[i])] == RESULT_CLEARED;
        for (int stone = 2; from && to && stone < STONES - 1; stone++) {
            float part = (float)stone / STONES;
            PawlVec2 at =
                glms_vec2_lerp(pawl_rect_centre(from->box), pawl_rect_centre(to->box), part);
            at.y += 40 * pawl_bump(part) - 20;
            pawl_draw_disc(app->host->canvas, pawl_vec2(at.x, at.y + 2), 16,
                           pawl_rgba(OUTLINE, 0.8f));
            pawl_draw_disc(app->host->canvas, at, 12, pawl_rgb(cleared ? 0xffc933 : 0xffffff));
        }
    }
}

static void draw_name_plate(App *app, PawlVec2 centre, const char *name, bool next)
{
    PawlTextStyle style = app_ink_style(app, 36, PAWL_ALIGN_CENTRE);
    PawlRect plate =
        pawl_rect_around(centre, pawl_min(pawl_text_width(&style, name) + 60, 400), 64);
    pawl_draw_box(app->host->canvas, plate, 32, pawl_rgb(next ? 0xffd84a : 0xfff3d9));
    pawl_draw_frame(app->host->canvas, pawl_rect_grow(plate, 1), 33, 5, pawl_rgb(OUTLINE));
    pawl_draw_label(app->host->canvas, &style, pawl_rect_around(centre, plate.w - 44, 44), name);
}

static void draw_lantern(App *app, PawlElement lantern, int stage)
{
    PawlCanvas *canvas = app->host->canvas;
    PawlRect box = lantern.box;
    PawlVec2 centre = pawl_rect_centre(box);
    bool cleared = app->profile.results[stage] == RESULT_CLEARED;
    bool next = !cleared && stage == profile_next_stage(&app->profile);
    if (cleared || next) {
        pawl_draw_sprite(canvas,
                         &(PawlSprite){.texture = art_sprite(app->host, next ? "rays" : "glow"),
                                       .centre = centre,
                                       .size = square(box.w * (next ? 2.1f : 1.8f)),
                                       .angle = app_is_calm(app) || !next ? 0 : app->screen_age / 3,
                                       .tint = pawl_rgb(0xfff8c8)});
    }
    char number[8];
    pawl_format(number, sizeof number, "%d", stage);
    lantern.text = number;
    app_draw_element(app, &lantern);
    draw_name_plate(app, pawl_vec2(centre.x, box.y + box.h - 20), name_of(app, stage), next);
    if (cleared || app->profile.games[stage]) {
        pawl_draw_sprite(
            canvas, &(PawlSprite){.texture = art_sprite(app->host, cleared ? "star" : "icon_pause"),
                                  .centre = pawl_vec2(box.x + box.w * 0.87f, box.y + box.h * 0.22f),
                                  .size = square(cleared ? 125 : 80),
                                  .angle = cleared ? 0.25f : 0});
    }
}

static bool draw_element(App *app, PawlElement *element)
{
    int stage = stage_of(app, element->id);
    if (stage) {
        slide(app);
        draw_lantern(app, *element, stage);
    } else if (is(element->type, "trail")) {
        slide(app);
        draw_trail(app);
    } else if (is(element->id, "page")) {
        char key[16];
        pawl_format(key, sizeof key, "page%d", app->map.shown_page + 1);
        element->text = phrase(app->language, key);
        return false;
    } else if (is(element->type, "pageDots")) {
        for (int page = 0; page < PAGE_COUNT; page++) {
            PawlVec2 at = {{element->box.x + element->box.w * (page + 0.5f) / PAGE_COUNT,
                            pawl_rect_centre(element->box).y}};
            float radius = page == app->map.page ? 20 : 13;
            pawl_draw_disc(app->host->canvas, at, radius + 5, pawl_rgb(OUTLINE));
            pawl_draw_disc(app->host->canvas, at, radius,
                           pawl_rgb(page == app->map.page ? 0xffc933 : 0xfff3d9));
        }
    } else if (is(element->id, "progress")) {
        app_draw_element(app, element);
        PawlRect box = element->box;
        draw_badge(app, pawl_vec2(box.x + box.w * 0.85f, box.y + box.h * 0.85f), box.w * 0.52f,
                   profile_count_results(&app->profile, RESULT_LOST));
    } else {
        return false;
    }
    return true;
}

const Screen map_screen = {
    .name = "map",
    .music = "menu",
    .layout = {(const PawlElementType[]){{"trail"}, {"pageDots"}}, 2},
    .actions = (const Action[]){{"home", go_home},
                                {"progress", open_progress},
                                {"previous", turn_page},
                                {"next", turn_page},
                                {"stage_1", play_stage},
                                {"stage_2", play_stage},
                                {"stage_3", play_stage},
                                {"stage_4", play_stage},
                                {"stage_5", play_stage},
                                {NULL}},
    .back = "home",
    .enter = enter,
    .update = update,
    .element = draw_element,
};

static void draw_result(App *app, PawlRect row, int stage)
{
    PawlCanvas *canvas = app->host->canvas;
    bool cleared = app->profile.results[stage] == RESULT_CLEARED;
    float middle = pawl_rect_centre(row).y;
    char number[8];
    pawl_format(number, sizeof number, "%d", stage);
    pawl_draw_box(canvas, row, 26, pawl_rgb(0xf9e3b6));
    PawlRect knob = pawl_rect_around(pawl_vec2(row.x + 56, middle), 88, 88);
    pawl_draw_image(canvas, art_sprite(app->host, cleared ? "knob_green" : "knob_red"), knob,
                    pawl_rgb(0xffffff));
    PawlTextStyle style = app_outlined_style(app, 40);
    pawl_draw_text(canvas, &style, pawl_vec2(row.x + 56, middle - 2), number);
    style = app_ink_style(app, 40, PAWL_ALIGN_LEFT);
    pawl_draw_label(canvas, &style, pawl_rect(row.x + 120, middle - 25, row.w - 330, 50),
                    name_of(app, stage));
    style = app_ink_style(app, 38, PAWL_ALIGN_RIGHT);
    style.color = pawl_rgb(cleared ? 0x23801a : 0xc22620);
    pawl_draw_text(canvas, &style, pawl_vec2(row.x + row.w - 28, middle),
                   phrase(app->language, cleared ? "cleared" : "lost"));
}

static float draw_results(App *app, PawlCanvas *canvas, PawlRect area)
{
    float height = 0;
    for (int stage = 1; stage <= STAGE_COUNT; stage++) {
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
        draw_scrolling(app, element->box, draw_results);
        return true;
    }
    if (is(element->id, "summary")) {
        Phrase text = phrase_with(app->language, "progressSummary",
                                  profile_count_results(&app->profile, RESULT_CLEARED));
        return app_draw_with_text(app, element, text.text);
    }
    bool for_empty_list = strncmp(element->id, "empty", strlen("empty")) == 0;
    return for_empty_list && profile_count_results(&app->profile, RESULT_LOST) > 0;
}

const Screen progress_screen = {
    .name = "progress",
    .layout = {(const PawlElementType[]){{"list"}}, 1},
    .actions = (const Action[]){{"close", close_dialog}, {NULL}},
    .back = "close",
    .element = draw_progress_element,
};
