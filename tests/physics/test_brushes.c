/* Characters and bodies among slanted brushes, with what only those can make. The other groups run
 * on hulls too: see SceneMode. */
#include "scene.h"

static Scene scene;

static PawlCharacterState walk_grounded(PawlVec3 wish, int steps)
{
    for (int i = 0; i < steps; i++) {
        PawlCharacterState state = scene_walk(&scene, wish, 1);
        assert_true(state.grounded);
        assert_false(is_inside_solid(scene.physics, state.collider, 0));
    }
    return scene_walker(&scene);
}

static void add_turned(PawlShapeKind kind, PawlVec3 low, PawlVec3 high, float degrees)
{
    scene_convex(&scene, scene_turned(&scene, kind, low, high, degrees));
}

/* The wall's pieces are 2 cm thick, or are cut along an axis as a designer would cut them. */
static float distance_along_wall(PawlShapeKind kind, int pieces, float degrees, float lean,
                                 bool thin)
{
    scene_init(&scene);
    scene.origin = V(90, 0, -60);
    scene_floor(&scene);
    float length = 30.0f / (float)pieces;
    for (int i = 0; i < pieces; i++) {
        PawlVec3 from = turned_left(V(length * i, 3, 0.6f), degrees);
        PawlVec3 to = turned_left(V(length * (i + 1), 3, 0.6f), degrees);
        if (thin) {
            add_turned(PAWL_SHAPE_BOX, V(length * i, 0, 0.6f), V(length * (i + 1), 3, 0.62f),
                       degrees);
        } else {
            scene_convex(&scene,
                         scene_prism(&scene, (PawlVec3[]){from, to, V(to.x, 3, from.z)}, 3, 0));
        }
    }
    scene_spawn(&scene, kind, turned_left(V(1, 0, 0), degrees));
    PawlVec3 feet = walk_grounded(turned_left(heading(lean), degrees), 300).feet;
    scene_close(&scene);
    return turned_left(feet, -degrees).x;
}

TEST(seams_in_a_diagonal_wall_cost_no_speed)
{
    const float leans[] = {3, 20, 45, 70};
    EACH_SHAPE(kind)
    {
        for (int i = 0; i < 32; i++) {
            float degrees = 7 + 19 * floorf((float)i / 8);
            float smooth = distance_along_wall(kind, 1, degrees, leans[i % 4], i & 4);
            assert_true(smooth > 8);
            assert_near(distance_along_wall(kind, 100, degrees, leans[i % 4], i & 4), smooth,
                        0.002 * smooth);
        }
    }
}

/* Rolling ground of two triangles to a square metre, no steeper than 35 degrees. */
static void add_terrain(PawlRandom *random, float roughness, PawlVec3 tilt)
{
    enum { SIDE = 13 };
    PawlVec3 points[SIDE + 1][SIDE + 1];
    for (int i = 0; i < (SIDE + 1) * (SIDE + 1); i++) {
        PawlVec3 point = V((float)(i % (SIDE + 1)) - 6.5f, 0, floorf((float)i / (SIDE + 1)) - 6.5f);
        point.y = glms_vec3_dot(point, tilt) + pawl_random_between(random, 0, roughness);
        points[i % (SIDE + 1)][i / (SIDE + 1)] = point;
    }
    for (int i = 0; i < 2 * SIDE * SIDE; i++) {
        int x = i / 2 % SIDE;
        int z = i / 2 / SIDE;
        const PawlVec3 corners[] = {points[x][z], points[x + i % 2][z + !(i % 2)],
                                    points[x + 1][z + 1]};
        scene_convex(&scene, scene_prism(&scene, corners, 3, -9));
    }
}

TEST(a_floor_of_many_slanted_brushes_is_walked_at_full_speed_without_leaving_it)
{
    PawlRandom random = pawl_random_seed(2, 0);
    for (unsigned trial = 0; trial < 8; trial++) {
        scene_init(&scene);
        scene.tuning.walk_speed = trial & 4 ? 10 : 3;
        add_terrain(&random, trial & 2 ? 0.4f : 0, trial & 2 ? V(0, 0, 0) : V(0.4f, 0, -0.3f));
        scene_spawn(&scene, character_shape(trial), V(0, 1, 0));
        for (int leg = 0; leg < 40; leg++) {
            PawlVec3 wish = heading(pawl_random_between(&random, 0, 360));
            pawl_character_teleport(scene.physics, scene.walker,
                                    V(-4.5f * wish.x, 3, -4.5f * wish.z));
            scene_idle(&scene, 50);
            PawlVec3 velocity = glms_vec3_scale(wish, scene.tuning.walk_speed);
            pawl_character_set_velocity(scene.physics, scene.walker, velocity);
            for (int step = (int)(9 * 60 / scene.tuning.walk_speed); step > 0; step--) {
                assert_vec3_near(walk_grounded(wish, 1).velocity, velocity, 1e-3);
            }
        }
        scene_close(&scene);
    }
}

