#include <pawl/render/transform.h>

#include "vector.h"

PawlTransform pawl_transform_facing(PawlVec3 position, PawlVec3 direction)
{
    PawlTransform frame = pawl_transform_at(position);
    PawlVec3 back = vunit(vscale(direction, -1));
    if (!vzero(back)) {
        frame.z = back;
        surface_axes(back, &frame.x, &frame.y);
    }
    return frame;
}

PawlTransform pawl_transform_move(PawlTransform frame, PawlVec3 offset)
{
    frame.origin = pawl_transform_point(frame, offset);
    return frame;
}

static void turn_towards(PawlVec3 *axis, PawlVec3 *next, float radians)
{
    float sine = sinf(radians);
    float cosine = cosf(radians);
    PawlVec3 turned = valong(vscale(*axis, cosine), *next, sine);
    *next = valong(vscale(*next, cosine), *axis, -sine);
    *axis = turned;
}

PawlTransform pawl_transform_yaw(PawlTransform frame, float radians)
{
    turn_towards(&frame.z, &frame.x, radians);
    return frame;
}

PawlTransform pawl_transform_pitch(PawlTransform frame, float radians)
{
    turn_towards(&frame.y, &frame.z, radians);
    return frame;
}

PawlTransform pawl_transform_roll(PawlTransform frame, float radians)
{
    turn_towards(&frame.x, &frame.y, radians);
    return frame;
}

PawlTransform pawl_transform_scale(PawlTransform frame, float factor)
{
    return pawl_transform_stretch(frame, vall(factor));
}

PawlTransform pawl_transform_stretch(PawlTransform frame, PawlVec3 factors)
{
    return (PawlTransform){vscale(frame.x, factors.x), vscale(frame.y, factors.y),
                           vscale(frame.z, factors.z), frame.origin};
}

static float volume(PawlTransform frame)
{
    return vdot(frame.x, vcross(frame.y, frame.z));
}

PawlTransform pawl_transform_inverse(PawlTransform frame)
{
    float scale = 1 / volume(frame);
    if (!isfinite(scale)) {
        return (PawlTransform){0};
    }
    PawlVec3 a = vscale(vcross(frame.y, frame.z), scale);
    PawlVec3 b = vscale(vcross(frame.z, frame.x), scale);
    PawlVec3 c = vscale(vcross(frame.x, frame.y), scale);
    PawlTransform inverse = {{{a.x, b.x, c.x}}, {{a.y, b.y, c.y}}, {{a.z, b.z, c.z}}, vall(0)};
    return pawl_transform_move(inverse, vscale(frame.origin, -1));
}
