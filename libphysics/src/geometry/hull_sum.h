/* Minkowski sums whose target is a hull. Points are measured from the hull's centre. */
#ifndef PAWL_PHYSICS_HULL_SUM_H
#define PAWL_PHYSICS_HULL_SUM_H

#include "minkowski.h"

/* The part of a line that is within some planes. */
typedef struct Passage {
    Vec normal;  /* of the plane that it enters last */
    float enter; /* where it crosses that plane */
    float leave;
    bool starts_inside;
} Passage;

Separation pawl_hull_separation(const MinkowskiSum *sum, Vec point);
/* Clips a line to the sum's planes, which are the sum itself unless it has a radius. False if from
 * `point` on it is never more than `seam` inside them all. */
bool pawl_hull_passage(const MinkowskiSum *sum, Vec point, Vec motion, float seam,
                       Passage *passage);

/* For an asker that touches the sum with the normal `normal`, its centre at `point`: */

/* The normal of the most upward face of the hull that it touches; straight up on a level ridge or a
 * peak. */
Vec pawl_hull_top_face(const MinkowskiSum *sum, Vec point, Vec normal);
/* How high its feet must be to clear the faces with more than `least_y` in their normals. */
float pawl_hull_top_height(const MinkowskiSum *sum, Vec point, Vec normal, float least_y);
/* How far the point is from the nearest edge of that face of the sum. */
float pawl_hull_edge_distance(const MinkowskiSum *sum, Vec point, Vec normal);

#endif
