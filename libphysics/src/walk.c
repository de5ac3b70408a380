#include "walk.h"

enum { MAX_PASSES = 12, MAX_RISERS = 3, MAX_HALVINGS = 4, MAX_VERTICAL_PASSES = 5 };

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
    walker->travelled = vec_length(vec_flat(probe->at - start));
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

/* Who stood before also follows a slope down, however far that falls within one stride. */
static Footing probe_for_ground(Walker *walker)
{
    const PawlCharacterTuning *tuning = walker->tuning;
    float reach = pawl_max(tuning->ground_probe, GAP);
    float stride = 0;
    if (is_grounded(walker)) {
        reach = pawl_max(reach, tuning->floor_snap) + walker->climbed;
        stride = walker->travelled;
    }
    Vec start = walker->probe.at;
    Vec unused = VEC_ZERO;
    Footing footing =
        descend(walker, reach + stride * steepness(walker->min_ground_y), TRIAL_SLIDE, &unused);
    float drop = start[Y] - walker->probe.at[Y];
    if (footing.id != ID_NONE && drop > reach) {
        float steeper_y = pawl_min(footing.normal[Y], walker->footing.normal[Y]);
        bool follows =
            drop <= reach + stride * steepness(pawl_max(steeper_y, walker->min_ground_y));
        footing.id = follows ? footing.id : ID_NONE;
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
