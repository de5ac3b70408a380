/* Usage: platformer [LEVEL]. The level is played in a window, with quick saves in the current
 * folder. */
#include "look.h"

#include <stdio.h>

static const char save_file[] = "platformer.save.json";

typedef struct Game {
    PawlSim *sim;
    PawlWindow *window;
    PawlCanvas *canvas;
    PawlFont *font;
    Look look;
    char message[256];
} Game;

static void press(Game *game, PawlKey key)
{
    PawlState *state = pawl_sim_state(game->sim);
    PawlError error;
    if (key == PAWL_KEY_ESCAPE) {
        pawl_window_close(game->window);
    } else if (key == PAWL_KEY_F5) {
        bool saved =
            pawl_output_check(&(PawlOutput){.path = save_file, .type = &pawl_save_file}, &error) &&
            pawl_save_write(state, NULL, save_file, &error);
        pawl_format(game->message, sizeof game->message, "%s", saved ? "Saved." : error.message);
    } else if (key == PAWL_KEY_F9) {
        pawl_format(game->message, sizeof game->message, "%s",
                    pawl_save_load(state, save_file, &error) ? "Loaded." : error.message);
        pawl_level_view_snap(game->look.view);
    } else if (key == PAWL_KEY_R) {
        game->message[0] = '\0';
        pawl_sim_restart(game->sim);
        pawl_level_view_snap(game->look.view);
    }
}

static void draw_status(const Game *game)
{
    const PawlTextStyle style = {game->font, 26, .outline = 0.12f,
                                 .outline_color = pawl_rgb(0x1C2430)};
    char coins[32];
    pawl_format(coins, sizeof coins, "Coins: %d", platformer_purse(game->sim, "coin"));
    bool over = pawl_sim_outcome(game->sim) != PAWL_PLAYING;
    pawl_canvas_begin(game->canvas);
    pawl_canvas_fit(game->canvas, pawl_vec2(1280, 720));
    pawl_draw_text(game->canvas, &style, pawl_vec2(24, 36), coins);
    pawl_draw_text(game->canvas, &style, pawl_vec2(24, 76), game->message);
    pawl_draw_text(
        game->canvas, &style, pawl_vec2(24, 688),
        over ? "Press R to play again."
             : "Space jumps, twice or off a wall. Q dashes. C crouches. F5 saves and F9 loads.");
    pawl_canvas_end(game->canvas);
}

static void play(Game *game)
{
    PawlControls controls;
    pawl_controls_init(&controls);
    pawl_bind_defaults(&controls);
    pawl_controls_bind(&controls, pawl_key_control(PAWL_KEY_Q), ACTION_DASH);
    pawl_controls_bind(&controls, pawl_pad_control(PAWL_GAMEPAD_RIGHT_BUMPER), ACTION_DASH);
    PawlFeed feed = {0};
    PawlClock clock = {0};
    for (double then = pawl_window_time(game->window); !pawl_window_closing(game->window);) {
        PawlDeviceEvents events = pawl_window_poll(game->window);
        pawl_window_capture_mouse(game->window, pawl_window_focused(game->window));
        pawl_feed_controls(&feed, &controls, events);
        for (size_t i = 0; i < events.count; i++) {
            const PawlDeviceEvent *event = &events.items[i];
            if (event->type == PAWL_DEVICE_KEY && event->down && !event->repeat) {
                press(game, event->code);
            }
        }
        double seconds = pawl_window_time(game->window) - then;
        then += seconds;
        pawl_clock_advance(&clock, seconds);
        for (PawlInput input; pawl_controls_next_step(&controls, &clock, &input);) {
            pawl_sim_step(game->sim, &input);
            pawl_level_view_step(game->look.view);
            PawlEvents messages = pawl_events(game->sim, &pawl_message_event);
            for (const PawlEvent *message = messages.first; message != messages.end; message++) {
                pawl_format(game->message, sizeof game->message, "%s", message->text);
            }
        }
        look_draw(&game->look, pawl_window_size(game->window), (float)seconds,
                  pawl_clock_fraction(&clock));
        draw_status(game);
        pawl_window_present(game->window);
    }
}

static bool open_window(Game *game, const char *path, PawlError *error)
{
    game->window = pawl_window_create(&(PawlWindowDesc){"Platformer", .fit_screen = true}, error);
    game->canvas = game->window ? pawl_canvas_create(game->window, error) : NULL;
    game->font = game->canvas ? pawl_font_load(game->window, NULL, error) : NULL;
    return game->font && look_open(&game->look, game->sim, path, error);
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : DEFAULT_LEVEL;
    PawlIssues issues = {0};
    PawlKinds *kinds = platformer_kinds();
    PawlLevel *level = pawl_level_load(path, kinds, &issues);
    PawlError error = issues.first_error;
    Game game = {.sim = level ? platformer_start(level, kinds, &error) : NULL};
    bool opened = game.sim && open_window(&game, path, &error);
    if (opened) {
        play(&game);
    } else {
        const char *culprit = pawl_kinds_ready(kinds, NULL) ? path : "platformer";
        fprintf(stderr, "%s: %s\n", culprit, pawl_error_text(&error).text);
    }
    look_close(&game.look);
    pawl_font_destroy(game.font);
    pawl_canvas_destroy(game.canvas);
    pawl_window_destroy(game.window);
    pawl_sim_destroy(game.sim);
    pawl_level_destroy(level);
    pawl_kinds_destroy(kinds);
    pawl_issues_free(&issues);
    return opened ? 0 : 1;
}
