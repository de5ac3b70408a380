/* Values that move with time. */
#ifndef PAWL_RENDER_TWEEN_H
#define PAWL_RENDER_TWEEN_H

#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

typedef enum PawlEase {
    PAWL_EASE_LINEAR,
    PAWL_EASE_IN, /* speeds up evenly, as in a fall */
    PAWL_EASE_OUT,
    PAWL_EASE_IN_OUT,
    PAWL_EASE_OVERSHOOT, /* passes the end by a tenth and comes back */
    PAWL_EASE_SPRING,    /* swings about the end */
} PawlEase;

/* It stands at `from` until `start`, and at `to` from `start + duration` on. */
typedef struct PawlTween {
    PawlVec2 from, to;
    float start, duration;
    PawlEase ease;
} PawlTween;

/* Exactly 0 up to 0, and exactly 1 from 1 on. */
float pawl_ease(PawlEase ease, float fraction);
/* How much of a span has passed, from 0 to 1. */
float pawl_progress(float time, float start, float duration);
/* Rises from 0 to 1 and falls back as the fraction goes from 0 to 1; 0 outside. */
float pawl_bump(float fraction);
/* Swings between -1 and 1. */
float pawl_wave(double time, float period);
/* Moves towards the target by at most `step`. */
float pawl_approach(float value, float target, float step);
PawlVec2 pawl_tween_at(const PawlTween *tween, float time);

PAWL_END_DECLS

#endif
