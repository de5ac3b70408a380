/* Reading the shapes of a puppet's part into a mesh. */
#include "geometry/vector.h"
#include "puppet_internal.h"

#define MOST_COPIES 64
#define DEEPEST_GROUP 4

typedef enum Form {
    LOFT,
    GROUP,
    BOX,
    BALL,
    RING,
    TUBE,
    LIMB,
    CONE,
    BEAM,
    LATHE,
    PRISM,
    FORM_COUNT
} Form;

/* Version 1 has those from "box" on. */
static const char *const shape_keys[] = {
    "repeat", "tip",  "steps", "square",    "folds",  "lumps", "ragged", "loft",  "group", "box",
    "ball",   "ring", "tube",  "limb",      "cone",   "beam",  "lathe",  "prism", "paint", "at",
    "turn",   "size", "bevel", "thickness", "mirror", "sides", "smooth", NULL};
enum { FIRST_FORM_KEY = 7 };
static const char *const *const form_keys = shape_keys + FIRST_FORM_KEY;

/* A loft's point may leave out its depth, which is then its width. */
static Points read_points(const PawlJson *shape, Form form, size_t width, size_t least)
{
    PawlJson list = pawl_json_array(shape, form_keys[form]);
    Points points = {.count = pawl_json_count(&list)};
    if (points.count < least || points.count > MOST_POINTS) {
        pawl_json_report(&list, NULL, PAWL_ERROR, "it needs %zu to %d points", least, MOST_POINTS);
        points.count = 0;
    }
    for (size_t i = 0; i < points.count; i++) {
        PawlJson point = pawl_json_item(&list, i);
        float *numbers = points.numbers[i];
        size_t given = pawl_json_require(&point, NULL)
                           ? pawl_json_floats(&point, NULL, numbers, width - (form == LOFT), width)
                           : 0;
        numbers[4] = given == 4 ? numbers[3] : numbers[4];
        points.count = given ? points.count : 0;
    }
    return points;
}

static PawlVec3 place_of(const float *point)
{
    return pawl_vec3(point[0], point[1], point[2]);
}

