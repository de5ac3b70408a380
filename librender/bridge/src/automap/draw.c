/* Drawing the map. Open ground goes first, then other storeys, dim, and the player's own last. */
#include "automap_internal.h"

#include <pawl/bridge/level_view.h>

#define STOREY_BELOW 2.6f /* metres from the feet that still count as this storey */
#define STOREY_ABOVE 2.2f
#define PLANS_A_FRAME 24
#define EDGE_MARGIN 26
#define FURTHEST_OFF_CENTRE 0.35f /* of the area, for the player */

enum {
    COLOR_DARK = 0x0C0C10,
    COLOR_FLOOR = 0x685C4C,
    COLOR_GROUND = 0x4C5C3C,
    COLOR_LIQUID = 0x28608C,
    COLOR_HARMFUL = 0xB04814,
    COLOR_WALL = 0xF0E4C4,
    COLOR_LEDGE = 0x988C74,
    COLOR_DOOR = 0xB08858,
    COLOR_PLATFORM = 0x58A8A0,
    COLOR_EXIT = 0x58E070,
};

typedef struct Pen {
    const PawlAutomap *map;
    PawlCanvas *canvas;
    const PawlAutomapView *view;
    float weight;
} Pen;

static Pen pen_for(const PawlAutomap *map, PawlCanvas *canvas, const PawlAutomapView *view)
{
    return (Pen){
        .map = map, .canvas = canvas, .view = view, .weight = view->weight > 0 ? view->weight : 1};
}

static PawlVec2 place_of(const PawlAutomapView *view, float x, float z)
{
    PawlVec2 centre = pawl_rect_centre(view->area);
    return pawl_vec2(centre.x + (x - view->centre.x) * view->scale,
                     centre.y + (z - view->centre.y) * view->scale);
}

/* Moved towards the middle until it is in the area. */
static PawlVec2 place_within(const Pen *pen, PawlVec3 point)
{
    PawlRect room = pawl_rect_grow(pen->view->area, -EDGE_MARGIN * pen->weight);
    PawlVec2 centre = pawl_rect_centre(room);
    PawlVec2 way = glms_vec2_sub(place_of(pen->view, point.x, point.z), centre);
    float excess = 2 * pawl_max(fabsf(way.x) / room.w, fabsf(way.y) / room.h);
    return glms_vec2_add(centre, glms_vec2_divs(way, pawl_max(excess, 1)));
}

static bool is_in_view(const PawlAutomapView *view, const Block *block)
{
    PawlVec2 corner = place_of(view, (float)block->x * BLOCK_SIDE, (float)block->z * BLOCK_SIDE);
    float side = BLOCK_SIDE * view->scale;
    PawlRect area = view->area;
    return block->seen.count > 0 &&
           pawl_rect_contains(pawl_rect(area.x - side, area.y - side, area.w + side, area.h + side),
                              corner);
}

void pawl_automap_frame(const PawlAutomap *map, PawlAutomapView *view, float least, float most)
{
    const PawlVec2 feet = pawl_vec2(view->feet.x, view->feet.z);
    const PawlVec2 room = pawl_vec2(view->area.w, view->area.h);
    PawlVec2 low = feet;
    PawlVec2 high = feet;
    for (size_t i = 0; i < map->blocks.count; i++) {
        const Block *block = &map->blocks.items[i];
        PawlVec2 corner = pawl_vec2((float)block->x * BLOCK_SIDE, (float)block->z * BLOCK_SIDE);
        if (block->seen.count > 0) {
            low = glms_vec2_minv(low, corner);
            high = glms_vec2_maxv(high, glms_vec2_adds(corner, BLOCK_SIDE));
        }
    }
    PawlVec2 fit = glms_vec2_div(room, glms_vec2_adds(glms_vec2_sub(high, low), 1));
    view->scale = pawl_clamp(pawl_min(fit.x, fit.y), least, most);
    for (int axis = 0; axis < 2; axis++) {
        float leeway = FURTHEST_OFF_CENTRE * room.raw[axis] / view->scale;
        view->centre.raw[axis] = pawl_clamp((low.raw[axis] + high.raw[axis]) / 2,
                                            feet.raw[axis] - leeway, feet.raw[axis] + leeway);
    }
}

