/* Local avoidance by priority. Neighbours are found through a spatial hash, and each pair that is
 * close adds a steering force to the wishes of its two bodies.
 *
 * Of any two, one has right of way, and the other slows, steps aside and backs off. That order is
 * total, so the body at the head of a queue is never held up by the ones behind it, which is what
 * jams symmetric methods in doorways. */
#include <pawl/game/crowd.h>

#include <string.h>

#define NOTICE_GAP 0.5f /* bodies further apart than this ignore each other */
#define KEPT_GAP 0.2f   /* one that gives way backs off inside this */
#define IDLE_GAP 0.08f  /* two idle bodies move apart inside this, so a shove passes down a row */
#define END UINT32_MAX

typedef struct Member {
    int32_t cell[2];
    uint32_t next; /* in its bucket */
    PawlVec2 change;
} Member;

struct PawlCrowd {
    const PawlAllocator *allocator;
    uint32_t capacity;
    Member *members;
    uint32_t *buckets;
};

/* Where one body is, seen from another. */
typedef struct Meeting {
    PawlVec2 toward; /* length 1 */
    float gap, distance;
} Meeting;

static uint32_t bucket_count(uint32_t agents)
{
    uint32_t count = 16;
    while (count < 4 * (uint64_t)agents && count < 1U << 24) {
        count *= 2;
    }
    return count;
}

PawlCrowd *pawl_crowd_create(uint32_t capacity, const PawlAllocator *allocator, PawlError *error)
{
    PawlCrowd *crowd = pawl_alloc(allocator, 1, sizeof *crowd);
    if (crowd) {
        *crowd = (PawlCrowd){allocator, capacity, pawl_alloc(allocator, capacity, sizeof(Member)),
                             pawl_alloc(allocator, bucket_count(capacity), sizeof(uint32_t))};
    }
    if (!crowd || !crowd->members || !crowd->buckets) {
        pawl_crowd_destroy(crowd);
        pawl_fail_memory(error);
        return NULL;
    }
    return crowd;
}

void pawl_crowd_destroy(PawlCrowd *crowd)
{
    if (crowd) {
        pawl_free(crowd->allocator, crowd->members);
        pawl_free(crowd->allocator, crowd->buckets);
        pawl_free(crowd->allocator, crowd);
    }
}

static bool walks(const PawlCrowdAgent *agent)
{
    return agent->wish.x != 0 || agent->wish.y != 0;
}

static void add(PawlVec2 *change, PawlVec2 direction, float amount)
{
    change->x += direction.x * amount;
    change->y += direction.y * amount;
}

/* At right angles to `line`, on the side that `lean` points to. */
static PawlVec2 beside(PawlVec2 line, PawlVec2 lean)
{
    PawlVec2 side = pawl_vec2(-line.y, line.x);
    return glms_vec2_dot(side, lean) >= 0 ? side : glms_vec2_negate(side);
}

/* `meeting` is from the one that gives way to the `other`. */
static void give_way(const PawlCrowdAgent *agent, const PawlCrowdAgent *other, Meeting meeting,
                     PawlVec2 *change)
{
    float nearness = pawl_min((NOTICE_GAP - meeting.gap) / (NOTICE_GAP - KEPT_GAP), 1);
    float approach = pawl_max(glms_vec2_dot(agent->wish, meeting.toward), 0);
    float threat = pawl_max(-glms_vec2_dot(other->wish, meeting.toward), 0);
    float crowding = pawl_clamp(1 - meeting.gap / KEPT_GAP, 0, 2);
    add(change, meeting.toward, -nearness * (approach + 0.5f * threat) - crowding);
    add(change, beside(other->wish, glms_vec2_negate(meeting.toward)), nearness * threat);
}

/* Steers round a body that will not move, or not soon enough, unless it is at the goal. */
static void go_round(const PawlCrowdAgent *agent, Meeting meeting, PawlVec2 *change)
{
    float approach = glms_vec2_dot(agent->wish, meeting.toward);
    if (approach > 0 && agent->remaining > meeting.distance + agent->radius) {
        float nearness = pawl_min(1 - meeting.gap / NOTICE_GAP, 1);
        add(change, beside(meeting.toward, agent->wish), nearness * approach);
        add(change, meeting.toward, -0.5f * nearness * approach);
    }
}

static bool has_right_of_way(const PawlCrowdAgent *agent, const PawlCrowdAgent *other)
{
    if (agent->fixed != other->fixed) {
        return agent->fixed;
    }
    if (walks(agent) != walks(other)) {
        return walks(agent);
    }
    return agent->remaining < other->remaining ||
           (agent->remaining == other->remaining && agent < other);
}

