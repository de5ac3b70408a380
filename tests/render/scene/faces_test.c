/* The scenery's faces and what is seen of them, against brute force on seeded scenes. */
#include "support.h"

#include "scenery/occlusion.h"
#include "scenery/rays.h"

#define V pawl_vec3
enum { BLOCKS = 30 };

typedef struct Built {
    Brushes brushes;
    Faces faces;
} Built;

/* Only their addresses matter. */
static const int materials[BLOCKS];

static const PawlSceneMaterial *material(size_t index)
{
    return (const PawlSceneMaterial *)&materials[index];
}

static Built build_brushes(const PawlSceneryBrush *brushes, size_t count)
{
    Built built = {0};
    assert_true(pawl_brushes_build(&built.brushes, brushes, count, NULL, NULL));
    assert_true(pawl_faces_build(&built.faces, &built.brushes, NULL, NULL));
    return built;
}

static Built build(const PawlBlock *blocks, size_t count)
{
    PawlSceneryBrush *brushes = pawl_alloc(NULL, count, sizeof *brushes);
    PawlPlane *slopes = pawl_alloc(NULL, count, sizeof *slopes);
    for (size_t i = 0; brushes && slopes && i < count; i++) {
        brushes[i] = pawl_scenery_brush_from_block(&blocks[i], &slopes[i]);
    }
    Built built = build_brushes(brushes, count);
    pawl_free(NULL, brushes);
    pawl_free(NULL, slopes);
    return built;
}

static void free_built(Built *built)
{
    pawl_faces_free(&built->faces, NULL);
    pawl_brushes_free(&built->brushes, NULL);
}

static PawlVec3 any_point(PawlRandom *random, float reach)
{
    PawlVec3 point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = pawl_random_between(random, -reach, reach);
    }
    return point;
}

typedef enum Heap { BOXES, WEDGES, CUT } Heap;

/* Cut by planes that pass through points of the grid, so that many of these are shared too. */
static void cut_brush(PawlRandom *random, PawlConvex *convex, PawlPlane planes[9])
{
    PawlHalfSpace spaces[9];
    for (uint32_t i = 0; i < PAWL_COUNT(spaces); i++) {
        PawlVec3 normal = i < PAWL_BOX_SIDES ? pawl_convex_side(convex, i).normal : vall(0);
        while (vzero(normal)) {
            for (int axis = 0; axis < 3; axis++) {
                normal.raw[axis] = (float)pawl_random_below(random, 5) - 2;
            }
        }
        PawlVec3 point = bounds_furthest(pawl_convex_bounds(convex), normal);
        point = i < PAWL_BOX_SIDES ? point : vmix(convex->centre, point, 0.5f);
        spaces[i] = (PawlHalfSpace){{normal.x, normal.y, normal.z}, {point.x, point.y, point.z}};
    }
    assert_true(
        pawl_convex_from_half_spaces(convex, spaces, PAWL_COUNT(spaces), planes, NULL, NULL));
}

/* On a coarse grid, so that many sides share a plane. */
static Built build_heap(PawlRandom *random, Heap heap, bool one_material)
{
    PawlSceneryBrush brushes[BLOCKS];
    PawlPlane planes[BLOCKS][9];
    for (size_t i = 0; i < BLOCKS; i++) {
        PawlBlock block = {.material = material(one_material ? 0 : i)};
        for (int axis = 0; axis < 3; axis++) {
            block.bounds.min.raw[axis] = 1.5f * pawl_random_below(random, 10) - 9;
            block.bounds.max.raw[axis] =
                block.bounds.min.raw[axis] + 1.5f * (1 + pawl_random_below(random, 5));
        }
        uint32_t ramp = heap == WEDGES ? pawl_random_below(random, 10) : 9;
        block.rise_x = (int8_t)((ramp == 0) - (ramp == 1));
        block.rise_z = (int8_t)((ramp == 2) - (ramp == 3));
        brushes[i] = pawl_scenery_brush_from_block(&block, planes[i]);
        if (heap == CUT) {
            cut_brush(random, &brushes[i].convex, planes[i]);
        }
    }
    return build_brushes(brushes, BLOCKS);
}

