/* A character's two moves in a step.
 *
 * The horizontal move is a loop of traces. What a trace hits is one of three things: a ramp,
 * which the motion is tilted to follow; a step, which is tried by tracing up, across and down;
 * or a wall, which the velocity is clipped to.
 *
 * The vertical move rises until a ceiling, or falls and slides off steep faces. A character that
 * was grounded then traces down, to stay on slopes and on stairs no taller than `floor_snap`. */
#include "collision/contact_pairs.h"
#include "controller.h"
#include "geometry/hull_sum.h"

enum { MAX_PASSES = 12, MAX_RISERS = 3, MAX_HALVINGS = 4, MAX_VERTICAL_PASSES = 5 };
enum { STAIR_SAMPLES = 4 };

/* A step up moves at least this far past the riser, or a slow character would drop back. */
static const float STEP_OVERLAP = 3 * GAP;
static const float SHEER = 0.1f;    /* a normal with less y is a plain wall's */
static const float CEILING = -0.5f; /* and with less than this, a ceiling's */
static const float TRIAL_SLIDE = 0.02f;
/* A step onto a sloping top rises this much more, to have room for its overlap and the gap. */
static const float SLOPE_ROOM = 0.015f;
static const float KERB_ROOM = 0.05f; /* the least depth of the top of a hull that is a kerb */

static float top_of(const Obstacle *obstacle)
{
    return obstacle->centre[Y] + obstacle->sum.target_half[Y];
}

/* The height of the top that it would step onto. A hull's may slope, so it is taken where they
 * meet. */
static float step_top(const Controller *controller, const Trace *trace)
{
    const Obstacle *obstacle = &trace->obstacle;
    /* A steep triangle is half of a bevel, which goes on above the diagonal. */
    bool is_bevel = trace->triangle != NO_TRIANGLE && trace->top_face[Y] >= SHEER &&
                    trace->top_face[Y] <= controller->min_ground_y;
    if (!obstacle->sum.hull || is_bevel) {
        return top_of(obstacle);
    }
    TrianglePart room;
    const MinkowskiSum *sum = pawl_trace_sum(&controller->sweeper, trace, &room);
    return obstacle->centre[Y] +
           pawl_hull_top_height(sum, trace->touch, trace->normal, controller->min_ground_y);
}

static float highest_step(const Controller *controller)
{
    return controller->ground.height + controller->tuning->step_height + 0.5f * GAP;
}

/* The normal of the face that it would stand on. On an edge, a capsule's contact normal is
 * tilted, but the face is the top one. */
static Vec surface_under(const Trace *trace)
{
    const MinkowskiSum *sum = &trace->obstacle.sum;
    if (trace->normal[Y] == 1 || trace->normal[Y] <= 0 || pawl_shape_is_round(sum->target_kind)) {
        return trace->normal;
    }
    if (sum->hull) {
        Vec face = trace->triangle != NO_TRIANGLE
                       ? trace->top_face
                       : pawl_hull_top_face(sum, trace->touch, trace->normal);
        return face[Y] > trace->normal[Y] ? face : trace->normal;
    }
    Vec top = pawl_minkowski_top_normal(sum);
    bool on_ridge = trace->normal[Y] > top[Y] + 0.001f;
    return on_ridge ? VEC_UP : top[Y] > trace->normal[Y] ? top : trace->normal;
}

static bool is_edge(const Trace *trace)
{
    return surface_under(trace)[Y] > trace->normal[Y];
}

static Ground ground_from(const Trace *trace)
{
    Vec surface = surface_under(trace);
    float radius = surface[Y] > trace->normal[Y] ? trace->obstacle.sum.radius : 0;
    return (Ground){trace->obstacle.id, surface, trace->height, vec_flat(trace->normal) * radius};
}

/* Whether the surface can be walked up without stepping. */
static bool is_ramp(const Controller *controller, const Trace *trace)
{
    if (trace->normal[Y] <= controller->min_ground_y) {
        return false;
    }
    return !is_edge(trace) || !is_grounded(controller) || trace->height <= highest_step(controller);
}

/* Whether the obstacle is too steep to stand on but no taller than a step, like a bevelled kerb.
 * A character on one still measures steps from the floor, so it cannot climb a pile of them. */
static bool is_kerb(const Controller *controller, const Trace *trace)
{
    return is_grounded(controller) && step_top(controller, trace) <= highest_step(controller) &&
           trace->height >= controller->ground.height - controller->sweeper.rounded.radius - GAP;
}

