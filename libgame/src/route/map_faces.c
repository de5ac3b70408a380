/* The floors of a level that is not plain: the upward faces of its brushes, lowest first. A map's
 * outer shell would hide its rooms, so a face is drawn only if the tour could stand on it. */
#include "map.h"

#include "level/ground.h"
#include "util/heap.h"
#include "util/patches.h"

#define WALL_NORMAL 0.5f
#define SLACK 0.5f

enum { PATCH_PIXELS = 12 };

static bool is_stood_on(const Map *map, const PawlConvex *convex, const PawlPlane *top)
{
    Box box = box_grown(box_from_bounds(pawl_convex_bounds(convex)), millimetres(SLACK));
    TreeWalk walk = tree_walk(&map->reached, box);
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        Box place = map->proof->reached.items[i];
        PawlVec3 feet = pawl_vec3(metres(place.min[0]), metres(place.min[2]), metres(place.min[1]));
        float above =
            glms_vec3_dot(top->normal, glms_vec3_sub(feet, convex->centre)) - top->distance;
        if (above > -0.05f && above < SLACK && pawl_convex_clearance(convex, feet) < SLACK) {
            return true;
        }
    }
    return false;
}

static void draw_face(Map *map, const PawlConvex *convex, const PawlPolyhedron *shape,
                      const PawlPolyhedronFace *face, const char *fill)
{
    pawl_buffer_print(map->svg, "<polygon fill=\"%s\" points=\"", fill);
    for (uint32_t i = 0; i < face->count; i++) {
        PawlVec3 corner =
            glms_vec3_add(convex->centre, shape->corners[shape->loops[face->first + i]]);
        pawl_buffer_print(map->svg, "%d,%d ", centimetres(corner.x), centimetres(corner.z));
    }
    pawl_buffer_print(map->svg, "\"/>\n");
}

static Text shade_at(const Map *map, int32_t height)
{
    return pawl_map_shade(pawl_clamp(
        ((float)height - (float)map->lowest) / (float)(map->highest - map->lowest), 0, 1));
}

static void draw_solid(Map *map, const PawlConvex *convex, bool floors)
{
    PawlPolyhedron shape;
    if (!pawl_polyhedron_build(&shape, convex)) {
        return;
    }
    Text shade = shade_at(map, millimetres(pawl_convex_bounds(convex).max.y));
    for (const PawlPolyhedronFace *face = shape.faces; face < shape.faces + shape.face_count;
         face++) {
        if (!floors && face->plane.normal.y > 0.01f) {
            draw_face(map, convex, &shape, face, WALL_COLOUR);
        } else if (face->plane.normal.y > WALL_NORMAL && is_stood_on(map, convex, &face->plane)) {
            draw_face(map, convex, &shape, face, shade.text);
        }
    }
}

static void draw_brush(Map *map, const PawlBrush *brush, bool floors)
{
    PawlBrushSolid solid;
    if (pawl_brush_solid(brush, &solid)) {
        draw_solid(map, &solid.convex, floors);
    }
}

static void draw_meshes(Map *map, bool floors)
{
    for (size_t i = 0; i < map->level->mesh_count; i++) {
        const PawlLevelMesh *mesh = &map->level->meshes[i];
        const PawlTransform place = pawl_level_mesh_transform(mesh);
        for (uint32_t k = 0; k < mesh->triangles->index_count / 3; k++) {
            PawlConvex solid;
            PawlPlane planes[TRIANGLE_SOLID_PLANES];
            if (pawl_triangle_solid(mesh->triangles, &place, k, &solid, planes)) {
                draw_solid(map, &solid, floors);
            }
        }
    }
}

static bool draw_patch(void *user, const Patch *patch)
{
    Map *map = user;
    Rect rect = box_rect(patch->box);
    if (!patch->is_least && (rect.max[0] - rect.min[0]) / 10 > pixels(map, PATCH_PIXELS)) {
        return false;
    }
    float normal_y = pawl_sim_desc(map->proof->sim)->tuning->movement.min_ground_normal_y;
    bool is_cliff = patch->gentlest + patch->steepest > 2 * gradient_of(normal_y);
    open_rect(map, rect);
    pawl_buffer_print(map->svg, " fill=\"%s\"/>\n",
                      is_cliff ? WALL_COLOUR : shade_at(map, patch->lowest).text);
    return true;
}

void pawl_map_draw_faces(Map *map)
{
    uint32_t count = 0;
    uint64_t *heap = job_alloc(&map->job, map->level->brush_count, sizeof *heap);
    pawl_buffer_print(map->svg, "<g id=\"walls\" shape-rendering=\"crispEdges\">\n");
    for (size_t i = 0; i < map->level->terrain_count; i++) {
        pawl_terrain_patches(&map->level->terrains[i], draw_patch, map);
    }
    draw_meshes(map, false);
    for (uint32_t i = 0; heap && i < map->level->brush_count; i++) {
        const PawlBrush *brush = &map->level->brushes[i];
        if (brush->solid) {
            draw_brush(map, brush, false);
            heap_push(heap, count++, (uint32_t)(millimetres(pawl_brush_bounds(brush).max.y) + SKY),
                      i);
        }
    }
    pawl_buffer_print(map->svg, "</g>\n<g id=\"floors\" shape-rendering=\"crispEdges\">\n");
    draw_meshes(map, true);
    while (count > 0) {
        draw_brush(map, &map->level->brushes[heap_pop(heap, --count)], true);
    }
    pawl_buffer_print(map->svg, "</g>\n");
    pawl_free(map->job.allocator, heap);
}

void pawl_map_find_faces(Map *map)
{
    const Proof *proof = map->proof;
    if (!pawl_box_tree_build(&map->reached, proof->reached.items, (uint32_t)proof->reached.count,
                             map->job.allocator)) {
        job_out_of_memory(&map->job);
    }
    map->lowest = map->world.max[2];
    map->highest = map->world.min[2];
    for (size_t i = 0; i < proof->reached.count; i++) {
        map->lowest = int_min(map->lowest, proof->reached.items[i].min[2]);
        map->highest = int_max(map->highest, proof->reached.items[i].min[2]);
    }
    for (size_t i = 0; i < map->level->terrain_count; i++) {
        Box box = box_from_bounds(pawl_terrain_bounds(&map->level->terrains[i]));
        map->lowest = int_min(map->lowest, box.min[2]);
        map->highest = int_max(map->highest, box.max[2]);
    }
    map->highest = int_max(map->highest, map->lowest + 1000);
}
