/* The match-3 game's frame rate at 540 x 960 on Mesa's software renderer, presenting included. */
#include "bench.h"
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_FRAMES = 1200, WARM_UP_FRAMES = 30 };

/* In a stage, a bot moves the moment it can, so nearly every frame is part of a turn. */
static void next_frame(Rig *rig)
{
    if (is(rig_screen(rig), "gameplay") && session_takes_input(&rig->app->session)) {
        rig_start_turn(rig);
    }
    rig_frame(rig, 1.0f / 60, NULL, 0);
}

static void measure(Rig *rig, const char *what, int frames)
{
    static double times[MOST_FRAMES];
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        next_frame(rig);
    }
    double wall = 0;
    double draw_calls = 0;
    double cpu = bench_process_seconds();
    for (int i = 0; i < frames; i++) {
        double start = bench_wall_seconds();
        next_frame(rig);
        wall += times[i] = bench_wall_seconds() - start;
        draw_calls += rig->host->drawn.draw_calls;
    }
    cpu = bench_process_seconds() - cpu;
    bench_sort(times, frames);
    printf("# match-3 540x960 %-9s %4.0f frames a second; a frame takes %4.1f ms (99%%: %4.1f), "
           "%4.1f ms of CPU, %3.0f draw calls\n",
           what, frames / wall, 1e3 * wall / frames, 1e3 * times[frames * 99 / 100],
           1e3 * cpu / frames, draw_calls / frames);
}

int main(void)
{
    if (!bench_wanted("frames")) {
        return 0;
    }
    Rig *rig = rig_open(540, 960, "{'version':1,'results':{'1':'cleared','2':'cleared'}}", NULL);
    measure(rig, "menu", 120);
    rig_press(rig, "help");
    measure(rig, "help", 120);
    rig_press(rig, "close");
    rig_press(rig, "play");
    measure(rig, "map", 120);
    flow_play_stage(rig->app, 25);
    rig_settle(rig);
    rig_press(rig, "play");
    measure(rig, "stage 25", MOST_FRAMES);
    screens_open_dialog(&rig->app->screens, SCREEN_WIN);
    measure(rig, "win", 120);
    rig_close(rig);
    return 0;
}
