/* The world map: five lanterns a page. */
#include "actions.h"
#include "flow.h"
#include "screens.h"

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
    pawl_audio_play(app->host->audio, "page");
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
    flow_play_stage(app, stage_of(app, id));
}

static void open_progress(App *app, const char *id)
{
    (void)id;
    screens_open_dialog(&app->screens, SCREEN_PROGRESS);
}

/* Each page has a time of day: three colours laid over the background, and a tint for what
 * moves in front of it. Each is 0xRRGGBBAA. */
typedef enum LightPart { SKY, HORIZON, GROUND, SCENERY } LightPart;

static const uint32_t lights[PAGE_COUNT][SCENERY + 1] = {
    {0x8ab4ff40, 0xffe0e840, 0xfff6d000, 0xffffffff},
    {0x3fa4ea00, 0xffffff00, 0xffffff00, 0xffffffff},
    {0xff6a50d8, 0xffc84078, 0xff9a2024, 0xffe8c0ff},
    {0x4a2090e0, 0xff4a8a90, 0x28107888, 0xe8a8d0ff},
    {0x0a0640f0, 0x2c2090c0, 0x081058b8, 0x7078c0ff},
};

static PawlColor light_of(int page, LightPart part)
{
    uint32_t light = lights[(page + PAGE_COUNT) % PAGE_COUNT][part];
    return pawl_rgba(light >> 8, (light & 255) / 255.0f);
}

static PawlColor light_now(const MapState *map, LightPart part)
{
    int beside = map->shown_page + (map->slide < 0 ? 1 : -1);
    return pawl_color_mix(light_of(map->shown_page, part), light_of(beside, part),
                          fabsf(map->slide) / 2);
}

static void draw_light(App *app)
{
    PawlRect sky = pawl_canvas_visible(app->host->canvas);
    PawlRect land = {sky.x, sky.y + 0.4f * sky.h, sky.w, 0.6f * sky.h};
    sky.h = land.y - sky.y;
    PawlColor horizon = light_now(&app->map, HORIZON);
    pawl_draw_gradient(app->host->canvas, sky, light_now(&app->map, SKY), horizon);
    pawl_draw_gradient(app->host->canvas, land, horizon, light_now(&app->map, GROUND));
}

static void slide(const App *app)
{
    float slide = app->map.slide;
    pawl_canvas_opacity(app->host->canvas, 1 - slide * slide);
    if (!app->skin.reduced_motion) {
        pawl_canvas_translate(app->host->canvas, pawl_vec2(900 * slide * fabsf(slide), 0));
    }
}

static void draw_bead(const App *app, PawlVec2 centre, float size, bool golden)
{
    pawl_draw_image(app->host->canvas, art_sprite(app->host, "bead"),
                    pawl_rect_around(centre, size, size), pawl_rgb(golden ? 0xffc933 : 0xffffff));
}

/* Stepping stones from each lantern to the next, golden as far as the player has got. */
static void draw_trail(App *app)
{
    enum { STONES = 11 };
    const PawlLayout *layout = app->screens.layouts[SCREEN_MAP];
    for (int i = 0; i + 1 < PER_PAGE; i++) {
        const PawlElement *from = pawl_layout_find(layout, lantern_ids[i]);
        const PawlElement *to = pawl_layout_find(layout, lantern_ids[i + 1]);
        bool cleared = app->profile.results[stage_of(app, lantern_ids[i])] == RESULT_CLEARED;
        for (int stone = 2; from && to && stone < STONES - 1; stone++) {
            float part = (float)stone / STONES;
            PawlVec2 at =
                glms_vec2_lerp(pawl_rect_centre(from->box), pawl_rect_centre(to->box), part);
            at.y += 40 * pawl_bump(part) - 20;
            draw_bead(app, at, 36, cleared);
        }
    }
}

static void draw_name_plate(App *app, PawlVec2 centre, const char *name, bool next)
{
    PawlTextStyle style = skin_ink_style(&app->skin, 36, PAWL_ALIGN_CENTRE);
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
                                       .size = square(box.w * (next ? 1.9f : 1.5f)),
                                       .angle = app->skin.reduced_motion || !next
                                                    ? 0
                                                    : app->screens.screen_age / 3,
                                       .tint = pawl_rgb(0xfff8c8)});
    }
    char number[8];
    pawl_format(number, sizeof number, "%d", stage);
    lantern.text = number;
    screens_draw_element(&app->screens, &lantern);
    draw_name_plate(app, pawl_vec2(centre.x, box.y + box.h - 20),
                    campaign_stage_name(&app->campaign, app->skin.language, stage), next);
    if (cleared || saved_game_in_stage(&app->profile, stage)) {
        pawl_draw_sprite(
            canvas, &(PawlSprite){.texture = art_sprite(app->host, cleared ? "star" : "icon_pause"),
                                  .centre = pawl_vec2(box.x + box.w * 0.87f, box.y + box.h * 0.22f),
                                  .size = square(cleared ? 125 : 80),
                                  .angle = cleared ? 0.25f : 0});
    }
}

static void draw_page_dots(const App *app, PawlRect box)
{
    for (int page = 0; page < PAGE_COUNT; page++) {
        PawlVec2 at =
            pawl_vec2(box.x + box.w * (page + 0.5f) / PAGE_COUNT, pawl_rect_centre(box).y);
        draw_bead(app, at, page == app->map.page ? 54 : 38, page == app->map.page);
    }
}

static bool draw_element(App *app, PawlElement *element)
{
    int stage = stage_of(app, element->id);
    if (stage) {
        slide(app);
        draw_lantern(app, *element, stage);
    } else if (element->kind == PAWL_ELEMENT_IMAGE && element->motion) {
        float opacity = element->tint.a;
        element->tint = light_now(&app->map, SCENERY);
        element->tint.a = opacity;
        return false;
    } else if (is(element->type, "trail")) {
        slide(app);
        draw_trail(app);
    } else if (is(element->id, "page")) {
        char key[16];
        pawl_format(key, sizeof key, "page%d", app->map.shown_page + 1);
        element->text = pawl_phrase(app->skin.language, key);
        return false;
    } else if (is(element->type, "pageDots")) {
        draw_page_dots(app, element->box);
    } else if (is(element->id, "progress")) {
        screens_draw_element(&app->screens, element);
        PawlRect box = element->box;
        skin_draw_badge(&app->skin, pawl_vec2(box.x + box.w * 0.85f, box.y + box.h * 0.85f),
                        box.w * 0.52f, profile_count_results(&app->profile, RESULT_CLEARED));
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
    .underlay = draw_light,
    .element = draw_element,
};