static bool is_on_storey(const Pen *pen, float low, float high)
{
    return high > pen->view->feet.y - STOREY_BELOW && low < pen->view->feet.y + STOREY_ABOVE;
}

/* Open ground has no storeys, and a liquid reaches from its bed to its surface. */
static bool is_near(const Pen *pen, const Patch *patch)
{
    float height = patch->middle.y;
    return patch->is_ground
               ? is_on_storey(pen, height - 3, height + 12)
               : is_on_storey(pen, height, patch->liquid ? patch->liquid->bounds.max.y : height);
}

static PawlColor dimmed(PawlColor color, bool near)
{
    return pawl_color_mix(color, pawl_rgb(COLOR_DARK), near ? 0 : 0.5f);
}

/* Higher is lighter, and slopes are lit from the top left. */
static PawlColor floor_color(const Pen *pen, const Patch *patch)
{
    if (patch->liquid) {
        return pawl_rgb(patch->liquid->harms ? COLOR_HARMFUL : COLOR_LIQUID);
    }
    float rise = (patch->middle.y - pen->view->feet.y) * (patch->is_ground ? 0.03f : 0.12f);
    float light = 1 + pawl_clamp(rise, -0.3f, 0.3f) - 0.3f * (patch->normal.x + patch->normal.z);
    PawlColor color = pawl_rgb(patch->is_ground ? COLOR_GROUND : COLOR_FLOOR);
    return (PawlColor){color.r * light, color.g * light, color.b * light, 1};
}

static void draw_floor(const Pen *pen, const Block *block, const Patch *patch, bool near)
{
    PawlVec2 corners[MAX_OUTLINE_CORNERS];
    for (uint32_t i = 0; i < patch->corner_count; i++) {
        PawlVec2 corner = block->corners.items[patch->first_corner + i];
        corners[i] = place_of(pen->view, corner.x, corner.y);
    }
    pawl_draw_polygon(pen->canvas, corners, patch->corner_count,
                      dimmed(floor_color(pen, patch), near));
}

/* A door that has been seen is drawn as one, and no longer as a wall. */
static bool still_stands(const Pen *pen, const Mark *owner)
{
    const PawlSim *sim = pen->map->sim;
    return !owner || (!owner->seen && pawl_entity_exists(sim, pawl_entity_of_def(sim, owner->def)));
}

static void draw_edges(const Pen *pen, const Block *block, const Patch *patch, bool near,
                       bool walls)
{
    for (uint32_t i = 0; i < patch->edge_count; i++) {
        const Edge *edge = &block->edges.items[patch->first_edge + i];
        if (edge->is_wall == walls && still_stands(pen, edge->owner)) {
            pawl_draw_segment(pen->canvas, place_of(pen->view, edge->from.x, edge->from.y),
                              place_of(pen->view, edge->to.x, edge->to.y),
                              (walls && near ? 2 : 1) * pen->weight,
                              dimmed(pawl_rgb(walls ? COLOR_WALL : COLOR_LEDGE), near));
        }
    }
}

typedef enum Layer { LAYER_GROUND, LAYER_LIQUIDS, LAYER_FLOORS, LAYER_LEDGES, LAYER_WALLS } Layer;

static Layer layer_of(const Patch *patch)
{
    return patch->is_ground ? LAYER_GROUND : patch->liquid ? LAYER_LIQUIDS : LAYER_FLOORS;
}

