#include "groups.h"

static PawlPlane planes[PAWL_MAX_CONVEX_SIDES];
static PawlPolyhedron shape;

static PawlVec3 random_vector(PawlRandom *random, float reach)
{
    PawlVec3 vector;
    for (int axis = 0; axis < 3; axis++) {
        vector.raw[axis] = pawl_random_between(random, -reach, reach);
    }
    return vector;
}

static PawlHalfSpace half_space(PawlVec3 normal, PawlVec3 point)
{
    return (PawlHalfSpace){{normal.x, normal.y, normal.z}, {point.x, point.y, point.z}};
}

static void box_spaces(PawlHalfSpace *spaces, PawlVec3 centre, PawlVec3 half_extents)
{
    for (uint32_t side = 0; side < PAWL_BOX_SIDES; side++) {
        PawlPlane plane = pawl_convex_side(&(PawlConvex){.half_extents = half_extents}, side);
        spaces[side] =
            half_space(plane.normal, pawl_vec3_along(centre, plane.normal, plane.distance));
    }
}

/* A box of 4 m, cut by planes about 1 m from its centre. */
static size_t random_spaces(PawlRandom *random, PawlVec3 centre, PawlHalfSpace *spaces)
{
    size_t count = PAWL_BOX_SIDES + pawl_random_below(random, 30);
    box_spaces(spaces, centre, pawl_vec3(2, 2, 2));
    for (size_t i = PAWL_BOX_SIDES; i < count; i++) {
        PawlVec3 normal = random_vector(random, 1);
        if (i % 2) { /* whole numbers make planes that repeat and that meet four at a corner */
            normal = pawl_vec3(roundf(normal.x * 2), roundf(normal.y * 2), normal.z < 0 ? -1 : 1);
        }
        spaces[i] = half_space(normal, pawl_vec3_along(centre, normal, i % 2 ? 0.5f : 1));
    }
    return count;
}

TEST(six_planes_along_the_axes_are_a_box_with_no_planes)
{
    PawlHalfSpace spaces[8];
    box_spaces(spaces, pawl_vec3(4000.5f, 0, -3), pawl_vec3(1, 0.25f, 3));
    spaces[6] = spaces[2];
    spaces[7] = half_space(pawl_vec3(1, 1, 0), pawl_vec3(5000, 0, 0));
    PawlConvex box;
    uint32_t sides[8];
    assert_true(pawl_convex_from_half_spaces(&box, spaces, 8, planes, sides, NULL));
    assert_int_equal(box.plane_count, 0);
    assert_vec3_near(box.centre, pawl_vec3(4000.5f, 0, -3), 0);
    assert_vec3_near(box.half_extents, pawl_vec3(1, 0.25f, 3), 0);
    const uint32_t expected[] = {0, 1, 2, 3, 4, 5, PAWL_NO_SIDE, PAWL_NO_SIDE};
    assert_memory_equal(sides, expected, sizeof expected);
}

TEST(a_wedge_is_half_its_box_and_needs_no_bevel)
{
    PawlConvex wedge = {.half_extents = pawl_vec3(2, 1, 3), .planes = planes, .plane_count = 1};
    planes[0] = pawl_wedge_plane(wedge.half_extents, 2, -1);
    assert_true(pawl_polyhedron_build(&shape, &wedge));
    assert_int_equal(shape.corner_count, 6);
    assert_int_equal(shape.face_count, 5);
    assert_near(pawl_polyhedron_volume(&shape), 24, 1e-5);
    assert_true(pawl_convex_clearance(&wedge, pawl_vec3(0, 0.5f, -2.5f)) < 0);
    assert_true(pawl_convex_clearance(&wedge, pawl_vec3(0, 0.5f, 2.5f)) > 0);
    assert_int_equal(pawl_polyhedron_bevels(&shape, NULL, 0), 0);
}

static void assert_refused(const PawlHalfSpace *spaces, size_t count, const char *cause)
{
    PawlConvex convex;
    PawlError error;
    assert_false(pawl_convex_from_half_spaces(&convex, spaces, count, planes, NULL, &error));
    assert_contains(error.message, cause);
}

