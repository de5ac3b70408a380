/* The keep as convex brushes. */
#ifndef BENCH_CARVE_H
#define BENCH_CARVE_H

#include "keep.h"

/* Writes the surface of a box, measured from its centre. If it is furniture, its upright edges are
 * cut off at odd angles and, unless it bears something, its top slopes. */
void carve_box(Keep *keep, size_t index, PawlPolyhedron *shape);

#endif
