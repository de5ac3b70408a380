/* A level to walk through in a window, until its exit is reached or Escape is pressed. */
#include <pawl/bridge.h>
#include <pawl/game.h>
#include <pawl/render.h>

#include <stdio.h>

static void play(PawlSim *sim, PawlWindow *window, PawlScene *scene, PawlLevelView *view)
{
    PawlControls controls;
    pawl_controls_init(&controls);
    pawl_bind_defaults(&controls);
    PawlFeed feed = {0};
    PawlClock clock = {0};
    double then = pawl_window_time(window);
    while (!pawl_window_closing(window) && !pawl_window_key_down(window, PAWL_KEY_ESCAPE) &&
           pawl_sim_outcome(sim) == PAWL_PLAYING) {
        pawl_feed_controls(&feed, &controls, pawl_window_poll(window));
        pawl_window_capture_mouse(window, pawl_window_focused(window));
        double now = pawl_window_time(window);
        pawl_clock_advance(&clock, now - then);
        then = now;
        for (PawlInput input; pawl_controls_next_step(&controls, &clock, &input);) {
            pawl_sim_step(sim, &input);
            pawl_level_view_step(view);
        }
        PawlCamera camera = pawl_level_view_camera(view, 0, pawl_clock_fraction(&clock));
        pawl_level_view_draw(view, &camera, pawl_clock_fraction(&clock));
        pawl_scene_end(scene, pawl_window_size(window).width, pawl_window_size(window).height);
        pawl_window_present(window);
    }
    puts(pawl_outcome_name(pawl_sim_outcome(sim)));
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "room.json";
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "walk"});
    pawl_kinds_add_standard(kinds);
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load(path, kinds, &issues);
    PawlError error = issues.first_error;
    PawlSim *sim =
        level ? pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = kinds}, &error) : NULL;
    PawlWindow *window =
        sim ? pawl_window_create(&(PawlWindowDesc){"Walk", .fit_screen = true}, &error) : NULL;
    PawlScene *scene = window ? pawl_scene_create(&(PawlSceneDesc){0}, &error) : NULL;
    PawlLevelView *view =
        scene ? pawl_level_view_create(&(PawlLevelViewDesc){scene, sim, .level_path = path}, &error)
              : NULL;
    int status = view ? 0 : 1;
    if (view) {
        play(sim, window, scene, view);
    } else {
        fprintf(stderr, "%s: %s: %s\n", path, error.path, error.message);
    }
    pawl_level_view_destroy(view);
    pawl_scene_destroy(scene);
    pawl_window_destroy(window);
    pawl_sim_destroy(sim);
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
    return status;
}
