/* What needs no window: transforms, cameras, built meshes and painted patterns. */
#include "support.h"

#include <pawl/render/pattern.h>
#include <pawl/render/scene.h>

#include <stdlib.h>

#define V pawl_vec3

TEST(turns_go_the_way_that_the_header_says)
{
    PawlTransform start = pawl_transform_identity();
    PawlVec3 ahead = V(0, 0, -1);
    assert_vec3_near(pawl_transform_vector(pawl_transform_yaw(start, PAWL_PI / 2), ahead),
                     V(-1, 0, 0), 1e-6);
    assert_vec3_near(pawl_transform_vector(pawl_transform_pitch(start, PAWL_PI / 2), ahead),
                     V(0, 1, 0), 1e-6);
    assert_vec3_near(pawl_transform_roll(start, PAWL_PI / 2).y, V(-1, 0, 0), 1e-6);
    assert_vec3_near(pawl_transform_vector(pawl_transform_facing(ahead, V(3, 4, 0)), ahead),
                     V(0.6f, 0.8f, 0), 1e-6);
    assert_false(pawl_transform_mirrors(pawl_transform_facing(ahead, V(0, -1, 0))));
}

TEST(an_inverse_undoes_a_chain)
{
    PawlTransform frame =
        pawl_transform_pitch(pawl_transform_yaw(pawl_transform_at(V(1, 2, 3)), 0.7f), -0.4f);
    frame = pawl_transform_stretch(frame, V(2, -3, 0.5f));
    PawlVec3 there = pawl_transform_point(frame, V(4, 5, 6));
    assert_vec3_near(pawl_transform_point(pawl_transform_inverse(frame), there), V(4, 5, 6), 1e-4);
    assert_true(pawl_transform_mirrors(frame));
}

TEST(a_pixels_ray_projects_back_to_it)
{
    PawlCamera camera = pawl_camera_looking_at(V(1, 2, 3), V(-4, 0, 9));
    PawlVec2 size = pawl_vec2(640, 360);
    PawlVec2 pixel;
    assert_true(pawl_camera_project(&camera, V(-4, 0, 9), size, &pixel));
    assert_vec3_near(V(pixel.x, pixel.y, 0), V(320, 180, 0), 0.01);
    PawlVec3 ray = pawl_camera_ray(&camera, pawl_vec2(17, 300), size);
    assert_true(
        pawl_camera_project(&camera, pawl_vec3_along(camera.position, ray, 5), size, &pixel));
    assert_vec3_near(V(pixel.x, pixel.y, 0), V(17, 300, 0), 0.01);
    assert_false(
        pawl_camera_project(&camera, pawl_vec3_along(camera.position, ray, -5), size, &pixel));
}

/* The volume that the triangles enclose, once they are shown to be closed and to face their
 * normals.
 */
static float volume_of(PawlMeshBuilder *builder)
{
    PawlVec3 total_area = V(0, 0, 0);
    float volume = 0;
    for (size_t i = 0; i < builder->index_count; i += 3) {
        const PawlVertex *a = &builder->vertices[builder->indices[i]];
        PawlVec3 b = builder->vertices[builder->indices[i + 1]].position;
        PawlVec3 c = builder->vertices[builder->indices[i + 2]].position;
        PawlVec3 area =
            glms_vec3_cross(glms_vec3_sub(b, a->position), glms_vec3_sub(c, a->position));
        assert_true(glms_vec3_dot(area, a->normal) >= 0);
        total_area = glms_vec3_add(total_area, area);
        volume += glms_vec3_dot(area, a->position) / 6;
    }
    assert_vec3_near(total_area, V(0, 0, 0), 1e-3);
    pawl_mesh_builder_free(builder);
    return volume;
}

static float add_shape(PawlMeshBuilder *builder, int shape)
{
    static const PawlVec2 ell[] = {{{0, 0}}, {{0, 2}}, {{1, 2}}, {{1, 1}}, {{2, 1}}, {{2, 0}}};
    static const PawlVec2 cone[] = {{{0, 0}}, {{1, 0}}, {{1, 0}}, {{0, 3}}};
    static const PawlVec3 path[] = {{{0, 0, 0}}, {{0, 2, 0.1f}}, {{0.1f, 4, 0}}};
    PawlVec3 at = V(1, 2, -1);
    switch (shape) {
    case 0:
        pawl_mesh_add_box(builder, at, V(1, 2, 3));
        return 6;
    case 1:
        pawl_mesh_add_bevelled_box(builder, at, V(2, 2, 2), 0.3f);
        return 8 - 12 * 0.045f * 1.4f - 8 * 0.027f * 5 / 6;
    case 2:
        pawl_mesh_add_beam(builder, at, V(4, 2, -1), pawl_vec2(1, 2), pawl_vec2(0, 0));
        return 2;
    case 3:
        pawl_mesh_add_ellipsoid(builder, at, V(1, 2, 3));
        return PAWL_PI;
    case 4:
        pawl_mesh_add_cone(builder, at, V(1, 2, 1), 1, 1);
        return 2 * PAWL_PI;
    case 5:
        pawl_mesh_add_limb(builder, at, V(1, 0, -1), 1, 1);
        return PAWL_PI * (2 + 4 / 3.0f);
    case 6:
        pawl_mesh_add_tube(builder, path, (float[]){0.5f, 0.5f, 0.5f}, 3);
        return PAWL_PI;
    case 7:
        pawl_mesh_add_ring(builder, at, V(1, 1, 0), 2, 1);
        return 4 * PAWL_PI * 0.6495f; /* its section is a hexagon */
    case 8:
        pawl_mesh_add_lathe(builder, at, cone, PAWL_COUNT(cone));
        return PAWL_PI;
    default:
        pawl_mesh_add_prism(builder, at, ell, PAWL_COUNT(ell), 0.5f);
        return 1.5f;
    }
}

