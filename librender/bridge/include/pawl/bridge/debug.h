/* What a simulation collides with and walks on, as lines in the frame being drawn. */
#ifndef PAWL_BRIDGE_DEBUG_H
#define PAWL_BRIDGE_DEBUG_H

#include <pawl/game/sim.h>
#include <pawl/render/scene.h>

PAWL_BEGIN_DECLS

/* Those within `reach` metres of `centre` on each axis. Brushes are grey, other solids green,
 * triggers yellow and ghosts violet. */
void pawl_draw_colliders(PawlScene *scene, const PawlSim *sim, PawlVec3 centre, float reach);
/* Likewise, for one class of body. Floors are blue, brinks orange, portals white, and drops and
 * links red. A NULL `nav` draws nothing. */
void pawl_draw_navigation(PawlScene *scene, const PawlNav *nav, uint32_t body_class,
                          PawlVec3 centre, float reach);

PAWL_END_DECLS

#endif
