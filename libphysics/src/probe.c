#include "probe.h"

enum { MAX_SLIDES = 6, MAX_PUSHES = 8, MAX_ESCAPE_HOPS = 64 };

/* A sweep looks this far past its end, so that it stops a whole gap from what it would only have
 * come near. Testing the true shapes, not ones grown by the gap, is what keeps seams smooth. */
static const float LOOKAHEAD = 0.05f;
static const float TOO_NEAR = 0.5f * GAP;
static const Leeway ALWAYS_BLOCKED = {0, FAR};

void pawl_probe_begin(Probe *probe, const PawlPhysics *physics, const ColliderRow *self)
{
    *probe = (Probe){
        .physics = physics,
        .self = self,
        .origin = vec_from(self->centre),
        .half = vec_from(self->half_extents),
        .form = collider_form(self),
        .known = {vec_all(FAR), vec_all(-FAR)},
        .obstacles = physics->obstacles,
        .forcer = ID_NONE,
        .supposed_id = ID_NONE,
    };
}

HOT void add_obstacle(Probe *probe, uint32_t id, Vec shift)
{
    const ColliderRow *row = collider_with(probe->physics, id);
    if (row == probe->self || row->role != PAWL_ROLE_SOLID || !layers_interact(row, probe->self)) {
        return;
    }
    Obstacle *obstacle = &probe->obstacles[probe->count++];
    obstacle->hull = collider_hull(probe->form, row);
    obstacle->centre = vec_from(row->centre) - probe->origin + shift;
    obstacle->id = id;
    obstacle->yields = row->driver != DRIVER_CODE;
    probe->has_movers |= (id & ID_MOVING) && !obstacle->yields;
    /* A fellow rider that has not stepped yet counts as where its ground will take it. */
    if (row->driver == DRIVER_CHARACTER) {
        obstacle->centre += carry_owed(probe->physics, row);
    }
}

static void search(Probe *probe, Box box)
{
    const PawlPhysics *physics = probe->physics;
    probe->known = box_grown(box, 2 * LOOKAHEAD);
    probe->count = 0;
    probe->has_movers = false;
    box = box_padded((Box){probe->known.low + probe->origin, probe->known.high + probe->origin});
    const uint32_t *end = gather_solids(physics, box, probe->self->mask);
    for (const uint32_t *id = physics->ids; id < end; id++) {
        /* The index's boxes are roomy by an amount that depends on history. */
        if (*id != probe->supposed_id &&
            (!(*id & ID_MOVING) ||
             box_touches(box, collider_index_box(collider_with(physics, *id))))) {
            add_obstacle(probe, *id, VEC_ZERO);
        }
    }
    if (probe->supposed_id != ID_NONE) {
        add_obstacle(probe, probe->supposed_id, probe->supposed_move);
    }
}

HOT void look(Probe *probe, Box box)
{
    if (!box_holds(probe->known, box)) {
        search(probe, box);
    }
}

void pawl_probe_look(Probe *probe, Box box)
{
    look(probe, box);
}

HOT Box obstacle_box(const Obstacle *obstacle)
{
    return box_around(obstacle->centre, obstacle->hull.core + vec_all(obstacle->hull.radius));
}

/* How far from its edges the sweep meets an obstacle's face; negative on a rounded edge. */
static float squareness(const Probe *probe, const Obstacle *obstacle, Vec motion)
{
    Vec point = probe->at + motion * obstacle->fraction - obstacle->centre;
    Vec leaning = vec_abs(obstacle->normal);
    return vec_smallest(vec_select(leaning == vec_largest(leaning), vec_lanes(FAR),
                                   obstacle->hull.core - vec_abs(point)));
}

/* Of the surfaces at hand where the sweep stops, the one met most squarely. So the hidden side of a
 * flush neighbour never wins, and of two floors the one under the middle does. */
static const Obstacle *squarest(const Probe *probe, Vec motion, float stop)
{
    const Obstacle *best = NULL;
    float most = 0;
    for (uint32_t i = 0; i < probe->count; i++) {
        const Obstacle *obstacle = &probe->obstacles[i];
        if (obstacle->fraction == FAR ||
            (obstacle->stop - stop) * -vec_dot(motion, obstacle->normal) > 2 * GAP) {
            continue;
        }
        float square = squareness(probe, obstacle, motion);
        if (!best || square > most || (square == most && obstacle->id < best->id)) {
            best = obstacle;
            most = square;
        }
    }
    return best;
}

HOT bool gives_way(const Probe *probe, const Obstacle *obstacle)
{
    return probe->forcer != ID_NONE && (obstacle->yields || obstacle->id == probe->forcer);
}

