/* A plan of a level, as SVG. Lengths in it are whole centimetres, which print alike in any
 * locale. */
#ifndef PAWL_ROUTE_MAP_H
#define PAWL_ROUTE_MAP_H

#include "proof.h"

enum { MAX_LISTED_STEPS = 32 };

#define ACTOR_COLOUR "#d62828"
#define ROUTE_COLOUR "#f04e00"
#define WALL_COLOUR "#30343d"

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

typedef struct RoleLook {
    const char *colour, *legend;
} RoleLook;

extern const RoleLook pawl_role_looks[ROLE_UNKNOWN + 1];

/* map_floors.c. `share` is from 0 for the lowest floor to 1 for the highest. */
Text pawl_map_shade(float share);
void pawl_map_find_floors(Map *map);
void pawl_map_draw_floors(Map *map);
/* map_faces.c: the same for a level that is not plain. */
void pawl_map_find_faces(Map *map);
void pawl_map_draw_faces(Map *map);
/* map_marks.c: links, entities, labels and the route. */
void pawl_map_draw_marks(Map *map);

static inline int centimetres(float metres)
{
    return millimetres(metres) / 10;
}

/* A length that is this many pixels in the picture. */
static inline int pixels(const Map *map, int count)
{
    return int_max((int32_t)((int64_t)count * map->pixel / 100), 1);
}

static inline void open_rect(Map *map, Rect rect)
{
    pawl_buffer_print(map->svg, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"",
                      rect.min[0] / 10, rect.min[1] / 10, rect.max[0] / 10 - rect.min[0] / 10,
                      rect.max[1] / 10 - rect.min[1] / 10);
}

#endif
