/* The stages of a bake, which work in whole millimetres. bake.c describes the method. */
#ifndef PAWL_NAV_BAKE_H
#define PAWL_NAV_BAKE_H

#include "mesh.h"
#include "polygon.h"
#include "util/heap.h"

#define EVERYWHERE ((Box){{INT32_MIN, INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX, INT32_MAX}})

/* Its sides, and a bevel for each corner of its outline along each axis. */
enum { MAX_BRUSH_PLANES = PAWL_MAX_CONVEX_PLANES + 3 * PAWL_MAX_CONVEX_CORNERS };

typedef enum Facing { FACING_UP, FACING_DOWN, FACING_SIDEWAYS } Facing;

/* A side or a bevel that cuts a brush's box. */
typedef struct BrushPlane {
    Linear linear; /* its height or, if it faces sideways, the half-plane behind it */
    double slope;  /* of that */
    int32_t rise;  /* from its lowest corner on the brush to its highest */
    Facing facing;
} BrushPlane;

/* A solid brush of the level, or an obstacle. */
typedef struct BakeBrush {
    Box box;
    const BrushPlane *planes;
    float gentlest_slope;  /* of its faces that look up */
    float corner_inset[4]; /* how far it stays from each corner of its box, in x plus z */
    uint16_t plane_count;
    /* These three are for a patch of terrain (ground.c), whose one plane is its top. */
    uint8_t terrain; /* 1 + its index; 0 for any other brush */
    uint8_t rim;     /* as in Patch */
    float steepest_slope;
    bool no_floor : 1;  /* nothing is routed over its top */
    bool slanted : 1;   /* it is no rectangle, seen from above */
    bool overhangs : 1; /* a plane faces down */
} BakeBrush;

/* An Area in millimetres, with what is needed to connect it or cut it again. */
typedef struct BakeArea {
    Rect rect;
    Linear top;
    uint32_t brush;          /* whose top it is */
    int32_t clear_to;        /* nothing hangs over it below this height */
    int32_t lowest, highest; /* of its top */
    uint8_t corner_count;    /* 0: it is `rect` */
    bool brink;
    Point corners[FLOOR_CORNERS];
} BakeArea;

/* A way from one area to another, which becomes a Portal in each. */
typedef struct Connection {
    uint32_t from;
    Portal portal; /* as `from` has it */
} Connection;

/* A stretch of a line. */
typedef struct Span {
    double low, high;
} Span;

typedef struct Bake {
    Job job;
    size_t area_limit;
    Box region;

    BakeBrush *brushes; /* the level's, and then any obstacles */
    size_t brush_capacity;
    uint32_t level_brush_count;
    PAWL_ARRAY(BrushPlane) planes; /* of the level's */
    BoxTree brush_tree;            /* over the level's */
    const BoxGrid *obstacles;      /* over the rest, numbered from 0; NULL: there are none */
    uint32_t obstacle_limit;       /* those numbered from here on are ignored */
    uint64_t *obstacle_heap;       /* working room for a BrushWalk */

    /* The class being baked. */
    PawlNavClass body;
    int32_t radius, height, step, drop;
    float slope_limit; /* the least gradient that it cannot walk */
    bool *rounded;     /* for each brush: it is grown with its corners cut off */

    PAWL_ARRAY(BakeArea) areas;
    PAWL_ARRAY(Connection) connections;

    /* Working room. */
    CornerPool pool;
    Polygons cutters, pieces, supports, brinks, firm;
    PAWL_ARRAY(uint32_t) beneath;
    PAWL_ARRAY(Span) spans;
} Bake;

/* brushes.c */

/* False if the solid has no volume. `planes` has room for `capacity`, which should be no less than
 * the solid's planes and three times its corners. */
bool pawl_bake_solid(const PawlConvex *convex, BakeBrush *baked, BrushPlane *planes,
                     uint32_t capacity);
bool pawl_bake_brush(const PawlBrush *brush, BakeBrush *baked, BrushPlane *planes,
                     uint32_t capacity);
/* Fills `brushes`, `planes` and `brush_tree`. */
void pawl_bake_level_brushes(Bake *bake, const PawlNavDesc *desc);

/* The place of the next of the level's brushes, with room for its planes after the last. It counts
 * once it is added to `level_brush_count`. NULL once the job has failed. */
BakeBrush *pawl_bake_room_for_brush(Bake *bake, uint32_t planes);

