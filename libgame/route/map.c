/* A plan of a level, as SVG. Lengths in it are whole centimetres, which print alike in any locale.
 */
#include "proof.h"

#include "nav/heap.h"

#include <pawl/core/text.h>

#include <string.h>

enum {
    PLAN_PIXELS = 1100, /* on its longer side */
    PANEL_PIXELS = 300,
    MARGIN_PIXELS = 40,
    LINE_PIXELS = 18,
    MAX_LISTED_STEPS = 32,
    MAX_LABELS = 200,
    THIN_WALL = 1600, /* millimetres; the top of anything thinner is not drawn as a floor */
    OVERHEAD = 1500,  /* a floor this far above another hides it */
    STAIR = 450,
    MAP_WORK = 1000000000,
};

typedef struct Map {
    const Proof *proof;
    const PawlLevel *level;
    PawlBuffer *svg;
    Job job;
    Space floors;
    bool *shown; /* for each of its cells */
    BoxTree reached;
    Box world;
    int32_t lowest, highest; /* of the floors that are reached */
    int32_t pixel;           /* in hundredths of a centimetre */
    int plan_width, plan_height;
} Map;

static const struct {
    const char *colour, *legend;
} roles[] = {
    [ROLE_NONE] = {"#9aa0a6", NULL},
    [ROLE_DOOR] = {"#b3541e", "door"},
    [ROLE_LIFT] = {"#7b3fc4", "lift"},
    [ROLE_PLATFORM] = {"#1d6fd1", "platform"},
    [ROLE_CRATE] = {"#8a6d3b", "crate"},
    [ROLE_BUTTON] = {"#d81b8c", "button"},
    [ROLE_TRIGGER] = {"#d81b8c", "trigger"},
    [ROLE_EXIT] = {"#0a9b46", "exit"},
    [ROLE_KEY] = {"#f2b705", "key"},
    [ROLE_ITEM] = {"#0aa5b5", "item"},
    [ROLE_UNKNOWN] = {"#555b66", "other kind"},
};

#define ACTOR_COLOUR "#d62828"
#define ROUTE_COLOUR "#f04e00"
#define WALL_COLOUR "#30343d"

static int centimetres(float metres)
{
    return millimetres(metres) / 10;
}

/* A length that is this many pixels in the picture. */
static int pixels(const Map *map, int count)
{
    return int_max((int32_t)((int64_t)count * map->pixel / 100), 1);
}

static void open_rect(Map *map, Rect rect)
{
    pawl_buffer_print(map->svg, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"",
                      rect.min[0] / 10, rect.min[1] / 10, rect.max[0] / 10 - rect.min[0] / 10,
                      rect.max[1] / 10 - rect.min[1] / 10);
}

/* Pale sand at the bottom, through green, to blue at the top. */
static Text shade(float share)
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

