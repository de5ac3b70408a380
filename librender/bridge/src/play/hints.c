/* Hints: the usual ones, choosing the next for each seat, and showing it with that seat's controls.
 */
#include "game.h"

#include <string.h>

#define SECONDS_SHOWN 6.0f
#define SECONDS_TO_READ 2.0f /* one that is cut shorter comes again */
#define SECONDS_BETWEEN 3.0f
#define SECONDS_TO_FADE 0.3f

static bool can_use_something(const PawlGame *game, const PawlSeat *seat)
{
    return pawl_use_target(game->sim, seat->entity).generation != 0;
}

static bool has_walked_a_while(const PawlGame *game, const PawlSeat *seat)
{
    return game->time > 15 && pawl_player_input(game->sim, seat->player)->move.y > 0.5f &&
           !((const Game *)game)->preferences.always_run;
}

static bool has_explored_a_while(const PawlGame *game, const PawlSeat *seat)
{
    (void)seat;
    return game->time > 45 && game->run->automap;
}

static bool is_hurt(const PawlGame *game, const PawlSeat *seat)
{
    const PawlHealth *health = pawl_get(game->sim, seat->entity, &pawl_health_component);
    return health && health->points < 0.75f * health->max_points &&
           pawl_run_rewind_seconds(game->run) > 1;
}

const PawlHint pawl_hint_move = {.key = "move",
                                 .text = "Move with {forward} {left} {back} {right}, and look "
                                         "with the mouse. {jump} jumps.",
                                 .on_pad = "The left stick moves, and the right stick looks. "
                                           "{jump} jumps.",
                                 .on_touch = "Your left thumb moves, and your right thumb looks."};
const PawlHint pawl_hint_use = {
    .key = "use", .text = "{use} opens doors and presses buttons.", .is_due = can_use_something};
const PawlHint pawl_hint_sprint = {.key = "sprint",
                                   .text = "Hold {sprint} to sprint.",
                                   .on_touch = "Push the stick far out to sprint.",
                                   .is_due = has_walked_a_while};
const PawlHint pawl_hint_map = {.key = "map",
                                .text = "{map} shows a map of what you have seen.",
                                .is_due = has_explored_a_while};
const PawlHint pawl_hint_rewind = {.key = "rewind",
                                   .text = "Hold {rewind} to turn back time, and undo a mistake.",
                                   .is_due = is_hurt};

static PawlKeyLabel label_of(const PawlGame *game, const PawlSeat *seat, const char *key,
                             size_t length)
{
    const PawlBindings *bindings = game->bindings;
    for (size_t i = 0; i < bindings->command_count; i++) {
        if (strlen(bindings->commands[i].key) == length &&
            strncmp(bindings->commands[i].key, key, length) == 0) {
            return pawl_game_label(game, seat, bindings->commands[i].action);
        }
    }
    return (PawlKeyLabel){""};
}

/* False if it names a command that has no control on the seat's device. */
static bool write_hint(const PawlGame *game, const PawlSeat *seat, const PawlHint *hint, char *text,
                       size_t size)
{
    const char *own = pawl_game_on_touch(game, seat) ? hint->on_touch
                      : seat->feed.on_pad            ? hint->on_pad
                                                     : NULL;
    text[0] = '\0';
    for (const char *rest = own ? own : hint->text; *rest;) {
        size_t length = strcspn(rest, *rest == '{' ? "}" : "{");
        if (*rest != '{') {
            pawl_format_append(text, size, "%.*s", (int)length, rest);
            rest += length;
            continue;
        }
        PawlKeyLabel label = label_of(game, seat, rest + 1, length - 1);
        if (!label.text[0]) {
            return false;
        }
        pawl_format_append(text, size, "[%s]", label.text);
        rest += length + (rest[length] == '}');
    }
    return true;
}

