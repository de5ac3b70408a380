/* The planes of speculative contacts. */
#ifndef PAWL_PHYSICS_CONTACT_PLANES_H
#define PAWL_PHYSICS_CONTACT_PLANES_H

#include "collision/target.h"
#include "dynamics.h"

enum { MAX_TRIANGLE_CONTACTS = 4 }; /* of one body with one collider */

/* The plane that keeps the point out of the sum during about `motion`. It is taken from where
 * the path leads, not from where it starts, so that a body does not catch on the edge of a flush
 * neighbour. */
Separation pawl_speculative_plane(const MinkowskiSum *sum, Vec point, Vec motion);
/* Those that matter most among the triangles within `margin` of the move. Returns how many. */
uint32_t pawl_triangle_planes(const Target *target, RoundedBox asker, Vec point, Vec motion,
                              float margin, Separation planes[MAX_TRIANGLE_CONTACTS]);

#endif
