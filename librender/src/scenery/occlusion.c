/* Software occlusion culling. The hierarchy of faces is walked from near to far. Each node and face
 * is tested against a small depth buffer, and each visible opaque face is rasterised into it. The
 * buffer holds 1 / depth, which is linear in screen space. A test covers the screen rectangle of
 * the object plus a margin of 1.5 pixels, so that it errs towards visible. A face is
 * drawn short of its silhouette edges, or it would close a slit that is narrower than a pixel.
 * Meshes, lights and billboards are then tested against the finished buffer. */
#include "occlusion.h"

#include <string.h>

/* In pixels: a whole one, since the other side of a slit need not be a silhouette. */
#define SILHOUETTE_MARGIN 1.05f

/* Column, row and inverse depth of a point in front of the view. */
static PawlVec3 project(const Frustum *view, PawlVec3 local)
{
    float inverse_depth = 1 / local.z;
    return pawl_vec3((1 + local.x * inverse_depth / view->half_extent.x) * (OCCLUSION_WIDTH / 2.0f),
                     (1 + local.y * inverse_depth / view->half_extent.y) *
                         (OCCLUSION_HEIGHT / 2.0f),
                     inverse_depth);
}

/* The first of `count` pixels whose centre is at or past `position`. */
static int pixel_from(float position, int count)
{
    float clamped = pawl_clamp(position - 0.5f, 0, count);
    return (int)clamped + ((float)(int)clamped < clamped); /* ceilf is a call on many targets */
}

/* A plane's inverse depth is linear on the screen. Gives its change for each column and each row,
 * and its value at the centre of the first pixel. */
static PawlVec3 inverse_depth_of(const Frustum *view, Plane plane)
{
    PawlVec3 tilt = vscale(plane.normal, -1 / plane_distance(plane, view->frame.origin));
    float across = vdot(tilt, view->frame.x) * view->half_extent.x;
    float up = vdot(tilt, view->frame.y) * view->half_extent.y;
    PawlVec3 inverse_depth = pawl_vec3(across * 2 / OCCLUSION_WIDTH, up * 2 / OCCLUSION_HEIGHT, 0);
    inverse_depth.z =
        (inverse_depth.x + inverse_depth.y) / 2 - across - up - vdot(tilt, view->frame.z);
    return inverse_depth;
}

/* For something within `projected` that is nowhere nearer than `plane`, from inverse_depth_of. */
static bool rectangle_visible(const Occlusion *occlusion, PawlBounds projected, PawlVec3 plane)
{
    int left = pixel_from(projected.min.x - 1.5f, OCCLUSION_WIDTH);
    int right = pixel_from(projected.max.x + 1.5f, OCCLUSION_WIDTH);
    int top = pixel_from(projected.max.y + 1.5f, OCCLUSION_HEIGHT);
    plane.z += 1.5f * (fabsf(plane.x) + fabsf(plane.y));
    for (int y = pixel_from(projected.min.y - 1.5f, OCCLUSION_HEIGHT); y < top; y++) {
        float start = plane.z + plane.y * y;
        for (int x = left; x < right; x++) {
            if (occlusion->inverse_depth[y][x] <=
                1.002f * pawl_min(projected.max.z, start + plane.x * x)) {
                return true;
            }
        }
    }
    return false;
}

bool pawl_occlusion_visible(const Occlusion *occlusion, PawlBounds bounds)
{
    const Frustum *view = &occlusion->view;
    if (!pawl_frustum_intersects(view, bounds)) {
        return false;
    }
    PawlBounds projected = bounds_empty();
    for (int i = 0; i < 8; i++) {
        PawlVec3 local = frustum_local(view, bounds_corner(bounds, i));
        if (occlusion->empty || local.z < NEAR_PLANE) {
            return true;
        }
        projected = bounds_with(projected, project(view, local));
    }
    return rectangle_visible(occlusion, projected, pawl_vec3(0, 0, projected.max.z));
}

static void trim_to_view(const Frustum *view, Polygon *local)
{
    pawl_polygon_trim(local, axis_plane(2, -1, NEAR_PLANE));
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        Plane plane = {{{0, 0, -1.02f * view->half_extent.raw[axis]}}, 0};
        plane.normal.raw[axis] = side % 2 ? 1 : -1;
        plane.normal = vscale(plane.normal, 0.5f); /* so that it is not taken for an axis */
        pawl_polygon_trim(local, plane);
    }
}

/* The part of the face that is in the view, projected. */
static Polygon project_face(const Frustum *view, const Faces *faces, const Face *face)
{
    const PawlVec3 *corners = face_corners(faces, face);
    Polygon polygon;
    polygon.count = (int)face->count;
    bool inside = true;
    for (int i = 0; i < polygon.count; i++) {
        PawlVec3 local = polygon.corners[i] = frustum_local(view, corners[i]);
        inside &= local.z >= NEAR_PLANE && fabsf(local.x) <= local.z * view->half_extent.x &&
                  fabsf(local.y) <= local.z * view->half_extent.y;
    }
    if (!inside) {
        trim_to_view(view, &polygon);
    }
    for (int i = 0; i < polygon.count; i++) {
        polygon.corners[i] = project(view, polygon.corners[i]);
    }
    return polygon;
}

