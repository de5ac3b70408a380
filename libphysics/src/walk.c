#include "walk.h"

enum { MAX_PASSES = 12, MAX_RISERS = 3, MAX_HALVINGS = 4, MAX_VERTICAL_PASSES = 5 };
enum { STAIR_SAMPLES = 4 };

/* However slowly it walks, a step up takes it this far past the riser, or it would drop back. */
static const float TOEHOLD = 3 * GAP;
static const float SHEER = 0.1f;    /* a normal with less y is a plain wall's */
static const float CEILING = -0.5f; /* and with less than this, a ceiling's */
static const float TRIAL_SLIDE = 0.02f;

static float top_of(const Obstacle *obstacle)
{
    return obstacle->centre[Y] + obstacle->hull.target_half[Y];
}

static float highest_step(const Walker *walker)
{
    return walker->footing.height + walker->tuning->step_height + 0.5f * GAP;
}

/* A capsule's foot on an edge feels a tilted normal, but what it stands on is the top face. */
static Vec surface_under(const Touch *touch)
{
    const Hull *hull = &touch->obstacle.hull;
    if (touch->normal[Y] == 1 || touch->normal[Y] <= 0 || is_round(hull->target_kind)) {
        return touch->normal;
    }
    Vec top = pawl_hull_top_normal(hull);
    bool on_ridge = touch->normal[Y] > top[Y] + 0.001f;
    return on_ridge ? VEC_UP : top[Y] > touch->normal[Y] ? top : touch->normal;
}

static bool is_edge(const Touch *touch)
{
    return surface_under(touch)[Y] > touch->normal[Y];
}

static Footing footing_on(const Touch *touch)
{
    return (Footing){touch->obstacle.id, surface_under(touch), touch->height};
}

/* Whether it can simply walk up what it has met. */
static bool is_ramp(const Walker *walker, const Touch *touch)
{
    if (touch->normal[Y] <= walker->min_ground_y) {
        return false;
    }
    return !is_edge(touch) || !is_grounded(walker) || touch->height <= highest_step(walker);
}

/* Something too steep to stand on but no taller than a step, such as a bevelled kerb. Who perches
 * on it keeps measuring steps from the floor, and so gets no higher. */
static bool is_kerb(const Walker *walker, const Touch *touch)
{
    return is_grounded(walker) && top_of(&touch->obstacle) <= highest_step(walker) &&
           touch->height >= walker->footing.height - walker->probe.form.radius - GAP;
}

/* Whether what is under it bears it. If so, `footing` is written. */
static bool can_stand(const Walker *walker, const Touch *touch, uint32_t kerb_id, Footing *footing)
{
    bool bears = touch->normal[Y] > walker->min_ground_y ||
                 (is_grounded(walker) && surface_under(touch)[Y] > walker->min_ground_y &&
                  touch->height <= highest_step(walker));
    if (bears) {
        *footing = footing_on(touch);
    } else if (touch->obstacle.id == kerb_id && is_kerb(walker, touch)) {
        *footing = (Footing){kerb_id, VEC_UP, walker->footing.height};
        bears = true;
    }
    return bears;
}

/* Whether, raised as it is, it could go on over the whole of a kerb. */
static bool clears(Walker *walker, const Touch *kerb)
{
    Probe *probe = &walker->probe;
    Vec onward = -vec_direction(vec_flat(kerb->normal));
    float run = 2 * vec_dot(vec_abs(onward), kerb->obstacle.hull.target_half) + TOEHOLD;
    Vec raised = probe->at;
    Touch touch;
    bool blocked = pawl_probe_sweep(probe, onward * run, &touch) && !is_ramp(walker, &touch);
    probe->at = raised;
    return !blocked;
}

/* Rises no further than it must to get past `blocker` and whatever is stacked on it, so that a low
 * lintel does not spoil a step. On failure `blocker` is what is really in the way. */
static bool rise_over(Walker *walker, Touch *blocker, Vec across)
{
    Probe *probe = &walker->probe;
    for (int i = 0; i < MAX_RISERS; i++) {
        float top = top_of(&blocker->obstacle);
        if (top > highest_step(walker) && !is_wedge(blocker->obstacle.hull.target_kind)) {
            return false;
        }
        float lift = pawl_min(top, highest_step(walker)) + GAP - probe_feet(probe);
        if (lift <= 0) {
            return false;
        }
        Touch touch;
        pawl_probe_sweep(probe, VEC_UP * lift, &touch);
        Vec raised = probe->at;
        bool blocked = pawl_probe_sweep(probe, vec_direction(across) * TOEHOLD, &touch) &&
                       !is_ramp(walker, &touch);
        probe->at = raised;
        if (!blocked) {
            return true;
        }
        *blocker = touch;
    }
    return false;
}

