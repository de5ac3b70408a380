#include "workloads.h"

#include <stdio.h>

#define DUNGEON_CEILING 4.0f

int main(void)
{
    if (!bench_wanted("bake") && !bench_wanted("repath") && !bench_wanted("chase")) {
        return 0;
    }
    NavScene scene = {.solids = bench_solids_read(), .ceiling = INFINITY};
    /* A real map has no chasers, and is baked whole. A dungeon's roof is left out. */
    bool has_chasers = bench_scene_has("chasers.txt");
    if (has_chasers) {
        scene.chasers = bench_table_read("chasers", 3);
        scene.goals = bench_table_read("goals", 3);
        scene.ceiling = DUNGEON_CEILING;
    }
    const NavContender *own = &pawl_contender;
    const NavContender *peer = &detour_contender;
    void *own_self = own->create(&scene);
    void *peer_self = peer->name ? peer->create(&scene) : NULL;
    size_t count = peer->name ? 2 : 1;
    bool agreed = true;
    if (!peer->name) {
        puts("# Recast and Detour are not installed");
    }
    if (bench_wanted("bake")) {
        BenchContender contenders[] = {{own->name, own->bake, own_self},
                                       {peer->name, peer->bake, peer_self},
                                       {peer->name, peer->bake_other, peer_self}};
        agreed &= bench_compare(&(BenchWorkload){"bake", 1, .rounds = 3}, contenders, 2 * count - 1,
                                NULL);
    }
    if (has_chasers && bench_wanted("repath")) {
        BenchContender contenders[] = {{own->name, own->repath, own_self},
                                       {peer->name, peer->repath, peer_self}};
        agreed &= bench_compare(
            &(BenchWorkload){"repath", 1, .count_tolerance = 0.02, .sum_tolerance = 0.05},
            contenders, count, NULL);
    }
    if (has_chasers && bench_wanted("chase")) {
        BenchContender contenders[] = {{own->name, own->chase, own_self},
                                       {peer->name, peer->chase, peer_self}};
        double steps = (double)(scene.chasers.rows * scene.goals.rows * STEPS_PER_GOAL);
        agreed &=
            bench_compare(&(BenchWorkload){"chase", steps, .rounds = 3}, contenders, count, NULL);
    }
    own->destroy(own_self);
    if (peer->name) {
        peer->destroy(peer_self);
    }
    bench_solids_free(&scene.solids);
    bench_table_free(&scene.chasers);
    bench_table_free(&scene.goals);
    return !agreed;
}