static uint32_t hint_count(const Game *game)
{
    uint32_t count = 0;
    while (game->desc.hints && count < PAWL_MAX_HINTS && game->desc.hints[count]) {
        count++;
    }
    return count;
}

void pawl_game_recall_hints(Game *game)
{
    for (uint32_t i = 0; i < hint_count(game); i++) {
        bool shown = pawl_records_has_hint(&game->records, game->desc.hints[i]->key);
        for (int seat = 0; seat < PAWL_MAX_LOCAL_SEATS; seat++) {
            game->hinting[seat].shown |= (uint32_t)shown << i;
        }
    }
}

static void choose_hint(Game *game, Hinting *hinting, const PawlSeat *seat)
{
    for (uint32_t i = 0; i < hint_count(game) && !hinting->text[0]; i++) {
        const PawlHint *hint = game->desc.hints[i];
        if (hinting->shown >> i & 1 || (hint->is_due && !hint->is_due(&game->api, seat))) {
            continue;
        }
        if (write_hint(&game->api, seat, hint, hinting->text, sizeof hinting->text)) {
            hinting->current = i;
            hinting->seconds = 0;
        } else {
            hinting->text[0] = '\0';
        }
    }
}

static void go_on_showing(Game *game, Hinting *hinting, const PawlSeat *seat)
{
    const PawlHint *hint = game->desc.hints[hinting->current];
    if (hinting->seconds > SECONDS_TO_READ && !(hinting->shown >> hinting->current & 1)) {
        hinting->shown |= UINT32_C(1) << hinting->current;
        pawl_records_add_hint(&game->records, hint->key);
    }
    /* The player may have taken up another device. */
    if (hinting->seconds > SECONDS_SHOWN ||
        !write_hint(&game->api, seat, hint, hinting->text, sizeof hinting->text)) {
        hinting->text[0] = '\0';
        hinting->seconds = -SECONDS_BETWEEN;
    }
}

void pawl_game_update_hints(Game *game)
{
    const PawlGame *api = &game->api;
    for (uint32_t i = 0; api->screen == PAWL_SCREEN_PLAYING && i < api->seat_count; i++) {
        const PawlSeat *seat = &api->seats[i];
        Hinting *hinting = &game->hinting[i];
        hinting->seconds += api->seconds;
        if (seat->watching || api->flying || !pawl_is_alive(api->sim, seat->entity) ||
            !pawl_seating_has_device(&game->seating, i)) {
            hinting->text[0] = '\0';
        } else if (hinting->text[0]) {
            go_on_showing(game, hinting, seat);
        } else if (hinting->seconds >= 0) {
            choose_hint(game, hinting, seat);
        }
    }
}

void pawl_game_draw_hint(const Game *game, const PawlSeat *seat)
{
    const PawlGame *api = &game->api;
    const Hinting *hinting = &game->hinting[seat - api->seats];
    if (!hinting->text[0] || seat->map_open) {
        return;
    }
    PawlCanvas *canvas = api->host->canvas;
    PawlTextStyle style =
        pawl_game_text_style(api, api->seat_count > 1 ? 32 : 24, PAWL_ALIGN_CENTRE, COLOR_HINT);
    PawlRect plate = pawl_rect_around(pawl_vec2(PAWL_MENU_WIDTH / 2, 478),
                                      pawl_min(pawl_text_width(&style, hinting->text) + 48, 1200),
                                      1.9f * style.size);
    pawl_canvas_push(canvas);
    pawl_canvas_opacity(
        canvas,
        pawl_clamp(pawl_min(hinting->seconds, SECONDS_SHOWN - hinting->seconds) / SECONDS_TO_FADE,
                   0, 1));
    pawl_draw_box(canvas, plate, 6, pawl_rgba(COLOR_SHADOW, 0.6f));
    pawl_draw_label(canvas, &style, pawl_rect(plate.x + 16, plate.y, plate.w - 32, plate.h),
                    hinting->text);
    pawl_canvas_pop(canvas);
}