/* Whether it can stand on what a downward trace hit. If so, writes `ground`. */
static bool can_stand(const Controller *controller, const Trace *trace, uint32_t kerb_id,
                      Ground *ground)
{
    bool supports =
        trace->normal[Y] > controller->min_ground_y ||
        (is_grounded(controller) && surface_under(trace)[Y] > controller->min_ground_y &&
         trace->height <= highest_step(controller));
    if (supports) {
        *ground = ground_from(trace);
    } else if (trace->obstacle.id == kerb_id && is_kerb(controller, trace)) {
        *ground = (Ground){kerb_id, VEC_UP, controller->ground.height};
        supports = true;
    }
    return supports;
}

/* Whether, at its present height, it could move across the whole kerb. */
static bool clears(Controller *controller, const Trace *kerb)
{
    Sweeper *sweeper = &controller->sweeper;
    Vec onward = -vec_direction(vec_flat(kerb->normal));
    float run = 2 * vec_dot(vec_abs(onward), kerb->obstacle.sum.target_half) + STEP_OVERLAP;
    if (kerb->obstacle.sum.hull) {
        float rise = step_top(controller, kerb) - kerb->height;
        run = rise * kerb->normal[Y] / vec_length(vec_flat(kerb->normal)) +
              sweeper->rounded.radius + KERB_ROOM;
    }
    Vec raised = sweeper->at;
    Trace trace;
    bool blocked =
        pawl_sweeper_sweep(sweeper, onward * run, &trace) && !is_ramp(controller, &trace);
    sweeper->at = raised;
    return !blocked;
}

/* Rises just enough to pass `blocker` and whatever is stacked on it, so that it can step under a
 * low lintel. On failure, `blocker` becomes the obstacle that it could not pass. */
static bool rise_over(Controller *controller, Trace *blocker, Vec across)
{
    Sweeper *sweeper = &controller->sweeper;
    for (int i = 0; i < MAX_RISERS; i++) {
        float top = step_top(controller, blocker);
        if (top > highest_step(controller) &&
            !pawl_shape_is_wedge(blocker->obstacle.sum.target_kind)) {
            return false;
        }
        top = pawl_min(top + SLOPE_ROOM, top_of(&blocker->obstacle));
        float lift = pawl_min(top, highest_step(controller)) + GAP - sweeper_feet(sweeper);
        if (lift <= 0) {
            return false;
        }
        Trace trace;
        pawl_sweeper_sweep(sweeper, VEC_UP * lift, &trace);
        Vec raised = sweeper->at;
        bool blocked = pawl_sweeper_sweep(sweeper, vec_direction(across) * STEP_OVERLAP, &trace);
        sweeper->at = raised;
        if (!blocked) {
            return true;
        }
        if (is_ramp(controller, &trace)) {
            /* A slope that starts at the step's edge would keep a box from getting over it. */
            float room =
                pawl_min(SLOPE_ROOM, highest_step(controller) + GAP - sweeper_feet(sweeper));
            if (sweeper->rounded.radius == 0 && room > GAP) {
                pawl_sweeper_sweep(sweeper, VEC_UP * room, &trace);
            }
            return true;
        }
        *blocker = trace;
    }
    return false;
}

/* Tries a step by tracing up, across and down. Returns the fraction of `motion` made. On
 * failure, returns 0 and changes only `blocker`. */
static float try_step(Controller *controller, Trace *blocker, Vec motion)
{
    Sweeper *sweeper = &controller->sweeper;
    Vec start = sweeper->at;
    Vec inward = -vec_direction(vec_flat(blocker->normal));
    float shortfall = blocker->normal[Y] < SHEER ? STEP_OVERLAP - vec_dot(motion, inward) : 0;
    Vec nudge = inward * pawl_max(shortfall, 0);
    if (!rise_over(controller, blocker, motion)) {
        sweeper->at = start;
        return 0;
    }
    bool is_steep =
        blocker->normal[Y] >= SHEER && surface_under(blocker)[Y] <= controller->min_ground_y;
    bool on_kerb = is_steep && is_kerb(controller, blocker) && clears(controller, blocker);
    /* Where a capsule passes from a hull's steep face to its edge, it may meet one and land on the
     * other. */
    uint32_t kerb_id = on_kerb                      ? blocker->obstacle.id
                       : blocker->obstacle.sum.hull ? controller->ground.id
                                                    : ID_NONE;
    Vec raised = sweeper->at;
    /* A long stride may land on the next stair, which is too high, so shorter ones are tried. */
    float share = 1;
    for (int i = 0; i < MAX_HALVINGS && (on_kerb || !is_steep); i++, share *= 0.5f) {
        sweeper->at = raised;
        Trace trace;
        float made =
            pawl_sweeper_sweep(sweeper, motion * share + nudge, &trace) ? trace.fraction : 1;
        Ground ground = controller->ground;
        if (!pawl_sweeper_sweep(sweeper, VEC_UP * (start[Y] - raised[Y]), &trace) ||
            (trace.height <= highest_step(controller) &&
             can_stand(controller, &trace, kerb_id, &ground))) {
            if (made > 0) {
                controller->ground = ground;
                controller->stepped_up += sweeper->at[Y] - start[Y];
                return share * made;
            }
            break;
        }
    }
    sweeper->at = start;
    return 0;
}

