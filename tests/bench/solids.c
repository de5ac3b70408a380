/* A scene's solids. One given by its corners is bounded by each plane through three of them that
 * has none in front of it. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

static const double ON_PLANE = 3e-4; /* well over the rounding of the files and of a float */

typedef struct Faces {
    PawlHalfSpace spaces[PAWL_MAX_CONVEX_PLANES];
    double areas[PAWL_MAX_CONVEX_PLANES]; /* of the triangle that each was found from */
    size_t count;
} Faces;

static void *room_for(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory) {
        bench_fail("out of memory");
    }
    return memory;
}

static double height_over(const PawlHalfSpace *space, PawlVec3 point)
{
    double height = 0;
    for (int axis = 0; axis < 3; axis++) {
        height += space->normal[axis] * (point.raw[axis] - space->point[axis]);
    }
    return height;
}

/* Of the triangles in one face, the largest gives the truest plane. */
static void add_face(Faces *faces, const PawlVec3 triangle[3], PawlHalfSpace space, double area)
{
    size_t i = 0;
    for (; i < faces->count; i++) {
        const PawlHalfSpace *known = &faces->spaces[i];
        if (height_over(known, triangle[0]) > -ON_PLANE &&
            height_over(known, triangle[1]) > -ON_PLANE &&
            height_over(known, triangle[2]) > -ON_PLANE) {
            break;
        }
    }
    if (i == PAWL_MAX_CONVEX_PLANES) {
        bench_fail("%s: a brush has too many faces", bench_scene_path("corners.txt"));
    }
    if (i == faces->count || area > faces->areas[i]) {
        faces->spaces[i] = space;
        faces->areas[i] = area;
        faces->count += i == faces->count;
    }
}

static void try_triangle(Faces *faces, const BenchTable *corners, const PawlVec3 triangle[3])
{
    PawlVec3 normal = glms_vec3_cross(glms_vec3_sub(triangle[1], triangle[0]),
                                      glms_vec3_sub(triangle[2], triangle[0]));
    double area = glms_vec3_norm(normal);
    if (area < 1e-6) {
        return;
    }
    const PawlHalfSpace space = {{normal.x / area, normal.y / area, normal.z / area},
                                 {triangle[0].x, triangle[0].y, triangle[0].z}};
    for (size_t i = 0; i < corners->rows; i++) {
        if (height_over(&space, bench_vec3(corners, i, 1)) > ON_PLANE) {
            return;
        }
    }
    add_face(faces, triangle, space, area);
}

static PawlConvex convex_around(const BenchTable *corners)
{
    Faces faces = {.count = 0};
    for (size_t a = 0; a < corners->rows; a++) {
        for (size_t b = a + 1; b < corners->rows; b++) {
            for (size_t c = a + 1; c < corners->rows; c++) {
                const PawlVec3 triangle[] = {bench_vec3(corners, a, 1), bench_vec3(corners, b, 1),
                                             bench_vec3(corners, c, 1)};
                try_triangle(&faces, corners, triangle);
            }
        }
    }
    PawlConvex convex;
    PawlError error;
    if (!pawl_convex_from_half_spaces(&convex, faces.spaces, faces.count,
                                      room_for(faces.count + 1, sizeof(PawlPlane)), NULL, &error)) {
        bench_fail("%s: brush %.0f: %s", bench_scene_path("corners.txt"), corners->values[0],
                   error.message);
    }
    return convex;
}

BenchSolids bench_solids_of_boxes(const BenchTable *boxes)
{
    BenchSolids solids = {boxes->rows, room_for(boxes->rows, sizeof(PawlConvex))};
    for (size_t i = 0; i < boxes->rows; i++) {
        solids.items[i] =
            (PawlConvex){bench_vec3(boxes, i, 0), glms_vec3_scale(bench_vec3(boxes, i, 3), 0.5f)};
    }
    return solids;
}

BenchSolids bench_solids_read(void)
{
    bool has_boxes = bench_scene_has("boxes.txt");
    BenchTable table = has_boxes ? bench_table_read("boxes", 6) : bench_table_read("corners", 4);
    BenchSolids solids = has_boxes ? bench_solids_of_boxes(&table)
                                   : (BenchSolids){0, room_for(table.rows, sizeof(PawlConvex))};
    for (size_t first = 0, end = 0; !has_boxes && first < table.rows; first = end) {
        while (end < table.rows && bench_row(&table, end)[0] == bench_row(&table, first)[0]) {
            end++;
        }
        solids.items[solids.count++] =
            convex_around(&(BenchTable){end - first, 4, table.values + 4 * first});
    }
    bench_table_free(&table);
    return solids;
}

void bench_solids_free(BenchSolids *solids)
{
    for (size_t i = 0; i < solids->count; i++) {
        free((void *)solids->items[i].planes);
    }
    free(solids->items);
    *solids = (BenchSolids){0};
}