static void draw_layer(const Pen *pen, Layer layer, bool near)
{
    for (size_t index = 0; index < pen->map->blocks.count; index++) {
        const Block *block = &pen->map->blocks.items[index];
        size_t count = is_in_view(pen->view, block) ? block->patches.count : 0;
        for (size_t i = 0; i < count; i++) {
            const Patch *patch = &block->patches.items[i];
            if (!patch->seen || is_near(pen, patch) != near) {
                continue;
            }
            if (layer >= LAYER_LEDGES) {
                draw_edges(pen, block, patch, near, layer == LAYER_WALLS);
            } else if (layer == layer_of(patch)) {
                draw_floor(pen, block, patch, near);
            }
        }
    }
}

static PawlColor key_color(const char *name)
{
    PawlVec3 tint = glms_vec3_clamp(pawl_key_tint(name), 0, 1);
    return (PawlColor){sqrtf(tint.x), sqrtf(tint.y), sqrtf(tint.z), 1};
}

/* The cross-section of each of its solids, half way up. */
static void draw_footprint(const Pen *pen, const Mark *mark, PawlVec3 offset, PawlColor color)
{
    for (uint32_t i = 0; i < mark->solid_count; i++) {
        const PawlConvex *solid = &mark->solids[i].convex;
        Outline whole =
            pawl_outline_on_plane(pawl_convex_bounds(solid), solid->centre, pawl_vec3(0, 1, 0));
        Outline outline = pawl_outline_within(&whole, solid, 0);
        PawlVec2 corners[MAX_OUTLINE_CORNERS];
        for (uint32_t j = 0; j < outline.count; j++) {
            corners[j] = place_of(pen->view, outline.corners[j].x + offset.x,
                                  outline.corners[j].z + offset.z);
        }
        pawl_draw_polygon(pen->canvas, corners, outline.count, dimmed(color, false));
        for (uint32_t j = 0; j < outline.count; j++) {
            pawl_draw_segment(pen->canvas, corners[j], corners[(j + 1) % outline.count],
                              (mark->key ? 4.5f : 2) * pen->weight, color);
        }
    }
}

static void draw_mover(const Pen *pen, const Mark *mark, PawlEntity entity)
{
    const PawlSim *sim = pen->map->sim;
    PawlVec3 size = glms_vec3_sub(mark->bounds.max, mark->bounds.min);
    bool is_floor = mark->kind == MARK_PLATFORM || size.y < pawl_min(size.x, size.z);
    PawlBounds now =
        mark->kind == MARK_PLATFORM
            ? pawl_collider_bounds(pawl_sim_physics(sim), pawl_entity_collider(sim, entity))
            : mark->bounds;
    PawlColor color =
        mark->key ? key_color(mark->key) : pawl_rgb(is_floor ? COLOR_PLATFORM : COLOR_DOOR);
    bool near = is_on_storey(pen, now.min.y, is_floor ? now.max.y : now.min.y + 1);
    draw_footprint(pen, mark, glms_vec3_sub(now.min, mark->bounds.min),
                   pawl_color_mix(color, pawl_rgb(COLOR_DARK), near ? 0 : 0.45f));
}

static void draw_key(const Pen *pen, PawlVec2 at, PawlColor color)
{
    static const PawlVec2 strokes[][2] = {
        {{{-2, 0}}, {{10, 0}}}, {{{5, 0}}, {{5, 4}}}, {{{10, 0}}, {{10, 4}}}};
    pawl_canvas_push(pen->canvas);
    pawl_canvas_translate(pen->canvas, at);
    pawl_canvas_scale(pen->canvas, pawl_vec2(0, 0), pen->weight);
    pawl_draw_disc(pen->canvas, pawl_vec2(0, 0), 15, pawl_rgba(COLOR_DARK, 0.8f));
    pawl_draw_frame(pen->canvas, pawl_rect(-12, -6, 12, 12), 6, 3, color);
    for (size_t i = 0; i < PAWL_COUNT(strokes); i++) {
        pawl_draw_segment(pen->canvas, strokes[i][0], strokes[i][1], 3, color);
    }
    pawl_canvas_pop(pen->canvas);
}

