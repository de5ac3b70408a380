/* A sealed, connected dungeon: a square of pillared rooms at several heights, joined by passages
 * with stairs. The cross between a room's doors is always clear. */
#ifndef BENCH_KEEP_H
#define BENCH_KEEP_H

#include <pawl/core.h>

#define KEEP_PITCH 20.0f /* from one room's middle to the next */

typedef struct Room {
    PawlVec3 middle;  /* on the floor */
    float half[3];    /* of the inside, on x and z */
    bool doors[3][2]; /* by axis, then toward the lower or the higher neighbour */
    size_t first_box, box_count;
} Room;

typedef struct Keep {
    PawlRandom random;
    int side; /* rooms along each */
    Room *rooms;
    PAWL_ARRAY(PawlBounds) boxes;
} Keep;

/* Ends the program if memory runs out. */
void keep_build(Keep *keep, int scale, uint64_t seed);
void keep_free(Keep *keep);

/* NULL if that side has no door. */
Room *keep_next_room(const Keep *keep, const Room *room, int axis, bool higher);
/* A point on some room's floor with nothing within `radius` of it up to `height`. */
PawlVec3 keep_free_spot(Keep *keep, float radius, float height);
/* The floor under a point on the line between two rooms' middles. */
float keep_floor_at(const Keep *keep, PawlVec3 point);

#endif
