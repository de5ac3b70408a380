/* A puppet on the floor, with no simulation. A piece is a part with the stiff parts that follow it,
 * and is known by a few points of its convex hull. Limp, the first piece rests on the floor, and
 * each further one turns about its pivot until it touches too. Burst, each flies on a parabola of
 * its own, and lands on its flattest side. */
#include "geometry/vector.h"
#include "puppet_internal.h"

#include <pawl/core/random.h>

#define GRAVITY 16.0f
#define MOST_TURN 1.3f /* radians by which a piece may sink or rise */

typedef struct Body {
    const PawlPuppet *puppet;
    PawlTransform frames[PAWL_MAX_PUPPET_JOINTS];
    /* A bit for each joint: of the piece that starts at this one, and of all that follow it. */
    uint64_t piece[PAWL_MAX_PUPPET_JOINTS], branch[PAWL_MAX_PUPPET_JOINTS];
    uint64_t held; /* and of all that is held */
} Body;

#define EVERY_JOINT UINT64_MAX

void pawl_joint_find_hull(Joint *joint, const PawlMeshBuilder *shape)
{
    float least_width = INFINITY;
    for (int i = 0; shape->vertex_count > 0 && i < HULL_POINTS / 2; i++) {
        const int steps[] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        PawlVec3 direction = vunit(pawl_vec3(steps[0], steps[1], steps[2]));
        float low = INFINITY;
        float high = -INFINITY;
        for (size_t k = 0; k < shape->vertex_count; k++) {
            float along = vdot(shape->vertices[k].position, direction);
            if (along < low) {
                low = along;
                joint->hull[i] = shape->vertices[k].position;
            }
            if (along > high) {
                high = along;
                joint->hull[i + HULL_POINTS / 2] = shape->vertices[k].position;
            }
        }
        if (high - low < least_width) {
            least_width = high - low;
            joint->thinnest = direction;
        }
    }
}

static void find_pieces(Body *body)
{
    for (int i = body->puppet->joint_count - 1; i >= 0; i--) {
        const Joint *joint = &body->puppet->joints[i];
        body->branch[i] |= UINT64_C(1) << i;
        body->piece[i] |= UINT64_C(1) << i;
        body->held |= joint->held && joint->parent != NO_JOINT ? body->branch[i] : 0;
        if (joint->parent != NO_JOINT) {
            body->branch[joint->parent] |= body->branch[i];
        }
        if (joint->parent != NO_JOINT && joint->stiff &&
            body->puppet->joints[joint->parent].meshes[FINE]) {
            body->piece[joint->parent] |= body->piece[i];
            body->piece[i] = 0;
        }
    }
}

static bool starts_piece(const Body *body, int joint)
{
    return body->piece[joint] && body->puppet->joints[joint].meshes[FINE];
}

static PawlBounds bounds_of(const Body *body, uint64_t joints)
{
    PawlBounds bounds = bounds_empty();
    for (int i = 0; i < body->puppet->joint_count; i++) {
        const Joint *joint = &body->puppet->joints[i];
        for (int k = 0; joints >> i & 1 && joint->meshes[FINE] && k < HULL_POINTS; k++) {
            bounds = bounds_with(bounds, pawl_transform_point(body->frames[i], joint->hull[k]));
        }
    }
    return bounds;
}

static void move_joints(Body *body, uint64_t joints, PawlTransform by)
{
    for (int i = 0; i < body->puppet->joint_count; i++) {
        if (joints >> i & 1) {
            body->frames[i] = pawl_transform_combine(by, body->frames[i]);
        }
    }
}

static void lift_joints(Body *body, uint64_t joints, float height)
{
    move_joints(body, joints, pawl_transform_at(pawl_vec3(0, height, 0)));
}

/* The level move that brings a box into the room, or to its middle if it does not fit. */
static PawlVec3 way_into(PawlBounds room, PawlBounds bounds)
{
    if (vzero(bounds_size(room))) {
        return vall(0);
    }
    PawlVec3 way = vscale(vadd(vsub(room.min, bounds.min), vsub(room.max, bounds.max)), 0.5f);
    for (int axis = 0; axis < 3; axis++) {
        if (bounds_size(bounds).raw[axis] < bounds_size(room).raw[axis]) {
            way.raw[axis] = pawl_clamp(0, room.min.raw[axis] - bounds.min.raw[axis],
                                       room.max.raw[axis] - bounds.max.raw[axis]);
        }
    }
    return pawl_vec3(way.x, 0, way.z);
}

/* The angle by which to raise a piece so that it touches the floor, by bisection. `hinge` is at its
 * pivot and faces its middle, level. Points near the pivot do not count, since no turn lifts them.
 */
static float angle_to_floor(const Body *body, int joint, PawlTransform hinge, PawlVec3 to_middle)
{
    PawlVec2 far[HULL_POINTS]; /* ahead of the hinge, and above it */
    size_t count = 0;
    for (int i = 0; i < HULL_POINTS; i++) {
        PawlVec3 offset =
            vsub(pawl_transform_point(body->frames[joint], body->puppet->joints[joint].hull[i]),
                 hinge.origin);
        if (vdot(offset, to_middle) > 0.7f * vdot(to_middle, to_middle)) {
            far[count++] = pawl_vec2(-vdot(offset, hinge.z), offset.y);
        }
    }
    float elevation = atan2f(to_middle.y, -vdot(to_middle, hinge.z));
    float most = body->held >> joint & 1 ? PAWL_PI : MOST_TURN;
    float low = pawl_max(-most, -PAWL_PI / 2 - elevation);
    float high = pawl_clamp(MOST_TURN - elevation, low, most);
    for (int step = 0; step < 10; step++) {
        float angle = (low + high) / 2;
        PawlVec2 up = pawl_vec2(sinf(angle), cosf(angle));
        float lowest = INFINITY;
        for (size_t i = 0; i < count; i++) {
            lowest = pawl_min(lowest, glms_vec2_dot(far[i], up));
        }
        *(hinge.origin.y + lowest < 0 ? &low : &high) = angle;
    }
    return count ? high : 0;
}