/* Cuts a margin off each silhouette edge of the face. */
static void draw_back_silhouette(const Frustum *view, const Faces *faces, const Face *face,
                                 Polygon *projected)
{
    const PawlVec3 *corners = face_corners(faces, face);
    for (uint32_t i = 0; i < face->count && projected->count > 0; i++) {
        const Face *ridge = pawl_face_ridge(faces, face, i);
        if (!ridge || plane_distance(ridge->plane, view->frame.origin) > 0) {
            continue;
        }
        /* The plane through the eye and the edge, as a line among the pixels. */
        PawlVec3 out = vcross(frustum_local(view, corners[(i + 1) % face->count]),
                              frustum_local(view, corners[i]));
        PawlVec3 across = pawl_vec3(out.x * view->half_extent.x * 2 / OCCLUSION_WIDTH,
                                    out.y * view->half_extent.y * 2 / OCCLUSION_HEIGHT, 0);
        float offset = out.x * view->half_extent.x + out.y * view->half_extent.y - out.z;
        float pixel = fabsf(across.x) + fabsf(across.y);
        if (pixel > 0) {
            /* Halved, so that it is not taken for an axis. */
            pawl_polygon_trim(projected, (Plane){vscale(across, 0.5f / pixel),
                                                 0.5f * (offset / pixel - SILHOUETTE_MARGIN)});
        }
    }
}

static void rasterise(Occlusion *occlusion, const Polygon *projected, PawlVec3 plane)
{
    PawlBounds extent = pawl_polygon_bounds(projected);
    int bottom = pixel_from(extent.min.y, OCCLUSION_HEIGHT);
    int top = pixel_from(extent.max.y, OCCLUSION_HEIGHT);

    for (int y = bottom; y < top; y++) {
        float centre = y + 0.5f;
        float left = FLT_MAX;
        float right = -FLT_MAX;
        for (int i = 0, last = projected->count - 1; i < projected->count; last = i++) {
            PawlVec3 a = projected->corners[last];
            PawlVec3 b = projected->corners[i];
            if ((a.y <= centre) != (b.y <= centre)) {
                float x = pawl_lerp(a.x, b.x, (centre - a.y) / (b.y - a.y));
                left = pawl_min(left, x);
                right = pawl_max(right, x);
            }
        }
        float start = plane.z + plane.y * y;
        float *row = occlusion->inverse_depth[y];
        /* The margin closes the seams between neighbours. */
        int end = pixel_from(right + 0.02f, OCCLUSION_WIDTH);
        for (int x = pixel_from(left - 0.02f, OCCLUSION_WIDTH); x < end; x++) {
            row[x] = pawl_max(row[x], pawl_min(start + plane.x * x, extent.max.z));
        }
    }
}

/* Tests the face, and if `drawing`, lets it hide what comes later. */
static bool face_visible(Occlusion *occlusion, const Faces *faces, const Face *face, bool drawing)
{
    const Frustum *view = &occlusion->view;
    if (face->part || plane_distance(face->plane, view->frame.origin) <= ON_PLANE ||
        !pawl_frustum_intersects(view, face->bounds)) {
        return false;
    }
    Polygon projected = project_face(view, faces, face);
    PawlVec3 plane = inverse_depth_of(view, face->plane);
    if (projected.count == 0 ||
        !rectangle_visible(occlusion, pawl_polygon_bounds(&projected), plane)) {
        return false;
    }
    if (drawing && face->opaque) {
        draw_back_silhouette(view, faces, face, &projected);
        rasterise(occlusion, &projected, plane);
    }
    return true;
}

bool pawl_occlusion_build(Occlusion *occlusion, const Frustum *view, const Faces *faces,
                          FaceIndices *seen, const PawlAllocator *allocator)
{
    occlusion->view = *view;
    occlusion->empty = !faces || faces->list.count == 0;
    seen->count = 0;
    if (occlusion->empty) {
        return true;
    }
    memset(occlusion->inverse_depth, 0, sizeof occlusion->inverse_depth);
    const BvhNode *nodes = faces->bvh.nodes.items;
    uint32_t stack[BVH_DEPTH] = {0};
    bool complete = true;
    for (int depth = 1; depth > 0;) {
        const BvhNode *node = &nodes[stack[--depth]];
        if (!pawl_occlusion_visible(occlusion, node->bounds)) {
            continue;
        }
        if (node->count == 0) {
            bool second_is_nearer =
                bounds_distance(nodes[node->first + 1].bounds, view->frame.origin) <
                bounds_distance(nodes[node->first].bounds, view->frame.origin);
            stack[depth++] = node->first + !second_is_nearer;
            stack[depth++] = node->first + second_is_nearer;
        }
        for (uint32_t i = 0; i < node->count; i++) {
            uint32_t index = faces->bvh.items.items[node->first + i].index;
            if (face_visible(occlusion, faces, &faces->list.items[index], true)) {
                complete &= pawl_array_push(allocator, seen, index);
            }
        }
    }
    /* The walk is only roughly near to far, so test each face again against the finished buffer. */
    size_t count = 0;
    for (size_t i = 0; i < seen->count; i++) {
        seen->items[count] = seen->items[i];
        count += face_visible(occlusion, faces, &faces->list.items[seen->items[i]], false);
    }
    seen->count = count;
    return complete;
}

bool pawl_occlusion_add_part(const Occlusion *occlusion, const Faces *faces, const Part *part,
                             FaceIndices *seen, const PawlAllocator *allocator)
{
    if (!pawl_occlusion_visible(occlusion, pawl_transform_bounds(part->pose, part->bounds))) {
        return true;
    }
    bool complete = true;
    for (uint32_t i = part->first; i < part->first + part->count; i++) {
        Face face = pawl_face_move(&faces->list.items[i], part->pose);
        if (plane_distance(face.plane, occlusion->view.frame.origin) > ON_PLANE &&
            pawl_occlusion_visible(occlusion, face.bounds)) {
            complete &= pawl_array_push(allocator, seen, i);
        }
    }
    return complete;
}