/* Up, across, down. Returns the share of `motion` made, or 0 after changing only `blocker`. */
static float try_step(Walker *walker, Touch *blocker, Vec motion)
{
    Probe *probe = &walker->probe;
    Vec start = probe->at;
    Vec inward = -vec_direction(vec_flat(blocker->normal));
    float shortfall = blocker->normal[Y] < SHEER ? TOEHOLD - vec_dot(motion, inward) : 0;
    Vec nudge = inward * pawl_max(shortfall, 0);
    if (!rise_over(walker, blocker, motion)) {
        probe->at = start;
        return 0;
    }
    bool is_steep =
        blocker->normal[Y] >= SHEER && surface_under(blocker)[Y] <= walker->min_ground_y;
    bool on_kerb = is_steep && is_kerb(walker, blocker) && clears(walker, blocker);
    Vec raised = probe->at;
    /* A long stride may come down on the step after, which is too high. */
    float share = 1;
    for (int i = 0; i < MAX_HALVINGS && (on_kerb || !is_steep); i++, share *= 0.5f) {
        probe->at = raised;
        Touch touch;
        float made = pawl_probe_sweep(probe, motion * share + nudge, &touch) ? touch.fraction : 1;
        Footing footing = walker->footing;
        if (!pawl_probe_sweep(probe, VEC_UP * (start[Y] - raised[Y]), &touch) ||
            (touch.height <= highest_step(walker) &&
             can_stand(walker, &touch, on_kerb ? blocker->obstacle.id : ID_NONE, &footing))) {
            if (made > 0) {
                walker->footing = footing;
                walker->stepped_up += probe->at[Y] - start[Y];
                return share * made;
            }
            break;
        }
    }
    probe->at = start;
    return 0;
}

/* Following a body that gives way, it need not slow below that body's speed. */
static Vec speed_to_follow(const Walker *walker, const Touch *touch, Vec wall, Vec wanted)
{
    const PawlPhysics *physics = walker->probe.physics;
    const ColliderRow *row = collider_with(physics, touch->obstacle.id);
    if (row->driver != DRIVER_BODY) {
        return VEC_ZERO;
    }
    const BodyRow *body = body_in(physics, row->driver_slot);
    float receding = -vec_dot(vec_from(body->velocity) - vec_from(body->carried), wall);
    return -wall * pawl_max(pawl_min(receding, -vec_dot(wanted, wall)), 0);
}

/* A jump ends on a slope that climbs faster than it does and that it could not clear. */
static void land_on_slope(Walker *walker, const Touch *slope, float climb)
{
    float rising = walker->velocity[Y];
    if (rising > 0 && rising < climb * walker->tuning->kept_motion &&
        rising * rising <
            2 * walker->tuning->gravity * (top_of(&slope->obstacle) - slope->height)) {
        walker->velocity[Y] = 0;
        walker->fall_speed = climb - rising;
    }
}

