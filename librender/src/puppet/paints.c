/* Reading paints, and putting them on a shape. A texture is projected along whichever axis each
 * triangle most faces, in the rest pose: it has one scale everywhere, and moves with its part. */
#include "geometry/vector.h"
#include "pattern/details.h"
#include "puppet_internal.h"

#include <pawl/core/hash.h>
#include <pawl/core/random.h>

void pawl_check_paints(const Sources *sources)
{
    static const char *const keys[] = {"texture", "tile",  "wear",   "color",
                                       "glow",    "shine", "mottle", NULL};
    for (size_t i = 0; i < sources->count; i++) {
        const PawlJson *paints = &sources->items[i].sections[PAINTS];
        for (PawlJson paint = {0}; pawl_json_next_member(paints, &paint);) {
            pawl_sources_check_keys(sources, &paint, keys, 3);
        }
    }
}

Paint pawl_read_paint(Sources *sources, const PawlJson *shape, const char *key,
                      const Paint *fallback)
{
    const char *name = pawl_json_string(shape, key, NULL);
    if (!name && fallback) {
        return *fallback;
    }
    PawlJson found = pawl_sources_find(sources, PAINTS, name ? name : "");
    PawlJson place = pawl_json_object(&found, NULL);
    if (name && !place.value) {
        pawl_json_report(shape, key, PAWL_ERROR, "no paint is named \"%s\"", name);
    }
    Paint paint = {.color = pawl_linear_rgb(pawl_json_rgb(&place, "color", 0xFFFFFF)),
                   .glow = pawl_json_float(&place, "glow", 0),
                   .shine = pawl_json_float(&place, "shine", 0),
                   .mottle = saturate(pawl_json_float(&place, "mottle", 0)),
                   .texture = -1};
    if (sources->version > 1) {
        paint.texture = pawl_json_choice(&place, "texture", pawl_detail_names, -1);
        paint.tile = pawl_max(pawl_json_float(&place, "tile", 0.5f), 0.001f);
        paint.wear = saturate(pawl_json_float(&place, "wear", 1));
        sources->textured |= paint.texture >= 0;
    }
    return paint;
}

static int largest_axis(PawlVec3 vector)
{
    PawlVec3 size = vabs(vector);
    int axis = size.x >= size.y ? 0 : 1;
    return size.z > size.raw[axis] ? 2 : axis;
}

/* The picture's upright, which is its grain, runs along the axis `length` where it can. */
static PawlVec2 project(PawlVec3 position, int facing, int length, float tile)
{
    int down = facing == length ? (facing + 1) % 3 : length;
    return pawl_vec2(position.raw[3 - facing - down] / tile, -position.raw[down] / tile);
}

PawlBounds pawl_added_bounds(const PawlMeshBuilder *builder, const PawlMeshBuilder *start)
{
    PawlBounds bounds = bounds_empty();
    for (size_t i = start->vertex_count; i < builder->vertex_count; i++) {
        bounds = bounds_with(bounds, builder->vertices[i].position);
    }
    return bounds;
}

void pawl_lay_texture(PawlMeshBuilder *builder, const PawlMeshBuilder *start, const Paint *paint)
{
    size_t count = builder->vertex_count - start->vertex_count;
    if (paint->texture < 0 || count == 0 || builder->failed) {
        return;
    }
    /* For each vertex and axis, 1 + the index of the vertex that is projected along it, or 0. */
    uint32_t(*projected)[3] = pawl_alloc(builder->allocator, count, sizeof *projected);
    builder->failed = !projected;
    for (size_t i = start->vertex_count; i < builder->vertex_count; i++) {
        builder->vertices[i].second_uv = pawl_vec2((float)paint->texture, paint->wear);
    }
    int length = largest_axis(bounds_size(pawl_added_bounds(builder, start)));
    for (size_t i = start->index_count; projected && i < builder->index_count; i += 3) {
        uint32_t *corners = builder->indices + i;
        PawlVec3 origin = builder->vertices[corners[0]].position;
        int facing = largest_axis(vcross(vsub(builder->vertices[corners[1]].position, origin),
                                         vsub(builder->vertices[corners[2]].position, origin)));
        for (int corner = 0; corner < 3; corner++) {
            uint32_t *uses = projected[corners[corner] - start->vertex_count];
            if (!uses[facing]) {
                bool taken = uses[0] || uses[1] || uses[2];
                uses[facing] =
                    1 + (taken ? pawl_mesh_add_vertex(builder, &builder->vertices[corners[corner]])
                               : corners[corner]);
                PawlVertex *vertex = &builder->vertices[uses[facing] - 1];
                vertex->uv = project(vertex->position, facing, length, paint->tile);
            }
            corners[corner] = uses[facing] - 1;
        }
    }
    pawl_free(builder->allocator, projected);
}

/* By a hash of each position, so that faces which meet get the same shade. */
void pawl_mottle(PawlMeshBuilder *builder, const PawlMeshBuilder *start, float depth)
{
    for (size_t i = start->vertex_count; depth > 0 && i < builder->vertex_count; i++) {
        PawlVertex *vertex = &builder->vertices[i];
        float cell[3];
        for (int axis = 0; axis < 3; axis++) {
            cell[axis] = floorf(vertex->position.raw[axis] * 397 + 0.5f);
        }
        PawlRandom random = {pawl_hash(cell, sizeof cell, 0)};
        vertex->color = vscale(vertex->color, 1 - depth * pawl_random_unit(&random));
    }
}
