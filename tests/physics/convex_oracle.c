#include "convex_oracle.h"
#include "support.h"

#include <math.h>

typedef OraclePoint Point;

static const double ON_PLANE = 1e-5;

static double dot(Point a, Point b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static Point along(Point from, Point way, double share)
{
    return (Point){{from.at[0] + way.at[0] * share, from.at[1] + way.at[1] * share,
                    from.at[2] + way.at[2] * share}};
}

static Point cross(Point a, Point b)
{
    return (Point){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                    a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

typedef struct Sides {
    int count;
    Point normals[64];
    double distances[64];
} Sides;

/* Keeps the point where three sides meet, if it is within all the others. */
static void add_corner(ConvexOracle *oracle, const Sides *sides, const int three[3],
                       uint64_t *lies_on)
{
    Point corner = {0};
    double volume =
        dot(sides->normals[three[0]], cross(sides->normals[three[1]], sides->normals[three[2]]));
    if (fabs(volume) < 1e-6) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        Point edge = cross(sides->normals[three[(i + 1) % 3]], sides->normals[three[(i + 2) % 3]]);
        corner = along(corner, edge, sides->distances[three[i]] / volume);
    }
    uint64_t on = 0;
    for (int i = 0; i < sides->count; i++) {
        double height = dot(sides->normals[i], corner) - sides->distances[i];
        if (height > ON_PLANE) {
            return;
        }
        on |= (uint64_t)(height > -ON_PLANE) << i;
    }
    for (int i = 0; i < oracle->corner_count; i++) {
        if (lies_on[i] == on) {
            return;
        }
    }
    assert_true(oracle->corner_count < ORACLE_CORNERS);
    lies_on[oracle->corner_count] = on;
    oracle->corners[oracle->corner_count++] = corner;
}

static void add_axis(ConvexOracle *oracle, Point way)
{
    double length = sqrt(dot(way, way));
    for (int sign = -1; length > 1e-9 && sign <= 1; sign += 2) {
        Point axis = along((Point){0}, way, sign / length);
        double reach = -INFINITY;
        for (int i = 0; i < oracle->corner_count; i++) {
            reach = fmax(reach, dot(axis, oracle->corners[i]));
        }
        assert_true(oracle->axis_count < ORACLE_AXES);
        Point leaning = {{fabs(axis.at[0]), fabs(axis.at[1]), fabs(axis.at[2])}};
        oracle->reaches[oracle->axis_count] = reach + dot(leaning, oracle->core);
        oracle->axes[oracle->axis_count++] = axis;
    }
}

static void add_edge(ConvexOracle *oracle, int from, int to)
{
    assert_true(oracle->edge_count < ORACLE_EDGES);
    oracle->edges[oracle->edge_count][0] = from;
    oracle->edges[oracle->edge_count++][1] = to;
    for (int axis = 0; axis < 3; axis++) {
        add_axis(oracle, cross(along(oracle->corners[to], oracle->corners[from], -1),
                               (Point){{axis == 0, axis == 1, axis == 2}}));
    }
}

void convex_oracle_init(ConvexOracle *oracle, const PawlColliderDesc *convex, OraclePoint core)
{
    Sides sides = {PAWL_BOX_SIDES + (int)convex->plane_count};
    assert_true(sides.count <= 64);
    for (int i = 0; i < sides.count; i++) {
        if (i < PAWL_BOX_SIDES) {
            sides.normals[i].at[i / 2] = i % 2 ? 1 : -1;
            sides.distances[i] = convex->shape.half_extents.raw[i / 2];
        } else {
            PawlPlane plane = convex->planes[i - PAWL_BOX_SIDES];
            sides.normals[i] = (Point){{plane.normal.x, plane.normal.y, plane.normal.z}};
            sides.distances[i] = plane.distance;
        }
    }
    oracle->core = core;
    oracle->corner_count = oracle->edge_count = oracle->axis_count = 0;
    uint64_t lies_on[ORACLE_CORNERS] = {0};
    for (int i = 0; i < sides.count * sides.count; i++) {
        int three[3] = {i / sides.count, i % sides.count, 0};
        for (; three[0] > three[1] && three[2] < three[1]; three[2]++) {
            add_corner(oracle, &sides, three, lies_on);
        }
    }
    for (int i = 0; i < sides.count; i++) {
        add_axis(oracle, sides.normals[i]);
    }
    for (int from = 0; from < oracle->corner_count && from < ORACLE_CORNERS; from++) {
        for (int to = 0; to < from; to++) {
            if (__builtin_popcountll(lies_on[from] & lies_on[to]) >= 2) {
                add_edge(oracle, from, to);
            }
        }
    }
}

static Point point_of(PawlVec3 v)
{
    return (Point){{v.x, v.y, v.z}};
}

void convex_oracle_of_triangle(ConvexOracle *oracle, const PawlVec3 corners[3], OraclePoint core)
{
    Point *own = oracle->corners;
    oracle->core = core;
    oracle->corner_count = 3;
    oracle->edge_count = oracle->axis_count = 0;
    for (int i = 0; i < 3; i++) {
        own[i] = point_of(corners[i]);
    }
    Point normal = cross(along(own[1], own[0], -1), along(own[2], own[0], -1));
    add_axis(oracle, normal);
    for (int i = 0; i < 3; i++) {
        add_axis(oracle, (Point){{i == 0, i == 1, i == 2}});
        add_axis(oracle, cross(normal, along(own[(i + 1) % 3], own[i], -1)));
        add_edge(oracle, i, (i + 1) % 3);
    }
}

double oracle_triangle_crossing(const PawlVec3 corners[3], PawlVec3 from, PawlVec3 way)
{
    Point first = along(point_of(corners[1]), point_of(corners[0]), -1);
    Point second = along(point_of(corners[2]), point_of(corners[0]), -1);
    Point start = along(point_of(from), point_of(corners[0]), -1);
    double volume = dot(first, cross(point_of(way), second));
    double u = dot(start, cross(point_of(way), second)) / volume;
    double v = dot(point_of(way), cross(start, first)) / volume;
    double share = dot(second, cross(start, first)) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 && share >= 0 ? share : INFINITY;
}

static double widest_gap(const ConvexOracle *oracle, Point place, int *axis)
{
    double widest = -INFINITY;
    for (int i = 0; i < oracle->axis_count; i++) {
        double gap = dot(oracle->axes[i], place) - oracle->reaches[i];
        if (gap > widest) {
            widest = gap;
            *axis = i;
        }
    }
    return widest;
}

static double squared_to_segment(Point place, Point from, Point way)
{
    Point offset = along(place, from, -1);
    double share = dot(offset, way) / (dot(way, way) + 1e-30);
    offset = along(offset, way, share < 0 ? 0 : share > 1 ? -1 : -share);
    return dot(offset, offset);
}

double convex_oracle_distance(const ConvexOracle *oracle, OraclePoint place)
{
    int axis = 0;
    double gap = widest_gap(oracle, place, &axis);
    if (gap <= 0 || oracle->core.at[0] > 0 ||
        widest_gap(oracle, along(place, oracle->axes[axis], -gap), &axis) < 1e-7) {
        return gap;
    }
    /* The solid swept along the core has each edge at both ends, and a vertical one at each corner.
     */
    double least = INFINITY;
    for (int i = 0; i < 2 * oracle->edge_count; i++) {
        Point from = oracle->corners[oracle->edges[i / 2][0]];
        Point way = along(oracle->corners[oracle->edges[i / 2][1]], from, -1);
        least =
            fmin(least, squared_to_segment(place, along(from, oracle->core, i % 2 ? 1 : -1), way));
    }
    for (int i = 0; i < oracle->corner_count; i++) {
        least = fmin(least, squared_to_segment(place, along(oracle->corners[i], oracle->core, -1),
                                               along(oracle->core, oracle->core, 1)));
    }
    return sqrt(least);
}
