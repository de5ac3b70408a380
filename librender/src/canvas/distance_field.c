/* A signed distance field from an outline. Each edge is cut into short pieces, and each piece
 * lowers the distances of the texels around it. A piece with the shape on both sides, as where
 * contours overlap, is skipped. A last pass sets the signs by the winding number. */
#include "distance_field.h"

#include <string.h>

#define LONGEST_PIECE 0.5f
#define SIDE_STEP 0.01f

/* +1 or -1 if the edge crosses the level line at `y`, and then `x` is where. */
static int crossing(const PawlEdge *edge, float y, float *x)
{
    int way = (edge->to.y > y) - (edge->from.y > y);
    if (way) {
        *x = pawl_lerp(edge->from.x, edge->to.x, (y - edge->from.y) / (edge->to.y - edge->from.y));
    }
    return way;
}

static bool is_inside(const PawlEdge *edges, size_t count, float x, float y)
{
    int winding = 0;
    for (size_t i = 0; i < count; i++) {
        float at = 0;
        int way = crossing(&edges[i], y, &at);
        winding += at < x ? way : 0;
    }
    return winding != 0;
}

/* Until the last pass, a texel holds its distance, with 127 for the reach or more. */
static void lower_around(const PawlDistanceField *field, PawlVec2 middle, PawlVec2 way, float half)
{
    float reach = field->reach + half;
    int left = (int)pawl_max(middle.x - reach, 0);
    int right = (int)pawl_min(middle.x + reach, field->width - 1);
    int bottom = (int)pawl_min(middle.y + reach, field->height - 1);
    float steps_per_texel = 128 / field->reach;
    for (int y = (int)pawl_max(middle.y - reach, 0); y <= bottom; y++) {
        uint8_t *row = field->texels + (size_t)y * field->width;
        for (int x = left; x <= right; x++) {
            PawlVec2 offset = pawl_vec2(x + 0.5f - middle.x, y + 0.5f - middle.y);
            float along = pawl_max(fabsf(offset.x * way.x + offset.y * way.y) - half, 0);
            float across = offset.x * way.y - offset.y * way.x;
            float steps = sqrtf(along * along + across * across) * steps_per_texel;
            row[x] = (uint8_t)pawl_min(steps, row[x]);
        }
    }
}

static void add_edge(const PawlDistanceField *field, const PawlEdge *edge, const PawlEdge *edges,
                     size_t count)
{
    PawlVec2 span = glms_vec2_sub(edge->to, edge->from);
    float length = glms_vec2_norm(span);
    int pieces = (int)ceilf(length / LONGEST_PIECE);
    for (int i = 0; i < pieces; i++) {
        PawlVec2 way = glms_vec2_divs(span, length);
        PawlVec2 side = pawl_vec2(way.y * SIDE_STEP, -way.x * SIDE_STEP);
        PawlVec2 middle = glms_vec2_add(edge->from, glms_vec2_scale(span, (i + 0.5f) / pieces));
        if (!is_inside(edges, count, middle.x + side.x, middle.y + side.y) ||
            !is_inside(edges, count, middle.x - side.x, middle.y - side.y)) {
            lower_around(field, middle, way, length / pieces / 2);
        }
    }
}

void pawl_distance_field_fill(const PawlDistanceField *field, const PawlEdge *edges, size_t count)
{
    memset(field->texels, 127, (size_t)field->width * field->height);
    for (size_t i = 0; i < count; i++) {
        add_edge(field, &edges[i], edges, count);
    }
    uint8_t *texel = field->texels;
    for (int y = 0; y < field->height; y++) {
        for (int x = 0; x < field->width; x++, texel++) {
            *texel = is_inside(edges, count, x + 0.5f, y + 0.5f) ? 128 + *texel : 127 - *texel;
        }
    }
}