/* The last solid that holds the point, or NULL. */
static const Brush *brush_at(const Brushes *brushes, PawlVec3 point)
{
    for (size_t i = brushes->count; i-- > 0;) {
        const Brush *brush = &brushes->items[i];
        if (pawl_scenery_brush_holds(brush, point)) {
            return brush;
        }
    }
    return NULL;
}

/* How far inside the face's edges a point of its plane is. */
static float depth_in_face(const Faces *faces, const Face *face, PawlVec3 point)
{
    const PawlVec3 *corners = face_corners(faces, face);
    float depth = FLT_MAX;
    for (uint32_t i = 0; i < face->count; i++) {
        PawlVec3 edge = vunit(vsub(corners[(i + 1) % face->count], corners[i]));
        depth = pawl_min(depth, vdot(vsub(point, corners[i]), vcross(face->plane.normal, edge)));
    }
    return depth;
}

/* How many faces cover a point of a plane, or -1 if it is too near an edge to say. */
static int count_cover(const Faces *faces, PawlVec3 point, PawlVec3 normal, const Face **found)
{
    int count = 0;
    for (size_t i = 0; i < faces->list.count; i++) {
        const Face *face = &faces->list.items[i];
        if (vdot(face->plane.normal, normal) > 0.9999f &&
            fabsf(plane_distance(face->plane, point)) < 0.002f) {
            float depth = depth_in_face(faces, face, point);
            if (fabsf(depth) < 0.02f) {
                return -1;
            }
            count += depth > 0;
            *found = depth > 0 ? face : *found;
        }
    }
    return count;
}

TEST(what_shows_of_a_heap_is_covered_once_by_the_latest_block_and_the_rest_not_at_all)
{
    int shown = 0;
    int hidden = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        PawlRandom random = pawl_random_seed(seed, 0);
        Built built = build_heap(&random, seed % 3 ? CUT : WEDGES, seed % 2);
        for (int sample = 0; sample < 400; sample++) {
            const Brush *brush = &built.brushes.items[pawl_random_below(&random, BLOCKS)];
            const Side *chosen = &brush->sides[pawl_random_below(&random, brush->side_count)];
            Polygon side = pawl_polygon_of(side_corners(&built.brushes, chosen), chosen->count);
            PawlVec3 normal = vunit(pawl_polygon_area(side.corners, side.count));
            PawlVec3 point =
                vmix(side.corners[0], side.corners[1], pawl_random_between(&random, 0.05f, 0.95f));
            point = vmix(point, side.corners[2], pawl_random_between(&random, 0.05f, 0.95f));
            const Face *face = NULL;
            int cover = count_cover(&built.faces, point, normal, &face);
            if (cover < 0) {
                continue;
            }
            bool open = !brush_at(&built.brushes, valong(point, normal, 0.0005f));
            assert_int_equal(cover, open);
            if (open) {
                assert_non_null(face);
                assert_ptr_equal(face->side->face.material,
                                 brush_at(&built.brushes, valong(point, normal, -0.0005f))
                                     ->sides[0]
                                     .face.material);
            }
            shown += open;
            hidden += !open;
        }
        free_built(&built);
    }
    assert_true(shown > 2000 && hidden > 2000);
}

TEST(every_edge_is_met_by_one_running_back_so_there_are_no_cracks)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        PawlRandom random = pawl_random_seed(seed, 1);
        Built built = build_heap(&random, seed % 3, seed % 4 < 2);
        PAWL_ARRAY(PawlBounds) edges = {0};
        for (size_t i = 0; i < built.faces.list.count; i++) {
            Outline outline = {0};
            assert_true(
                pawl_face_outline(&built.faces, &built.faces.list.items[i], &outline, NULL));
            for (size_t at = 0; at < outline.count; at++) {
                assert_true(pawl_array_push(
                    NULL, &edges,
                    (PawlBounds){outline.items[at], outline.items[(at + 1) % outline.count]}));
            }
            pawl_free(NULL, outline.items);
        }
        assert_true(edges.count > 500);
        for (size_t i = 0; i < edges.count; i++) {
            bool met = false;
            for (size_t j = 0; j < edges.count && !met; j++) {
                met = glms_vec3_distance2(edges.items[i].min, edges.items[j].max) < 1e-8f &&
                      glms_vec3_distance2(edges.items[i].max, edges.items[j].min) < 1e-8f;
            }
            assert_true(met);
        }
        pawl_free(NULL, edges.items);
        free_built(&built);
    }
}