static void meet(PawlCrowd *crowd, const PawlCrowdAgent *agents, uint32_t a, uint32_t b)
{
    float reach = agents[a].radius + agents[b].radius;
    float x = fabsf(agents[a].feet.x - agents[b].feet.x);
    float z = fabsf(agents[a].feet.z - agents[b].feet.z);
    if (!(x < reach + NOTICE_GAP && z < reach + NOTICE_GAP &&
          agents[a].feet.y < agents[b].feet.y + agents[b].height &&
          agents[b].feet.y < agents[a].feet.y + agents[a].height)) {
        return;
    }
    float distance = sqrtf(x * x + z * z);
    float gap = (agents[a].round && agents[b].round ? distance : pawl_max(x, z)) - reach;
    if (gap >= NOTICE_GAP) {
        return;
    }
    uint32_t first = has_right_of_way(&agents[a], &agents[b]) ? a : b;
    uint32_t second = a + b - first;
    const PawlCrowdAgent *leader = &agents[first];
    const PawlCrowdAgent *yielder = &agents[second];
    PawlVec2 offset = pawl_vec2(leader->feet.x - yielder->feet.x, leader->feet.z - yielder->feet.z);
    Meeting meeting = {distance > 1e-4f ? glms_vec2_divs(offset, distance) : pawl_vec2(1, 0), gap,
                       distance};
    PawlVec2 *change = &crowd->members[second].change;
    if (walks(leader)) {
        give_way(yielder, leader, meeting, change);
    } else if (walks(yielder)) {
        go_round(yielder, meeting, change);
    } else if (gap < IDLE_GAP && !leader->fixed) {
        float crowding = pawl_min(0.5f - 0.5f * gap / IDLE_GAP, 1);
        add(change, meeting.toward, -crowding);
        add(&crowd->members[first].change, meeting.toward, crowding);
    }
    if (!walks(yielder) || glms_vec2_dot(leader->wish, yielder->wish) < -0.5f) {
        meeting.toward = glms_vec2_negate(meeting.toward);
        go_round(leader, meeting, &crowd->members[first].change);
    }
}

static uint32_t bucket_of(int32_t x, int32_t z, uint32_t mask)
{
    return ((uint32_t)x * 0x9E3779B1U + (uint32_t)z * 0x85EBCA77U) >> 8 & mask;
}

/* Finds each close pair once: an agent is tested against the earlier ones in the four cells round
 * its nearest cell corner, and is then added to its own cell. */
static void meet_neighbours(PawlCrowd *crowd, const PawlCrowdAgent *agents, uint32_t count)
{
    const float limit = 2 * PAWL_MAX_COORDINATE;
    float widest = 0;
    for (uint32_t i = 0; i < count; i++) {
        widest = pawl_max(agents[i].radius, widest);
    }
    float halves_per_metre = 1 / (2 * widest + NOTICE_GAP + 0.01f);
    uint32_t mask = bucket_count(count) - 1;
    memset(crowd->buckets, 0xFF, ((size_t)mask + 1) * sizeof *crowd->buckets);
    for (uint32_t i = 0; i < count; i++) {
        int32_t x =
            (int32_t)((pawl_clamp(agents[i].feet.x, -limit, limit) + limit) * halves_per_metre);
        int32_t z =
            (int32_t)((pawl_clamp(agents[i].feet.z, -limit, limit) + limit) * halves_per_metre);
        crowd->members[i] = (Member){.cell = {(x + 1) / 2, (z + 1) / 2}};
        for (int corner = 0; corner < 4; corner++) {
            int32_t cell_x = x / 2 + corner % 2;
            int32_t cell_z = z / 2 + corner / 2;
            uint32_t other = crowd->buckets[bucket_of(cell_x, cell_z, mask)];
            for (; other != END; other = crowd->members[other].next) {
                const Member *member = &crowd->members[other];
                if (member->cell[0] == cell_x && member->cell[1] == cell_z) {
                    meet(crowd, agents, other, i);
                }
            }
        }
        uint32_t *bucket = &crowd->buckets[bucket_of((x + 1) / 2, (z + 1) / 2, mask)];
        crowd->members[i].next = *bucket;
        *bucket = i;
    }
}

void pawl_crowd_steer(PawlCrowd *crowd, const PawlCrowdAgent *agents, uint32_t count,
                      PawlVec2 *steered)
{
    PAWL_STANDARD_FLOATS;
    uint32_t members = count < crowd->capacity ? count : crowd->capacity;
    meet_neighbours(crowd, agents, members);
    for (uint32_t i = 0; i < count; i++) {
        steered[i] = agents[i].wish;
        if (i >= members || agents[i].fixed) {
            continue;
        }
        PawlVec2 change = crowd->members[i].change;
        if (change.x != 0 || change.y != 0) {
            steered[i] = glms_vec2_add(steered[i], change);
            steered[i] = glms_vec2_divs(steered[i], pawl_max(glms_vec2_norm(steered[i]), 1));
        }
    }
}