/* The velocity that it keeps toward a body that is moving away: up to the body's own. */
static Vec speed_to_follow(const Controller *controller, const Trace *trace, Vec wall, Vec wanted)
{
    const PawlPhysics *physics = controller->sweeper.physics;
    const ColliderRow *row = collider_with(physics, trace->obstacle.id);
    if (row->driver != DRIVER_BODY) {
        return VEC_ZERO;
    }
    const BodyRow *body = body_in(physics, row->driver_slot);
    float receding = -vec_dot(vec_from(body->velocity) - vec_from(body->carried), wall);
    return -wall * pawl_max(pawl_min(receding, -vec_dot(wanted, wall)), 0);
}

/* Tells contact events that, moving at `velocity`, it has met the collider `id`. */
static void record_impact(const Controller *controller, uint32_t id, Vec normal, Vec velocity)
{
    const Sweeper *sweeper = &controller->sweeper;
    const PawlPhysics *physics = sweeper->physics;
    const ColliderRow *row = collider_with(physics, id);
    if (row->driver == DRIVER_BODY) {
        Vec relative = velocity + vec_flat(controller->carried) -
                       vec_from(body_in(physics, row->driver_slot)->velocity);
        const Impact impact = {
            .body_id = id,
            .other_id = moving_id(physics, sweeper->self),
            .normal = -normal,
            .other_moved = sweeper->at,
            .speed = -vec_dot(relative, normal),
        };
        pawl_record_impact(physics, &impact);
    }
}

/* Ends a jump on a slope that rises faster than the jump does, and is too tall to clear. */
static void land_on_slope(Controller *controller, const Trace *slope, float climb)
{
    float rising = controller->velocity[Y];
    if (rising > 0 && rising < climb * controller->tuning->kept_motion &&
        rising * rising <
            2 * controller->tuning->gravity * (top_of(&slope->obstacle) - slope->height)) {
        controller->velocity[Y] = 0;
        controller->fall_speed = climb - rising;
    }
}

void pawl_walk_across(Controller *controller)
{
    Sweeper *sweeper = &controller->sweeper;
    const Vec start = sweeper->at;
    const Vec wanted = vec_flat(controller->velocity);
    Vec velocity = wanted;
    Vec following = VEC_ZERO;
    Vec gradient = VEC_ZERO; /* of the ramp that it is going up */
    bool on_edge = false;
    Vec last_wall_at = start;
    ClipPlanes walls = {.count = 0};
    float seconds = controller->seconds;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        Vec motion = velocity * seconds;
        motion += VEC_UP * pawl_max(vec_dot(gradient, motion), 0);
        Trace trace;
        bool blocked = pawl_sweeper_sweep(sweeper, motion, &trace);
        float rise = motion[Y] * (blocked ? trace.fraction : 1);
        controller->climbed += rise;
        controller->ground.height += on_edge ? 0 : rise;
        if (!blocked) {
            break;
        }
        seconds *= 1 - trace.fraction;
        record_impact(controller, trace.obstacle.id, trace.normal,
                      velocity + VEC_UP * controller->velocity[Y]);
        if (is_ramp(controller, &trace)) {
            gradient = vec_flat(trace.normal) / -trace.normal[Y];
            on_edge = is_edge(&trace);
            controller->ground.height = trace.height;
            land_on_slope(controller, &trace, vec_dot(gradient, velocity));
            continue;
        }
        float made = is_grounded(controller) ? try_step(controller, &trace, velocity * seconds) : 0;
        if (made > 0) {
            seconds *= 1 - made;
            gradient = VEC_ZERO;
            continue;
        }
        /* On a ramp, a ceiling blocks like a wall along the line where the two meet. */
        Vec lifted = motion[Y] > 0 ? gradient * trace.normal[Y] : VEC_ZERO;
        Vec wall = vec_direction(vec_flat(trace.normal) + lifted);
        if (vec_dot(wall, velocity) >= 0) {
            wall = vec_direction(vec_flat(trace.normal));
        }
        velocity = pawl_clip_motion(&walls, wall, sweeper->at - last_wall_at, wanted);
        last_wall_at = sweeper->at;
        /* It stops instead of sliding against its wish, or it would jitter in an obtuse corner. */
        if (is_grounded(controller) && vec_dot(velocity, controller->wish) < 0 &&
            vec_dot(wanted, controller->wish) > 0) {
            velocity = VEC_ZERO;
        }
        following =
            trace.obstacle.yields ? speed_to_follow(controller, &trace, wall, wanted) : following;
        controller->wall_normal = wall;
    }
    controller->velocity = velocity + following + VEC_UP * controller->velocity[Y];
    controller->stride = vec_flat(sweeper->at - start);
}

