/* Reading one shape of a puppet's part into a mesh. */
#include "puppet_internal.h"

#include <pawl/core/hash.h>
#include <pawl/core/random.h>

#define MOST_POINTS 24

typedef enum Form { BOX, BALL, RING, TUBE, LIMB, CONE, BEAM, LATHE, PRISM, FORM_COUNT } Form;

static const char *const shape_keys[] = {
    "box", "ball", "ring", "tube",  "limb",      "cone",   "beam",  "lathe",  "prism", "paint",
    "at",  "turn", "size", "bevel", "thickness", "mirror", "sides", "smooth", NULL};

typedef struct Points {
    float numbers[MOST_POINTS][5];
    size_t count;
} Points;

static Points read_points(const PawlJson *shape, Form form, size_t width, size_t least, size_t most)
{
    PawlJson list = pawl_json_array(shape, shape_keys[form]);
    Points points = {.count = pawl_json_count(&list)};
    if (points.count < least || points.count > most) {
        pawl_json_report(&list, NULL, PAWL_ERROR, "it needs %zu to %zu points", least, most);
        points.count = 0;
    }
    for (size_t i = 0; i < points.count; i++) {
        PawlJson point = pawl_json_item(&list, i);
        if (!pawl_json_require(&point, NULL) ||
            !pawl_json_floats(&point, NULL, points.numbers[i], width, width)) {
            points.count = 0;
        }
    }
    return points;
}

static PawlVec3 place_of(const float *point)
{
    return pawl_vec3(point[0], point[1], point[2]);
}

static void add_path(PawlMeshBuilder *builder, const PawlJson *shape, Form form)
{
    Points points = read_points(shape, form, form == BEAM ? 5 : 4, 2, MOST_POINTS);
    PawlVec3 places[MOST_POINTS];
    float radii[MOST_POINTS];
    for (size_t i = 0; i < points.count; i++) {
        places[i] = place_of(points.numbers[i]);
        radii[i] = points.numbers[i][3];
    }
    if (form == TUBE && points.count) {
        pawl_mesh_add_tube(builder, places, radii, points.count);
    }
    for (size_t i = 1; form != TUBE && i < points.count; i++) {
        if (form == BEAM) {
            pawl_mesh_add_beam(builder, places[i - 1], places[i],
                               pawl_vec2(radii[i - 1], points.numbers[i - 1][4]),
                               pawl_vec2(radii[i], points.numbers[i][4]));
        } else {
            (form == LIMB ? pawl_mesh_add_limb : pawl_mesh_add_cone)(
                builder, places[i - 1], places[i], radii[i - 1], radii[i]);
        }
    }
}

static void add_outline(PawlMeshBuilder *builder, const PawlJson *shape, Form form)
{
    Points points = read_points(shape, form, 2, form == PRISM ? 3 : 2, MOST_POINTS);
    PawlVec2 outline[MOST_POINTS];
    for (size_t i = 0; i < points.count; i++) {
        outline[i] = pawl_vec2(points.numbers[i][0], points.numbers[i][1]);
    }
    PawlVec3 origin = pawl_vec3(0, 0, 0);
    if (points.count && form == LATHE) {
        pawl_mesh_add_lathe(builder, origin, outline, points.count);
    } else if (points.count) {
        pawl_mesh_add_prism(builder, origin, outline, points.count,
                            pawl_json_float(shape, "thickness", 0.01f));
    }
}

static void add_form(PawlMeshBuilder *builder, const PawlJson *shape, Form form)
{
    PawlVec3 origin = pawl_vec3(0, 0, 0);
    if (form == BOX) {
        PawlVec3 size = pawl_json_vec3(shape, "box", origin);
        float bevel = pawl_json_float(shape, "bevel", 0);
        if (bevel > 0) {
            pawl_mesh_add_bevelled_box(builder, origin, size, bevel);
        } else {
            pawl_mesh_add_box(builder, origin, size);
        }
    } else if (form == BALL) {
        pawl_mesh_add_ellipsoid(builder, origin, pawl_json_vec3(shape, "ball", origin));
    } else if (form == RING) {
        pawl_mesh_add_ring(builder, origin, pawl_vec3(0, 1, 0), pawl_json_float(shape, "ring", 1),
                           pawl_json_float(shape, "thickness", 0.01f));
    } else if (form == LATHE || form == PRISM) {
        add_outline(builder, shape, form);
    } else {
        add_path(builder, shape, form);
    }
}

