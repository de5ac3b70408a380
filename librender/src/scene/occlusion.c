#include "occlusion.h"

#include <string.h>

/* Column, row and nearness of a point in front of the view. */
static PawlVec3 project(const View *view, PawlVec3 local)
{
    float nearness = 1 / local.z;
    return pawl_vec3((1 + local.x * nearness / view->spread.x) * (OCCLUSION_WIDTH / 2.0f),
                     (1 + local.y * nearness / view->spread.y) * (OCCLUSION_HEIGHT / 2.0f),
                     nearness);
}

/* The first of `count` pixels whose centre is at or past `position`. */
static int pixel_from(float position, int count)
{
    return (int)ceilf(pawl_clamp(position - 0.5f, 0, count));
}

/* A plane's nearness is linear across the picture. Gives its change for each column and each row,
 * and its value at the centre of the first pixel. */
static PawlVec3 nearness_of(const View *view, Plane plane)
{
    PawlVec3 tilt = vscale(plane.normal, -1 / plane_height(plane, view->frame.origin));
    float across = vdot(tilt, view->frame.x) * view->spread.x;
    float up = vdot(tilt, view->frame.y) * view->spread.y;
    PawlVec3 nearness = pawl_vec3(across * 2 / OCCLUSION_WIDTH, up * 2 / OCCLUSION_HEIGHT, 0);
    nearness.z = (nearness.x + nearness.y) / 2 - across - up - vdot(tilt, view->frame.z);
    return nearness;
}

/* For something within `picture` that is nowhere nearer than `plane`, from nearness_of. */
static bool shows_rectangle(const Occlusion *occlusion, PawlBounds picture, PawlVec3 plane)
{
    int left = pixel_from(picture.min.x - 1.5f, OCCLUSION_WIDTH);
    int right = pixel_from(picture.max.x + 1.5f, OCCLUSION_WIDTH);
    int top = pixel_from(picture.max.y + 1.5f, OCCLUSION_HEIGHT);
    plane.z += 1.5f * (fabsf(plane.x) + fabsf(plane.y));
    for (int y = pixel_from(picture.min.y - 1.5f, OCCLUSION_HEIGHT); y < top; y++) {
        float start = plane.z + plane.y * y;
        for (int x = left; x < right; x++) {
            if (occlusion->nearness[y][x] <=
                1.002f * pawl_min(picture.max.z, start + plane.x * x)) {
                return true;
            }
        }
    }
    return false;
}

bool pawl_occlusion_shows(const Occlusion *occlusion, PawlBounds bounds)
{
    const View *view = &occlusion->view;
    if (!pawl_view_holds(view, bounds)) {
        return false;
    }
    PawlBounds picture = bounds_empty();
    for (int i = 0; i < 8; i++) {
        PawlVec3 local = view_local(view, bounds_corner(bounds, i));
        if (occlusion->empty || local.z < VIEW_NEAR) {
            return true;
        }
        picture = bounds_with(picture, project(view, local));
    }
    return shows_rectangle(occlusion, picture, pawl_vec3(0, 0, picture.max.z));
}

/* The part of the face that is in the view, projected. */
static Polygon picture_of(const View *view, const Faces *faces, const Face *face)
{
    Polygon polygon = pawl_polygon_of(face_corners(faces, face), face->count);
    for (int i = 0; i < polygon.count; i++) {
        polygon.corners[i] = view_local(view, polygon.corners[i]);
    }
    pawl_polygon_trim(&polygon, plane_across(2, -1, VIEW_NEAR));
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        Plane plane = {{{0, 0, -1.02f * view->spread.raw[axis]}}, 0};
        plane.normal.raw[axis] = side % 2 ? 1 : -1;
        plane.normal = vscale(plane.normal, 0.5f); /* so that it is not taken for an axis */
        pawl_polygon_trim(&polygon, plane);
    }
    for (int i = 0; i < polygon.count; i++) {
        polygon.corners[i] = project(view, polygon.corners[i]);
    }
    return polygon;
}

static void fill(Occlusion *occlusion, const Polygon *picture, PawlVec3 plane)
{
    PawlBounds extent = pawl_polygon_bounds(picture);
    int bottom = pixel_from(extent.min.y, OCCLUSION_HEIGHT);
    int top = pixel_from(extent.max.y, OCCLUSION_HEIGHT);

    for (int y = bottom; y < top; y++) {
        float centre = y + 0.5f;
        float left = FLT_MAX;
        float right = -FLT_MAX;
        for (int i = 0, last = picture->count - 1; i < picture->count; last = i++) {
            PawlVec3 a = picture->corners[last];
            PawlVec3 b = picture->corners[i];
            if ((a.y <= centre) != (b.y <= centre)) {
                float x = pawl_lerp(a.x, b.x, (centre - a.y) / (b.y - a.y));
                left = pawl_min(left, x);
                right = pawl_max(right, x);
            }
        }
        float start = plane.z + plane.y * y;
        float *row = occlusion->nearness[y];
        /* The margin closes the seams between neighbours. */
        int end = pixel_from(right + 0.02f, OCCLUSION_WIDTH);
        for (int x = pixel_from(left - 0.02f, OCCLUSION_WIDTH); x < end; x++) {
            row[x] = pawl_max(row[x], pawl_min(start + plane.x * x, extent.max.z));
        }
    }
}

/* Tests the face, and if `drawing`, lets it hide what comes later. */
static bool shows_face(Occlusion *occlusion, const Faces *faces, const Face *face, bool drawing)
{
    const View *view = &occlusion->view;
    if (plane_height(face->plane, view->frame.origin) <= ON_PLANE ||
        !pawl_view_holds(view, face->bounds)) {
        return false;
    }
    Polygon picture = picture_of(view, faces, face);
    PawlVec3 plane = nearness_of(view, face->plane);
    if (picture.count == 0 || !shows_rectangle(occlusion, pawl_polygon_bounds(&picture), plane)) {
        return false;
    }
    if (drawing && face->opaque) {
        fill(occlusion, &picture, plane);
    }
    return true;
}

bool pawl_occlusion_survey(Occlusion *occlusion, const View *view, const Faces *faces,
                           FaceIndices *seen, const PawlAllocator *allocator)
{
    occlusion->view = *view;
    occlusion->empty = !faces || faces->list.count == 0;
    seen->count = 0;
    if (occlusion->empty) {
        return true;
    }
    memset(occlusion->nearness, 0, sizeof occlusion->nearness);
    const TreeNode *nodes = faces->tree.nodes.items;
    uint32_t stack[TREE_DEPTH] = {0};
    bool complete = true;
    for (int depth = 1; depth > 0;) {
        const TreeNode *node = &nodes[stack[--depth]];
        if (!pawl_occlusion_shows(occlusion, node->bounds)) {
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
            uint32_t index = faces->tree.items.items[node->first + i].index;
            if (shows_face(occlusion, faces, &faces->list.items[index], true)) {
                complete &= list_add(allocator, seen, index);
            }
        }
    }
    /* The order was rough, so some have been covered since. */
    size_t count = 0;
    for (size_t i = 0; i < seen->count; i++) {
        seen->items[count] = seen->items[i];
        count += shows_face(occlusion, faces, &faces->list.items[seen->items[i]], false);
    }
    seen->count = count;
    return complete;
}