static void rise(Controller *controller)
{
    Vec wanted = VEC_UP * (controller->velocity[Y] * controller->seconds);
    Vec motion = wanted;
    ClipPlanes planes = {.count = 0};
    Trace trace;
    for (int i = 0;
         i < MAX_VERTICAL_PASSES && pawl_sweeper_sweep(&controller->sweeper, motion, &trace); i++) {
        record_impact(controller, trace.obstacle.id, trace.normal, controller->velocity);
        wanted *= 1 - trace.fraction;
        motion = pawl_clip_motion(&planes, trace.normal, motion * trace.fraction, wanted);
        if (trace.normal[Y] < CEILING || motion[Y] <= 0.01f * wanted[Y]) {
            controller->velocity[Y] = 0;
            controller->hit_ceiling = true;
            return;
        }
    }
}

/* Goes down by `distance`, sliding off what is too steep, and returns the ground that it comes to.
 * Being wedged between steep sides counts as ground, or there would be no jumping out.
 * `velocity` is clipped to what it slides on; it is NULL when this is only a search for ground. */
static Ground descend(Controller *controller, float distance, float most_slid, Vec *velocity)
{
    Vec wanted = VEC_UP * -distance;
    Vec motion = wanted;
    ClipPlanes planes = {.count = 0};
    Ground ground = {.id = ID_NONE};
    Trace trace;
    for (int i = 0;
         i < MAX_VERTICAL_PASSES && pawl_sweeper_sweep(&controller->sweeper, motion, &trace); i++) {
        if (velocity) {
            record_impact(controller, trace.obstacle.id, trace.normal, *velocity);
        }
        if (can_stand(controller, &trace, controller->ground.id, &ground)) {
            break;
        }
        wanted = vec_within(wanted * (1 - trace.fraction), vec_all(most_slid));
        motion = pawl_clip_motion(&planes, trace.normal, motion * trace.fraction, wanted);
        if (motion[Y] >= 0.01f * wanted[Y]) {
            return (Ground){trace.obstacle.id, VEC_UP, sweeper_feet(&controller->sweeper) - GAP};
        }
        if (velocity) {
            *velocity -= trace.normal * pawl_min(vec_dot(*velocity, trace.normal), 0);
        }
    }
    return ground;
}

static float steepness(float normal_y)
{
    return sqrtf(pawl_max(1 - normal_y * normal_y, 0)) / normal_y;
}

/* How far the steeper of its old and new ground descends over this step's stride. */
static float slope_drop(const Controller *controller, Ground found)
{
    float steeper_y = pawl_min(found.normal[Y], controller->ground.normal[Y]);
    return vec_length(controller->stride) *
           steepness(pawl_max(steeper_y, controller->min_ground_y));
}

static Ground ground_within(Controller *controller, float distance)
{
    return descend(controller, distance, TRIAL_SLIDE, NULL);
}

/* The ground within `distance` below `start + offset`. The sweeper stays where it is. */
static Ground ground_beside(Controller *controller, Vec start, Vec offset, float distance)
{
    Vec at = controller->sweeper.at;
    Trace trace;
    controller->sweeper.at = start;
    pawl_sweeper_sweep(&controller->sweeper, offset, &trace);
    Ground ground = ground_within(controller, distance);
    controller->sweeper.at = at;
    return ground;
}

/* Whether the stride that ended at `start` passed over several stairs on its way down to `found`,
 * none of them taller than `tallest`. */
