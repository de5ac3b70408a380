#include <pawl/render/tween.h>

#include <math.h>

float pawl_ease(PawlEase ease, float fraction)
{
    if (!(fraction > 0 && fraction < 1)) {
        return fraction >= 1;
    }
    float left = 1 - fraction;
    switch (ease) {
    case PAWL_EASE_LINEAR:
        break;
    case PAWL_EASE_IN:
        return fraction * fraction;
    case PAWL_EASE_OUT:
        return 1 - left * left * left;
    case PAWL_EASE_IN_OUT:
        return fraction * fraction * (3 - 2 * fraction);
    case PAWL_EASE_OVERSHOOT:
        return 1 - left * left * (2.7f * left - 1.7f);
    case PAWL_EASE_SPRING:
        return 1 - powf(left, 4) * cosf(fraction * 3.5f * PAWL_PI);
    }
    return fraction;
}

float pawl_progress(float time, float start, float duration)
{
    return time >= start + duration ? 1 : pawl_clamp((time - start) / duration, 0, 1);
}

float pawl_bump(float fraction)
{
    return fraction > 0 && fraction < 1 ? sinf(fraction * PAWL_PI) : 0;
}

float pawl_wave(double time, float period)
{
    return sinf((float)fmod(time / period, 1) * 2 * PAWL_PI);
}

float pawl_approach(float value, float target, float step)
{
    return pawl_clamp(target, value - step, value + step);
}

PawlVec2 pawl_tween_at(const PawlTween *tween, float time)
{
    float along = pawl_ease(tween->ease, pawl_progress(time, tween->start, tween->duration));
    return glms_vec2_add(glms_vec2_scale(tween->from, 1 - along),
                         glms_vec2_scale(tween->to, along));
}
