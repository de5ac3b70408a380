/* The world map: five lanterns a page, and as many pages as each chapter needs. */
#include "actions.h"
#include "flow.h"
#include "screens.h"

#include <math.h>

enum { PER_PAGE = 5, MOST_DOTS = 12 };
#define SLIDE_TIME 0.25f

static const char *const lantern_ids[PER_PAGE] = {"stage_1", "stage_2", "stage_3", "stage_4",
                                                  "stage_5"};

typedef struct Page {
    const Chapter *chapter;
    int first, count; /* of its stages */
} Page;

static int page_of_stage(const Campaign *campaign, int stage)
{
    const Chapter *own = campaign_chapter_of(campaign, stage);
    int page = (stage - own->first) / PER_PAGE;
    for (const Chapter *chapter = campaign->chapters; chapter < own; chapter++) {
        page += (chapter->count + PER_PAGE - 1) / PER_PAGE;
    }
    return page;
}

static int page_count(const App *app)
{
    return page_of_stage(&app->campaign, app->campaign.stage_count) + 1;
}

/* The index wraps round. */
static Page page_at(const App *app, int index)
{
    int skipped = (index + page_count(app)) % page_count(app) * PER_PAGE;
    const Chapter *chapter = app->campaign.chapters;
    for (; skipped >= chapter->count; chapter++) {
        skipped -= (chapter->count + PER_PAGE - 1) / PER_PAGE * PER_PAGE;
    }
    return (Page){.chapter = chapter,
                  .first = chapter->first + skipped,
                  .count = (int)pawl_min(chapter->count - skipped, PER_PAGE)};
}

static Page shown_page(const App *app)
{
    return page_at(app, app->map.shown_page);
}

/* The one that a slide comes from, or goes to. */
static Page page_beside(const App *app)
{
    return page_at(app, app->map.shown_page + (app->map.slide < 0 ? 1 : -1));
}

/* 0 unless the id is a lantern's, and -1 for one that this page has no stage for. */
static int stage_of(const App *app, const char *id)
{
    for (int i = 0; i < PER_PAGE; i++) {
        if (is(id, lantern_ids[i])) {
            return i < shown_page(app).count ? shown_page(app).first + i : -1;
        }
    }
    return 0;
}

static int next_stage(const App *app)
{
    return profile_next_stage(&app->profile, app->campaign.stage_count);
}

/* It opens at the stage that has just been left, or the one after if that was won. */
static void enter(App *app)
{
    const Session *session = &app->session;
    int stage = session->slot.number ? session->slot.number : next_stage(app);
    bool won = session->slot.number && stage < app->campaign.stage_count &&
               pawl_match3_board(session->game)->outcome == PAWL_BOARD_WON;
    stage += won;
    app->map.unlocked = won && app->profile.prize.opens_next ? stage : 0;
    app->profile.prize.opens_next = false;
    if (app->map.unlocked) {
        media_play_or(&app->media, "unlock", "special");
    }
    app->map.page = app->map.shown_page = page_of_stage(&app->campaign, stage);
    app->map.slide = 0;
    pawl_ui_focus(app->host->ui, lantern_ids[stage - shown_page(app).first]);
}

static void turn_page(App *app, const char *id)
{
    MapState *map = &app->map;
    map->direction = is(id, "next") ? 1 : -1;
    map->page = (map->page + page_count(app) + map->direction) % page_count(app);
    media_play(&app->media, "page");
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
    int stage = stage_of(app, id);
    if (stage > 0 && profile_stage_is_open(&app->profile, stage)) {
        flow_play_stage(app, stage);
    } else if (stage > 0) {
        media_play(&app->media, "denied");
        toast_show(&app->screens.toast,
                   pawl_phrase_with(app->skin.language, "locked", stage - 1).text);
    }
}

static void go_to_menu(App *app, const char *id)
{
    (void)id;
    screens_show(&app->screens, SCREEN_MENU);
}

static void open_progress(App *app, const char *id)
{
    (void)id;
    screens_open_dialog(&app->screens, SCREEN_PROGRESS);
}