TEST(planes_that_make_no_solid_are_refused_with_the_cause)
{
    PawlHalfSpace spaces[PAWL_MAX_CONVEX_PLANES + 1] = {0};
    box_spaces(spaces, pawl_vec3(0, 0, 0), pawl_vec3(1, 1, 1));
    assert_refused(spaces, 5, "do not close it");
    assert_refused(spaces, 7, "no direction");
    assert_refused(spaces, PAWL_COUNT(spaces), "the limit is 250");
    spaces[6] = half_space(pawl_vec3(1, 0, 0), pawl_vec3(-1, 0, 0));
    assert_refused(spaces, 7, "enclose nothing");
}

TEST(a_face_may_have_as_many_corners_as_the_planes_allow)
{
    enum { AROUND = PAWL_MAX_CONVEX_PLANES - 2 };
    PawlHalfSpace spaces[PAWL_MAX_CONVEX_PLANES];
    for (int i = 0; i < AROUND; i++) {
        float angle = 2 * PAWL_PI * ((float)i + 0.5f) / AROUND;
        PawlVec3 way = pawl_vec3(pawl_cos(angle), 0, pawl_sin(angle));
        spaces[i] = half_space(way, way);
    }
    spaces[AROUND] = half_space(pawl_vec3(0, 1, 0), pawl_vec3(0, 1, 0));
    spaces[AROUND + 1] = half_space(pawl_vec3(0, -1, 0), pawl_vec3(0, 0, 0));
    PawlConvex column;
    assert_true(pawl_convex_from_half_spaces(&column, spaces, AROUND + 2, planes, NULL, NULL));
    assert_true(pawl_polyhedron_build(&shape, &column));
    assert_int_equal(shape.faces[0].count, AROUND);
    assert_near(pawl_polyhedron_volume(&shape), PAWL_PI, 1e-3);
}

static void assert_closed_and_convex(const PawlConvex *convex)
{
    assert_true(pawl_polyhedron_build(&shape, convex));
    assert_int_equal(shape.corner_count + shape.face_count, shape.edge_count + 2);
    PawlVec3 reach = {0};
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        PawlConvex at_origin = *convex;
        at_origin.centre = pawl_vec3(0, 0, 0);
        assert_near(pawl_convex_clearance(&at_origin, shape.corners[i]), 0, 3e-5);
        reach = glms_vec3_maxv(reach, shape.corners[i]);
    }
    assert_vec3_near(reach, convex->half_extents, 5e-4);
}

TEST(random_solids_are_closed_and_hold_the_points_that_their_planes_do)
{
    PawlRandom random = pawl_random_seed(1, 0);
    for (int trial = 0; trial < 300; trial++) {
        PawlVec3 centre = random_vector(&random, trial % 2 ? 4000 : 0);
        PawlHalfSpace spaces[40];
        size_t count = random_spaces(&random, centre, spaces);
        PawlConvex convex;
        assert_true(pawl_convex_from_half_spaces(&convex, spaces, count, planes, NULL, NULL));
        assert_closed_and_convex(&convex);
        int inside = 0;
        for (int sample = 0; sample < 2000; sample++) {
            PawlVec3 point = glms_vec3_add(centre, random_vector(&random, 2));
            bool expected = true;
            for (const PawlHalfSpace *space = spaces; space < spaces + count; space++) {
                expected &= space->normal[0] * (point.x - space->point[0]) +
                                space->normal[1] * (point.y - space->point[1]) +
                                space->normal[2] * (point.z - space->point[2]) <=
                            0;
            }
            float clearance = pawl_convex_clearance(&convex, point);
            assert_true(fabsf(clearance) < 5e-4f || (clearance < 0) == expected);
            inside += expected;
        }
        assert_near(pawl_polyhedron_volume(&shape), inside * 64.0 / 2000, 3);
    }
}

/* Cuts the solid by the box's sides. */
static bool overlaps_box(const PawlConvex *convex, PawlVec3 centre, PawlVec3 half_extents)
{
    PawlHalfSpace spaces[60];
    box_spaces(spaces, centre, half_extents);
    uint32_t sides = PAWL_BOX_SIDES + convex->plane_count;
    for (uint32_t side = 0; side < sides; side++) {
        PawlPlane plane = pawl_convex_side(convex, side);
        spaces[PAWL_BOX_SIDES + side] =
            half_space(plane.normal, pawl_vec3_along(convex->centre, plane.normal, plane.distance));
    }
    PawlConvex both;
    PawlPlane room[60];
    return pawl_convex_from_half_spaces(&both, spaces, PAWL_BOX_SIDES + sides, room, NULL, NULL);
}

