/* A body does not rotate, so a plane that has a whole triangle behind it keeps the body out of that
 * too. Such a triangle gets no plane of its own, which is why inner edges give no bump. */
#include "contact_planes.h"

#include <string.h>

static const float FLUSH = 0.2f * SLOP;

Separation pawl_speculative_plane(const MinkowskiSum *sum, Vec point, Vec motion)
{
    Separation now = pawl_minkowski_separation(sum, point);
    if (now.distance < -SLOP || vec_is_zero(motion)) {
        return now;
    }
    Separation plane;
    if (!pawl_minkowski_would_penetrate(sum, point, motion, SLOP, &plane)) {
        plane = pawl_minkowski_separation(sum, point + motion);
        plane.distance -= vec_dot(motion, plane.normal);
    }
    plane.distance = pawl_max(plane.distance, pawl_min(now.distance, 0));
    return plane;
}

typedef struct TrianglePlane {
    Separation plane;
    Vec corners[3]; /* each axis of the three, from the body's centre */
} TrianglePlane;

typedef struct PlaneSearch {
    RoundedBox asker;
    Vec motion;
    TrianglePlane kept[MAX_TRIANGLE_CONTACTS + 1];
    uint32_t count;
} PlaneSearch;

static bool hides(const PlaneSearch *search, Separation plane, const TrianglePlane *other)
{
    float reach = largest_lane(lanes_dot(other->corners, plane.normal))[0] +
                  vec_dot(vec_abs(plane.normal), search->asker.core) + search->asker.radius;
    return -reach > plane.distance - FLUSH;
}

/* Before or after the move. */
static float least_distance(const PlaneSearch *search, const TrianglePlane *kept)
{
    return kept->plane.distance + pawl_min(vec_dot(kept->plane.normal, search->motion), 0);
}

static void drop(PlaneSearch *search, uint32_t index)
{
    memmove(&search->kept[index], &search->kept[index + 1],
            (--search->count - index) * sizeof *search->kept);
}

static bool add_triangle(void *user, const MinkowskiSum *sum, Vec point)
{
    PlaneSearch *search = user;
    const Vec *from = sum->hull->edges->from;
    TrianglePlane own = {.corners = {from[X] - point[X], from[Y] - point[Y], from[Z] - point[Z]}};
    for (uint32_t i = 0; i < search->count; i++) {
        if (hides(search, search->kept[i].plane, &own)) {
            return true;
        }
    }
    own.plane = pawl_speculative_plane(sum, point, search->motion);
    for (uint32_t i = search->count; i-- > 0;) {
        if (hides(search, own.plane, &search->kept[i])) {
            drop(search, i);
        }
    }
    search->kept[search->count++] = own;
    if (search->count > MAX_TRIANGLE_CONTACTS) {
        uint32_t furthest = 0;
        for (uint32_t i = 1; i < search->count; i++) {
            if (least_distance(search, &search->kept[i]) >
                least_distance(search, &search->kept[furthest])) {
                furthest = i;
            }
        }
        drop(search, furthest);
    }
    return true;
}

uint32_t pawl_triangle_planes(const Target *target, RoundedBox asker, Vec point, Vec motion,
                              float margin, Separation planes[MAX_TRIANGLE_CONTACTS])
{
    PlaneSearch search = {.asker = asker, .motion = motion};
    pawl_target_visit_triangles(target, asker, point, motion, margin, add_triangle, &search);
    for (uint32_t i = 0; i < search.count; i++) {
        planes[i] = search.kept[i].plane;
    }
    return search.count;
}
