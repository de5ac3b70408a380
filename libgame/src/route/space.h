/* All the free space among some boxes, as upright cells that each have one floor and one ceiling.
 * In millimetres; axis 0 is x and axis 1 is z. */
#ifndef PAWL_ROUTE_SPACE_H
#define PAWL_ROUTE_SPACE_H

#include "util/job.h"
#include "util/millimetres.h"

#include <pawl/game/brush.h>

#define SKY (1 << 26)

typedef enum FloorKind { FLOOR_FIRM, FLOOR_STEEP, FLOOR_VOID } FloorKind;

typedef struct Blocker {
    Box box;
    int32_t slack; /* how far above the box the true top may be */
    FloorKind kind;
    PawlRamp ramp; /* the way up the slope that it stands for */
    bool askew;    /* that slope rises along neither axis */
} Blocker;

/* What the slanted sides of some solids can do to a body. */
typedef struct Slopes {
    float gradient;    /* of the steepest that can be walked up; 0 if there is none */
    int32_t foot, top; /* the heights that all those span */
    bool deflects;     /* one overhangs, or is steep and askew: it may turn a fall into speed */
} Slopes;

/* Where a solid's true top may be, above or beside the blockers that lie inside it. */
typedef struct Rim {
    Box box;
    bool sloped;
} Rim;

typedef struct Cell {
    Rect rect;
    int32_t floor, ceiling, slack;
    FloorKind kind;
    PawlRamp ramp;
    uint32_t first_neighbour; /* they end where the next cell's begin */
} Cell;

/* How blockers are grown so that a body becomes a point at its feet. */
typedef struct Growth {
    int32_t side, down;
    int32_t sunk; /* taken off the top, for a capsule's round foot */
} Growth;

typedef struct Space {
    Job *job;
    Growth growth;
    float min_ground_normal_y;
    bool is_rough; /* a high ceiling may be lowered, to make fewer cells */
    Slopes slopes;
    PAWL_ARRAY(Rim) rims;
    PAWL_ARRAY(Blocker) blockers;
    BoxTree blocker_tree;
    /* A cell that reaches into one of these from well below is cut round it, so that the height
     * reached elsewhere in the cell is not credited to that place. */
    PAWL_ARRAY(Box) cuts;
    BoxTree cut_tree;
    PAWL_ARRAY(Cell) cells; /* after pawl_space_link, with one more for its `first_neighbour` */
    uint32_t cell_count;
    BoxTree cell_tree;
    PAWL_ARRAY(uint32_t) neighbours;
    PAWL_ARRAY(Box) overhead;
} Space;

void pawl_space_add_box(Space *space, Box box);
/* columns.c. Blocks no more than the solid does wherever it is along `travel`. */
void pawl_space_add_convex(Space *space, const PawlConvex *convex, PawlVec3 travel);
/* The same for a brush that is moved by `offset`, unless it is not solid. */
void pawl_space_add_brush(Space *space, const PawlBrush *brush, PawlVec3 offset, PawlVec3 travel);
/* Finds the cells. Where nothing is underfoot within `world`, a void at its bottom is the floor. */
void pawl_space_divide(Space *space, Box world);
/* Finds the neighbours, and makes a steep cell firm where a sliding body may be wedged. */
void pawl_space_link(Space *space);
/* Leaves a space with no blockers that can be used again. */
void pawl_space_free(Space *space);

static inline Box cell_box(const Cell *cell)
{
    return rect_box(cell->rect, cell->floor, cell->ceiling);
}

/* Between the nearest points, seen from above. */
static inline float rect_distance(Rect a, Rect b)
{
    Rect common = rect_common(a, b);
    float x = (float)int_max(common.min[0] - common.max[0], 0);
    float z = (float)int_max(common.min[1] - common.max[1], 0);
    return sqrtf(x * x + z * z);
}

#endif