TEST(flush_boxes_of_one_material_merge_into_one_box)
{
    PawlBlock blocks[125];
    for (int i = 0; i < 125; i++) {
        PawlVec3 cell = V(i % 5, i / 5 % 5, floorf(i / 25.0f));
        blocks[i] = (PawlBlock){pawl_bounds_around(valong(vall(0.35f), cell, 0.7f), vall(0.35f))};
    }
    Built built = build(blocks, 125);
    assert_int_equal(built.faces.list.count, 6);
    free_built(&built);
}

TEST(faces_grow_with_the_blocks_and_not_with_the_space_that_they_span)
{
    PawlBlock blocks[400];
    for (size_t i = 0; i < PAWL_COUNT(blocks); i++) {
        blocks[i] = (PawlBlock){{V(-4096, -1.0f - i % 2, -4096), V(4096, 0, 4096)}};
    }
    for (size_t count = 1; count <= PAWL_COUNT(blocks); count *= 400) {
        Built built = build(blocks, count);
        assert_in_range(built.faces.list.count, 6, 45000);
        free_built(&built);
    }
}

TEST(a_pile_too_dense_to_carve_exactly_still_loses_most_of_its_faces)
{
    enum { COUNT = 5000 };
    PawlBlock *blocks = pawl_alloc(NULL, COUNT, sizeof *blocks);
    assert_non_null(blocks);
    PawlRandom random = pawl_random_seed(1, 3);
    for (size_t i = 0; i < COUNT; i++) {
        blocks[i].bounds = pawl_bounds_around(vmul(any_point(&random, 3), V(1, 0, 1)), vall(4.5f));
    }
    Built built = build(blocks, COUNT);
    assert_in_range(built.faces.list.count, 6, COUNT);
    free_built(&built);
    pawl_free(NULL, blocks);
}

static float area_facing(const Faces *faces, PawlVec3 normal)
{
    float area = 0;
    for (size_t i = 0; i < faces->list.count; i++) {
        const Face *face = &faces->list.items[i];
        if (vdot(face->plane.normal, normal) > 0.9999f) {
            area += vdot(pawl_polygon_area(face_corners(faces, face), face->count), normal);
        }
    }
    return area;
}

TEST(a_side_of_two_hundred_corners_is_whole_and_so_is_the_hole_that_it_makes)
{
    enum { SIDES = 200 };
    PawlPlane planes[SIDES];
    for (int i = 0; i < SIDES; i++) {
        float angle = 2 * PAWL_PI * (i * 77 % SIDES) / SIDES;
        planes[i] = (PawlPlane){V(cosf(angle), 0, sinf(angle)), 3};
    }
    PawlSceneryBrush brushes[] = {{.convex = {V(4, -0.5f, 4), V(4, 0.5f, 4)}},
                                  {.convex = {V(4, 1, 4), V(3, 1, 3), planes, SIDES}}};
    Built pillar = build_brushes(&brushes[1], 1);
    assert_near(area_facing(&pillar.faces, V(0, 1, 0)), 9 * PAWL_PI, 0.01f);
    free_built(&pillar);
    Built both = build_brushes(brushes, 2);
    assert_near(area_facing(&both.faces, V(0, 1, 0)), 64, 0.01f);
    free_built(&both);
}

TEST(blocks_with_no_volume_are_skipped)
{
    PawlBlock blocks[] = {{{vall(0), V(1, 0, 1)}},
                          {{vall(1), vall(0)}},
                          {{vall(NAN), vall(1)}},
                          {{vall(0), vall(1)}}};
    Built built = build(blocks, PAWL_COUNT(blocks));
    assert_int_equal(built.faces.list.count, 6);
    free_built(&built);
}

static bool listed(const FaceIndices *seen, size_t index)
{
    for (size_t i = 0; i < seen->count; i++) {
        if (seen->items[i] == index) {
            return true;
        }
    }
    return false;
}