bool pawl_probe_sweep(Probe *probe, Vec motion, Touch *touch)
{
    float length = vec_largest(vec_abs(motion));
    if (!(length > 1e-9f)) {
        return false;
    }
    float limit = 1 + LOOKAHEAD / length;
    look(probe, box_swept(probe_box(probe), motion * limit));
    Box path = box_swept((Box){probe->at, probe->at}, motion * limit);
    const Obstacle *met = NULL;
    uint32_t meetings = 0;
    float stop = 1;
    for (uint32_t i = 0; i < probe->count; i++) {
        Obstacle *obstacle = &probe->obstacles[i];
        obstacle->fraction = FAR;
        float fraction;
        if (!box_touches(path, obstacle_box(obstacle)) || gives_way(probe, obstacle) ||
            !pawl_hull_cast(&obstacle->hull, probe->at - obstacle->centre, motion, limit,
                            ALWAYS_BLOCKED, &fraction, &obstacle->normal)) {
            continue;
        }
        float closing = pawl_max(-vec_dot(motion, obstacle->normal), 1e-20f);
        obstacle->stop = pawl_max(fraction - GAP / closing, 0);
        if (obstacle->stop < 1 && probe_heeds(probe, obstacle, obstacle->normal)) {
            obstacle->fraction = fraction;
            stop = pawl_min(stop, obstacle->stop);
            met = obstacle;
            meetings++;
        }
    }
    met = meetings > 1 ? squarest(probe, motion, stop) : met;
    if (met) {
        touch->obstacle = *met;
        touch->normal = met->normal;
        touch->fraction = stop;
        touch->height = probe_feet(probe) + motion[Y] * met->fraction +
                        probe->form.radius * (1 - met->normal[Y]);
    }
    probe->at += motion * stop;
    return met != NULL;
}

static bool goes_into(Vec motion, Vec normal)
{
    return vec_dot(motion, normal) < -1e-5f * vec_largest(vec_abs(motion));
}

Vec pawl_planes_clip(Planes *planes, Vec normal, Vec moved, Vec wanted)
{
    if (!vec_is_within(moved, GAP)) {
        planes->count = 0;
    }
    if (planes->count == (int)PAWL_COUNT(planes->normals)) {
        return VEC_ZERO;
    }
    Vec left = wanted - normal * pawl_min(vec_dot(wanted, normal), 0);
    bool in_crease = false;
    for (int i = 0; i < planes->count; i++) {
        if (!goes_into(left, planes->normals[i]) || vec_dot(normal, planes->normals[i]) > 0.999f) {
            continue;
        }
        if (in_crease) {
            left = VEC_ZERO;
            break;
        }
        Vec crease = vec_direction(vec_cross(normal, planes->normals[i]));
        left = crease * vec_dot(wanted, crease);
        in_crease = true;
        i = -1; /* the new direction must suit every plane */
    }
    planes->normals[planes->count++] = normal;
    return left;
}

void pawl_probe_slide(Probe *probe, Vec motion, uint32_t forcer)
{
    Planes planes = {.count = 0};
    Vec wanted = motion;
    Touch touch;
    probe->forcer = forcer;
    for (int i = 0; i < MAX_SLIDES && pawl_probe_sweep(probe, motion, &touch); i++) {
        wanted *= 1 - touch.fraction;
        motion = pawl_planes_clip(&planes, touch.normal, motion * touch.fraction, wanted);
    }
    probe->forcer = ID_NONE;
}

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
    look(probe, box_grown(box_swept(probe_box(probe), -probe->at), GAP));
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

typedef struct Pinch {
    Separation separation;
    uint32_t id; /* ID_NONE if nothing is too near */
    bool yields;
    Box box;
} Pinch;

/* The deepest of the walls and movers that are too near, or failing that of the rest. */
static Pinch worst_pinch(Probe *probe)
{
    look(probe, box_grown(probe_box(probe), GAP));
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
        Pinch pinch = worst_pinch(probe);
        for (int hop = 0; hop < MAX_ESCAPE_HOPS && is_buried(pinch); hop++) {
            Vec beyond = vec_select(ways[way] > 0, pinch.box.high, pinch.box.low) + ways[way] * GAP;
            probe->at = vec_select(ways[way] != 0, beyond, start);
            pinch = worst_pinch(probe);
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
    Pinch pinch = worst_pinch(probe);
    for (int i = 0; i < MAX_PUSHES && pinch.id != ID_NONE; i++) {
        Vec before = probe->at;
        Vec push = pinch.separation.normal * (GAP - pinch.separation.distance);
        pawl_probe_slide(probe, push, pinch.yields ? ID_NONE : pinch.id);
        if (vec_is_within(probe->at - before, 0.01f * GAP)) {
            break;
        }
        pinch = worst_pinch(probe);
    }
    /* Whoever a mover has pinned stays put: the way out would lead through something. */
    return !is_buried(pinch) || (!(pinch.id & ID_MOVING) && escape(probe));
}