/* ground.c */

void pawl_bake_add_meshes(Bake *bake, const PawlNavDesc *desc);
/* `brush_tree` must be over the brushes so far. */
void pawl_bake_add_terrains(Bake *bake, const PawlNavDesc *desc);

static inline bool is_walked_patch(const Bake *bake, const BakeBrush *brush)
{
    return brush->terrain && brush->steepest_slope < bake->slope_limit;
}

/* growth.c */

void pawl_bake_set_class(Bake *bake, PawlNavClass body);
/* How far a brush reaches to decide whether another is rounded. */
Box pawl_bake_rounding_reach(const Bake *bake, Box box);
bool pawl_bake_needs_rounding(Bake *bake, uint32_t brush);
/* How far below the feet a brush may be and still support the body. */
int32_t pawl_bake_support_depth(const Bake *bake, const BakeBrush *brush);

/* A brush, grown by a body. Its bounds are numbered: its top, its bottom, its planes, and then any
 * that cut off its corners. Its four upright sides are those of `rect`. */
typedef struct GrownBrush {
    const BakeBrush *brush;
    Rect rect;
    uint32_t bound_count;
    int32_t radius, up, down;
} GrownBrush;

enum { TOP_BOUND, BOTTOM_BOUND, FIRST_PLANE_BOUND };

typedef struct Bound {
    Linear linear; /* as in BrushPlane */
    Facing facing;
    bool walkable;
} Bound;

/* `radius` is sideways. */
static inline GrownBrush grown_brush(const Bake *bake, uint32_t index, int32_t radius, int32_t up,
                                     int32_t down)
{
    const BakeBrush *brush = &bake->brushes[index];
    Rect rect = rect_grown(box_rect(brush->box), radius, radius);
    for (int axis = 0; axis < 2 && is_walked_patch(bake, brush); axis++) {
        rect.min[axis] += brush->rim & 1 << axis ? 0 : radius;
        rect.max[axis] -= brush->rim & 4 << axis ? 0 : radius;
    }
    return (GrownBrush){.brush = brush,
                        .rect = rect,
                        .bound_count = FIRST_PLANE_BOUND + brush->plane_count +
                                       (radius > 0 && bake->rounded[index] ? 4U : 0),
                        .radius = radius,
                        .up = up,
                        .down = down};
}

/* The places at which the body's feet cannot be. */
static inline GrownBrush brush_in_the_way(const Bake *bake, uint32_t index)
{
    return grown_brush(bake, index, bake->radius, 0, bake->height);
}

Bound pawl_bake_bound(const Bake *bake, const GrownBrush *grown, uint32_t number);

/* The half-plane in which a bound does not keep the brush out from between two surfaces. */
static inline Linear bound_half_plane(Bound bound, Linear lower, Linear upper)
{
    return bound.facing == FACING_UP     ? linear_sub(lower, bound.linear)
           : bound.facing == FACING_DOWN ? linear_sub(bound.linear, upper)
                                         : bound.linear;
}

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

/* pieces.c */

/* Appends a piece of floor to `areas`, in as many parts as it takes. They are like `model`. */
void pawl_bake_add_piece(Bake *bake, const BakeArea *model, Polygon piece);
/* Sets `rect`, `lowest` and `highest` to those of a polygon on its `top`. */
void pawl_bake_measure(const Bake *bake, BakeArea *area, Polygon polygon);
/* With no portals yet. `outline` is used only if it has corners. */
Area pawl_bake_finish_area(const BakeArea *area, Outline *outline);

/* floors.c. Both append to `areas`. */

/* The areas on top of a brush. */
void pawl_bake_floor(Bake *bake, uint32_t brush);
/* What the obstacles leave of an area that was baked without them, within its `rect`. */
void pawl_bake_cut_area(Bake *bake, const BakeArea *area);

static inline Box bake_area_box(const BakeArea *area)
{
    return rect_box(area->rect, area->lowest, area->highest);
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

/* A connection as the area that it leads to has it. */
Portal pawl_portal_in(const Connection *connection);
/* Sets where bodies aim in a portal of `area`, and in `back`, its other side if it is a walk. Both
 * areas must have all their portals. */
void pawl_portal_aim(const Mesh *mesh, const Area *area, Portal *portal, Portal *back);
/* Gives the mesh, which has its areas, the connections as portals. */
void pawl_bake_portals(Bake *bake, Mesh *mesh);

#endif
