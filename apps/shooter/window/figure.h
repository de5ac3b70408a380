/* What the figures of monsters and players share. */
#ifndef SHOOTER_FIGURE_H
#define SHOOTER_FIGURE_H

#include "presenter.h"

/* The glow of a figure that was hit at that moment. */
static inline PawlVec3 hit_flash(const Presenter *presenter, float at)
{
    return glms_vec3_scale(pawl_vec3(0.16f, 0.02f, 0.008f), fade_since(presenter, at, 0.1f));
}

/* corpse.c */
typedef enum Death { DEATH_BACK, DEATH_FORWARD, DEATH_SPIN, DEATH_CRUMPLE, DEATH_BURST } Death;

typedef struct Corpse {
    const PawlPuppet *puppet;
    PawlVec3 feet;
    float yaw, scale, height;
    Death death;
    float blow_from; /* radians to the left of ahead */
    float seconds;   /* since it died */
    uint32_t seed;
} Corpse;

/* The death's clip is added to `pose`, and its pallor multiplies the look's tint. */
void draw_corpse(const Presenter *presenter, const Corpse *corpse, PawlPuppetPose pose,
                 PawlLook look);

/* monster_figure.c */
void draw_monster(const Presenter *presenter, const PawlView *view, const ShooterMonster *monster);
Death death_of(const ShooterMonster *monster);

#endif