/* Sets the builder's colour and finish from the shape. Returns the shape's mottle. */
static float read_style(PawlMeshBuilder *builder, const PawlJson *shape, const PawlJson *paints)
{
    const char *name = pawl_json_string(shape, "paint", NULL);
    PawlJson paint = pawl_json_object(paints, name ? name : "");
    if (name && !paint.value) {
        pawl_json_report(shape, "paint", PAWL_ERROR, "no paint is named \"%s\"", name);
    }
    builder->color = pawl_linear_rgb(pawl_json_rgb(&paint, "color", 0xFFFFFF));
    builder->glow = pawl_json_float(&paint, "glow", 0);
    builder->shine = pawl_json_float(&paint, "shine", 0);
    return pawl_clamp(pawl_json_float(&paint, "mottle", 0), 0, 1);
}

/* Darkens vertices by a hash of their position, so that faces which meet get the same shade. */
static void mottle(PawlMeshBuilder *builder, size_t first_vertex, float depth)
{
    for (size_t i = first_vertex; i < builder->vertex_count; i++) {
        PawlVertex *vertex = &builder->vertices[i];
        float cell[3];
        for (int axis = 0; axis < 3; axis++) {
            cell[axis] = floorf(vertex->position.raw[axis] * 397 + 0.5f);
        }
        PawlRandom random = {pawl_hash(cell, sizeof cell, 0)};
        vertex->color = glms_vec3_scale(vertex->color, 1 - depth * pawl_random_unit(&random));
    }
}

static void warn_of_unused(const PawlJson *shape, Form form)
{
    static const struct {
        const char *key;
        unsigned forms; /* a bit for each form that uses the key */
    } uses[] = {
        {"bevel", 1U << BOX},
        {"thickness", 1U << RING | 1U << PRISM},
        {"sides", ~(1U << BOX | 1U << BEAM | 1U << PRISM)},
    };
    for (size_t i = 0; i < PAWL_COUNT(uses); i++) {
        if (!(uses[i].forms & 1U << form) && pawl_json_has(shape, uses[i].key)) {
            pawl_json_report(shape, uses[i].key, PAWL_WARNING, "%s has no effect on a %s",
                             uses[i].key, shape_keys[form]);
        }
    }
}

void pawl_puppet_read_shape(PawlMeshBuilder *builder, const PawlJson *shape, const PawlJson *paints)
{
    pawl_json_warn_of_unknown_keys(shape, shape_keys);
    int forms = 0;
    Form form = BOX;
    for (Form each = BOX; each < FORM_COUNT; each++) {
        if (pawl_json_has(shape, shape_keys[each])) {
            forms++;
            form = each;
        }
    }
    if (forms != 1) {
        pawl_json_report(shape, NULL, PAWL_ERROR,
                         "a shape is one of box, ball, ring, tube, limb, cone, beam, lathe, prism");
        return;
    }
    warn_of_unused(shape, form);
    PawlVec3 zero = pawl_vec3(0, 0, 0);
    PawlVec3 turn = glms_vec3_scale(pawl_json_vec3(shape, "turn", zero), RADIANS_PER_DEGREE);
    PawlTransform pen = pawl_transform_at(pawl_json_vec3(shape, "at", zero));
    pen =
        pawl_transform_roll(pawl_transform_pitch(pawl_transform_yaw(pen, turn.y), turn.x), turn.z);
    builder->transform =
        pawl_transform_stretch(pen, pawl_json_vec3(shape, "size", pawl_vec3(1, 1, 1)));
    builder->sides = (uint32_t)pawl_json_int(shape, "sides", 3, 48, 7);
    builder->faceted = !pawl_json_bool(shape, "smooth", false);
    float depth = read_style(builder, shape, paints);

    size_t first_vertex = builder->vertex_count;
    size_t first_index = builder->index_count;
    add_form(builder, shape, form);
    if (pawl_json_bool(shape, "mirror", false)) {
        builder->transform = pawl_transform_identity();
        pawl_mesh_mirror(builder, first_index);
    }
    mottle(builder, first_vertex, depth);
}
