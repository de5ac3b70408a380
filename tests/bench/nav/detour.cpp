// Recast in one tile with 0.25 x 0.1 m cells, and DetourCrowd with separation but no avoidance,
// which is its faster setting.
#include "workloads.h"

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace
{

const float CELL = 0.25f, CELL_HEIGHT = 0.1f;
const float SEARCH_EXTENTS[3] = {1, 1, 1};
const int MAX_NODES = 65535, MAX_POLYGONS = 4096;

struct Self {
    const NavScene *scene;
    std::vector<float> vertices;
    std::vector<int> triangles;
    dtNavMesh *mesh;
    dtNavMeshQuery *query;
};

void require(bool condition, const char *what)
{
    if (!condition) {
        bench_fail("Recast: %s failed", what);
    }
}

void add_solid(Self &self, const PawlConvex &solid)
{
    PawlPolyhedron shape;
    require(pawl_polyhedron_build(&shape, &solid), "a brush");
    int first = static_cast<int>(self.vertices.size() / 3);
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            self.vertices.push_back(solid.centre.raw[axis] + shape.corners[i].raw[axis]);
        }
    }
    for (uint32_t i = 0; i < shape.face_count; i++) {
        const uint16_t *loop = shape.loops + shape.faces[i].first;
        for (int k = 2; k < shape.faces[i].count; k++) {
            for (int corner : {0, k - 1, k}) {
                self.triangles.push_back(first + loop[corner]);
            }
        }
    }
}

dtNavMesh *to_detour(rcPolyMesh &polygons, const rcPolyMeshDetail &detail)
{
    std::fill(polygons.flags, polygons.flags + polygons.npolys, 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = CHASER_HEIGHT;
    params.walkableRadius = CHASER_RADIUS;
    params.walkableClimb = CHASER_STEP;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = CELL;
    params.ch = CELL_HEIGHT;
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size), "packing the mesh");
    dtNavMesh *mesh = dtAllocNavMesh();
    require(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "loading the mesh");
    return mesh;
}

dtNavMesh *bake_mesh(const Self &self, bool monotone)
{
    rcContext context(false);
    int vertices = static_cast<int>(self.vertices.size() / 3);
    int triangles = static_cast<int>(self.triangles.size() / 3);
    int height = static_cast<int>(std::lround(CHASER_HEIGHT / CELL_HEIGHT));
    int climb = static_cast<int>(std::lround(CHASER_STEP / CELL_HEIGHT));
    float low[3], high[3];
    int columns = 0, rows = 0;
    rcCalcBounds(self.vertices.data(), vertices, low, high);
    high[1] = std::isfinite(self.scene->ceiling) ? self.scene->ceiling : high[1];
    rcCalcGridSize(low, high, CELL, &columns, &rows);

    rcHeightfield field;
    std::vector<unsigned char> areas(triangles);
    require(rcCreateHeightfield(&context, field, columns, rows, low, high, CELL, CELL_HEIGHT),
            "the heightfield");
    rcMarkWalkableTriangles(&context, 45, self.vertices.data(), vertices, self.triangles.data(),
                            triangles, areas.data());
    require(rcRasterizeTriangles(&context, self.vertices.data(), vertices, self.triangles.data(),
                                 areas.data(), triangles, field, climb),
            "rasterising");
    rcFilterLowHangingWalkableObstacles(&context, climb, field);
    rcFilterLedgeSpans(&context, height, climb, field);
    rcFilterWalkableLowHeightSpans(&context, height, field);

    rcCompactHeightfield *open = rcAllocCompactHeightfield();
    rcContourSet *contours = rcAllocContourSet();
    rcPolyMesh *polygons = rcAllocPolyMesh();
    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();
    require(
        rcBuildCompactHeightfield(&context, height, climb, field, *open) &&
            rcErodeWalkableArea(&context, static_cast<int>(std::ceil(CHASER_RADIUS / CELL)), *open),
        "eroding");
    require(monotone ? rcBuildRegionsMonotone(&context, *open, 0, 64, 400)
                     : rcBuildDistanceField(&context, *open) &&
                           rcBuildRegions(&context, *open, 0, 64, 400),
            "finding regions");
    require(rcBuildContours(&context, *open, 1.3f, 48, *contours) &&
                rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
                rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * CELL, CELL_HEIGHT, *detail),
            "making polygons");
    dtNavMesh *mesh = to_detour(*polygons, *detail);
    rcFreeCompactHeightfield(open);
    rcFreeContourSet(contours);
    rcFreePolyMesh(polygons);
    rcFreePolyMeshDetail(detail);
    return mesh;
}