static float box_clearance(const PawlPlane *plane, PawlVec3 offset, PawlVec3 half_extents)
{
    return glms_vec3_dot(plane->normal, offset) - plane->distance -
           glms_vec3_dot(glms_vec3_abs(plane->normal), half_extents);
}

TEST(sides_and_bevels_tell_exactly_whether_a_box_overlaps)
{
    PawlRandom random = pawl_random_seed(2, 0);
    const PawlVec3 half = pawl_vec3(0.5f, 0.9f, 0.5f);
    int decided_by_bevel = 0;
    for (int trial = 0; trial < 100; trial++) {
        PawlHalfSpace spaces[40];
        size_t count = random_spaces(&random, pawl_vec3(0, 0, 0), spaces);
        PawlConvex convex;
        assert_true(pawl_convex_from_half_spaces(&convex, spaces, count, planes, NULL, NULL));
        assert_true(pawl_polyhedron_build(&shape, &convex));
        PawlPlane bevels[100];
        uint32_t bevel_count = pawl_polyhedron_bevels(&shape, bevels, PAWL_COUNT(bevels));
        assert_in_range(bevel_count, 0, PAWL_COUNT(bevels));
        for (int sample = 0; sample < 200; sample++) {
            PawlVec3 offset = random_vector(&random, 2.5f);
            float by_sides = -INFINITY;
            for (uint32_t side = 0; side < PAWL_BOX_SIDES + convex.plane_count; side++) {
                PawlPlane plane = pawl_convex_side(&convex, side);
                by_sides = pawl_max(by_sides, box_clearance(&plane, offset, half));
            }
            float by_all = by_sides;
            for (uint32_t i = 0; i < bevel_count; i++) {
                by_all = pawl_max(by_all, box_clearance(&bevels[i], offset, half));
            }
            decided_by_bevel += by_sides < 0 && by_all > 0;
            assert_true(fabsf(by_all) < 1e-3f ||
                        (by_all < 0) ==
                            overlaps_box(&convex, glms_vec3_add(convex.centre, offset), half));
        }
    }
    assert_true(decided_by_bevel > 20);
}

TEST(a_turned_box_keeps_its_volume_and_a_quarter_turn_leaves_a_box)
{
    const PawlConvex box = {.centre = pawl_vec3(0, 1, -3), .half_extents = pawl_vec3(1, 1, 2)};
    PawlConvex turned;
    uint32_t sides[PAWL_BOX_SIDES];
    assert_true(
        pawl_convex_turn(&turned, &box, pawl_vec3(0, 0, 0), PAWL_PI / 2, planes, sides, NULL));
    assert_int_equal(turned.plane_count, 0);
    assert_vec3_near(turned.centre, pawl_vec3(-3, 1, 0), 0);
    assert_int_equal(sides[4], 0);
    assert_true(pawl_convex_turn(&turned, &box, box.centre, 0.5f, planes, NULL, NULL));
    assert_int_equal(turned.plane_count, 4);
    assert_closed_and_convex(&turned);
    assert_near(pawl_polyhedron_volume(&shape), 16, 1e-4);
}

int convex_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_planes_along_the_axes_are_a_box_with_no_planes),
        cmocka_unit_test(a_wedge_is_half_its_box_and_needs_no_bevel),
        cmocka_unit_test(planes_that_make_no_solid_are_refused_with_the_cause),
        cmocka_unit_test(a_face_may_have_as_many_corners_as_the_planes_allow),
        cmocka_unit_test(random_solids_are_closed_and_hold_the_points_that_their_planes_do),
        cmocka_unit_test(sides_and_bevels_tell_exactly_whether_a_box_overlaps),
        cmocka_unit_test(a_turned_box_keeps_its_volume_and_a_quarter_turn_leaves_a_box),
    };
    return cmocka_run_group_tests_name("convex", tests, NULL, NULL);
}