TEST(a_crate_slides_down_a_slope_of_many_brushes_as_down_one)
{
    for (unsigned trial = 0; trial < BODY_SHAPES; trial++) {
        PawlVec3 ends[2];
        for (int is_whole = 0; is_whole < 2; is_whole++) {
            scene_init(&scene);
            if (is_whole) {
                scene_convex(
                    &scene,
                    scene_prism(&scene, (PawlVec3[]){V(-20, -2, -20), V(20, 14, -20), V(0, -9, 30)},
                                3, -19));
            } else {
                add_terrain(&(PawlRandom){0}, 0, V(0.4f, 0, -0.3f));
            }
            scene_open(&scene);
            PawlBodyDesc desc = pawl_body_desc(pawl_shape(body_shape(trial), V(0.6f, 0.8f, 0.6f)),
                                               V(4, 3.2f, -3.1f));
            desc.friction = 0.2f;
            PawlBody body = pawl_body_add(scene.physics, &desc, NULL);
            scene_idle(&scene, 100);
            ends[is_whole] = scene_body(&scene, body).centre;
            scene_close(&scene);
        }
        assert_true(ends[1].x < 0);
        assert_vec3_near(ends[0], ends[1], 0.1);
    }
}

TEST(a_box_climbs_diagonal_stairs_and_not_a_step_too_tall)
{
    for (int trial = 0; trial < 36; trial++) {
        float degrees = 11 + 13 * (float)(trial % 6);
        float riser = trial < 30 ? 0.39f : 0.41f;
        scene_init(&scene);
        scene.tuning.walk_speed = trial / 6 % 2 ? 10 : 1;
        scene_floor(&scene);
        for (int stair = 0; stair < 6; stair++) {
            add_turned(PAWL_SHAPE_BOX, V(1 + 0.3f * stair, 0, -20), V(30, riser * (stair + 1), 20),
                       degrees);
        }
        scene_spawn(&scene, PAWL_SHAPE_BOX, V(0, 0, 0));
        PawlVec3 wish = turned_left(heading(12.0f * floorf((float)trial / 6)), degrees);
        float y = walk_grounded(wish, (int)(400 / scene.tuning.walk_speed)).feet.y;
        assert_near(y, GAP + (trial < 30 ? 6 * riser : 0), 5e-4);
        scene_close(&scene);
    }
}

TEST(the_side_of_a_diagonal_ramp_is_a_step_only_where_it_is_low)
{
    EACH_SHAPE(kind)
    {
        for (int trial = 0; trial < 24; trial++) {
            float degrees = 11 + 13 * (float)(trial % 6);
            bool is_low = trial < 12;
            scene_init(&scene);
            scene.tuning.walk_speed = trial / 6 % 2 ? 8 : 0.5f;
            scene_floor(&scene);
            add_turned(PAWL_SHAPE_WEDGE_POS_X, V(0, 0, 0), V(10, 3, 20), degrees);
            scene_spawn(&scene, kind, turned_left(V(is_low ? 0.7f : 2, 0, -1), degrees));
            PawlVec3 feet = walk_grounded(turned_left(V(0, 0, 1), degrees),
                                          (int)(200 / scene.tuning.walk_speed))
                                .feet;
            assert_int_equal(turned_left(feet, -degrees).z > 0.5f, is_low);
            scene_close(&scene);
        }
    }
}

TEST(it_cannot_climb_the_corner_of_a_steep_pyramid)
{
    EACH_SHAPE(kind)
    {
        for (int trial = 0; trial < 12; trial++) {
            float degrees = 15.0f * floorf((float)trial / 2);
            scene_init(&scene);
            scene_floor(&scene);
            for (int side = -1; side <= 1; side += 2) {
                const PawlVec3 corners[] = {turned_left(V(1, 0, 0), degrees),
                                            turned_left(V(5, 6, 0), degrees),
                                            turned_left(V(5, 0, 4.0f * side), degrees)};
                scene_convex(&scene, scene_prism(&scene, corners, 3, -0.5f));
            }
            scene_spawn(&scene, kind, V(0, 0, 0));
            for (int step = 0; step < 200; step++) {
                PawlVec3 way =
                    glms_vec3_sub(turned_left(V(5, 0, 0), degrees), scene_walker(&scene).feet);
                const PawlCharacterInput input = {pawl_vec3_direction(V(way.x, 0, way.z)),
                                                  .jump = trial % 2};
                assert_true(scene_step(&scene, input).feet.y < (input.jump ? 1.41f : 0.01f));
            }
            scene_close(&scene);
        }
    }
}

