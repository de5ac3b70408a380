/* The dialogs of a win and of a loss. */
#include "actions.h"
#include "flow.h"
#include "hud.h"
#include "screens.h"

/* Seconds after a win's dialog opens. */
#define FIRST_STAR_TIME 0.45f
#define STAR_INTERVAL 0.35f

static void go_to_next_stage(App *app, const char *id)
{
    int number = app->session.slot.number;
    if (number && number < app->campaign.stage_count) {
        flow_play_stage(app, number + 1);
    } else {
        go_to_map(app, id);
    }
}

static void throw_confetti(App *app)
{
    static const uint32_t colors[] = {0xff5ab8, 0xffd21f, 0x4af0e0, 0x62d83a, 0xff5a4c, 0xb07aff};
    PawlVec2 size = screens_layout(&app->screens, SCREEN_WIN)->size;
    media_play(&app->media, "win");
    pawl_particles_clear(app->confetti);
    for (size_t i = 0; i < 2 * PAWL_COUNT(colors) && !app->skin.reduced_motion; i++) {
        float side = i % 2 ? 1 : -1;
        PawlBurst burst = {.texture = app->play.view.art.confetti,
                           .color = pawl_rgb(colors[i / 2]),
                           .count = 14,
                           .position = pawl_vec2(size.x * (1 + side) / 2, size.y * 0.7f),
                           .scatter = square(120),
                           .velocity = pawl_vec2(-side * 750, -2100),
                           .speed = 850,
                           .gravity = 1100,
                           .drag = 1.7f,
                           .size = 46,
                           .growth = 1,
                           .spin = 9,
                           .life = 3.6f};
        pawl_particles_burst(app->confetti, &burst);
    }
}

static void draw_confetti(App *app)
{
    pawl_particles_update(app->confetti, app->host->seconds);
    pawl_particles_draw(app->confetti, app->host->canvas);
}

static const PawlBoard *board_of(const App *app)
{
    return pawl_match3_board(app->session.game);
}

static int stars_won(const App *app)
{
    return board_of(app)->stars ? (int)board_of(app)->stars : 1;
}

static float star_time(int star)
{
    return FIRST_STAR_TIME + STAR_INTERVAL * star;
}

static void sound_stars(App *app)
{
    float age = app->screens.top_age;
    for (int star = 0; star < stars_won(app); star++) {
        if (age >= star_time(star) && age - app->host->seconds < star_time(star)) {
            media_play_with(&app->media, media_has_sound(&app->media, "star") ? "star" : "special",
                            &(PawlPlayDesc){.pitch = 1 + 0.125f * star});
        }
    }
}

/* How large something that springs up at this time is. */
static float sprung(const App *app, float time)
{
    float age = app->screens.top_age;
    return app->skin.reduced_motion ? age >= time
                                    : pawl_ease(PAWL_EASE_SPRING, pawl_progress(age, time, 0.8f));
}

/* A stage that sets no scores for stars has only one. */
static void draw_stars(App *app, PawlRect box)
{
    int places = app->session.show.stage->stars[0] ? PAWL_STAGE_STARS : 1;
    for (int star = 0; star < places; star++) {
        float side = star - (places - 1) / 2.0f;
        float size = box.h * (side == 0 ? 1 : 0.8f);
        PawlVec2 centre =
            along(pawl_rect_centre(box), pawl_vec2(side * box.w, side * side * box.h / 2), 0.34f);
        skin_draw_star(&app->skin, centre, 0.94f * size, false);
        if (star < stars_won(app)) {
            skin_draw_star(&app->skin, centre, size * sprung(app, star_time(star)), true);
        }
    }
}

static void draw_score(App *app, const PawlElement *element)
{
    double counted = pawl_ease(PAWL_EASE_OUT, app->screens.top_age / star_time(PAWL_STAGE_STARS));
    if (board_of(app)->score) {
        screens_draw_with_text(&app->screens, element,
                               pawl_path("%.0f", counted * board_of(app)->score).text);
    }
}

/* The boosters earned or, with none, the best score. */
static void draw_prize(App *app, const PawlElement *element)
{
    const Prize *prize = &app->profile.prize;
    uint32_t best = app->profile.scores[app->session.slot.number];
    if (prize->booster_count) {
        hud_draw_reward(app, element->box, prize, sprung(app, star_time(stars_won(app))));
    } else if (best) {
        screens_draw_with_text(
            &app->screens, element,
            pawl_phrase_with(app->skin.language, prize->beats_best ? "newBest" : "best", best)
                .text);
    }
}

static bool draw_win_element(App *app, PawlElement *element)
{
    if (is(element->id, "stage")) {
        hud_draw_title(app, element);
    } else if (is(element->id, "spare")) {
        int count = app->campaign.stage_count;
        bool all = app->session.slot.number == count &&
                   profile_count_results(&app->profile, RESULT_CLEARED) >= count;
        uint32_t spare = board_of(app)->moves_left + board_of(app)->bonus_moves;
        const char *key = all ? "allCleared" : spare ? "movesSpare" : "lastMove";
        screens_draw_with_text(&app->screens, element,
                               pawl_phrase_with(app->skin.language, key, spare).text);
    } else if (is(element->type, "stars")) {
        draw_stars(app, element->box);
    } else if (is(element->type, "score")) {
        draw_score(app, element);
    } else if (is(element->type, "prize")) {
        draw_prize(app, element);
    } else {
        return false;
    }
    return true;
}

const Screen win_screen = {
    .name = "win",
    .layout = {(const PawlElementType[]){{"stars"}, {"score"}, {"prize"}}, 3},
    .actions =
        (const Action[]){
            {"home", go_to_map}, {"restart", restart_stage}, {"next", go_to_next_stage}, {NULL}},
    .first = "next",
    .back = "home",
    .enter = throw_confetti,
    .update = sound_stars,
    .element = draw_win_element,
    .overlay = draw_confetti,
};

static void play_losing_sound(App *app)
{
    media_play(&app->media, "lose");
}

static void shake_dialog(App *app)
{
    float strength =
        app->skin.reduced_motion ? 0 : 1 - pawl_progress(app->screens.top_age, 0, 0.5f);
    pawl_canvas_translate(app->host->canvas,
                          pawl_vec2(40 * strength * pawl_wave(app->screens.top_age, 0.125f), 0));
}

static bool draw_lose_element(App *app, PawlElement *element)
{
    if (is(element->type, "objective")) {
        hud_draw_objectives(app, element);
    } else if (is(element->id, "title") && board_of(app)->outcome == PAWL_BOARD_STUCK) {
        element->text = pawl_phrase(app->skin.language, "stuck");
    }
    return false;
}

const Screen lose_screen = {
    .name = "lose",
    .layout = {(const PawlElementType[]){{"objective", "objectiveIndex", 0, INT32_MAX}}, 1},
    .actions = (const Action[]){{"home", go_to_map}, {"retry", restart_stage}, {NULL}},
    .first = "retry",
    .back = "home",
    .enter = play_losing_sound,
    .underlay = shake_dialog,
    .element = draw_lose_element,
};
