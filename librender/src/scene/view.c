#include "view.h"

PawlVec2 pawl_view_spread(float field_of_view, float aspect)
{
    float up = tanf(pawl_clamp(or_default(field_of_view, 1.2f), 0.01f, 3) / 2);
    return pawl_vec2(up * aspect, up);
}

static void set_row(View *view, int row, PawlVec3 axis, float constant)
{
    for (int column = 0; column < 3; column++) {
        view->matrix[column * 4 + row] = axis.raw[column];
    }
    view->matrix[12 + row] = constant;
}

static Plane plane_beyond(const View *view, PawlVec3 local_normal, float offset)
{
    PawlVec3 normal = pawl_transform_vector(view->frame, local_normal);
    return (Plane){normal, vdot(normal, view->frame.origin) + offset};
}

static View view_with_sides(PawlTransform frame, PawlVec2 spread, PawlVec2 widening, float offset)
{
    View view = {frame, spread};
    for (int side = 0; side < 2; side++) {
        float sign = side ? 1 : -1;
        view.planes[side] = plane_beyond(&view, pawl_vec3(sign, 0, widening.x), offset);
        view.planes[2 + side] = plane_beyond(&view, pawl_vec3(0, sign, widening.y), offset);
    }
    set_row(&view, 0, vscale(frame.x, 1 / spread.x), 0);
    set_row(&view, 1, vscale(frame.y, 1 / spread.y), 0);
    return view;
}

View pawl_view_perspective(PawlTransform frame, PawlVec2 spread)
{
    View view = view_with_sides(frame, spread, spread, 0);
    view.planes[4] = plane_beyond(&view, pawl_vec3(0, 0, 1), 0);
    set_row(&view, 2, vscale(frame.z, -1), -2 * VIEW_NEAR);
    set_row(&view, 3, vscale(frame.z, -1), 0);
    return view;
}

View pawl_view_parallel(PawlTransform frame, float half_width, float reach)
{
    View view =
        view_with_sides(frame, pawl_vec2(half_width, half_width), pawl_vec2(0, 0), half_width);
    view.planes[4] = plane_beyond(&view, pawl_vec3(0, 0, -1), reach);
    set_row(&view, 2, vscale(frame.z, -1 / reach), 0);
    set_row(&view, 3, vall(0), 1);
    return view;
}

bool pawl_view_holds(const View *view, PawlBounds bounds)
{
    for (size_t i = 0; i < PAWL_COUNT(view->planes); i++) {
        Plane plane = view->planes[i];
        if (plane_height(plane, bounds_furthest(bounds, vscale(plane.normal, -1))) > 0.01f) {
            return false;
        }
    }
    return true;
}
