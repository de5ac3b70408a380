#include "map.h"

#include "util/heap.h"

#include <pawl/core/text.h>

enum {
    THIN_WALL = 1600, /* millimetres; the top of anything thinner is not drawn as a floor */
    OVERHEAD = 1500,  /* a floor this far above another hides it */
    STAIR = 450,
};

/* Pale sand at the bottom, through green, to blue at the top. */
Text pawl_map_shade(float share)
{
    static const float stops[3][3] = {{246, 239, 216}, {160, 208, 176}, {112, 156, 214}};
    const float *from = stops[share > 0.5f];
    const float *to = stops[(share > 0.5f) + 1];
    share = share > 0.5f ? 2 * share - 1 : 2 * share;
    Text colour;
    pawl_format(colour.text, sizeof colour.text, "#%02x%02x%02x",
                (unsigned)pawl_lerp(from[0], to[0], share),
                (unsigned)pawl_lerp(from[1], to[1], share),
                (unsigned)pawl_lerp(from[2], to[2], share));
    return colour;
}

static bool meets_reached(const Map *map, Box box)
{
    uint32_t item = 0;
    TreeWalk walk = tree_walk(&map->reached, box);
    return tree_next(&walk, &item);
}

/* The survey's floors are those of the body's middle, which stops short of walls and is lifted by
 * steps that it only overlaps. */
static bool is_reached(const Map *map, const Cell *cell)
{
    const PawlSimTuning *tuning = pawl_sim_desc(map->proof->sim)->tuning;
    int32_t radius = millimetres(tuning->player_size.x / 2);
    return !map->proof->surveyed ||
           meets_reached(map, rect_box(rect_grown(cell->rect, radius, radius), cell->floor - 20,
                                       cell->floor + 2 * radius));
}

static bool covers_reached(const Map *map, const Cell *cell)
{
    return meets_reached(map,
                         rect_box(rect_grown(cell->rect, -1, -1), -SKY, cell->floor - OVERHEAD));
}

/* Whether a floor is indoors, or broad ground with nothing under it, rather than a roof or the top
 * of a wall. */
static bool is_place(const Map *map, const Cell *cell)
{
    Rect rect = cell->rect;
    if (cell->kind == FLOOR_VOID || cell->ceiling < SKY) {
        return cell->kind != FLOOR_VOID;
    }
    TreeWalk walk = tree_walk(&map->floors.cell_tree,
                              rect_box(rect_grown(rect, -1, -1), -SKY, cell->floor - 1));
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        if (map->floors.cells.items[i].kind != FLOOR_VOID) {
            return false;
        }
    }
    return int_min(rect.max[0] - rect.min[0], rect.max[1] - rect.min[1]) > THIN_WALL;
}

/* Shows the floor just under a point, and all that can be walked to from it. */
static void show_floor_under(Map *map, PawlVec3 point, uint32_t *stack)
{
    const Space *floors = &map->floors;
    Box at = box_from_bounds((PawlBounds){point, point});
    uint32_t count = 0;
    TreeWalk walk = tree_walk(&floors->cell_tree,
                              rect_box(box_rect(at), at.min[2] - OVERHEAD, at.max[2] + 200));
    for (uint32_t i = 0; count == 0 && tree_next(&walk, &i);) {
        const Cell *cell = &floors->cells.items[i];
        if (!map->shown[i] && cell->kind != FLOOR_VOID && cell->floor >= at.min[2] - OVERHEAD) {
            map->shown[stack[count++] = i] = true;
        }
    }
    while (count > 0) {
        const Cell *cell = &floors->cells.items[stack[--count]];
        for (uint32_t i = cell->first_neighbour; i < cell[1].first_neighbour; i++) {
            uint32_t next = floors->neighbours.items[i];
            int32_t rise = floors->cells.items[next].floor - cell->floor;
            if (!map->shown[next] && int_max(rise, -rise) <= STAIR) {
                map->shown[stack[count++] = next] = true;
            }
        }
    }
}

