/* The distance from a convex solid by brute force in doubles. It shares no code with the library:
 * corners come from every three planes, and separating axes from every edge. */
#ifndef TEST_PHYSICS_CONVEX_ORACLE_H
#define TEST_PHYSICS_CONVEX_ORACLE_H

#include <pawl/physics.h>

enum { ORACLE_CORNERS = 200, ORACLE_EDGES = 400, ORACLE_AXES = 2600 };

typedef struct OraclePoint {
    double at[3];
} OraclePoint;

/* A convex solid, and the box-shaped core of the shape that asks about it. */
typedef struct ConvexOracle {
    OraclePoint core;
    int corner_count, edge_count, axis_count;
    OraclePoint corners[ORACLE_CORNERS];
    int edges[ORACLE_EDGES][2];
    OraclePoint axes[ORACLE_AXES];
    double reaches[ORACLE_AXES]; /* of the two together, along each axis */
} ConvexOracle;

void convex_oracle_init(ConvexOracle *oracle, const PawlColliderDesc *convex, OraclePoint core);
/* The same for a triangle, whose "centre" is the origin. */
void convex_oracle_of_triangle(ConvexOracle *oracle, const PawlVec3 corners[3], OraclePoint core);
/* The share of its way at which a ray crosses a triangle, or infinity. */
double oracle_triangle_crossing(const PawlVec3 corners[3], PawlVec3 from, PawlVec3 way);
/* From the core at `place`, which is measured from the solid's centre; negative inside. Outside, it
 * is exact if the core is a point or a vertical segment, and otherwise the widest gap on an axis.
 */
double convex_oracle_distance(const ConvexOracle *oracle, OraclePoint place);

#endif
