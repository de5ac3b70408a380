/* A brush as the faces of a .map. A face is three points on its plane. They are three of its
 * corners if those lie on whole units or millimetres, which gives an editor the very plane that was
 * drawn; otherwise they span a large triangle, so that rounding does not tilt it. */
#include "map_writer.h"

#include <jansson.h>
#include <math.h>

/* In the level's axes and the map's units. */
typedef struct Triangle {
    double points[3][3];
} Triangle;

enum { SPAN = 64, PIVOT_UNITS = 8 };

static void cross(const double a[3], const double b[3], double product[3])
{
    for (int axis = 0; axis < 3; axis++) {
        int i = (axis + 1) % 3;
        int k = (axis + 2) % 3;
        product[axis] = a[i] * b[k] - a[k] * b[i];
    }
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static int largest_axis(PawlVec3 normal)
{
    PawlVec3 size = glms_vec3_abs(normal);
    return size.y >= size.x && size.y >= size.z ? 1 : size.x >= size.z ? 0 : 2;
}

static Triangle spanning_triangle(const PawlConvex *convex, PawlPlane plane)
{
    double normal[3] = {plane.normal.x, plane.normal.y, plane.normal.z};
    double across[3] = {0};
    double up[3];
    across[(largest_axis(plane.normal) + 1) % 3] = SPAN;
    cross(normal, across, up);
    cross(up, normal, across);
    Triangle triangle;
    for (int axis = 0; axis < 3; axis++) {
        double point =
            USUAL_UNITS_PER_METRE * (pawl_map_decimal(convex->centre.raw[axis]) +
                                     normal[axis] * pawl_map_decimal(2 * plane.distance) / 2);
        /* Along a side of the box any point will do, so take a whole one. */
        point = normal[axis] == 0 ? round(point) : point;
        triangle.points[0][axis] = point + across[axis];
        triangle.points[1][axis] = point;
        triangle.points[2][axis] = point + up[axis];
    }
    return triangle;
}

/* False unless three of the face's corners lie on the grid, in units, and give its plane. */
static bool find_grid_triangle(const PawlConvex *convex, const PawlPolyhedron *shape,
                               const PawlPolyhedronFace *face, double grid, Triangle *triangle)
{
    const double tolerance = 1e-3;
    const double normal[3] = {face->plane.normal.x, face->plane.normal.y, face->plane.normal.z};
    int found = 0;
    for (uint32_t i = 0; i < face->count && found < 3; i++) {
        PawlVec3 corner = shape->corners[shape->loops[face->first + i]];
        bool is_whole = true;
        for (int axis = 0; axis < 3; axis++) {
            double units =
                USUAL_UNITS_PER_METRE * ((double)convex->centre.raw[axis] + corner.raw[axis]);
            triangle->points[2 - found][axis] = round(units / grid) * grid;
            is_whole &= fabs(units - triangle->points[2 - found][axis]) < tolerance;
        }
        found += is_whole;
    }
    if (found < 3) {
        return false;
    }
    double edges[2][3];
    double own[3];
    double tilt[3];
    for (int axis = 0; axis < 3; axis++) {
        edges[0][axis] = triangle->points[0][axis] - triangle->points[1][axis];
        edges[1][axis] = triangle->points[2][axis] - triangle->points[1][axis];
    }
    cross(edges[0], edges[1], own);
    cross(own, normal, tilt);
    return dot(own, normal) > 0 && dot(tilt, tilt) < 1e-12 * dot(own, own);
}

/* As an editor lays an image on a new face: a texel to a unit, along the nearest axis. */
static PawlProjection usual_projection(PawlVec3 normal)
{
    const float texels = USUAL_UNITS_PER_METRE;
    int axis = largest_axis(normal);
    return (PawlProjection){.u = axis == 0 ? pawl_vec3(0, 0, -texels) : pawl_vec3(texels, 0, 0),
                            .v = axis == 1 ? pawl_vec3(0, 0, texels) : pawl_vec3(0, -texels, 0)};
}

/* Returns its scale. */
static double write_axis(MapWriter *writer, PawlVec3 texels, float offset)
{
    double axis[4] = {[3] = pawl_map_decimal(offset)};
    const double level[3] = {pawl_map_decimal(texels.x), pawl_map_decimal(texels.y),
                             pawl_map_decimal(texels.z)};
    double length = sqrt(dot(level, level));
    to_map_axes(level, length > 0 ? 1 / length : 0, axis);
    pawl_buffer_print(writer->text, " [ ");
    pawl_map_spell_numbers(writer, axis, 4);
    pawl_buffer_print(writer->text, " ]");
    return length > 0 ? USUAL_UNITS_PER_METRE / length : 1;
}

static void write_face(MapWriter *writer, const Triangle *triangle, const char *texture,
                       PawlProjection projection)
{
    for (int i = 0; i < 3; i++) {
        double point[3];
        to_map_axes(triangle->points[i], 1, point);
        pawl_buffer_print(writer->text, "( ");
        pawl_map_spell_numbers(writer, point, 3);
        pawl_buffer_print(writer->text, " ) ");
    }
    pawl_buffer_print(writer->text, "%s", texture);
    double rotation_and_scale[3] = {0};
    rotation_and_scale[1] = write_axis(writer, projection.u, projection.u_offset);
    rotation_and_scale[2] = write_axis(writer, projection.v, projection.v_offset);
    pawl_buffer_print(writer->text, " ");
    pawl_map_spell_numbers(writer, rotation_and_scale, 3);
    pawl_buffer_print(writer->text, "\n");
}

static uint32_t first_face(const PawlBrush *brush, const PawlBrushSolid *solid,
                           const PawlPolyhedron *shape)
{
    for (uint32_t i = 0; i < shape->face_count; i++) {
        if (solid->faces[shape->faces[i].side].material == brush->material) {
            return i;
        }
    }
    return 0;
}

/* `texture` stands in for those of its faces, and may be NULL. */
static void write_solid(MapWriter *writer, const PawlBrush *brush, const char *texture)
{
    PawlBrushSolid solid;
    PawlPolyhedron shape;
    if (!pawl_brush_solid(brush, &solid) || !pawl_polyhedron_build(&shape, &solid.convex)) {
        pawl_writer_refuse(&writer->records, "size", "a brush has no volume");
        return;
    }
    pawl_buffer_print(writer->text, "{\n");
    uint32_t first = first_face(brush, &solid, &shape);
    for (uint32_t i = 0; i < shape.face_count; i++) {
        const PawlPolyhedronFace *face = &shape.faces[i == 0 ? first : i - (i <= first)];
        PawlBrushFace look = solid.faces[face->side];
        Triangle triangle;
        if (face->side < PAWL_BOX_SIDES ||
            !(find_grid_triangle(&solid.convex, &shape, face, 1, &triangle) ||
              find_grid_triangle(&solid.convex, &shape, face, USUAL_UNITS_PER_METRE / 1000.0,
                                 &triangle))) {
            triangle =
                spanning_triangle(&solid.convex, pawl_convex_side(&solid.convex, face->side));
        }
        write_face(writer, &triangle, texture ? texture : writer->textures[look.material],
                   has_projection(&look) ? look.projection : usual_projection(face->plane.normal));
    }
    pawl_buffer_print(writer->text, "}\n");
}

void pawl_map_write_brush(MapWriter *writer, const PawlBrush *brush)
{
    write_solid(writer, brush, NULL);
}

void pawl_map_write_pivot(MapWriter *writer, PawlVec3 pivot)
{
    const float side = (float)PIVOT_UNITS / USUAL_UNITS_PER_METRE;
    write_solid(writer, &(PawlBrush){.at = pivot, .size = {{side, side, side}}}, "origin");
}

/* The material that the reader will take for the brush's own. */
static uint32_t material_read_back(const PawlBrush *brush)
{
    PawlBrushSolid solid;
    PawlPolyhedron shape;
    return brush->faces && pawl_brush_solid(brush, &solid) &&
                   pawl_polyhedron_build(&shape, &solid.convex)
               ? solid.faces[shape.faces[first_face(brush, &solid, &shape)].side].material
               : brush->material;
}

static json_t *traits_beyond(MapWriter *writer, const PawlBrush *brush, const BrushRecord *defaults)
{
    BrushRecord record = {*brush};
    record.brush.ramp = brush->plane_count == 0 && brush->yaw == 0 ? brush->ramp : PAWL_RAMP_NONE;
    json_t *traits = json_object();
    pawl_writer_expect_memory(&writer->records, traits != NULL);
    pawl_write_record(&writer->records, traits, pawl_format_brush_traits, &record, defaults);
    return traits;
}

json_t *pawl_map_all_traits(MapWriter *writer, const PawlBrush *brush)
{
    BrushRecord defaults = pawl_default_brush;
    defaults.brush.surface = writer->records.level->materials[material_read_back(brush)].name;
    return traits_beyond(writer, brush, &defaults);
}

bool pawl_map_textures_say_all(MapWriter *writer, const PawlBrush *brush, bool in_world)
{
    uint32_t material = material_read_back(brush);
    BrushRecord said = pawl_default_brush;
    said.brush.surface = writer->records.level->materials[material].name;
    bool has_liquid = pawl_map_texture_meaning(writer->textures[material]).is_liquid;
    for (uint32_t side = 0; brush->faces && side < PAWL_BOX_SIDES + brush->plane_count; side++) {
        has_liquid |=
            pawl_map_texture_meaning(writer->textures[brush->faces[side].material]).is_liquid;
    }
    said.brush.unseen = said.brush.passes_shots =
        !has_liquid && pawl_map_texture_meaning(writer->textures[material]).is_clip;
    json_t *unsaid = traits_beyond(writer, brush, &said);
    bool all = json_object_size(unsaid) == 0 && !(has_liquid && in_world);
    json_decref(unsaid);
    return all;
}