/* Roofs would hide the rooms, so one is shown only if the route or an entity is on it. */
static void choose_floors(Map *map)
{
    const Proof *proof = map->proof;
    map->shown = job_alloc(&map->job, map->floors.cell_count, sizeof *map->shown);
    uint32_t *stack = job_alloc(&map->job, map->floors.cell_count, sizeof *stack);
    if (!stack) {
        return;
    }
    for (size_t i = 0; i < proof->result.step_count; i += 4) {
        show_floor_under(map, proof->result.trail[i], stack);
    }
    for (uint32_t i = 0; i < proof->objects.count; i++) {
        if (proof->objects.items[i].role >= ROLE_EXIT) {
            show_floor_under(map, proof->objects.items[i].def->at, stack);
        }
    }
    for (uint32_t i = 0; i < map->floors.cell_count; i++) {
        map->shown[i] = map->shown[i] || is_place(map, &map->floors.cells.items[i]);
    }
    pawl_free(map->job.allocator, stack);
}

void pawl_map_find_floors(Map *map)
{
    const PawlSimTuning *tuning = pawl_sim_desc(map->proof->sim)->tuning;
    map->floors = (Space){.job = &map->job,
                          .growth = {.down = millimetres(tuning->crouch_height)},
                          .min_ground_normal_y = tuning->movement.min_ground_normal_y};
    for (size_t i = 0; i < map->level->brush_count; i++) {
        pawl_space_add_brush(&map->floors, &map->level->brushes[i], glms_vec3_zero(),
                             glms_vec3_zero());
    }
    /* A floor may be reached on one side of an upright, locked door and not on the other. */
    for (uint32_t i = 0; i < map->proof->objects.count; i++) {
        const LevelObject *object = &map->proof->objects.items[i];
        PawlVec3 size = glms_vec3_sub(object->bounds.max, object->bounds.min);
        if (object->role == ROLE_DOOR && object->lock != NONE &&
            size.y > pawl_min(size.x, size.z)) {
            pawl_space_add_box(&map->floors, box_from_bounds(object->bounds));
        }
    }
    pawl_space_divide(&map->floors, box_grown(map->world, 5000));
    pawl_space_link(&map->floors);
    choose_floors(map);
    if (!pawl_box_tree_build(&map->reached, map->proof->reached.items,
                             (uint32_t)map->proof->reached.count, map->job.allocator)) {
        job_out_of_memory(&map->job);
    }
    map->lowest = map->world.max[2];
    map->highest = map->world.min[2];
    for (uint32_t i = 0; i < map->floors.cell_count && !map->job.failed; i++) {
        const Cell *cell = &map->floors.cells.items[i];
        if (map->shown[i] && is_reached(map, cell)) {
            map->lowest = int_min(map->lowest, cell->floor);
            map->highest = int_max(map->highest, cell->floor);
        }
    }
    map->highest = int_max(map->highest, map->lowest + 1000);
}

/* Lower floors first. One that hides another is drawn so that the other shows through. */
void pawl_map_draw_floors(Map *map)
{
    uint32_t count = 0;
    uint64_t *heap = job_alloc(&map->job, map->floors.cell_count, sizeof *heap);
    pawl_buffer_print(map->svg,
                      "<g id=\"walls\" fill=\"" WALL_COLOUR "\" shape-rendering=\"crispEdges\">\n");
    for (size_t i = 0; i < map->level->brush_count; i++) {
        if (map->level->brushes[i].solid) {
            open_rect(map, box_rect(box_from_bounds(pawl_brush_bounds(&map->level->brushes[i]))));
            pawl_buffer_print(map->svg, "/>\n");
        }
    }
    pawl_buffer_print(map->svg, "</g>\n<g id=\"floors\" shape-rendering=\"crispEdges\">\n");
    for (uint32_t i = 0; heap && i < map->floors.cell_count; i++) {
        const Cell *cell = &map->floors.cells.items[i];
        if (map->shown[i]) {
            heap_push(heap, count++, (uint32_t)(cell->floor + SKY), i);
        }
    }
    while (count > 0) {
        const Cell *cell = &map->floors.cells.items[heap_pop(heap, --count)];
        float share = pawl_clamp(
            (float)(cell->floor - map->lowest) / (float)(map->highest - map->lowest), 0, 1);
        open_rect(map, cell->rect);
        pawl_buffer_print(map->svg, " fill=\"%s\"%s/>\n",
                          is_reached(map, cell) ? pawl_map_shade(share).text : "url(#unreachable)",
                          covers_reached(map, cell) ? " opacity=\"0.72\"" : "");
    }
    pawl_buffer_print(map->svg, "</g>\n");
    pawl_free(map->job.allocator, heap);
}
