/* Materials, judged by the picture. Most of the time goes on compiling shaders, so with no argument
 * only the chief tests run, at low quality. With "rest", the others do, and then all at high. */
#include "shots.h"

static int run_chief_tests(void)
{
    return run_small_model_tests() + run_shading_tests();
}

static int run_other_tests(void)
{
    return run_gltf_tests() + run_khronos_tests();
}

static int run_at_high_quality(void)
{
    return pawl_scene_set_quality(studio.scene, PAWL_QUALITY_HIGH, NULL)
               ? run_chief_tests() + run_other_tests()
               : 1;
}

int main(int argc, char **argv)
{
    (void)argv;
    int failures = studio_open(NULL);
    if (!failures) {
        failures = argc > 1 ? run_other_tests() : run_chief_tests();
        failures += argc > 1 ? run_at_high_quality() : 0;
    }
    return failures + studio_close(NULL);
}