TEST(every_shape_is_closed_faces_out_and_has_its_volume_under_any_pen)
{
    for (int shape = 0; shape < 10; shape++) {
        for (int pen = 0; pen < 8; pen++) {
            PawlMeshBuilder builder = pawl_mesh_builder(NULL);
            builder.sides = 48;
            builder.faceted = pen & 1;
            builder.transform = pawl_transform_stretch(pawl_transform_yaw(builder.transform, 1),
                                                       V(pen & 2 ? -2 : 2, 1, 0.5f));
            float expected = add_shape(&builder, shape);
            if (pen & 4) {
                pawl_mesh_mirror(&builder, 0);
                expected *= 2;
            }
            float volume = volume_of(&builder);
            assert_near(volume, expected, 0.015 * expected);
        }
    }
}

TEST(a_builder_that_runs_out_of_memory_says_so_and_leaks_nothing)
{
    bool failed = true;
    for (size_t fail_at = 1; failed; fail_at++) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = fail_at;
        PawlMeshBuilder builder = pawl_mesh_builder(&counter.allocator);
        for (int shape = 0; shape < 10; shape++) {
            add_shape(&builder, shape);
        }
        pawl_mesh_mirror(&builder, 0);
        failed = builder.failed;
        assert_int_equal(failed, counter.requests >= fail_at);
        pawl_mesh_builder_free(&builder);
        assert_int_equal(counter.live, 0);
    }
}

/* The summed difference between two columns, or two rows. */
static int contrast(const PawlImage *image, int a, int b, bool rows)
{
    int sum = 0;
    for (int i = 0; i < image->width; i++) {
        sum += abs(pawl_image_pixel(image, rows ? i : a, rows ? a : i)[1] -
                   pawl_image_pixel(image, rows ? i : b, rows ? b : i)[1]);
    }
    return sum;
}

TEST(patterns_repeat_without_a_seam)
{
    static const char *const names[] = {"wall", "floor", "rock", "grass", "ice", "brick"};
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        PawlPattern pattern = pawl_pattern_for_name(names[i]);
        PawlImage maps[3];
        assert_true(pawl_pattern_paint(&pattern, 128, maps, NULL, NULL));
        for (int rows = 0; rows < 2; rows++) {
            int sharpest = 0;
            for (int at = 1; at < 128; at++) {
                int step = contrast(&maps[0], at - 1, at, rows);
                sharpest = step > sharpest ? step : sharpest;
            }
            assert_true(sharpest > 128);
            assert_true(contrast(&maps[0], 127, 0, rows) <= sharpest * 5 / 4);
        }
        for (int map = 0; map < 3; map++) {
            pawl_image_free(&maps[map]);
        }
    }
}

TEST(a_painted_normal_map_is_green_up)
{
    PawlPattern slab = {PAWL_PATTERN_COURSES, .bevel = 0.2f};
    PawlImage maps[3];
    assert_true(pawl_pattern_paint(&slab, 64, maps, NULL, NULL));
    assert_true(pawl_image_pixel(&maps[1], 32, 3)[1] > 160);
    assert_true(pawl_image_pixel(&maps[1], 60, 32)[0] > 160);
    for (int map = 0; map < 3; map++) {
        pawl_image_free(&maps[map]);
    }
}

TEST(a_stand_in_follows_the_words_of_the_files_own_name)
{
    assert_true(pawl_pattern_for_name("stone/IRON_albedo.jpg").metallic > 0);
    assert_true(pawl_pattern_for_name("iron/stone_albedo.jpg").metallic == 0);
    assert_true(pawl_pattern_for_name("oldWoodFloor.png").grain > 0.5f);
    assert_int_equal(pawl_pattern_for_name("office.png").color,
                     pawl_pattern_for_name("x.png").color);
    PawlPattern mossy = pawl_pattern_for_name("mossy_wall.png");
    assert_int_equal(mossy.layout, PAWL_PATTERN_COURSES);
    assert_true(mossy.stain > pawl_pattern_for_name("wall.png").stain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_go_the_way_that_the_header_says),
        cmocka_unit_test(an_inverse_undoes_a_chain),
        cmocka_unit_test(a_pixels_ray_projects_back_to_it),
        cmocka_unit_test(every_shape_is_closed_faces_out_and_has_its_volume_under_any_pen),
        cmocka_unit_test(a_builder_that_runs_out_of_memory_says_so_and_leaks_nothing),
        cmocka_unit_test(patterns_repeat_without_a_seam),
        cmocka_unit_test(a_painted_normal_map_is_green_up),
        cmocka_unit_test(a_stand_in_follows_the_words_of_the_files_own_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
