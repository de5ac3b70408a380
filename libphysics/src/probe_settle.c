/* Getting a probe out of what has moved into it, or what it was put inside. */
#include "probe.h"

enum { MAX_PUSHES = 8, MAX_ESCAPE_HOPS = 64 };
static const float TOO_NEAR = 0.5f * GAP;

static Vec movement_of(const Probe *probe, const Obstacle *obstacle)
{
    if (probe->supposed_id != ID_NONE) {
        return obstacle->id == probe->supposed_id ? probe->supposed_move : VEC_ZERO;
    }
    return obstacle->yields ? VEC_ZERO
                            : vec_from(collider_with(probe->physics, obstacle->id)->displacement);
}

bool pawl_probe_dodge_movers(Probe *probe)
{
    probe_look(probe, box_grown(box_swept(probe_box(probe), -probe->at), GAP));
    Separation deepest = {0};
    uint32_t forcer = ID_NONE;
    Box pushes = {VEC_ZERO, VEC_ZERO};
    for (uint32_t i = 0; i < probe->count; i++) {
        const Obstacle *obstacle = &probe->obstacles[i];
        Vec movement = movement_of(probe, obstacle);
        Vec relative = probe->at - movement;
        float fraction;
        Vec normal;
        if (!vec_is_zero(movement) &&
            pawl_hull_cast(&obstacle->hull, movement - obstacle->centre, relative, 1,
                           (Leeway){0, GAP}, &fraction, &normal) &&
            probe_heeds(probe, obstacle, normal)) {
            float distance = (1 - fraction) * vec_dot(relative, normal) - GAP;
            if (distance < deepest.distance ||
                (distance == deepest.distance && obstacle->id < forcer)) {
                deepest = (Separation){normal, distance};
                forcer = obstacle->id;
            }
            Vec push = normal * -distance + 0.0f; /* no -0, which would depend on order */
            pushes = box_union(pushes, (Box){push, push});
        }
    }
    Vec start = probe->at;
    pawl_probe_slide(probe, pushes.low + pushes.high, forcer);
    float lacking = -deepest.distance - vec_dot(probe->at - start, deepest.normal);
    return lacking <= vec_dot(vec_abs(deepest.normal), probe->half);
}

Pinch pawl_probe_worst_pinch(Probe *probe)
{
    probe_look(probe, box_grown(probe_box(probe), GAP));
    Box near = box_around(probe->at, vec_all(TOO_NEAR));
    Pinch worst = {.id = ID_NONE};
    for (uint32_t i = 0; i < probe->count; i++) {
        const Obstacle *obstacle = &probe->obstacles[i];
        if (!box_touches(near, obstacle_box(obstacle))) {
            continue;
        }
        Separation gap = probe_separation(probe, obstacle);
        bool deeper = gap.distance < worst.separation.distance ||
                      (gap.distance == worst.separation.distance && obstacle->id < worst.id);
        bool worse =
            worst.id == ID_NONE || (obstacle->yields == worst.yields ? deeper : worst.yields);
        if (gap.distance < TOO_NEAR && worse && probe_heeds(probe, obstacle, gap.normal)) {
            worst = (Pinch){gap, obstacle->id, obstacle->yields, obstacle_box(obstacle)};
        }
    }
    return worst;
}

static bool is_buried(Pinch pinch)
{
    return pinch.id != ID_NONE && !pinch.yields && pinch.separation.distance < -TOO_NEAR;
}

/* For a shape put deep among walls, where each one's nearest face leads into another: takes the
 * shortest straight way out, and one downward only if it is much the shortest. */
static bool escape(Probe *probe)
{
    static const Vec ways[] = {{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};
    Vec start = probe->at;
    Vec best = start;
    float least = FAR;
    for (size_t way = 0; way < PAWL_COUNT(ways); way++) {
        probe->at = start;
        Pinch pinch = pawl_probe_worst_pinch(probe);
        for (int hop = 0; hop < MAX_ESCAPE_HOPS && is_buried(pinch); hop++) {
            Vec beyond = vec_select(ways[way] > 0, pinch.box.high, pinch.box.low) + ways[way] * GAP;
            probe->at = vec_select(ways[way] != 0, beyond, start);
            pinch = pawl_probe_worst_pinch(probe);
        }
        float cost = vec_dot(probe->at - start, ways[way]) * (ways[way][Y] < 0 ? 8.0f : 1.0f);
        if (!is_buried(pinch) && cost < least) {
            least = cost;
            best = probe->at;
        }
    }
    probe->at = best;
    return least < FAR;
}

bool pawl_probe_settle(Probe *probe)
{
    Pinch pinch = pawl_probe_worst_pinch(probe);
    for (int i = 0; i < MAX_PUSHES && pinch.id != ID_NONE; i++) {
        Vec before = probe->at;
        Vec push = pinch.separation.normal * (GAP - pinch.separation.distance);
        pawl_probe_slide(probe, push, pinch.yields ? ID_NONE : pinch.id);
        if (vec_is_within(probe->at - before, 0.01f * GAP)) {
            break;
        }
        pinch = pawl_probe_worst_pinch(probe);
    }
    /* Whoever a mover has pinned stays put: the way out would lead through something. */
    return !is_buried(pinch) || (!(pinch.id & ID_MOVING) && escape(probe));
}
