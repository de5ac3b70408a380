/* Runs the group of tests named on the command line, in the SceneMode named after it. */
#include "scene.h"

#include <string.h>

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(void);
    } groups[] = {
        {"world", run_world_tests},        {"queries", run_query_tests},
        {"overlaps", run_overlap_tests},   {"character", run_character_tests},
        {"terrain", run_terrain_tests},    {"movers", run_mover_tests},
        {"bodies", run_body_tests},        {"soak", run_soak_tests},
        {"stairs", run_stair_tests},       {"momentum", run_momentum_tests},
        {"contacts", run_contact_tests},   {"convex_queries", run_convex_query_tests},
        {"brushes", run_brush_tests},      {"compounds", run_compound_tests},
        {"triangles", run_triangle_tests},
    };
    if (argc == 3) {
        scene_mode = strcmp(argv[2], "turned") == 0 ? SCENE_TURNED
                     : strcmp(argv[2], "mesh") == 0 ? SCENE_MESH
                                                    : SCENE_CONVEX;
    }
    for (size_t i = 0; argc >= 2 && i < PAWL_COUNT(groups); i++) {
        if (strcmp(argv[1], groups[i].name) == 0) {
            return groups[i].run();
        }
    }
    return 2;
}
