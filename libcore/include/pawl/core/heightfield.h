/* Ground as a grid of heights. Nothing is stored but the samples, and results are the same on every
 * target.
 *
 *     PawlHeightfield hills = {.bounds = {{{-64, 0, -64}}, {{64, 20, 64}}}};
 *     if (pawl_heightfield_decode(&hills, png, size, &arena, &error)) {
 *         float y = pawl_heightfield_spot(&hills, 3, -8).height;
 *     } */
#ifndef PAWL_CORE_HEIGHTFIELD_H
#define PAWL_CORE_HEIGHTFIELD_H

#include <pawl/core/buffer.h>
#include <pawl/core/error.h>
#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_HEIGHTFIELD_SIDE 2049  /* samples */
#define PAWL_MIN_HEIGHTFIELD_CELL 0.05f /* metres */
#define PAWL_HEIGHTFIELD_DEPTH 1.0f     /* it is solid to this far below its bounds */

/* The outermost samples are on the sides of `bounds`; one of 0 is at its bottom, and one of 65535
 * at its top. Each cell is two triangles, which share the diagonal from (+x, -z) to (-x, +z). */
typedef struct PawlHeightfield {
    const uint16_t *samples; /* in rows from -z, each from -x */
    uint32_t columns, rows;
    PawlBounds bounds;
} PawlHeightfield;

/* Fails, naming the cause, if it is past a limit. The other calls need one that passes. */
bool pawl_heightfield_check(const PawlHeightfield *field, PawlError *error);

/* Metres from one column, one value of a sample, and one row to the next. */
static inline PawlVec3 pawl_heightfield_pitch(const PawlHeightfield *field)
{
    PawlVec3 size = glms_vec3_sub(field->bounds.max, field->bounds.min);
    return pawl_vec3(size.x / (float)(field->columns - 1), size.y / UINT16_MAX,
                     size.z / (float)(field->rows - 1));
}

static inline uint32_t pawl_heightfield_triangle_count(const PawlHeightfield *field)
{
    return 2 * (field->columns - 1) * (field->rows - 1);
}

PawlVec3 pawl_heightfield_point(const PawlHeightfield *field, uint32_t column, uint32_t row);
/* Anticlockwise from above. Cells are numbered in rows, and have triangles 2n and 2n + 1. */
void pawl_heightfield_triangle(const PawlHeightfield *field, uint32_t index, PawlVec3 corners[3]);

typedef struct PawlHeightfieldSpot {
    float height;
    PawlVec3 normal;
    bool is_inside; /* false: the place is beyond its sides, and the rest is for the nearest one */
} PawlHeightfieldSpot;

PawlHeightfieldSpot pawl_heightfield_spot(const PawlHeightfield *field, float x, float z);

/* Sets the samples, which go in the arena, and their counts from a grey PNG of up to 16 bits: black
 * is 0, white 65535, and its top row is at -z. */
bool pawl_heightfield_decode(PawlHeightfield *field, const void *png, size_t size, PawlArena *arena,
                             PawlError *error);
/* Appends the samples as a PNG of 16 bits. */
bool pawl_heightfield_encode(const PawlHeightfield *field, PawlBuffer *png, PawlError *error);

PAWL_END_DECLS

#endif