void pawl_walk_across(Walker *walker)
{
    Probe *probe = &walker->probe;
    const Vec start = probe->at;
    const Vec wanted = vec_flat(walker->velocity);
    Vec velocity = wanted;
    Vec following = VEC_ZERO;
    Vec gradient = VEC_ZERO; /* of the ramp that it is going up */
    bool on_edge = false;
    Vec last_wall_at = start;
    Planes walls = {.count = 0};
    float seconds = walker->seconds;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        Vec motion = velocity * seconds;
        motion += VEC_UP * pawl_max(vec_dot(gradient, motion), 0);
        Touch touch;
        bool blocked = pawl_probe_sweep(probe, motion, &touch);
        float rise = motion[Y] * (blocked ? touch.fraction : 1);
        walker->climbed += rise;
        walker->footing.height += on_edge ? 0 : rise;
        if (!blocked) {
            break;
        }
        seconds *= 1 - touch.fraction;
        if (is_ramp(walker, &touch)) {
            gradient = vec_flat(touch.normal) / -touch.normal[Y];
            on_edge = is_edge(&touch);
            walker->footing.height = touch.height;
            land_on_slope(walker, &touch, vec_dot(gradient, velocity));
            continue;
        }
        float made = is_grounded(walker) ? try_step(walker, &touch, velocity * seconds) : 0;
        if (made > 0) {
            seconds *= 1 - made;
            gradient = VEC_ZERO;
            continue;
        }
        /* On a ramp, even a ceiling is a wall: the one where the two meet. */
        Vec lifted = motion[Y] > 0 ? gradient * touch.normal[Y] : VEC_ZERO;
        Vec wall = vec_direction(vec_flat(touch.normal) + lifted);
        if (vec_dot(wall, velocity) >= 0) {
            wall = vec_direction(vec_flat(touch.normal));
        }
        velocity = pawl_planes_clip(&walls, wall, probe->at - last_wall_at, wanted);
        last_wall_at = probe->at;
        /* Sliding on against its wish, it would rock to and fro in a blunt corner. */
        if (is_grounded(walker) && vec_dot(velocity, walker->wish) < 0 &&
            vec_dot(wanted, walker->wish) > 0) {
            velocity = VEC_ZERO;
        }
        following =
            touch.obstacle.yields ? speed_to_follow(walker, &touch, wall, wanted) : following;
        walker->wall_normal = wall;
    }
    walker->velocity = velocity + following + VEC_UP * walker->velocity[Y];
    walker->stride = vec_flat(probe->at - start);
}

static void rise(Walker *walker)
{
    Vec wanted = VEC_UP * (walker->velocity[Y] * walker->seconds);
    Vec motion = wanted;
    Planes planes = {.count = 0};
    Touch touch;
    for (int i = 0; i < MAX_VERTICAL_PASSES && pawl_probe_sweep(&walker->probe, motion, &touch);
         i++) {
        wanted *= 1 - touch.fraction;
        motion = pawl_planes_clip(&planes, touch.normal, motion * touch.fraction, wanted);
        if (touch.normal[Y] < CEILING || motion[Y] <= 0.01f * wanted[Y]) {
            walker->velocity[Y] = 0;
            walker->hit_ceiling = true;
            return;
        }
    }
}

/* Goes down by `distance`, sliding off what is too steep, and returns the ground that it comes to.
 * Being wedged between steep sides counts as ground, or there would be no jumping out. */
static Footing descend(Walker *walker, float distance, float most_slid, Vec *velocity)
{
    Vec wanted = VEC_UP * -distance;
    Vec motion = wanted;
    Planes planes = {.count = 0};
    Footing footing = {.id = ID_NONE};
    Touch touch;
    for (int i = 0; i < MAX_VERTICAL_PASSES && pawl_probe_sweep(&walker->probe, motion, &touch);
         i++) {
        if (can_stand(walker, &touch, walker->footing.id, &footing)) {
            break;
        }
        wanted = vec_within(wanted * (1 - touch.fraction), vec_all(most_slid));
        motion = pawl_planes_clip(&planes, touch.normal, motion * touch.fraction, wanted);
        if (motion[Y] >= 0.01f * wanted[Y]) {
            return (Footing){touch.obstacle.id, VEC_UP, probe_feet(&walker->probe) - GAP};
        }
        *velocity -= touch.normal * pawl_min(vec_dot(*velocity, touch.normal), 0);
    }
    return footing;
}

static float steepness(float normal_y)
{
    return sqrtf(pawl_max(1 - normal_y * normal_y, 0)) / normal_y;
}

/* How far the slope that it left, or the one that it has found, falls within its stride. */
static float slope_drop(const Walker *walker, Footing found)
{
    float steeper_y = pawl_min(found.normal[Y], walker->footing.normal[Y]);
    return vec_length(walker->stride) * steepness(pawl_max(steeper_y, walker->min_ground_y));
}

static Footing ground_within(Walker *walker, float distance)
{
    Vec unused = VEC_ZERO;
    return descend(walker, distance, TRIAL_SLIDE, &unused);
}

/* The same for a place `offset` from `start`, without going there. */
static Footing ground_beside(Walker *walker, Vec start, Vec offset, float distance)
{
    Vec at = walker->probe.at;
    Touch touch;
    walker->probe.at = start;
    pawl_probe_sweep(&walker->probe, offset, &touch);
    Footing footing = ground_within(walker, distance);
    walker->probe.at = at;
    return footing;
}

