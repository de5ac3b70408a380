/* An overlay's obstacles as brushes of its bake. An obstacle is one solid, numbered by its id, or a
 * compound, whose parts have numbers of their own after all the ids. */
#ifndef PAWL_NAV_SOLIDS_H
#define PAWL_NAV_SOLIDS_H

#include "overlay.h"
#include "rebake.h"

typedef struct CompoundPart {
    BrushPlane *planes;
    uint32_t capacity; /* enough at any yaw */
} CompoundPart;

typedef struct Solids {
    uint32_t id_limit, capacity; /* of obstacles' ids, and of solids' numbers */
    const PawlCompoundDesc *compounds;
    uint32_t compound_count;
    uint32_t *first_parts;     /* for each compound, the number of its first part */
    const NavObstacle **users; /* working room, for each compound */
    CompoundPart *parts;
    BrushPlane *slopes; /* for each id, in case it is a ramp */

    /* A row for each solid, with its number as the id; and working room for the next such list. */
    NavObstacle *rows, *next_rows;
    uint32_t count;
    BoxGrid grid;
    ObstacleChange *changes; /* from the list before */
    uint32_t change_count;
} Solids;

/* Check the arena's `failed`. */
Solids pawl_solids_create(PawlArena *arena, const OverlayDesc *desc);
/* Makes `brushes`, which go by solids' numbers, and `grid` match a list, and fills `changes`. */
void pawl_solids_set(Solids *solids, BakeBrush *brushes, const NavObstacle *obstacles,
                     uint32_t count);

#endif