TEST(whatever_a_ray_from_the_eye_meets_is_in_sight_and_much_else_is_not)
{
    static Occlusion occlusion;
    size_t hits = 0;
    size_t missed = 0;
    size_t facing = 0;
    size_t shown = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        PawlRandom random = pawl_random_seed(seed, 2);
        Built built = build_heap(&random, seed % 2 ? CUT : WEDGES, false);
        PawlCamera camera = pawl_camera_looking_at(any_point(&random, 14), any_point(&random, 3));
        Frustum view = pawl_frustum_perspective(pawl_camera_transform(&camera),
                                                pawl_frustum_half_extent(0, 16 / 9.0f));
        FaceIndices seen = {0};
        assert_true(pawl_occlusion_build(&occlusion, &view, &built.faces, &seen, NULL));
        for (size_t i = 0; i < built.faces.list.count; i++) {
            const Face *face = &built.faces.list.items[i];
            facing += plane_distance(face->plane, camera.position) > 0 &&
                      pawl_frustum_intersects(&view, face->bounds);
        }
        shown += seen.count;
        for (int ray = 0; ray < 300 && !brush_at(&built.brushes, camera.position); ray++) {
            PawlVec2 pixel = pawl_vec2(pawl_random_between(&random, 0, 16), 0);
            pixel.y = pawl_random_between(&random, 0, 9);
            PawlVec3 end =
                valong(camera.position, pawl_camera_ray(&camera, pixel, pawl_vec2(16, 9)), 50);
            BrushHit hit;
            const Face *face = NULL;
            if (pawl_brushes_trace(&built.brushes, 0, camera.position, end, &hit)) {
                PawlVec3 point = vmix(camera.position, end, hit.fraction);
                int cover = count_cover(&built.faces, point, hit.normal, &face);
                assert_int_not_equal(cover, 0);
                hits++;
                missed +=
                    cover > 0 &&
                    (!listed(&seen, face - built.faces.list.items) ||
                     !pawl_occlusion_visible(&occlusion, pawl_bounds_around(point, vall(0.01f))));
            }
        }
        pawl_free(NULL, seen.items);
        free_built(&built);
    }
    assert_true(hits > 3000);
    assert_true(missed <= hits / 1000); /* through slits beside faces thinner than a pixel */
    assert_true(shown < facing * 2 / 3);
}

TEST(a_slit_narrower_than_a_pixel_of_the_buffer_hides_nothing_and_a_seam_shows_nothing)
{
    static Occlusion occlusion;
    const Frustum view = pawl_frustum_perspective(pawl_camera_transform(&(PawlCamera){0}),
                                                  pawl_frustum_half_extent(0, 16 / 9.0f));
    for (int i = 0; i < 40; i++) {
        float x = 1 + 0.003f * (float)i;
        float gap = i % 2 ? 0.01f : 0;
        PawlBlock blocks[] = {
            {{V(-30, -20, -10.02f), V(x, 20, -10)}, .material = material(0)},
            {{V(x + gap, -20, -10.02f), V(30, 20, -10)}, .material = material(1)}};
        Built built = build(blocks, PAWL_COUNT(blocks));
        FaceIndices seen = {0};
        assert_true(pawl_occlusion_build(&occlusion, &view, &built.faces, &seen, NULL));
        PawlBounds behind = pawl_bounds_around(V(2 * x + gap, 0, -20), vall(0.1f));
        assert_int_equal(pawl_occlusion_visible(&occlusion, behind), gap > 0);
        pawl_free(NULL, seen.items);
        free_built(&built);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_slit_narrower_than_a_pixel_of_the_buffer_hides_nothing_and_a_seam_shows_nothing),
        cmocka_unit_test(
            what_shows_of_a_heap_is_covered_once_by_the_latest_block_and_the_rest_not_at_all),
        cmocka_unit_test(every_edge_is_met_by_one_running_back_so_there_are_no_cracks),
        cmocka_unit_test(flush_boxes_of_one_material_merge_into_one_box),
        cmocka_unit_test(faces_grow_with_the_blocks_and_not_with_the_space_that_they_span),
        cmocka_unit_test(a_pile_too_dense_to_carve_exactly_still_loses_most_of_its_faces),
        cmocka_unit_test(a_side_of_two_hundred_corners_is_whole_and_so_is_the_hole_that_it_makes),
        cmocka_unit_test(blocks_with_no_volume_are_skipped),
        cmocka_unit_test(whatever_a_ray_from_the_eye_meets_is_in_sight_and_much_else_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
