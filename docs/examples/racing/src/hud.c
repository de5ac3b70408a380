#include "look.h"

#include <math.h>

enum { WHITE = 0xFFFFFF, GOLD = 0xFFC62E, GREEN = 0x60E878, RED = 0xFF5848, PANEL = 0x10141C };

static const char *const mode_names[MODE_COUNT] = {"Race", "Time trial", "Free roam"};

typedef struct Text {
    char text[160];
} Text;

static Text clock_text(float seconds)
{
    Text clock;
    int hundredths = (int)pawl_clamp(100 * seconds, 0, 1e8f);
    pawl_format(clock.text, sizeof clock.text, "%d:%02d.%02d", hundredths / 6000,
                hundredths / 100 % 60, hundredths % 100);
    return clock;
}

PAWL_PRINTF(6, 7)
static void put(const PawlGame *game, PawlVec2 at, float size, PawlAlign align, uint32_t color,
                const char *format, ...)
{
    Text line;
    va_list arguments;
    va_start(arguments, format);
    pawl_format_v(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    PawlTextStyle style = pawl_game_text_style(game, size, align, color);
    pawl_draw_text(game->host->canvas, &style, at, line.text);
}

void hud_tell_splits(PawlGame *game)
{
    PAWL_EACH_EVENT (split, game->sim, split_event) {
        uint32_t color = split->behind > 0 ? RED : GREEN;
        if (split->ends_lap) {
            pawl_game_tell(game, split->car, color, "Lap %u   %s%s", split->lap,
                           clock_text(split->time).text, split->is_record ? "   Best lap" : "");
        } else if (split->lap > 1) {
            pawl_game_tell(game, split->car, color, "Sector %.2f   %+.2f", split->sector,
                           split->behind);
        }
    }
}

static void draw_speedometer(const PawlGame *game, const Car *car, PawlVec2 centre)
{
    PawlCanvas *canvas = game->host->canvas;
    const int ticks = 24;
    float speed = glms_vec3_norm(car->velocity);
    pawl_draw_disc(canvas, centre, 92, pawl_rgba(PANEL, 0.6f));
    for (int i = 0; i <= ticks; i++) {
        float share = (float)i / (float)ticks, angle = PAWL_PI * (0.75f + 1.5f * share);
        PawlVec2 out = pawl_vec2(cosf(angle), sinf(angle));
        pawl_draw_line(canvas, glms_vec2_add(centre, glms_vec2_scale(out, 70)),
                       glms_vec2_add(centre, glms_vec2_scale(out, 82)), 7,
                       share * TOP_SPEED < speed - 0.1f
                           ? pawl_color_mix(pawl_rgb(GOLD), pawl_rgb(RED), share * share)
                           : pawl_rgba(WHITE, 0.2f));
    }
    put(game, centre, 56, PAWL_ALIGN_CENTRE, WHITE, "%.0f", 3.6f * speed);
    put(game, pawl_vec2(centre.x, centre.y + 40), 20, PAWL_ALIGN_CENTRE, WHITE, "km/h");
    PawlRect bar = pawl_rect(centre.x - 36, centre.y + 64, 72, 7);
    pawl_draw_rect(canvas, bar, pawl_rgb(RED));
    bar.w *= 1 - car->damage;
    pawl_draw_rect(canvas, bar, pawl_rgb(GREEN));
}

static PawlVec2 on_map(PawlBounds track, PawlVec2 centre, PawlVec3 point)
{
    float scale = 180 / pawl_max(glms_vec3_max(glms_vec3_sub(track.max, track.min)), 1);
    point = glms_vec3_sub(point, pawl_bounds_centre(track));
    return pawl_vec2(centre.x + scale * point.x, centre.y + scale * point.z);
}

static void draw_map(const PawlGame *game, const Car *own, PawlVec2 centre)
{
    PawlCanvas *canvas = game->host->canvas;
    const PawlSpline *loop = &racing_track(game->sim)->centre;
    PawlBounds bounds = pawl_mesh_bounds(((const Look *)game->user)->course.road);
    const int pieces = 80;
    PawlVec2 from = on_map(bounds, centre, loop->points[0]);
    for (int i = 1; i <= pieces; i++) {
        float s = loop->length * (float)i / (float)pieces;
        PawlVec2 to = on_map(bounds, centre, pawl_spline_at(loop, s).position);
        pawl_draw_line(canvas, from, to, 6, pawl_rgb(i == pieces ? RED : 0xD8DCE4));
        from = to;
    }
    for (PawlQuery query = pawl_query(game->sim, &car_component, NULL); pawl_query_next(&query);) {
        const Car *car = query.row;
        PawlVec2 at = on_map(bounds, centre, car->position);
        pawl_draw_disc(canvas, at, car == own ? 10 : 7, pawl_rgb(PANEL));
        pawl_draw_disc(canvas, at, car == own ? 8 : 5, pawl_rgb(pawl_player_color(car->number)));
    }
}

static void draw_times(const PawlGame *game, Entrant entrant, PawlVec2 corner)
{
    const Progress *progress = entrant.progress;
    bool finished = has_finished(game->sim, progress);
    uint32_t lap = progress->laps + !finished, cars = 0;
    for (uint32_t number = 0; number < CAR_COUNT; number++) {
        cars += racing_entrant(game->sim, number).car != NULL;
    }
    if (racing_race(game->sim)->mode == MODE_RACE) {
        put(game, corner, 56, PAWL_ALIGN_RIGHT, GOLD, "%u / %u", place_of(game->sim, entrant),
            cars);
        put(game, pawl_vec2(corner.x, corner.y + 52), 30, PAWL_ALIGN_RIGHT, WHITE, "Lap %u of %d",
            lap, RACE_LAPS);
    } else {
        put(game, corner, 56, PAWL_ALIGN_RIGHT, GOLD, "Lap %u", lap);
    }
    put(game, pawl_vec2(corner.x - 112, corner.y + 90), 30, PAWL_ALIGN_LEFT, WHITE, "%s",
        clock_text(finished ? progress->total : lap_time(progress)).text);
    if (progress->laps > 0) {
        put(game, pawl_vec2(corner.x, corner.y + 124), 22, PAWL_ALIGN_RIGHT, WHITE, "Last %s",
            clock_text(progress->last_lap).text);
        put(game, pawl_vec2(corner.x, corner.y + 152), 22, PAWL_ALIGN_RIGHT, GREEN, "Best %s",
            clock_text(progress->best_lap).text);
    }
}

static void draw_banner(const PawlGame *game, Entrant entrant)
{
    const Race *race = racing_race(game->sim);
    const PawlVec2 at = pawl_vec2(640, 150);
    if (race_is_counting_down(race)) {
        put(game, at, 130, PAWL_ALIGN_CENTRE, GOLD, "%u", 3 - race->steps / PAWL_STEPS_PER_SECOND);
    } else if (race->steps < COUNTDOWN_STEPS + PAWL_STEPS_PER_SECOND) {
        put(game, at, 90, PAWL_ALIGN_CENTRE, GREEN, "%s",
            race->mode == MODE_RACE ? "GO!" : mode_names[race->mode]);
    } else if (has_finished(game->sim, entrant.progress)) {
        put(game, at, 72, PAWL_ALIGN_CENTRE, GOLD, "Finished in place %u",
            place_of(game->sim, entrant));
    } else if (is_going_the_wrong_way(entrant.progress)) {
        put(game, at, 72, PAWL_ALIGN_CENTRE, RED, "Wrong way");
    }
}

static void draw_hints(const PawlGame *game, const PawlSeat *seat, PawlVec2 at)
{
    put(game, pawl_vec2(at.x, at.y - 30), 22, PAWL_ALIGN_CENTRE, WHITE,
        "[%s] throttle   [%s] brake   [%s] handbrake   [%s] back to the road",
        pawl_game_label(game, seat, ACTION_THROTTLE).text,
        pawl_game_label(game, seat, ACTION_BRAKE).text,
        pawl_game_label(game, seat, ACTION_HANDBRAKE).text,
        pawl_game_label(game, seat, ACTION_RECOVER).text);
    if (seat->player == 0) {
        put(game, at, 22, PAWL_ALIGN_CENTRE, WHITE, "[%s] %s",
            pawl_game_label(game, seat, ACTION_MODE).text,
            mode_names[(racing_race(game->sim)->mode + 1) % MODE_COUNT]);
    }
}

/* On a touch screen the corners belong to the thumbs and the buttons. */
void hud_draw(PawlGame *game, const PawlSeat *seat)
{
    Entrant entrant = racing_entrant(game->sim, seat->player);
    PawlRect view = pawl_canvas_visible(game->host->canvas);
    bool touch = pawl_game_on_touch(game, seat);
    float right = view.x + view.w, bottom = view.y + view.h;
    if (!entrant.car) {
        return;
    }
    draw_speedometer(game, entrant.car, pawl_vec2(touch ? 840 : right - 116, bottom - 112));
    draw_banner(game, entrant);
    if (racing_race(game->sim)->mode != MODE_FREE_ROAM) {
        draw_times(game, entrant, pawl_vec2(right - (touch ? 150 : 28), view.y + 48));
    }
    if (!touch) {
        draw_map(game, entrant.car, pawl_vec2(view.x + 120, bottom - 116));
    }
    if (((const Look *)game->user)->show_hints && !touch && !seat->watching &&
        racing_race(game->sim)->steps < COUNTDOWN_STEPS) {
        draw_hints(game, seat, pawl_vec2(640, bottom - 48));
    }
}

static void draw_result(const PawlGame *game, Entrant entrant, uint32_t place, PawlRect row)
{
    uint32_t number = entrant.car->number, color = pawl_player_color(number);
    float y = row.y + row.h / 2;
    Text name;
    pawl_format(name.text, sizeof name.text, "Rival %u", number);
    put(game, pawl_vec2(row.x + 20, y), 26, PAWL_ALIGN_LEFT, color, "%u.  %s", place,
        !pawl_seat_occupant(game->sim, number) ? name.text
        : game->in_match                       ? game->players[number].name
                                               : "You");
    put(game, pawl_vec2(row.x + row.w - 200, y), 26, PAWL_ALIGN_RIGHT, color, "%s",
        clock_text(entrant.progress->total).text);
    put(game, pawl_vec2(row.x + row.w - 20, y), 22, PAWL_ALIGN_RIGHT, color, "best %s",
        clock_text(entrant.progress->best_lap).text);
}

bool hud_screen(PawlGame *game)
{
    if (game->screen != PAWL_SCREEN_COMPLETE) {
        return false;
    }
    pawl_menu_begin(game->host->menu, &(PawlPage){.title = "Results", .width = 720});
    PawlRect row = pawl_menu_space(game->host->menu, 34 * CAR_COUNT);
    pawl_game_menu_rows(game);
    pawl_menu_end(game->host->menu);
    row.h /= CAR_COUNT;
    for (uint32_t place = 1; place <= CAR_COUNT && row.h > 0; place++) {
        for (uint32_t number = 0; number < CAR_COUNT; number++) {
            Entrant entrant = racing_entrant(game->sim, number);
            if (entrant.car && place_of(game->sim, entrant) == place) {
                draw_result(game, entrant, place, row);
                row.y += row.h;
            }
        }
    }
    return true;
}