static void add_path(PawlMeshBuilder *builder, const PawlJson *shape, Form form)
{
    Points points = read_points(shape, form, form == BEAM ? 5 : 4, 2);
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
    Points points = read_points(shape, form, 2, form == PRISM ? 3 : 2);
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

static void warn_of_unused(const PawlJson *shape, const PawlJson *newer, Form form)
{
    static const struct {
        const char *key;
        unsigned forms; /* a bit for each form that uses the key */
    } uses[] = {
        {"bevel", 1U << BOX},
        {"thickness", 1U << RING | 1U << PRISM},
        {"sides", ~(1U << BOX | 1U << BEAM | 1U << PRISM | 1U << GROUP)},
        {"smooth", ~(1U << LOFT | 1U << GROUP)},
        {"paint", ~(1U << GROUP)},
        {"tip", 1U << LOFT},
        {"steps", 1U << LOFT},
        {"square", 1U << LOFT},
        {"folds", 1U << LOFT},
        {"lumps", 1U << LOFT},
        {"ragged", 1U << LOFT},
    };
    for (size_t i = 0; i < PAWL_COUNT(uses); i++) {
        const PawlJson *place = uses[i].forms == 1U << LOFT ? newer : shape;
        if (!(uses[i].forms & 1U << form) && pawl_json_has(place, uses[i].key)) {
            pawl_json_report(shape, uses[i].key, PAWL_WARNING, "%s has no effect on a %s",
                             uses[i].key, form_keys[form]);
        }
    }
}

/* FORM_COUNT, with an error, unless it has exactly one. */
static Form read_form(const PawlJson *shape, const PawlJson *newer)
{
    int forms = 0;
    Form form = BOX;
    for (Form each = 0; each < FORM_COUNT; each++) {
        if (pawl_json_has(each < BOX ? newer : shape, form_keys[each])) {
            forms++;
            form = each;
        }
    }
    if (forms != 1) {
        pawl_json_report(shape, NULL, PAWL_ERROR,
                         "a shape is one of box, ball, ring, tube, limb, cone, beam, lathe, prism "
                         "and, from version 2, loft, group");
        return FORM_COUNT;
    }
    warn_of_unused(shape, newer, form);
    return form;
}

static PawlTransform read_placement(const PawlJson *place)
{
    PawlVec3 turn = vscale(pawl_json_vec3(place, "turn", vall(0)), RADIANS_PER_DEGREE);
    PawlTransform pen = pawl_transform_at(pawl_json_vec3(place, "at", vall(0)));
    pen =
        pawl_transform_roll(pawl_transform_pitch(pawl_transform_yaw(pen, turn.y), turn.x), turn.z);
    return pawl_transform_stretch(pen, pawl_json_vec3(place, "size", vall(1)));
}

/* Moves what was added since the builder was `start`. */
static void move_shapes(PawlMeshBuilder *builder, const PawlMeshBuilder *start, PawlTransform by)
{
    bool mirrors = pawl_transform_mirrors(by);
    PawlTransform cofactors = {vcross(by.y, by.z), vcross(by.z, by.x), vcross(by.x, by.y)};
    for (size_t i = start->vertex_count; i < builder->vertex_count; i++) {
        PawlVertex *vertex = &builder->vertices[i];
        vertex->position = pawl_transform_point(by, vertex->position);
        vertex->normal =
            vscale(vunit(pawl_transform_vector(cofactors, vertex->normal)), mirrors ? -1 : 1);
    }
    for (size_t i = start->index_count; mirrors && i < builder->index_count; i += 3) {
        uint32_t first = builder->indices[i];
        builder->indices[i] = builder->indices[i + 1];
        builder->indices[i + 1] = first;
    }
}

/* Takes from what groups and repeats may add. Past the limit it reports that, once. */
static bool spend(Sources *sources, const PawlJson *place, size_t shapes, size_t vertices)
{
    bool afforded = shapes < sources->shapes_left && vertices < sources->vertices_left;
    if (!afforded && sources->shapes_left > 0) {
        pawl_json_report(place, NULL, PAWL_ERROR,
                         "groups and repeats may add up to %d shapes and %d vertices",
                         MOST_ADDED_SHAPES, MOST_ADDED_VERTICES);
    }
    sources->shapes_left = afforded ? sources->shapes_left - shapes : 0;
    sources->vertices_left -= afforded ? vertices : 0;
    return afforded;
}

/* Each copy is the one before it, placed as the repeat says about the shape's own `at`. */
static void add_repeats(PawlMeshBuilder *builder, PawlMeshBuilder start, const PawlJson *shape,
                        Sources *sources)
{
    PawlJson repeat = pawl_json_object(shape, "repeat");
    pawl_json_warn_of_unknown_keys(&repeat, PAWL_NAMES("count", "at", "turn", "size"));
    PawlVec3 centre = pawl_json_vec3(shape, "at", vall(0));
    PawlTransform step = pawl_transform_move(
        pawl_transform_combine(pawl_transform_at(centre), read_placement(&repeat)),
        vscale(centre, -1));
    size_t vertices = builder->vertex_count - start.vertex_count;
    for (int64_t left = pawl_json_int(&repeat, "count", 1, MOST_COPIES, repeat.value ? 2 : 1);
         left > 1 && !builder->failed && spend(sources, &repeat, 1, vertices); left--) {
        PawlMeshBuilder end = *builder;
        for (size_t i = start.vertex_count; i < end.vertex_count; i++) {
            pawl_mesh_add_vertex(builder, &builder->vertices[i]);
        }
        for (size_t i = start.index_count; i < end.index_count; i += 3) {
            const uint32_t *corners = builder->indices + i;
            pawl_mesh_add_triangle(builder, corners[0] + vertices, corners[1] + vertices,
                                   corners[2] + vertices);
        }
        move_shapes(builder, &end, step);
        start = end;
    }
}

static void read_shape(PawlMeshBuilder *builder, const PawlJson *shape, Sources *sources,
                       int depth);

static void add_group(PawlMeshBuilder *builder, const PawlJson *shape, Sources *sources, int depth)
{
    const char *name = pawl_json_string(shape, "group", "");
    PawlJson found = pawl_sources_find(sources, GROUPS, name);
    PawlJson members = pawl_json_array(&found, NULL);
    if (!found.value) {
        pawl_json_report(shape, "group", PAWL_ERROR, "no group is named \"%s\"", name);
    } else if (depth == DEEPEST_GROUP) {
        pawl_json_report(shape, "group", PAWL_ERROR, "groups may lie %d deep", DEEPEST_GROUP);
        return;
    }
    PawlMeshBuilder start = *builder;
    for (size_t i = 0; i < pawl_json_count(&members) && sources->shapes_left > 0; i++) {
        PawlJson member = pawl_json_object_item(&members, i);
        size_t before = builder->vertex_count;
        read_shape(builder, &member, sources, depth + 1);
        spend(sources, shape, 1, builder->vertex_count - before);
    }
    move_shapes(builder, &start, read_placement(shape));
}

static void add_painted(PawlMeshBuilder *builder, const PawlJson *shape, Form form,
                        const Paint *paint, Sources *sources)
{
    builder->transform = read_placement(shape);
    builder->sides = (uint32_t)pawl_json_int(shape, "sides", 3, 48, 7);
    Detail detail = sources->least_size > 0 ? COARSE : FINE;
    builder->sides = detail == COARSE ? 3 + (builder->sides - 3) / 2 : builder->sides;
    builder->faceted = !pawl_json_bool(shape, "smooth", false);
    builder->color = paint->color;
    builder->glow = paint->glow;
    builder->shine = paint->shine;
    PawlMeshBuilder start = *builder;
    if (form == LOFT) {
        Points points = read_points(shape, LOFT, 5, 2);
        Paint tip = pawl_read_paint(sources, shape, "tip", paint);
        pawl_add_loft(builder, shape, &points, &tip, detail);
    } else {
        add_form(builder, shape, form);
    }
    if (detail == COARSE && paint->glow < 1 &&
        glms_vec3_max(bounds_size(pawl_added_bounds(builder, &start))) < sources->least_size) {
        builder->vertex_count = start.vertex_count;
        builder->index_count = start.index_count;
    }
    pawl_lay_texture(builder, &start, paint);
}

static void read_shape(PawlMeshBuilder *builder, const PawlJson *shape, Sources *sources, int depth)
{
    PawlJson newer = pawl_sources_check_keys(sources, shape, shape_keys, FIRST_FORM_KEY + BOX);
    Form form = read_form(shape, &newer);
    if (form == FORM_COUNT) {
        return;
    }
    PawlMeshBuilder start = *builder;
    Paint paint = {0};
    if (form == GROUP) {
        add_group(builder, shape, sources, depth);
    } else {
        paint = pawl_read_paint(sources, shape, "paint", NULL);
        add_painted(builder, shape, form, &paint, sources);
    }
    add_repeats(builder, start, &newer, sources);
    if (pawl_json_bool(shape, "mirror", false)) {
        pawl_mesh_mirror(builder, start.index_count);
    }
    pawl_mottle(builder, &start, paint.mottle);
}

void pawl_puppet_read_shapes(PawlMeshBuilder *builder, const PawlJson *shapes, Sources *sources)
{
    for (size_t i = 0; i < pawl_json_count(shapes); i++) {
        PawlJson shape = pawl_json_object_item(shapes, i);
        read_shape(builder, &shape, sources, 0);
    }
}
