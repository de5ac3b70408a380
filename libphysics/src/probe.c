#include "probe.h"

enum { MAX_SLIDES = 6 };

/* A sweep looks this far past its end, so that it stops a whole gap from what it would only have
 * come near. Testing the true shapes, not ones grown by the gap, is what keeps seams smooth. */
static const float LOOKAHEAD = 0.05f;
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

void pawl_probe_search(Probe *probe, Box box)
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
    probe_look(probe, box_swept(probe_box(probe), motion * limit));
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

Vec pawl_probe_room(const PawlPhysics *physics, const ColliderRow *self, Vec motion,
                    uint32_t forcer)
{
    if (vec_is_zero(motion)) {
        return motion;
    }
    Probe probe;
    pawl_probe_begin(&probe, physics, self);
    pawl_probe_slide(&probe, motion, forcer == ID_NONE ? moving_id(physics, self) : forcer);
    return probe.at;
}