void *create(const NavScene *scene)
{
    Self *self = new Self{scene, {}, {}, nullptr, dtAllocNavMeshQuery()};
    for (size_t i = 0; i < scene->solids.count; i++) {
        add_solid(*self, scene->solids.items[i]);
    }
    self->mesh = bake_mesh(*self, false);
    require(dtStatusSucceed(self->query->init(self->mesh, MAX_NODES)), "the query");
    return self;
}

void destroy(void *user)
{
    Self *self = static_cast<Self *>(user);
    dtFreeNavMeshQuery(self->query);
    dtFreeNavMesh(self->mesh);
    delete self;
}

template <bool monotone> BenchResult bake(void *user)
{
    double start = bench_seconds();
    dtNavMesh *mesh = bake_mesh(*static_cast<Self *>(user), monotone);
    BenchResult result = {bench_seconds() - start,
                          static_cast<const dtNavMesh *>(mesh)->getTile(0)->header->polyCount, 0};
    dtFreeNavMesh(mesh);
    return result;
}

struct Place {
    dtPolyRef polygon;
    float point[3];
};

Place locate(const Self &self, const float *point)
{
    dtQueryFilter filter;
    Place place = {};
    self.query->findNearestPoly(point, SEARCH_EXTENTS, &filter, &place.polygon, place.point);
    return place;
}

void add_route(const Self &self, const float *start, const Place &goal, BenchResult &result)
{
    dtQueryFilter filter;
    dtPolyRef path[MAX_POLYGONS];
    float corners[MAX_CORNERS][3];
    int polygons = 0, count = 0;
    Place from = locate(self, start);
    self.query->findPath(from.polygon, goal.polygon, from.point, goal.point, &filter, path,
                         &polygons, MAX_POLYGONS);
    if (polygons == 0 || path[polygons - 1] != goal.polygon) {
        return;
    }
    self.query->findStraightPath(from.point, goal.point, path, polygons, corners[0], nullptr,
                                 nullptr, &count, MAX_CORNERS);
    result.count++;
    for (int i = 1; i < count; i++) {
        result.sum +=
            std::hypot(corners[i][0] - corners[i - 1][0], corners[i][2] - corners[i - 1][2]);
    }
}

Place last_goal(const Self &self)
{
    return locate(self, bench_row(&self.scene->goals, self.scene->goals.rows - 1));
}

BenchResult repath(void *user)
{
    const Self &self = *static_cast<Self *>(user);
    BenchResult result = {-bench_seconds(), 0, 0};
    Place goal = last_goal(self);
    for (size_t i = 0; i < self.scene->chasers.rows; i++) {
        add_route(self, bench_row(&self.scene->chasers, i), goal, result);
    }
    result.seconds += bench_seconds();
    return result;
}

BenchResult chase(void *user)
{
    const Self &self = *static_cast<Self *>(user);
    int count = static_cast<int>(self.scene->chasers.rows);
    dtCrowd *crowd = dtAllocCrowd();
    require(crowd->init(count, CHASER_RADIUS, self.mesh), "the crowd");
    dtCrowdAgentParams params = {};
    params.radius = CHASER_RADIUS;
    params.height = CHASER_HEIGHT;
    params.maxAcceleration = 70;
    params.maxSpeed = CHASER_SPEED;
    params.collisionQueryRange = 12 * CHASER_RADIUS;
    params.pathOptimizationRange = 30 * CHASER_RADIUS;
    params.separationWeight = 2;
    params.updateFlags = DT_CROWD_SEPARATION;
    for (int i = 0; i < count; i++) {
        crowd->addAgent(bench_row(&self.scene->chasers, i), &params);
    }
    BenchResult result = {-bench_seconds(), 0, 0};
    for (size_t row = 0; row < self.scene->goals.rows; row++) {
        Place goal = locate(self, bench_row(&self.scene->goals, row));
        for (int i = 0; i < count; i++) {
            crowd->requestMoveTarget(i, goal.polygon, goal.point);
        }
        for (int step = 0; step < STEPS_PER_GOAL; step++) {
            crowd->update(STEP_SECONDS, nullptr);
        }
    }
    result.seconds += bench_seconds();
    for (int i = 0; i < count; i++) {
        add_route(self, crowd->getAgent(i)->npos, last_goal(self), result);
    }
    dtFreeCrowd(crowd);
    return result;
}

} // namespace

const NavContender detour_contender = {"detour",   create, destroy, bake<false>,
                                       bake<true>, repath, chase};
