#include "fixture.h"

TEST(every_ease_runs_from_exactly_zero_to_exactly_one_without_a_jump)
{
    for (PawlEase ease = PAWL_EASE_LINEAR; ease <= PAWL_EASE_SPRING; ease++) {
        assert_near(pawl_ease(ease, -1), 0, 0);
        assert_near(pawl_ease(ease, 1), 1, 0);
        float highest = 0;
        for (int i = 0; i <= 1000; i++) {
            assert_near(pawl_ease(ease, i / 1000.0f), pawl_ease(ease, (i - 1) / 1000.0f), 0.01);
            highest = pawl_max(highest, pawl_ease(ease, i / 1000.0f));
        }
        assert_int_equal(highest > 1.05f, ease >= PAWL_EASE_OVERSHOOT);
    }
}

TEST(a_tween_waits_moves_and_ends_exactly)
{
    PawlTween tween = {{{0.1f, 0}}, {{0.7f, 8}}, 1, 2, PAWL_EASE_IN};
    assert_near(pawl_tween_at(&tween, 0).x, 0.1f, 0);
    assert_near(pawl_tween_at(&tween, 2).y, 2, 1e-6);
    assert_near(pawl_tween_at(&tween, 9).x, 0.7f, 0);
    assert_near(pawl_progress(1, 1, 0), 1, 0);
    assert_near(pawl_progress(0, 1, 0), 0, 0);
    assert_near(pawl_wave(1e9 + 0.25, 1), 1, 1e-5);
}

TEST(particles_fall_expire_and_never_exceed_their_capacity)
{
    PawlImage image = four_colours();
    PawlTexture textures[] = {pawl_texture_create(&image, 0), pawl_texture_create(&image, 0)};
    PawlParticles *particles = pawl_particles_create(50, NULL, NULL);
    for (int i = 0; i < 6; i++) {
        pawl_particles_burst(particles,
                             &(PawlBurst){textures[i % 2], .count = 10, .position = {{20, 10}},
                                          .velocity = {{100, 0}}, .gravity = 100, .size = 6,
                                          .growth = 1, .life = 3});
    }
    assert_int_equal(pawl_particles_count(particles), 50);
    for (int step = 0; step < 100; step++) {
        pawl_particles_update(particles, 0.01f);
    }
    start_frame();
    pawl_particles_draw(particles, fixture.canvas);
    assert_int_equal(finish_frame().draw_calls, 2);
    assert_near(pawl_rect_centre(lit_bounds()).x, 120, 1);
    assert_near(pawl_rect_centre(lit_bounds()).y, 60, 1);
    pawl_particles_update(particles, 2.01f);
    assert_int_equal(pawl_particles_count(particles), 0);
    pawl_particles_destroy(particles);
}

int run_motion_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ease_runs_from_exactly_zero_to_exactly_one_without_a_jump),
        cmocka_unit_test(a_tween_waits_moves_and_ends_exactly),
        cmocka_unit_test(particles_fall_expire_and_never_exceed_their_capacity),
    };
    return cmocka_run_group_tests_name("tweens and particles", tests, open_fixture, close_fixture);
}