/* A chapter may have a time of day: three colours laid over the background, and a tint for what
 * moves in front of it. Each is 0xRRGGBBAA. */
typedef enum LightPart { SKY, HORIZON, GROUND, SCENERY } LightPart;

static const uint32_t lights[DAYLIGHT_NIGHT + 1][SCENERY + 1] = {
    [DAYLIGHT_NONE] = {0x3fa4ea00, 0xffffff00, 0xffffff00, 0xffffffff},
    [DAYLIGHT_MORNING] = {0x8ab4ff40, 0xffe0e840, 0xfff6d000, 0xffffffff},
    [DAYLIGHT_GOLDEN] = {0xff6a50d8, 0xffc84078, 0xff9a2024, 0xffe8c0ff},
    [DAYLIGHT_DUSK] = {0x4a2090e0, 0xff4a8a90, 0x28107888, 0xe8a8d0ff},
    [DAYLIGHT_NIGHT] = {0x0a0640f0, 0x2c2090c0, 0x081058b8, 0x7078c0ff},
};

static PawlColor light_of(Page page, LightPart part)
{
    uint32_t light = lights[page.chapter->light][part];
    return pawl_rgba(light >> 8, (light & 255) / 255.0f);
}

static PawlColor light_now(const App *app, LightPart part)
{
    return pawl_color_mix(light_of(shown_page(app), part), light_of(page_beside(app), part),
                          fabsf(app->map.slide) / 2);
}

/* Fades in the picture of the page beside, as far as the slide has got. */
static void draw_next_picture(App *app)
{
    const char *file = page_beside(app).chapter->map;
    file = file ? file : screens_layout(&app->screens, SCREEN_MAP)->background;
    if (file && app->map.slide != 0) {
        PawlTexture picture = media_picture(&app->media, file);
        PawlRect window = pawl_canvas_visible(app->host->canvas);
        float scale = pawl_max(window.w / picture.width, window.h / picture.height);
        pawl_draw_image(app->host->canvas, picture,
                        pawl_rect_around(pawl_rect_centre(window), scale * picture.width,
                                         scale * picture.height),
                        pawl_rgba(0xffffff, fabsf(app->map.slide) / 2));
    }
}

static void draw_light(App *app)
{
    draw_next_picture(app);
    PawlRect sky = pawl_canvas_visible(app->host->canvas);
    PawlRect land = {sky.x, sky.y + 0.4f * sky.h, sky.w, 0.6f * sky.h};
    sky.h = land.y - sky.y;
    PawlColor horizon = light_now(app, HORIZON);
    pawl_draw_gradient(app->host->canvas, sky, light_now(app, SKY), horizon);
    pawl_draw_gradient(app->host->canvas, land, horizon, light_now(app, GROUND));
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
    pawl_draw_image(app->host->canvas, media_sprite(&app->media, "bead"),
                    pawl_rect_around(centre, size, size), pawl_rgb(golden ? 0xffc933 : 0xffffff));
}

