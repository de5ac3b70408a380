/* Going down stairs and off ledges, with the default tuning. */
#include "scene.h"

enum { STAIRS = 12 };

static void open_default(Scene *scene)
{
    scene_init(scene);
    scene->tuning = pawl_character_tuning();
    scene_floor(scene);
}

/* A landing that ends at x = 0, and stairs down from it toward +x. */
static void add_stairs(Scene *scene, float rise, float tread)
{
    for (int i = 0; i < STAIRS; i++) {
        scene_box(scene, V(-9, 0, -90), V(tread * (float)i, rise * (float)(STAIRS - i), 90));
    }
}

TEST(stairs_of_any_pitch_are_walked_down_without_leaving_the_ground)
{
    PawlRandom random = pawl_random_seed(1, 0);
    for (int trial = 0; trial < 600; trial++) {
        Scene scene;
        open_default(&scene);
        float rise = trial % 5 ? pawl_random_between(&random, 0.05f, 0.4f) : 0.4f;
        float tread = pawl_random_between(&random, 0.6f * rise + 0.02f, 0.8f);
        scene.tuning.walk_speed = trial % 3 ? pawl_random_between(&random, 1, 10) : 10;
        scene.seconds = trial % 7 ? 1.0f / 60 : 1.0f / 30;
        add_stairs(&scene, rise, tread);
        scene_spawn(&scene, trial % 2 ? PAWL_SHAPE_BOX : PAWL_SHAPE_CAPSULE,
                    V(pawl_random_between(&random, -2, -1), rise * STAIRS, 0));
        PawlVec3 wish = heading(pawl_random_between(&random, -70, 70));
        while (scene_walker(&scene).feet.x < tread * STAIRS + 0.5f) {
            if (!scene_walk(&scene, wish, 1).grounded) {
                fail_msg("trial %d: in the air over stairs of %g by %g", trial, rise, tread);
            }
        }
        scene_close(&scene);
    }
}

TEST(a_ramp_that_ends_in_a_step_is_sprinted_down_without_leaving_the_ground)
{
    EACH_SHAPE(kind)
    {
        for (int trial = 0; trial < 40; trial++) {
            Scene scene;
            open_default(&scene);
            scene.tuning.walk_speed = 10;
            float degrees = 10 + 1.2f * (float)trial;
            float top = 0.38f + 3 * pawl_tan(degrees * DEGREES);
            scene_box(&scene, V(0, 0, -10), V(3, 0.38f, 10));
            scene_ramp(&scene, 0, 0.38f, 3, degrees);
            scene_box(&scene, V(3, 0, -10), V(9, top + 0.38f, 10));
            scene_spawn(&scene, kind, V(5 + 0.013f * (float)trial, top + 0.38f, 0));
            while (scene_walker(&scene).feet.x > -1) {
                assert_true(scene_walk(&scene, V(-1, 0, 0), 1).grounded);
            }
            scene_close(&scene);
        }
    }
}

TEST(a_ledge_taller_than_a_step_is_fallen_from)
{
    EACH_SHAPE(kind)
    {
        for (int trial = 0; trial < 60; trial++) {
            Scene scene;
            open_default(&scene);
            float height = 0.42f + 0.01f * (float)trial;
            scene.tuning.walk_speed = trial % 2 ? 10 : 6;
            scene_box(&scene, V(-9, 0, -9), V(0, height, 9));
            scene_spawn(&scene, kind, V(-2 - 0.011f * (float)trial, height, 0));
            PawlCharacterState state = scene_walker(&scene);
            while (state.grounded && state.feet.x < 2) {
                state = scene_walk(&scene, V(1, 0, 0), 1);
            }
            assert_false(state.grounded);
            assert_true(state.feet.y > height - 0.2f);
            scene_close(&scene);
        }
    }
}

TEST(the_height_lost_on_stairs_is_reported_for_easing)
{
    Scene scene;
    open_default(&scene);
    add_stairs(&scene, 0.2f, 0.3f);
    scene_spawn(&scene, PAWL_SHAPE_BOX, V(-1, 0.2f * STAIRS, 0));
    float eased = 0;
    for (int i = 0; i < 90; i++) {
        eased += scene_walk(&scene, V(1, 0, 0), 1).stepped_up;
    }
    assert_near(eased, -0.2 * STAIRS, 1e-3);
    scene_close(&scene);
}

int run_stair_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_of_any_pitch_are_walked_down_without_leaving_the_ground),
        cmocka_unit_test(a_ramp_that_ends_in_a_step_is_sprinted_down_without_leaving_the_ground),
        cmocka_unit_test(a_ledge_taller_than_a_step_is_fallen_from),
        cmocka_unit_test(the_height_lost_on_stairs_is_reported_for_easing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