static void draw_exit(const Pen *pen, PawlVec2 at)
{
    PawlRect sign = pawl_rect_around(at, 48 * pen->weight, 24 * pen->weight);
    pawl_draw_box(pen->canvas, sign, 4, pawl_rgb(COLOR_EXIT));
    if (pen->view->font) {
        const PawlTextStyle style = {.font = pen->view->font,
                                     .size = 17 * pen->weight,
                                     .color = pawl_rgb(COLOR_DARK),
                                     .align = PAWL_ALIGN_CENTRE};
        pawl_draw_text(pen->canvas, &style, at, "EXIT");
    }
}

/* Keys and exits are signs, which go over the rest. */
static void draw_marks(const Pen *pen, bool signs)
{
    const PawlAutomap *map = pen->map;
    for (const Mark *mark = map->marks; mark < map->marks + map->mark_count; mark++) {
        PawlEntity entity = pawl_entity_of_def(map->sim, mark->def);
        if (!mark->seen || (mark->kind >= MARK_KEY) != signs ||
            !pawl_entity_exists(map->sim, entity)) {
            continue;
        }
        PawlVec2 at = place_within(pen, pawl_entity_position(map->sim, entity));
        if (mark->kind == MARK_EXIT) {
            draw_exit(pen, at);
        } else if (mark->kind != MARK_KEY) {
            draw_mover(pen, mark, entity);
        } else if (!pawl_is_hidden_from(map->sim, entity, pen->view->seat)) {
            draw_key(pen, at, key_color(mark->key));
        }
    }
}

void pawl_automap_draw(PawlAutomap *map, PawlCanvas *canvas, const PawlAutomapView *view)
{
    const Pen pen = pen_for(map, canvas, view);
    for (size_t i = 0, plans = 0; i < map->blocks.count && plans < PLANS_A_FRAME; i++) {
        if (is_in_view(view, &map->blocks.items[i]) && !map->blocks.items[i].planned) {
            pawl_automap_plan(map, &map->blocks.items[i]); /* it came from a save */
            plans++;
        }
    }
    pawl_canvas_push(canvas);
    pawl_canvas_clip(canvas, view->area);
    draw_layer(&pen, LAYER_GROUND, false);
    draw_layer(&pen, LAYER_GROUND, true);
    for (int near = 0; near < 2; near++) {
        for (Layer layer = LAYER_LIQUIDS; layer <= LAYER_WALLS; layer++) {
            draw_layer(&pen, layer, near);
        }
    }
    draw_marks(&pen, false);
    draw_marks(&pen, true);
    pawl_canvas_pop(canvas);
}

void pawl_automap_draw_arrow(PawlCanvas *canvas, const PawlAutomapView *view, PawlVec3 feet,
                             float yaw, PawlColor color)
{
    static const PawlVec2 corners[] = {{{0, 4}}, {{-8, 9}}, {{0, -12}}, {{8, 9}}};
    const Pen pen = pen_for(NULL, canvas, view);
    pawl_canvas_push(canvas);
    pawl_canvas_translate(canvas, place_within(&pen, feet));
    pawl_canvas_rotate(canvas, pawl_vec2(0, 0), -yaw);
    pawl_canvas_scale(canvas, pawl_vec2(0, 0), pen.weight);
    pawl_draw_polygon(canvas, corners, 3, color);
    pawl_draw_polygon(canvas, (PawlVec2[]){corners[0], corners[2], corners[3]}, 3, color);
    for (size_t i = 0; i < PAWL_COUNT(corners); i++) {
        pawl_draw_line(canvas, corners[i], corners[(i + 1) % PAWL_COUNT(corners)], 2,
                       pawl_rgb(COLOR_DARK));
    }
    pawl_canvas_pop(canvas);
}
