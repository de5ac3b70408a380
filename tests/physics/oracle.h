/* Geometry by another road than the library's: slow, in doubles, and by bisection. */
#ifndef TEST_PHYSICS_ORACLE_H
#define TEST_PHYSICS_ORACLE_H

#include <pawl/physics.h>

/* Whether `shape`, grown by `growth` (which may be negative), overlaps the collider anywhere on its
 * way from `centre` to `centre + translation * fraction`. */
bool oracle_meets(const PawlColliderDesc *collider, PawlShape shape, PawlVec3 centre,
                  PawlVec3 translation, double fraction, double growth);

#endif