/* Stepping stones from each lantern to the next, golden as far as the player has got. */
static void draw_trail(App *app)
{
    enum { STONES = 11 };
    const PawlLayout *layout = screens_layout(&app->screens, SCREEN_MAP);
    for (int i = 0; i + 1 < shown_page(app).count; i++) {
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

static void draw_halo(App *app, PawlRect box, bool next)
{
    pawl_draw_sprite(
        app->host->canvas,
        &(PawlSprite){.texture = media_sprite(&app->media, next ? "rays" : "glow"),
                      .centre = pawl_rect_centre(box),
                      .size = square(box.w * (next ? 1.9f : 1.5f)),
                      .angle = app->skin.reduced_motion || !next ? 0 : app->screens.screen_age / 3,
                      .tint = pawl_rgb(0xfff8c8)});
}

static void draw_lantern(App *app, PawlElement lantern, int stage)
{
    PawlRect box = lantern.box;
    PawlVec2 centre = pawl_rect_centre(box);
    const StageOutline *outline = campaign_outline(&app->campaign, stage);
    bool cleared = app->profile.results[stage] == RESULT_CLEARED;
    bool open = profile_stage_is_open(&app->profile, stage);
    bool next = !cleared && stage == next_stage(app);
    if (cleared || next) {
        draw_halo(app, box, next);
    }
    if (stage == app->map.unlocked && !app->skin.reduced_motion) {
        pawl_canvas_scale(
            app->host->canvas, centre,
            pawl_ease(PAWL_EASE_SPRING, pawl_progress(app->screens.screen_age, 0.1f, 1)));
    }
    char number[8];
    pawl_format(number, sizeof number, "%d", stage);
    lantern.text = number;
    if (!open) {
        lantern.tint = pawl_rgb(0x787088);
        lantern.style.color = pawl_rgb(0xc8c0d0);
        lantern.motion = PAWL_MOTION_NONE;
    }
    screens_draw_element(&app->screens, &lantern);
    draw_name_plate(app, pawl_vec2(centre.x, box.y + box.h - 20),
                    stage_name(app->skin.language, outline->name), next);
    PawlVec2 crown = pawl_vec2(centre.x, box.y + 0.13f * box.h);
    if (cleared && outline->has_stars) {
        skin_draw_stars(&app->skin, crown, 92, app->profile.stars[stage]);
    } else if (cleared) {
        skin_draw_star(&app->skin, crown, 110, true);
    }
    if (!open || saved_game_in_stage(&app->profile, stage)) {
        pawl_draw_sprite(
            app->host->canvas,
            &(PawlSprite){.texture = media_sprite(&app->media, open ? "icon_pause" : "icon_lock"),
                          .centre = pawl_vec2(box.x + box.w * 0.87f, box.y + box.h * 0.62f),
                          .size = square(90)});
    }
}

/* Of many pages, those around the present one. */
static void draw_page_dots(const App *app, PawlRect box)
{
    int count = (int)pawl_min(page_count(app), MOST_DOTS);
    int back = count / 2;
    int first = (int)pawl_clamp(app->map.page - back, 0, page_count(app) - count);
    float spacing = pawl_min(box.w / count, 66);
    for (int i = 0; i < count; i++) {
        bool present = first + i == app->map.page;
        draw_bead(app, along(pawl_rect_centre(box), pawl_vec2(spacing, 0), i - (count - 1) / 2.0f),
                  spacing * (present ? 1 : 0.7f), present);
    }
}

static bool draw_element(App *app, PawlElement *element)
{
    int stage = stage_of(app, element->id);
    bool turns_pages =
        is(element->id, "previous") || is(element->id, "next") || is(element->type, "pageDots");
    if (stage < 0 || (turns_pages && page_count(app) == 1)) {
        return true;
    }
    if (stage) {
        slide(app);
        draw_lantern(app, *element, stage);
    } else if (element->kind == PAWL_ELEMENT_IMAGE && element->motion) {
        float opacity = element->tint.a;
        element->tint = light_now(app, SCENERY);
        element->tint.a = opacity;
        return false;
    } else if (is(element->type, "trail")) {
        slide(app);
        draw_trail(app);
    } else if (is(element->id, "page")) {
        element->text = pawl_phrase(app->skin.language, shown_page(app).chapter->name);
        return false;
    } else if (is(element->type, "pageDots")) {
        draw_page_dots(app, element->box);
    } else if (is(element->id, "progress")) {
        screens_draw_element(&app->screens, element);
        PawlRect box = element->box;
        skin_draw_badge(&app->skin, pawl_vec2(box.x + box.w * 0.85f, box.y + box.h * 0.85f),
                        box.w * 0.52f, profile_count_stars(&app->profile));
    } else {
        return draw_free_boost(app, element);
    }
    return true;
}

static Scenery scenery(const App *app)
{
    return (Scenery){.backdrop = shown_page(app).chapter->map, .music = app->campaign.music};
}

const Screen map_screen = {
    .name = "map",
    .has_wide_layout = true,
    .scenery = scenery,
    .layout = {(const PawlElementType[]){{"trail"}, {"pageDots"}}, 2},
    .actions = (const Action[]){{"home", go_to_menu},
                                {"boost", claim_free_boost},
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
