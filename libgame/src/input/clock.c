#include <pawl/game/clock.h>

#include <math.h>

enum { DEFAULT_MAX_STEPS = 5 };

uint32_t pawl_clock_advance(PawlClock *clock, double seconds)
{
    PAWL_STANDARD_FLOATS;
    /* Frames of exactly one step must each run one, even if 1/60 was rounded down to a float. */
    const double slack = 1e-6;
    clock->due = 0;
    if (!clock->paused && isfinite(seconds) && seconds > 0) {
        double total = clock->remainder + (seconds < 1e9 ? seconds : 1e9) * PAWL_STEPS_PER_SECOND;
        uint64_t whole = (uint64_t)(total + slack);
        uint32_t most = clock->max_steps ? clock->max_steps : DEFAULT_MAX_STEPS;
        clock->remainder = total > (double)whole ? total - (double)whole : 0;
        clock->due = whole < most ? (uint32_t)whole : most;
        clock->dropped += whole - clock->due;
    }
    return clock->due;
}

bool pawl_clock_take_step(PawlClock *clock)
{
    if (clock->paused || clock->due == 0) {
        return false;
    }
    clock->due--;
    return true;
}

float pawl_clock_fraction(const PawlClock *clock)
{
    PAWL_STANDARD_FLOATS;
    return (float)clock->remainder;
}

uint32_t pawl_steps_in(float seconds)
{
    PAWL_STANDARD_FLOATS;
    return seconds > 0 ? (uint32_t)pawl_clamp(roundf(seconds * PAWL_STEPS_PER_SECOND), 1, 0x1p30f)
                       : 0;
}

void pawl_blend_teleport(PawlBlend *blend, PawlPose pose)
{
    *blend = (PawlBlend){.previous = pose, .current = pose};
}

void pawl_blend_push(PawlBlend *blend, PawlPose pose, float stair_rise)
{
    PAWL_STANDARD_FLOATS;
    const float time_constant = 0.1f;
    const float furthest = 0.6f; /* running on a long stair must not leave the eye behind */
    blend->previous = blend->current;
    blend->previous_sink = blend->current_sink;
    blend->current = pose;
    float sink = pawl_clamp(blend->current_sink + stair_rise, -furthest, furthest) *
                 pawl_exp(-PAWL_STEP_SECONDS / time_constant);
    blend->current_sink = fabsf(sink) > 1e-4f ? sink : 0;
}

PawlPose pawl_blend_at(const PawlBlend *blend, float fraction)
{
    PAWL_STANDARD_FLOATS;
    PawlPose pose = {
        .position = glms_vec3_lerp(blend->previous.position, blend->current.position, fraction),
        .yaw = pawl_lerp_angle(blend->previous.yaw, blend->current.yaw, fraction),
        .pitch = pawl_lerp(blend->previous.pitch, blend->current.pitch, fraction),
    };
    pose.position.y -= pawl_lerp(blend->previous_sink, blend->current_sink, fraction);
    return pose;
}
