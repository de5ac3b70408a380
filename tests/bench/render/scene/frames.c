/* Frame times and draw calls at 640 x 360 on Mesa's software renderer, presenting included.
 *
 * Given level files, it follows the bot through each. Given none, it walks about one corner of the
 * scene's keep, whole and then cut down to that corner. */
#include "bench.h"
#include "windowed.h"

#include <pawl/bridge.h>
#include <shooter/bot.h>
#include <shooter/rules.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, MOST_FRAMES = 4000, KEEP_FRAMES = 180 };

typedef struct Run {
    PawlWindow *window;
    PawlScene *scene;
    PawlKinds *kinds;
    PawlSim *sim;
    PawlLevelView *view;
    double load;
    int frames;
    double times[MOST_FRAMES];
    double wall, cpu, draw_calls, faces;
} Run;

static void draw(Run *run, PawlCamera camera)
{
    double wall = bench_wall_seconds();
    double cpu = bench_process_seconds();
    pawl_level_view_draw(run->view, &camera, 1);
    pawl_scene_end(run->scene, WIDTH, HEIGHT);
    pawl_window_present(run->window);
    run->wall += run->times[run->frames++] = bench_wall_seconds() - wall;
    run->cpu += bench_process_seconds() - cpu;
    run->draw_calls += pawl_scene_stats(run->scene).draw_calls;
    run->faces += pawl_scene_stats(run->scene).faces;
}

static PawlLevel *load(const Run *run, const char *path)
{
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load(path, run->kinds, &issues);
    if (!level) {
        bench_fail("%s: %s: %s", path, issues.first_error.path, issues.first_error.message);
    }
    pawl_issues_free(&issues);
    return level;
}

/* The first frame, which compiles shaders, is drawn and not counted. */
static void begin(Run *run, const PawlLevel *level, const char *path, bool actors)
{
    PawlError error = {0};
    run->sim = pawl_sim_create(&(PawlSimDesc){level, run->kinds, .no_actors = !actors}, &error);
    double start = bench_seconds();
    run->view =
        run->sim ? pawl_level_view_create(&(PawlLevelViewDesc){run->scene, run->sim, path}, &error)
                 : NULL;
    if (!run->view) {
        bench_fail("%s: %s", path, error.message);
    }
    run->load = bench_seconds() - start;
    run->frames = 0;
    draw(run, pawl_level_view_camera(run->view, 0, 1));
    run->wall = run->cpu = run->draw_calls = run->faces = run->frames = 0;
}

/* Returns a frame's CPU time. */
static double end(Run *run, const char *what)
{
    static const char *const qualities[] = {"", "low", "medium", "high"};
    int frames = run->frames;
    bench_sort(run->times, frames);
    printf(
        "# 3D %dx%d %-6s %-15s %6zu brushes, prepared in %3.0f ms: %3.0f frames a second; a frame "
        "takes %4.1f ms (99%%: %4.1f), %4.1f ms of CPU, %3.0f draw calls, %3.0f faces\n",
        WIDTH, HEIGHT, qualities[pawl_scene_quality(run->scene)], what,
        pawl_sim_level(run->sim)->brush_count, 1e3 * run->load, frames / run->wall,
        1e3 * run->wall / frames, 1e3 * run->times[frames * 99 / 100], 1e3 * run->cpu / frames,
        run->draw_calls / frames, run->faces / frames);
    pawl_level_view_destroy(run->view);
    pawl_sim_destroy(run->sim);
    return run->cpu / frames;
}

/* Drawing only every so many steps is quick, and harder on the light's cache than play is. */
static void follow_bot(Run *run, const char *path, PawlQuality quality, uint32_t steps_a_frame)
{
    PawlLevel *level = load(run, path);
    pawl_scene_set_quality(run->scene, quality, NULL);
    begin(run, level, path, true);
    ShooterBot *bot = shooter_bot_create(run->sim, NULL);
    for (PawlInput input; bot && run->frames < MOST_FRAMES && shooter_bot_next(bot, &input);) {
        pawl_sim_step(run->sim, &input);
        pawl_level_view_step(run->view);
        if (pawl_sim_steps(run->sim) % steps_a_frame == 0) {
            draw(run, pawl_level_view_camera(run->view, 0, 1));
        }
    }
    if (run->frames == 0) {
        bench_fail("%s: the bot does not play it", path);
    }
    shooter_bot_destroy(bot);
    end(run, level->name);
    pawl_level_destroy(level);
}

static double walk_in_circles(Run *run, const PawlLevel *level, const char *what)
{
    begin(run, level, "", false);
    PawlInput input = {.move = {{0, 0.5f}}, .look = {{4 * PAWL_PI / KEEP_FRAMES, 0}}};
    while (run->frames < KEEP_FRAMES) {
        pawl_sim_step(run->sim, &input);
        pawl_level_view_step(run->view);
        draw(run, pawl_level_view_camera(run->view, 0, 1));
    }
    return end(run, what);
}

static void cut_down(PawlLevel *level, PawlBounds region)
{
    size_t count = 0;
    for (size_t i = 0; i < level->brush_count; i++) {
        level->brushes[count] = level->brushes[i];
        count += pawl_bounds_overlap(pawl_brush_bounds(&level->brushes[i]), region);
    }
    level->brush_count = count;
    count = 0;
    for (size_t i = 0; i < level->light_count; i++) {
        level->lights[count] = level->lights[i];
        count +=
            pawl_bounds_overlap((PawlBounds){level->lights[i].at, level->lights[i].at}, region);
    }
    level->light_count = count;
}

static void compare_with_corner(Run *run)
{
    PawlLevel *level = load(run, bench_scene_path("keep.json"));
    double whole = walk_in_circles(run, level, "keep");
    cut_down(level, pawl_bounds_around(level->entities[0].at, pawl_vec3(40, 40, 40)));
    double corner = walk_in_circles(run, level, "its corner");
    printf("# 3D a frame of the whole keep costs %.2f times one of its corner\n", whole / corner);
    pawl_level_destroy(level);
}

int main(int argc, char **argv)
{
    if (!bench_wanted("frames") || (argc == 1 && !bench_scene_has("keep.json"))) {
        return 0;
    }
    static Run run;
    PawlError error = {0};
    display_start();
    run.kinds = shooter_kinds_create(NULL);
    run.window = pawl_window_create(
        &(PawlWindowDesc){.width = WIDTH, .height = HEIGHT, .no_vsync = true}, &error);
    run.scene = run.window ? pawl_scene_create(&(PawlSceneDesc){PAWL_QUALITY_LOW}, &error) : NULL;
    if (!run.scene) {
        bench_fail("%s", error.message);
    }
    for (int i = 1; i < argc; i++) {
        follow_bot(&run, argv[i], PAWL_QUALITY_LOW, 20);
    }
    if (argc > 1) {
        follow_bot(&run, argv[1], PAWL_QUALITY_MEDIUM, 90);
    } else {
        compare_with_corner(&run);
    }
    pawl_scene_destroy(run.scene);
    pawl_window_destroy(run.window);
    pawl_kinds_destroy(run.kinds);
    return 0;
}