TEST(a_crease_between_diagonal_walls_holds_it_still_and_leaves_its_jump_whole)
{
    const float corners[] = {4, 30, 90, 150};
    EACH_SHAPE(kind)
    {
        for (int trial = 0; trial < 12; trial++) {
            float degrees = 5 + 31 * floorf((float)trial / 4);
            float half = corners[trial % 4] / 2;
            scene_init(&scene);
            scene_floor(&scene);
            add_turned(PAWL_SHAPE_BOX, V(-40, 0, 0), V(1, 9, 1), degrees + half);
            add_turned(PAWL_SHAPE_BOX, V(-40, 0, -1), V(1, 9, 0), degrees - half);
            scene_spawn(&scene, kind, turned_left(V(-18, 0, 0.05f), degrees));
            PawlVec3 wish = turned_left(heading(1), degrees);
            PawlVec3 rest = walk_grounded(wish, 400).feet;
            assert_vec3_near(walk_grounded(wish, 60).feet, rest, 1e-4);
            scene_step(&scene, (PawlCharacterInput){wish, .jump = true});
            assert_near(scene_walk(&scene, wish, 19).feet.y, 1.4, 0.01);
            scene_close(&scene);
        }
    }
}

TEST(put_inside_a_long_diagonal_wall_it_leaves_by_the_side)
{
    EACH_SHAPE(kind)
    {
        scene_init(&scene);
        scene_floor(&scene);
        add_turned(PAWL_SHAPE_BOX, V(-30, 0, -1), V(30, 20, 0), 40);
        add_turned(PAWL_SHAPE_BOX, V(-30, 0, 0), V(30, 20, 1), 40);
        scene_spawn(&scene, kind, V(0, 0, 0));
        assert_false(is_inside_solid(scene.physics, scene_walker(&scene).collider, 0));
        assert_true(glms_vec3_norm(scene_walker(&scene).feet) < 2.5f);
        scene_close(&scene);
    }
}

/* Spikes, slivers and plates at all angles, in a closed room. */
static void add_junk(PawlRandom *random)
{
    scene_floor(&scene);
    for (int side = 0; side < 5; side++) {
        add_turned(PAWL_SHAPE_BOX, V(9, 0, -9), V(9.02f, 30, 9), 72.0f * (float)side);
    }
    while (scene.count < 110) {
        PawlVec3 place = glms_vec3_mul(random_vec3(random, -1, 1), V(9, 0, 9));
        PawlVec3 corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = glms_vec3_add(
                place, glms_vec3_mul(random_vec3(random, -1, 1), V(1.5f, 0.6f, 1.5f)));
            corners[i].y += 0.7f;
        }
        if (scene.count % 3) {
            scene_convex(&scene, scene_prism(&scene, corners, 3, scene.count % 2 ? 0 : 0.09f));
        } else {
            PawlVec3 low = V(place.x, pawl_random_between(random, 0, 4), place.z);
            add_turned(
                any_shape(BODY_SHAPES + scene.count % 4), low,
                glms_vec3_add(low, V(2, scene.count % 2 ? 0.02f : 2, scene.count % 2 ? 1 : 0.02f)),
                pawl_random_between(random, 0, 360));
        }
    }
}

TEST(random_input_among_random_brushes_never_ends_inside_one)
{
    for (unsigned seed = 0; seed < 8; seed++) {
        PawlRandom random = pawl_random_seed(seed, 7);
        scene_init(&scene);
        scene.origin = V(30.0f * (float)seed, 0, 0);
        scene.pushes = true;
        add_junk(&random);
        scene_spawn(&scene, character_shape(seed), V(0, 8, 0));
        PawlBody crate = scene_crate(&scene, V(2, 8, 0), 0.6f, 1);
        PawlCharacterInput input = {0};
        for (int step = 0; step < 8000; step++) {
            if (step % 15 == 0) {
                input = (PawlCharacterInput){heading(pawl_random_between(&random, 0, 360)),
                                             pawl_random_below(&random, 2)};
            }
            if (step % 100 == 0) {
                pawl_body_set_velocity(scene.physics, crate, random_vec3(&random, -15, 15));
            }
            input.jump = pawl_random_below(&random, 30) == 0;
            PawlCharacterState state = scene_step(&scene, input);
            assert_false(is_inside_solid(scene.physics, state.collider, 1e-4f));
            assert_false(
                is_inside_solid(scene.physics, pawl_body_collider(scene.physics, crate), 0.003f));
            assert_true(state.feet.x * state.feet.x + state.feet.z * state.feet.z < 125);
        }
        scene_close(&scene);
    }
}

int run_brush_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seams_in_a_diagonal_wall_cost_no_speed),
        cmocka_unit_test(
            a_floor_of_many_slanted_brushes_is_walked_at_full_speed_without_leaving_it),
        cmocka_unit_test(a_crate_slides_down_a_slope_of_many_brushes_as_down_one),
        cmocka_unit_test(a_box_climbs_diagonal_stairs_and_not_a_step_too_tall),
        cmocka_unit_test(the_side_of_a_diagonal_ramp_is_a_step_only_where_it_is_low),
        cmocka_unit_test(it_cannot_climb_the_corner_of_a_steep_pyramid),
        cmocka_unit_test(a_crease_between_diagonal_walls_holds_it_still_and_leaves_its_jump_whole),
        cmocka_unit_test(put_inside_a_long_diagonal_wall_it_leaves_by_the_side),
        cmocka_unit_test(random_input_among_random_brushes_never_ends_inside_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
