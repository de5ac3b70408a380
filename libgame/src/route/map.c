/* The map's frame and legend. */
#include "map.h"

#include <pawl/core/text.h>

enum {
    PLAN_PIXELS = 1100, /* on its longer side */
    PANEL_PIXELS = 300,
    MARGIN_PIXELS = 40,
    LINE_PIXELS = 18,
    MAP_WORK = 1000000000,
};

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
        panel_line(map, y, pawl_map_shade((float)i / 4).text, line);
    }
    if (map->proof->plain) {
        panel_line(map, y, "url(#unreachable-key)", "out of reach");
    }
    bool present[PAWL_COUNT(pawl_role_looks)] = {0};
    for (uint32_t i = 0; i < map->proof->objects.count; i++) {
        present[map->proof->objects.items[i].role] = true;
    }
    for (size_t role = ROLE_DOOR; role < PAWL_COUNT(pawl_role_looks); role++) {
        if (present[role]) {
            panel_line(map, y, pawl_role_looks[role].colour, pawl_role_looks[role].legend);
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
    (map->proof->plain ? pawl_map_draw_floors : pawl_map_draw_faces)(map);
    pawl_map_draw_marks(map);
    pawl_buffer_print(map->svg, "</svg>\n");
    draw_panel(map);
    pawl_buffer_print(map->svg, "</svg>\n");
}

/* Brushes that are not solid do not count: a backdrop may be far larger than the level. */
static PawlBounds bounds_of_play(const LevelObjects *objects, const PawlLevel *level)
{
    PawlLevel with_one_brush = *level;
    PawlBounds solids = {0};
    bool any = false;
    for (size_t i = 0; i < level->brush_count; i++) {
        if (level->brushes[i].solid) {
            PawlBounds one = pawl_brush_bounds(&level->brushes[i]);
            solids = any ? pawl_bounds_join(solids, one) : one;
            any = true;
            with_one_brush.brushes = &level->brushes[i];
            with_one_brush.brush_count = 1;
        }
    }
    PawlBounds rest = pawl_objects_bounds(objects, &with_one_brush);
    return any ? pawl_bounds_join(solids, rest) : rest;
}

bool pawl_proof_map(const PawlProof *proof, PawlBuffer *svg, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    const Proof *whole = (const Proof *)proof;
    Map map = {whole, pawl_sim_level(whole->sim), svg, {whole->job.allocator, MAP_WORK}};
    map.world = box_from_bounds(bounds_of_play(&whole->objects, map.level));
    map.floors.job = &map.job;
    (whole->plain ? pawl_map_find_floors : pawl_map_find_faces)(&map);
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