/* Whether the stride that ended at `start` passed over several stairs on its way down to `found`,
 * none of them taller than `tallest`. */
static bool passed_stairs(Walker *walker, Vec start, Footing found, float tallest)
{
    float height = walker->footing.height;
    for (int i = STAIR_SAMPLES - 1; i > 0; i--) {
        Vec back = walker->stride * ((float)-i / STAIR_SAMPLES);
        Footing tread = ground_beside(walker, start, back, start[Y] - walker->probe.at[Y] + GAP);
        if (tread.id == ID_NONE || height - tread.height > tallest) {
            return false;
        }
        height = tread.height;
    }
    return height - found.height <= tallest;
}

/* A capsule that rolls off an edge onto a slope touches that up to a radius further down it. */
static bool is_step_down(const Walker *walker, float from, Footing to, float tallest)
{
    float roll =
        walker->probe.form.radius * steepness(pawl_max(to.normal[Y], walker->min_ground_y));
    return from - to.height <= tallest + roll;
}

/* Whether a capsule would be drawn down round an edge that has no stair below it. */
static bool hangs_over_drop(Walker *walker, Footing found, float tallest)
{
    const Probe *probe = &walker->probe;
    Box box = collider_box(collider_with(probe->physics, found.id));
    Vec nearest = vec_min(vec_max(probe->at, box.low - probe->origin), box.high - probe->origin);
    Vec overhang = vec_flat(probe->at - nearest);
    if (probe->form.radius == 0 || vec_is_zero(overhang)) {
        return false;
    }
    Vec clear = vec_direction(overhang) * (probe->form.radius + TOEHOLD) - overhang;
    Vec level = probe->at + VEC_UP * (found.height + GAP - probe_feet(probe));
    Footing below = ground_beside(walker, level, clear, tallest + probe->form.radius);
    return below.id == ID_NONE || !is_step_down(walker, found.height, below, tallest);
}

/* Keeps a character that was grounded on stairs going down. */
static Footing snap_to_floor(Walker *walker, float steepest_drop)
{
    Vec start = walker->probe.at;
    float tallest = walker->tuning->floor_snap + GAP + walker->climbed;
    Footing found = ground_within(walker, tallest + steepest_drop);
    if (found.id == ID_NONE) {
        return found;
    }
    bool is_stair =
        is_step_down(walker, walker->footing.height, found, tallest + slope_drop(walker, found)) ||
        passed_stairs(walker, start, found, tallest);
    if (!is_stair || hangs_over_drop(walker, found, tallest)) {
        return (Footing){.id = ID_NONE};
    }
    walker->stepped_up += walker->probe.at[Y] - start[Y];
    return found;
}

/* A character that was grounded also follows a slope down, however far it falls in one stride. */
static Footing probe_for_ground(Walker *walker)
{
    const PawlCharacterTuning *tuning = walker->tuning;
    float reach = pawl_max(tuning->ground_probe, GAP);
    float steepest_drop = 0;
    if (is_grounded(walker)) {
        reach += walker->climbed;
        steepest_drop = vec_length(walker->stride) * steepness(walker->min_ground_y);
    }
    Vec start = walker->probe.at;
    Footing footing = ground_within(walker, reach + steepest_drop);
    float drop = start[Y] - walker->probe.at[Y];
    if (footing.id != ID_NONE &&
        (drop <= reach || (is_grounded(walker) && drop <= reach + slope_drop(walker, footing)))) {
        return footing;
    }
    footing.id = ID_NONE;
    if (is_grounded(walker) && tuning->floor_snap > tuning->ground_probe) {
        walker->probe.at = start;
        footing = snap_to_floor(walker, steepest_drop);
    }
    if (footing.id == ID_NONE) {
        walker->probe.at = start;
    }
    return footing;
}

void pawl_walk_vertically(Walker *walker)
{
    if (walker->velocity[Y] > 0) {
        rise(walker);
        return;
    }
    Footing footing = {.id = ID_NONE};
    if (!is_grounded(walker)) {
        footing = descend(walker, -walker->velocity[Y] * walker->seconds, FAR, &walker->velocity);
    }
    walker->footing = footing.id == ID_NONE ? probe_for_ground(walker) : footing;
}
