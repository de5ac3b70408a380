/* The stages of a bake, which work in whole millimetres. bake.c describes the method. */
#ifndef PAWL_NAV_BAKE_H
#define PAWL_NAV_BAKE_H

#include "mesh.h"
#include "util/heap.h"
#include "util/job.h"
#include "util/millimetres.h"

#define EVERYWHERE ((Box){{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}})

enum { MAX_ROUNDING_STEPS = 32, MAX_GROWN_PARTS = 2 * MAX_ROUNDING_STEPS };

typedef PAWL_ARRAY(Rect) Rects;

/* A solid brush of the level, or an obstacle. */
typedef struct BakeBrush {
    Box box;
    Surface top;
    bool no_floor; /* nothing is routed over its top */
} BakeBrush;

/* A brush grown by the body's half width, or one part of that. */
typedef struct GrownBrush {
    Rect rect;
    Surface top;
    uint32_t brush;
    uint8_t part;
    bool walkable;
} GrownBrush;

/* An Area in millimetres, with what is needed to connect it or cut it again. */
typedef struct BakeArea {
    Rect rect;
    Surface top;
    uint32_t brush;   /* whose top it is */
    int32_t clear_to; /* nothing hangs over it below this height */
    bool brink;
} BakeArea;

/* A way from one area to another, which becomes a Portal in each. */
typedef struct Connection {
    uint32_t from, to;
    int32_t line, low, high;
    uint32_t link;
    uint8_t kind, axis;
    int8_t sign;
} Connection;

typedef struct Bake {
    Job job;
    size_t area_limit;
    Box region;

    BakeBrush *brushes; /* the level's, and then any obstacles */
    uint32_t level_brush_count;
    BoxTree brush_tree;       /* over the level's */
    const BoxGrid *obstacles; /* over the rest, numbered from 0; NULL: there are none */
    uint32_t obstacle_limit;  /* those numbered from here on are ignored */
    uint64_t *obstacle_heap;  /* working room for a BrushWalk */

    /* The class being baked. */
    PawlNavClass body;
    int32_t radius, height, step, drop;
    int32_t rounding[MAX_ROUNDING_STEPS][2]; /* how far each part of a rounded brush is grown */
    int32_t rounding_steps;
    bool *rounded; /* for each brush: it is grown with rounded corners */

    PAWL_ARRAY(BakeArea) areas;
    PAWL_ARRAY(Connection) connections;
    Rects cutters, pieces, supports, brinks, firm;
} Bake;

/* brushes.c */

/* False if the brush has no volume. */
bool pawl_bake_brush(const PawlBrush *brush, BakeBrush *baked);
/* Fills `brushes` and `brush_tree`. */
void pawl_bake_level_brushes(Bake *bake, const PawlNavDesc *desc);
void pawl_bake_set_class(Bake *bake, PawlNavClass body);
/* How far a brush reaches to decide whether another is rounded. */
Box pawl_bake_rounding_reach(const Bake *bake, Box box);
bool pawl_bake_needs_rounding(Bake *bake, uint32_t brush);
/* How far below the feet a top with this slope may be and still support the body. */
int32_t pawl_bake_support_depth(const Bake *bake, double slope);
/* Returns the number of parts. */
uint32_t pawl_bake_grow(const Bake *bake, uint32_t brush, GrownBrush parts[MAX_GROWN_PARTS]);

/* Visits, in ascending order, the brushes that overlap or touch a box. One walk at a time. */
typedef struct BrushWalk {
    TreeWalk level;
    uint32_t obstacles_left;
} BrushWalk;

/* Queues the obstacles that touch a box for brush_next, and returns their number. */
uint32_t pawl_bake_find_obstacles(Bake *bake, Box box);

static inline BrushWalk brush_walk(Bake *bake, Box box)
{
    return (BrushWalk){tree_walk(&bake->brush_tree, box),
                       bake->obstacles ? pawl_bake_find_obstacles(bake, box) : 0};
}

static inline BrushWalk obstacle_walk(Bake *bake, Box box)
{
    return (BrushWalk){.obstacles_left = pawl_bake_find_obstacles(bake, box)};
}

static inline bool brush_next(Bake *bake, BrushWalk *walk, uint32_t *brush)
{
    if (tree_next(&walk->level, brush)) {
        return true;
    }
    if (walk->obstacles_left == 0) {
        return false;
    }
    *brush = bake->level_brush_count + heap_pop(bake->obstacle_heap, --walk->obstacles_left);
    return true;
}

/* subtract.c */

/* Appends to `out` rectangles that cover `rect` less `cutters`, which is left as it was. */
void pawl_bake_subtract(Bake *bake, Rect rect, Rects *cutters, Rects *out);

/* floors.c. The first two append to `areas`. */

/* The areas on top of a brush. */
void pawl_bake_floor(Bake *bake, uint32_t brush);
/* What the obstacles leave of an area that was baked without them. */
void pawl_bake_cut_area(Bake *bake, BakeArea area);
/* With no portals yet. */
Area pawl_bake_finish_area(const BakeArea *area);

static inline Box bake_area_box(const BakeArea *area)
{
    return rect_box(area->rect, surface_lowest(area->top, area->rect),
                    surface_highest(area->top, area->rect));
}

/* An obstacle matters to the areas that it stands on, and to those that a body could drop to past
 * it. These two give the same relation from its two sides. */
static inline Box obstacles_affecting(const Bake *bake, Box area)
{
    return rect_box(rect_grown(box_rect(area), bake->radius, bake->radius), area.min[2] + 1,
                    area.max[2] + bake->height + bake->drop + 2);
}

static inline Box areas_affected_by(const Bake *bake, Box obstacle)
{
    return rect_box(rect_grown(box_rect(obstacle), bake->radius, bake->radius),
                    obstacle.min[2] - bake->height - bake->drop - 2, obstacle.max[2] - 1);
}

/* connections.c. Both append to `connections`. */

typedef struct NumberedArea {
    const BakeArea *area;
    uint32_t number;
} NumberedArea;

/* The drops from one area to another, and the walks whose low side is `from`. */
void pawl_bake_connect(Bake *bake, NumberedArea from, NumberedArea to);
/* All those among `areas`, which `tree` is over. */
void pawl_bake_connect_all(Bake *bake, const BoxTree *tree);

/* portals.c */

/* A connection as its `from` area has it, and as its `to` area has it. */
Portal pawl_portal_out(const Connection *connection, const Mesh *mesh);
Portal pawl_portal_in(const Connection *connection, const Mesh *mesh);
/* Sets where bodies aim in a portal of `area`, and in `back`, its other side if it is a walk. Both
 * areas must have all their portals. */
void pawl_portal_aim(const Mesh *mesh, const Area *area, Portal *portal, Portal *back);
/* Gives the mesh, which has its areas, the connections as portals. */
void pawl_bake_portals(Bake *bake, Mesh *mesh);

#endif
