/* The marks that fighting leaves on a level. A zero normal means in mid-air. */
#ifndef SHOOTER_STAINS_H
#define SHOOTER_STAINS_H

#include <pawl/bridge/level_view.h>

void stain_with_hole(PawlLevelView *view, PawlVec3 at, PawlVec3 normal);
/* These two take the blast's radius. */
void stain_with_soot(PawlLevelView *view, PawlVec3 at, PawlVec3 normal, float radius);
void stain_with_slime(PawlLevelView *view, PawlVec3 at, PawlVec3 normal, float radius,
                      PawlVec3 color);
void stain_with_cracks(PawlLevelView *view, PawlVec3 feet);
/* Blood, on what lies behind a wound that a shot made going along `way`. */
void stain_with_spatter(PawlLevelView *view, PawlVec3 wound, PawlVec3 way);
/* Blood, which spreads under a body. */
void stain_with_pool(PawlLevelView *view, PawlVec3 body, float size);
/* Blood, all around a body that bursts. */
void stain_with_gore(PawlLevelView *view, PawlVec3 body, float height);

#endif