/* Indoors, or broad ground with nothing under it: not a roof, nor the top of a wall. */
static bool is_place(const Map *map, const Cell *cell)
{
    Rect rect = cell->rect;
    if (cell->footing == FOOTING_VOID || cell->ceiling < SKY) {
        return cell->footing != FOOTING_VOID;
    }
    TreeWalk walk = tree_walk(&map->floors.cell_tree,
                              rect_box(rect_grown(rect, -1, -1), -SKY, cell->floor - 1));
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        if (map->floors.cells.items[i].footing != FOOTING_VOID) {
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
        if (!map->shown[i] && cell->footing != FOOTING_VOID &&
            cell->floor >= at.min[2] - OVERHEAD) {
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
    map->shown = pawl_job_alloc(&map->job, map->floors.cell_count, sizeof *map->shown);
    uint32_t *stack = pawl_job_alloc(&map->job, map->floors.cell_count, sizeof *stack);
    if (!stack) {
        return;
    }
    for (size_t i = 0; i < proof->result.step_count; i += 4) {
        show_floor_under(map, proof->result.trail[i], stack);
    }
    for (uint32_t i = 0; i < proof->things.count; i++) {
        if (proof->things.items[i].role >= ROLE_EXIT) {
            show_floor_under(map, proof->things.items[i].def->at, stack);
        }
    }
    for (uint32_t i = 0; i < map->floors.cell_count; i++) {
        map->shown[i] = map->shown[i] || is_place(map, &map->floors.cells.items[i]);
    }
    pawl_free(map->job.allocator, stack);
}

static void find_floors(Map *map)
{
    const PawlSimTuning *tuning = pawl_sim_desc(map->proof->sim)->tuning;
    map->floors = (Space){&map->job, {.down = millimetres(tuning->crouch_height)}};
    for (size_t i = 0; i < map->level->brush_count; i++) {
        if (map->level->brushes[i].solid) {
            pawl_space_add_brush(&map->floors, &map->level->brushes[i],
                                 tuning->movement.min_ground_normal_y);
        }
    }
    /* A floor may be reached on one side of a locked door and not on the other. */
    for (uint32_t i = 0; i < map->proof->things.count; i++) {
        const Thing *thing = &map->proof->things.items[i];
        if (thing->role == ROLE_DOOR && thing->lock != NONE) {
            pawl_space_add_box(&map->floors, box_from_bounds(thing->bounds));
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
static void draw_floors(Map *map)
{
    uint32_t count = 0;
    uint64_t *heap = pawl_job_alloc(&map->job, map->floors.cell_count, sizeof *heap);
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
                          is_reached(map, cell) ? shade(share).text : "url(#unreachable)",
                          covers_reached(map, cell) ? " opacity=\"0.72\"" : "");
    }
    pawl_buffer_print(map->svg, "</g>\n");
    pawl_free(map->job.allocator, heap);
}

static void draw_line(Map *map, PawlVec3 from, PawlVec3 to, const char *colour)
{
    pawl_buffer_print(map->svg, "<path d=\"M%d %dL%d %d\" stroke=\"%s\"/>\n", centimetres(from.x),
                      centimetres(from.z), centimetres(to.x), centimetres(to.z), colour);
}

/* From each relay to its target, each key to its locks, and each mover to its far end. */
static void draw_links(Map *map)
{
    const Things *things = &map->proof->things;
    const Thing *keys[PAWL_MAX_KEYS] = {0};
    for (const Thing *thing = things->items + things->count; thing-- != things->items;) {
        if (thing->gives != NONE && (thing->role == ROLE_KEY || !keys[thing->gives])) {
            keys[thing->gives] = thing;
        }
    }
    pawl_buffer_print(
        map->svg, "<g id=\"links\" fill=\"none\" stroke-width=\"%d\" stroke-dasharray=\"%d\">\n",
        pixels(map, 2), pixels(map, 5));
    for (const Thing *thing = things->items; thing != things->items + things->count; thing++) {
        if (thing->target != NONE && things->items[thing->target].role != ROLE_NONE) {
            draw_line(map, thing->def->at, things->items[thing->target].def->at,
                      roles[thing->role].colour);
        }
        if (thing->lock != NONE && keys[thing->lock]) {
            draw_line(map, keys[thing->lock]->def->at, thing->def->at, "#c99400");
        }
        if (thing->travel.x != 0 || thing->travel.z != 0) {
            draw_line(map, thing->def->at, glms_vec3_add(thing->def->at, thing->travel),
                      roles[thing->role].colour);
            open_rect(map, box_rect(box_from_bounds(bounds_moved(thing->bounds, thing->travel))));
            pawl_buffer_print(map->svg, " stroke=\"%s\"/>\n", roles[thing->role].colour);
        }
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

static void open_circle(Map *map, PawlVec3 at, int radius_pixels)
{
    pawl_buffer_print(map->svg, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\"", centimetres(at.x),
                      centimetres(at.z), pixels(map, radius_pixels));
}

static void draw_thing(Map *map, const Thing *thing, bool out_of_reach)
{
    const PawlKind *kind = pawl_kinds_find(pawl_sim_kinds(map->proof->sim), thing->def->type);
    bool boxy = thing->role >= ROLE_DOOR && thing->role <= ROLE_EXIT;
    const char *colour = kind && kind->actor ? ACTOR_COLOUR : roles[thing->role].colour;
    pawl_buffer_print(map->svg, "<g><title>");
    pawl_buffer_append_markup_text(map->svg, pawl_thing_name(thing).text);
    pawl_buffer_print(map->svg, "</title>");
    if (boxy) {
        open_rect(map, box_rect(box_from_bounds(thing->bounds)));
        pawl_buffer_print(map->svg, " fill=\"%s\" fill-opacity=\"%s\" stroke=\"%s\"/>", colour,
                          thing->role == ROLE_TRIGGER ? "0.12" : "0.7", colour);
    } else {
        open_circle(map, thing->def->at,
                    thing->role == ROLE_KEY             ? 8
                    : colour == roles[ROLE_NONE].colour ? 2
                                                        : 5);
        pawl_buffer_print(map->svg, " fill=\"%s\" stroke=\"#fff\"/>", colour);
    }
    if (out_of_reach) {
        open_circle(map, thing->def->at, 13);
        pawl_buffer_print(map->svg,
                          " class=\"unreachable\" fill=\"none\" stroke=\"" ACTOR_COLOUR
                          "\" stroke-width=\"%d\"/>",
                          pixels(map, 3));
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

/* With a pale outline, drawn as a copy behind it since not every viewer has paint-order. */
static void draw_label(Map *map, PawlVec3 at, int below_pixels, const char *text)
{
    for (int front = 0; front < 2; front++) {
        pawl_buffer_print(map->svg, "<text x=\"%d\" y=\"%d\"%s>", centimetres(at.x),
                          centimetres(at.z) + pixels(map, below_pixels),
                          front ? "" : " stroke=\"#fff\"");
        pawl_buffer_append_markup_text(map->svg, text);
        pawl_buffer_print(map->svg, "</text>\n");
    }
}

static void draw_things(Map *map)
{
    const Things *things = &map->proof->things;
    pawl_buffer_print(map->svg, "<g id=\"entities\" stroke-width=\"%d\">\n", pixels(map, 1));
    for (uint32_t i = 0; i < things->count; i++) {
        draw_thing(map, &things->items[i], map->proof->out_of_reach[i]);
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

static void draw_labels(Map *map)
{
    const Things *things = &map->proof->things;
    pawl_buffer_print(map->svg,
                      "<g id=\"labels\" font-size=\"%d\" stroke-width=\"%d\" "
                      "stroke-linejoin=\"round\" text-anchor=\"middle\">\n",
                      pixels(map, 12), pixels(map, 3));
    int labels = 0;
    for (const Thing *thing = things->items;
         thing != things->items + things->count && labels < MAX_LABELS; thing++) {
        const PawlValue *properties = &thing->def->properties;
        const char *text = thing->gives != NONE       ? pawl_value_string(properties, "color", NULL)
                           : thing->role == ROLE_EXIT ? "exit"
                           : thing_moves(thing) || thing->role == ROLE_BUTTON ? thing->def->name
                           : strcmp(thing->def->type, pawl_player_spawn_kind.name) == 0 ? "start"
                                                                                        : NULL;
        if (text) {
            draw_label(map, thing->def->at, thing->role == ROLE_EXIT ? 4 : 24, text);
            labels++;
        }
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

static void draw_route(Map *map)
{
    const PawlProof *proof = &map->proof->result;
    pawl_buffer_print(
        map->svg,
        "<polyline id=\"route\" fill=\"none\" stroke=\"" ROUTE_COLOUR
        "\" stroke-width=\"%d\" stroke-linejoin=\"round\" stroke-linecap=\"round\" points=\"",
        pixels(map, 3));
    PawlVec3 last = {{INFINITY, 0, 0}};
    for (size_t i = 0; i < proof->step_count; i++) {
        if (glms_vec3_distance(last, proof->trail[i]) > 0.3f || i + 1 == proof->step_count) {
            last = proof->trail[i];
            pawl_buffer_print(map->svg, "%d,%d ", centimetres(last.x), centimetres(last.z));
        }
    }
    pawl_buffer_print(map->svg, "\"/>\n");
    if (proof->step_count > 0) {
        open_circle(map, proof->trail[0], 6);
        pawl_buffer_print(map->svg,
                          " fill=\"#fff\" stroke=\"" ROUTE_COLOUR "\" stroke-width=\"%d\"/>\n",
                          pixels(map, 3));
    }
}

/* Steps made on one spot stand in a row. */
static void draw_route_steps(Map *map)
{
    const PawlProof *proof = &map->proof->result;
    pawl_buffer_print(map->svg, "<g id=\"steps\" font-size=\"%d\" text-anchor=\"middle\">\n",
                      pixels(map, 11));
    float apart = (float)pixels(map, 19) / 100;
    PawlVec3 last = {{INFINITY, 0, 0}};
    int rank = 0;
    for (size_t i = 0; i < proof->route_count && i < MAX_LISTED_STEPS; i++) {
        PawlVec3 at = pawl_vec3(proof->route[i].feet.x, 0, proof->route[i].feet.z);
        rank = glms_vec3_distance(at, last) < apart ? rank + 1 : 0;
        at = last = rank ? last : at;
        at.x += apart * (float)rank;
        open_circle(map, at, 9);
        pawl_buffer_print(
            map->svg,
            " fill=\"" ROUTE_COLOUR
            "\"/><text x=\"%d\" y=\"%d\" fill=\"#fff\" font-weight=\"bold\">%zu</text>\n",
            centimetres(at.x), centimetres(at.z) + pixels(map, 4), i + 1);
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

static void panel_line(Map *map, int *y, const char *swatch, const char *text)
{
    if (swatch) {
        pawl_buffer_print(map->svg, "<rect y=\"%d\" width=\"12\" height=\"12\" fill=\"%s\"/>",
                          *y - 11, swatch);
    }
    pawl_buffer_print(map->svg, "<text x=\"%d\" y=\"%d\">", swatch ? 18 : 0, *y);
    pawl_buffer_append_markup_text(map->svg, text);
    pawl_buffer_print(map->svg, "</text>\n");
    *y += LINE_PIXELS;
}

static void draw_legend(Map *map, int *y)
{
    char line[48];
    for (int i = 4; i >= 0; i--) {
        float height = pawl_lerp(metres(map->lowest), metres(map->highest), (float)i / 4);
        pawl_format(line, sizeof line, "floor at %s m", pawl_length_text(height).text);
        panel_line(map, y, shade((float)i / 4).text, line);
    }
    panel_line(map, y, "url(#unreachable-key)", "out of reach");
    bool present[PAWL_COUNT(roles)] = {0};
    for (uint32_t i = 0; i < map->proof->things.count; i++) {
        present[map->proof->things.items[i].role] = true;
    }
    for (size_t role = ROLE_DOOR; role < PAWL_COUNT(roles); role++) {
        if (present[role]) {
            panel_line(map, y, roles[role].colour, roles[role].legend);
        }
    }
    panel_line(map, y, ACTOR_COLOUR, "actor");
    panel_line(map, y, NULL, "dashes: key to lock, switch to target");
}

static void draw_panel(Map *map)
{
    static const char *const verdicts[] = {"not proved completable", "completable",
                                           "cannot be completed"};
    const PawlProof *proof = &map->proof->result;
    char line[44];
    int y = MARGIN_PIXELS + 6;
    pawl_buffer_print(map->svg,
                      "<g id=\"legend\" font-size=\"13\" transform=\"translate(%d)\">\n<g "
                      "font-size=\"19\" font-weight=\"bold\">",
                      map->plan_width);
    pawl_format(line, 27, "%s", map->level->name);
    panel_line(map, &y, NULL, line);
    pawl_buffer_print(map->svg, "</g>");
    panel_line(map, &y, NULL, verdicts[proof->verdict]);
    pawl_format(line, sizeof line, "%s x %s m; x runs right, z down",
                pawl_length_text(roundf(metres(map->world.max[0] - map->world.min[0]))).text,
                pawl_length_text(roundf(metres(map->world.max[1] - map->world.min[1]))).text);
    panel_line(map, &y, NULL, line);
    y += LINE_PIXELS;
    draw_legend(map, &y);
    y += LINE_PIXELS;
    panel_line(map, &y, ROUTE_COLOUR,
               proof->verdict == PAWL_COMPLETABLE ? "route" : "furthest run");
    for (size_t i = 0; i < proof->route_count && i < MAX_LISTED_STEPS; i++) {
        pawl_format(line, sizeof line, "%zu. %s", i + 1, proof->route[i].text);
        panel_line(map, &y, NULL, line);
    }
    if (proof->route_count > MAX_LISTED_STEPS) {
        pawl_format(line, sizeof line, "and %zu more", proof->route_count - MAX_LISTED_STEPS);
        panel_line(map, &y, NULL, line);
    }
    pawl_buffer_print(map->svg, "</g>\n");
}

static void draw_hatching(Map *map, const char *id, int pitch)
{
    pawl_buffer_print(map->svg,
                      "<pattern id=\"%s\" width=\"%d\" height=\"%d\" "
                      "patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">"
                      "<rect width=\"%d\" height=\"%d\" fill=\"#f6dcdc\"/><rect width=\"%d\" "
                      "height=\"%d\" fill=\"#d98c8c\"/></pattern>\n",
                      id, pitch, pitch, pitch, pitch, (pitch + 2) / 3, pitch);
}

static void draw(Map *map)
{
    int64_t width = (map->world.max[0] - map->world.min[0]) / 10;
    int64_t depth = (map->world.max[1] - map->world.min[1]) / 10;
    map->pixel = int_max((int32_t)((width > depth ? width : depth) * 100 / PLAN_PIXELS), 200);
    map->plan_width = (int)(width * 100 / map->pixel) + 2 * MARGIN_PIXELS;
    map->plan_height = (int)(depth * 100 / map->pixel) + 2 * MARGIN_PIXELS;
    int listed = (int)int_min((int32_t)map->proof->result.route_count, MAX_LISTED_STEPS);
    int full_width = map->plan_width + PANEL_PIXELS;
    int full_height = int_max(map->plan_height, 2 * MARGIN_PIXELS + (25 + listed) * LINE_PIXELS);
    pawl_buffer_print(map->svg,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                      "viewBox=\"0 0 %d %d\" "
                      "font-family=\"sans-serif\" fill=\"#1b1e24\">\n<title>",
                      full_width, full_height, full_width, full_height);
    pawl_buffer_append_markup_text(map->svg, map->level->name);
    pawl_buffer_print(map->svg, "</title>\n<defs>\n");
    draw_hatching(map, "unreachable", pixels(map, 8));
    draw_hatching(map, "unreachable-key", 5);
    pawl_buffer_print(map->svg,
                      "</defs>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
                      "<svg width=\"%d\" height=\"%d\" viewBox=\"%d %d %d %d\">\n",
                      map->plan_width, map->plan_height,
                      map->world.min[0] / 10 - pixels(map, MARGIN_PIXELS),
                      map->world.min[1] / 10 - pixels(map, MARGIN_PIXELS),
                      pixels(map, map->plan_width), pixels(map, map->plan_height));
    draw_floors(map);
    draw_links(map);
    draw_things(map);
    draw_route(map);
    draw_labels(map);
    draw_route_steps(map);
    pawl_buffer_print(map->svg, "</svg>\n");
    draw_panel(map);
    pawl_buffer_print(map->svg, "</svg>\n");
}

bool pawl_proof_map(const PawlProof *proof, PawlBuffer *svg, PawlError *error)
{
    const Proof *whole = (const Proof *)proof;
    Map map = {whole, pawl_sim_level(whole->sim), svg, {whole->job.allocator, MAP_WORK}};
    map.world = box_from_bounds(pawl_things_bounds(&whole->things, map.level));
    find_floors(&map);
    if (!map.job.failed) {
        draw(&map);
    }
    pawl_space_free(&map.floors);
    pawl_free(map.job.allocator, map.shown);
    pawl_box_tree_free(&map.reached, map.job.allocator);
    if (map.job.out_of_memory || svg->failed) {
        return pawl_fail_memory(error);
    }
    return !map.job.failed ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, "$.brushes",
                     "too many brushes cross or overlap each other to draw the floors");
}