static void lay_piece(Body *body, int joint, float limp)
{
    PawlVec3 pivot = pawl_transform_point(body->frames[joint], body->puppet->joints[joint].pivot);
    PawlVec3 to_middle = vsub(pawl_bounds_centre(bounds_of(body, UINT64_C(1) << joint)), pivot);
    PawlTransform hinge = pawl_transform_facing(pivot, pawl_vec3(to_middle.x, 0, to_middle.z));
    float angle = angle_to_floor(body, joint, hinge, to_middle);
    bool gives_way = body->held >> joint & 1 && angle > 0;
    PawlTransform turned = pawl_transform_pitch(hinge, gives_way ? angle : limp * angle);
    move_joints(body, body->branch[joint],
                pawl_transform_combine(turned, pawl_transform_inverse(hinge)));
    lift_joints(body, body->branch[joint], pawl_max(-bounds_of(body, body->piece[joint]).min.y, 0));
}

static void slump(Body *body, const PawlPuppetFall *fall)
{
    float limp = saturate(fall->limp);
    bool first = true;
    for (int i = 0; i < body->puppet->joint_count; i++) {
        if (starts_piece(body, i) && first) {
            lift_joints(body, EVERY_JOINT,
                        -pawl_lerp(bounds_of(body, ~body->held).min.y,
                                   bounds_of(body, body->piece[i]).min.y, limp));
            first = false;
        } else if (starts_piece(body, i)) {
            lay_piece(body, i, limp);
        }
    }
    PawlVec3 inwards = way_into(fall->room, bounds_of(body, EVERY_JOINT));
    move_joints(body, EVERY_JOINT, pawl_transform_at(vscale(inwards, limp)));
}

/* Turns a piece onto its flattest side, with its middle at the origin. */
static void lay_flat(Body *body, int joint, float yaw)
{
    PawlTransform frame = body->frames[joint];
    PawlVec3 thinnest = pawl_transform_vector(frame, body->puppet->joints[joint].thinnest);
    PawlTransform flat =
        pawl_transform_pitch(pawl_transform_yaw(pawl_transform_identity(), yaw), PAWL_PI / 2);
    move_joints(body, body->piece[joint],
                pawl_transform_combine(
                    flat, pawl_transform_inverse(pawl_transform_facing(vall(0), thinnest))));
    PawlVec3 middle = pawl_bounds_centre(bounds_of(body, body->piece[joint]));
    move_joints(body, body->piece[joint], pawl_transform_at(vscale(middle, -1)));
}

static void throw_piece(Body *body, int joint, const PawlPuppetFall *fall, float spread)
{
    PawlRandom random = pawl_random_seed(fall->seed, (uint64_t)joint);
    PawlVec3 from = pawl_bounds_centre(bounds_of(body, body->piece[joint]));
    lay_flat(body, joint, pawl_random_between(&random, -PAWL_PI, PAWL_PI));
    PawlVec3 half = bounds_of(body, body->piece[joint]).max;
    PawlTransform heading = pawl_transform_yaw(pawl_transform_identity(),
                                               pawl_random_between(&random, -PAWL_PI, PAWL_PI));
    PawlVec3 to = valong(from, heading.z, spread * pawl_random_between(&random, 0.25f, 1));
    to = valong(to, fall->push, pawl_random_between(&random, 0.5f, 1.5f));
    to = vadd(to, way_into(fall->room, pawl_bounds_around(to, half)));
    to.y = half.y;

    float rise = pawl_random_between(&random, 1.5f, 5);
    float flight = (rise + sqrtf(rise * rise + 2 * GRAVITY * pawl_max(from.y - to.y, 0))) / GRAVITY;
    float share = pawl_min(fall->burst_seconds / flight, 1);
    PawlTransform place = heading;
    place.origin = vmix(from, to, share);
    place.origin.y += GRAVITY / 2 * flight * flight * share * (1 - share);
    float tumble = (1 - share) * pawl_random_between(&random, 4, 10);
    move_joints(body, body->piece[joint],
                pawl_transform_combine(pawl_transform_pitch(place, -tumble),
                                       pawl_transform_inverse(heading)));
}

static void burst(Body *body, const PawlPuppetFall *fall)
{
    float spread = 0.7f * glms_vec3_max(bounds_size(bounds_of(body, EVERY_JOINT)));
    for (int i = 0; i < body->puppet->joint_count; i++) {
        if (starts_piece(body, i)) {
            throw_piece(body, i, fall, spread);
        }
    }
}

void pawl_scene_draw_fallen_puppet(PawlScene *scene, const PawlPuppet *puppet,
                                   PawlTransform transform, const PawlPuppetPose *pose,
                                   const PawlPuppetFall *fall, const PawlLook *look)
{
    if (puppet->model) {
        pawl_scene_draw_puppet(scene, puppet, transform, pose, look);
        return;
    }
    Body body = {.puppet = puppet};
    pawl_puppet_place_joints(puppet, pawl_transform_identity(), pose, body.frames);
    find_pieces(&body);
    (fall->burst_seconds > 0 ? burst : slump)(&body, fall);
    move_joints(&body, EVERY_JOINT, transform);
    pawl_puppet_draw_joints(scene, puppet, body.frames, look);
}