static bool passed_stairs(Controller *controller, Vec start, Ground found, float tallest)
{
    float height = controller->ground.height;
    for (int i = STAIR_SAMPLES - 1; i > 0; i--) {
        Vec back = controller->stride * ((float)-i / STAIR_SAMPLES);
        Ground tread =
            ground_beside(controller, start, back, start[Y] - controller->sweeper.at[Y] + GAP);
        if (tread.id == ID_NONE || height - tread.height > tallest) {
            return false;
        }
        height = tread.height;
    }
    return height - found.height <= tallest;
}

/* Whether `to` is at most a stair below the height `from`. A capsule that leaves an edge for a
 * slope touches it up to a radius further along, and so lower. */
static bool is_step_down(const Controller *controller, float from, Ground to, float tallest)
{
    float roll = controller->sweeper.rounded.radius *
                 steepness(pawl_max(to.normal[Y], controller->min_ground_y));
    return from - to.height <= tallest + roll;
}

/* Whether snapping would pull a capsule down around an edge that has no stair below it. */
static bool hangs_over_drop(Controller *controller, Ground found, float tallest)
{
    const Sweeper *sweeper = &controller->sweeper;
    const ColliderRow *row = collider_with(sweeper->physics, found.id);
    Box box = collider_box(row);
    Vec nearest =
        vec_min(vec_max(sweeper->at, box.low - sweeper->origin), box.high - sweeper->origin);
    Vec overhang = has_hulls(row->kind) ? found.overhang : vec_flat(sweeper->at - nearest);
    if (sweeper->rounded.radius == 0 || vec_is_zero(overhang)) {
        return false;
    }
    Vec clear = vec_direction(overhang) * (sweeper->rounded.radius + STEP_OVERLAP) - overhang;
    Vec level = sweeper->at + VEC_UP * (found.height + GAP - sweeper_feet(sweeper));
    Ground below = ground_beside(controller, level, clear, tallest + sweeper->rounded.radius);
    return below.id == ID_NONE || !is_step_down(controller, found.height, below, tallest);
}

/* Keeps a character that was grounded on stairs going down. */
static Ground snap_to_floor(Controller *controller, float steepest_drop)
{
    Vec start = controller->sweeper.at;
    float tallest = controller->tuning->floor_snap + GAP + controller->climbed;
    Ground found = ground_within(controller, tallest + steepest_drop);
    if (found.id == ID_NONE) {
        return found;
    }
    bool is_stair = is_step_down(controller, controller->ground.height, found,
                                 tallest + slope_drop(controller, found)) ||
                    passed_stairs(controller, start, found, tallest);
    if (!is_stair || hangs_over_drop(controller, found, tallest)) {
        return (Ground){.id = ID_NONE};
    }
    controller->stepped_up += controller->sweeper.at[Y] - start[Y];
    return found;
}

/* Traces down for ground within `ground_probe`. A character that was grounded also snaps down
 * onto a slope, however far that descends in one stride, or onto a stair. */
static Ground find_ground(Controller *controller)
{
    const PawlCharacterTuning *tuning = controller->tuning;
    float reach = pawl_max(tuning->ground_probe, GAP);
    float steepest_drop = 0;
    if (is_grounded(controller)) {
        reach += controller->climbed;
        steepest_drop = vec_length(controller->stride) * steepness(controller->min_ground_y);
    }
    Vec start = controller->sweeper.at;
    Ground ground = ground_within(controller, reach + steepest_drop);
    float drop = start[Y] - controller->sweeper.at[Y];
    if (ground.id != ID_NONE &&
        (drop <= reach ||
         (is_grounded(controller) && drop <= reach + slope_drop(controller, ground)))) {
        return ground;
    }
    ground.id = ID_NONE;
    if (is_grounded(controller) && tuning->floor_snap > tuning->ground_probe) {
        controller->sweeper.at = start;
        ground = snap_to_floor(controller, steepest_drop);
    }
    if (ground.id == ID_NONE) {
        controller->sweeper.at = start;
    }
    return ground;
}

void pawl_walk_vertically(Controller *controller)
{
    if (controller->velocity[Y] > 0) {
        rise(controller);
        return;
    }
    Ground ground = {.id = ID_NONE};
    if (!is_grounded(controller)) {
        ground = descend(controller, -controller->velocity[Y] * controller->seconds, FAR,
                         &controller->velocity);
    }
    controller->ground = ground.id == ID_NONE ? find_ground(controller) : ground;
    if (is_grounded(controller) && (controller->ground.id & ID_MOVING)) {
        record_impact(controller, controller->ground.id, controller->ground.normal,
                      controller->velocity);
    }
}
