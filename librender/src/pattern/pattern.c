#include <pawl/render/pattern.h>

#include "geometry/vector.h"
#include "noise.h"

#include <string.h>

enum { BROAD, MEDIUM, FINE, GRAIN, HEIGHT, FIELD_COUNT };

typedef struct Painter {
    const PawlPattern *pattern;
    int side, columns, rows;
    float *fields[FIELD_COUNT];
} Painter;

/* The piece under a point. */
typedef struct Piece {
    int x, y;
    PawlVec2 offset, half; /* the point from its middle, and half its size */
    float edge;            /* how far inside it the point is */
} Piece;

/* Colours are worked in sRGB, from 0 to 1, and heights in shares of the side. */
typedef struct Texel {
    PawlVec3 color;
    float height, open, roughness, metallic;
} Texel;

static PawlVec3 unpacked(uint32_t color)
{
    return vscale(pawl_vec3(color >> 16 & 255, color >> 8 & 255, color & 255), 1 / 255.0f);
}

static int wrapped(int index, int count)
{
    return index < 0 ? index + count : index >= count ? index - count : index;
}

static float field_at(const Painter *painter, int field, int x, int y)
{
    int side = painter->side;
    return painter->fields[field][wrapped(y, side) * side + wrapped(x, side)];
}

/* Which of `count` unequal lengths holds `position`, from 0 to 1, and where its ends are. */
static int find_span(const Painter *painter, float position, int count, int row, PawlVec2 *ends)
{
    float slack = painter->pattern->irregularity * (row < 0 ? 0.3f : 0.7f);
    int index = (int)(position * count) % count;
    for (int tries = 0;; tries++) {
        for (int end = 0; end < 2; end++) {
            float nudge =
                noise_at(painter->pattern->seed, (index + end + count) % count, row) - 0.5f;
            ends->raw[end] = (index + end + slack * nudge) / count;
        }
        if (tries == 1 || (position >= ends->x && position <= ends->y)) {
            return (index + count) % count;
        }
        index += position < ends->x ? -1 : 1;
    }
}

static Piece course_at(const Painter *painter, PawlVec2 point)
{
    PawlVec2 down;
    PawlVec2 across;
    int row = find_span(painter, point.y, painter->rows, -1, &down);
    point.x += row * painter->pattern->stagger / painter->columns;
    point.x -= floorf(point.x);
    int column = find_span(painter, point.x, painter->columns, row, &across);
    Piece piece = {column, row,
                   pawl_vec2(point.x - (across.x + across.y) / 2, point.y - (down.x + down.y) / 2),
                   pawl_vec2((across.y - across.x) / 2, (down.y - down.x) / 2)};
    float corner = painter->pattern->bevel * painter->pattern->irregularity * 2;
    float x = fabsf(piece.offset.x) - piece.half.x + corner;
    float y = fabsf(piece.offset.y) - piece.half.y + corner;
    piece.edge = corner - (x > 0 && y > 0 ? sqrtf(x * x + y * y) : pawl_max(x, y));
    return piece;
}

static Piece cell_at(const Painter *painter, PawlVec2 point)
{
    PawlVec2 size = pawl_vec2(1.0f / painter->columns, 1.0f / painter->rows);
    Piece around[9];
    int nearest = 0;
    for (int i = 0; i < 9; i++) {
        int x = (int)(point.x * painter->columns) + i % 3 - 1;
        int y = (int)(point.y * painter->rows) + i / 3 - 1;
        Piece *piece = &around[i];
        *piece = (Piece){wrapped(x, painter->columns), wrapped(y, painter->rows)};
        float slack = 0.3f + 0.6f * painter->pattern->irregularity;
        float nudge = noise_at(painter->pattern->seed, piece->x, piece->y);
        float other = nudge * 4096 - (int)(nudge * 4096);
        piece->offset = pawl_vec2(point.x - (x + 0.5f + slack * (nudge - 0.5f)) * size.x,
                                  point.y - (y + 0.5f + slack * (other - 0.5f)) * size.y);
        piece->edge = glms_vec2_norm2(piece->offset);
        nearest = piece->edge < around[nearest].edge ? i : nearest;
    }
    Piece piece = around[nearest];
    piece.half = glms_vec2_scale(size, 0.5f);
    piece.edge = 1;
    for (int i = 0; i < 9; i++) {
        float apart = glms_vec2_distance(around[i].offset, piece.offset);
        if (i != nearest) {
            piece.edge =
                pawl_min(piece.edge, (around[i].edge - around[nearest].edge) / (2 * apart));
        }
    }
    return piece;
}

static Piece piece_at(const Painter *painter, int x, int y)
{
    const PawlPattern *pattern = painter->pattern;
    float wobble =
        pattern->irregularity * (pattern->layout == PAWL_PATTERN_CELLS ? 0.016f : 0.004f);
    PawlVec2 point = pawl_vec2(
        (x + 0.5f) / painter->side + wobble * field_at(painter, MEDIUM, x, y),
        (y + 0.5f) / painter->side + wobble * field_at(painter, MEDIUM, y, x + painter->side / 3));
    point = pawl_vec2(point.x - floorf(point.x), point.y - floorf(point.y));
    point = pawl_vec2(pawl_min(point.x, 0.99999f), pawl_min(point.y, 0.99999f));
    if (pattern->layout == PAWL_PATTERN_WHOLE) {
        return (Piece){0, 0, glms_vec2_subs(point, 0.5f), pawl_vec2(0.5f, 0.5f), 1};
    }
    return pattern->layout == PAWL_PATTERN_CELLS ? cell_at(painter, point)
                                                 : course_at(painter, point);
}

/* From 0 at whole numbers to 1 half-way between them. */
static float zigzag(float value)
{
    return 1 - 2 * fabsf(value - floorf(value) - 0.5f);
}

/* 1 where the motif is cut or painted, at a point from 0 to 1 within the frame. */
static float motif_at(const PawlPattern *pattern, PawlVec2 point)
{
    float count = pawl_max(pattern->motif_count, 1);
    PawlVec2 cell = glms_vec2_scale(point, count);
    PawlVec2 middle = glms_vec2_subs(point, 0.5f);
    switch (pattern->motif) {
    case PAWL_MOTIF_RIBS:
        return smooth_step(0.55f, 0.1f, zigzag(cell.y));
    case PAWL_MOTIF_FLUTES:
        return smooth_step(0.1f, 1, zigzag(cell.x));
    case PAWL_MOTIF_HOLES:
        return smooth_step(0.22f, 0.42f, pawl_min(zigzag(cell.x), zigzag(cell.y)));
    case PAWL_MOTIF_TREAD: {
        float x = cell.x - floorf(cell.x) - 0.5f;
        float y = (cell.y - floorf(cell.y) - 0.5f) *
                  ((int)(floorf(cell.x) + floorf(cell.y)) & 1 ? 1 : -1);
        return smooth_step(0.45f, 0.75f, hypotf(x + y, 3.5f * (x - y)));
    }
    case PAWL_MOTIF_STRIPES:
        return smooth_step(0.47f, 0.53f, zigzag(cell.x + cell.y));
    case PAWL_MOTIF_ROSETTE: {
        float radius = 2 * glms_vec2_norm(middle);
        float petal =
            0.72f - 0.34f * powf(zigzag(atan2f(middle.y, middle.x) / (2 * PAWL_PI) * count), 2);
        float line = pawl_min(pawl_min(fabsf(radius - 0.2f), fabsf(radius - 0.93f)),
                              pawl_max(petal - radius, radius - 0.8f));
        return smooth_step(0.045f, 0.01f, line);
    }
    case PAWL_MOTIF_BRACE:
        return smooth_step(0.1f, 0.125f, fabsf(middle.x + middle.y)) *
               (0.45f + 0.55f * smooth_step(0.14f, 0.02f, zigzag(cell.y)));
    case PAWL_MOTIF_NONE:
        break;
    }
    return 0;
}

static void work_piece(const PawlPattern *pattern, const Piece *piece, Texel *texel)
{
    float inside = 1;
    if (pattern->frame > 0) {
        inside = smooth_step(0, 0.008f, piece->edge - pattern->frame);
        float shadow = inside * smooth_step(0.03f, 0, piece->edge - pattern->frame);
        texel->height -= 0.004f * inside;
        texel->open *= 1 - 0.12f * inside - 0.4f * shadow;
    }
    PawlVec2 room = glms_vec2_scale(glms_vec2_subs(piece->half, pattern->frame), 2);
    float motif =
        inside * motif_at(pattern, glms_vec2_adds(glms_vec2_div(piece->offset, room), 0.5f));
    texel->color = vmix(texel->color, unpacked(pattern->motif_color), 0.85f * motif);
    texel->height -= pattern->motif == PAWL_MOTIF_STRIPES ? 0 : 0.005f * motif;
    if (pattern->rivets > 0) {
        float inset = pawl_max(pattern->frame / 2, 2.6f * pattern->rivets);
        float x = piece->half.x - fabsf(piece->offset.x) - inset;
        float y = piece->half.y - fabsf(piece->offset.y) - inset;
        float away = sqrtf(x * x + y * y) / pattern->rivets;
        float dome = sqrtf(saturate(1 - away * away));
        texel->height += 0.7f * pattern->rivets * dome;
        texel->open *= 1 - 0.5f * smooth_step(0.6f, 0, fabsf(away - 1.1f));
        texel->color = vscale(texel->color, 1 + 0.2f * dome);
    }
}

static Texel paint_texel(const Painter *painter, int x, int y)
{
    const PawlPattern *pattern = painter->pattern;
    Piece piece = piece_at(painter, x, y);
    float chance[4];
    for (int i = 0; i < 4; i++) {
        chance[i] = noise_at(pattern->seed + 1 + i, piece.x, piece.y);
    }
    /* Each piece is cut from a different part of the noise. */
    int from_x = x + (int)(chance[0] * painter->side);
    int from_y = y + (int)(chance[1] * painter->side);
    float broad = field_at(painter, BROAD, x, y);
    float medium = field_at(painter, MEDIUM, from_x, from_y);
    float fine = field_at(painter, FINE, x, y);
    float grain = pattern->grain * field_at(painter, GRAIN, from_x, from_y);
    float pit = pattern->pitting * smooth_step(0.35f, 0.8f, fine + 0.35f * medium);
    float crack =
        smooth_step(0.025f, 0, fabsf(field_at(painter, BROAD, from_x, from_y))) *
        smooth_step(0, 0.25f, pattern->cracks - 0.5f * (chance[2] + 0.5f - 0.5f * medium));

    float tone = pattern->layout == PAWL_PATTERN_WHOLE ? saturate(0.5f + broad) : chance[3];
    float tilt = piece.offset.x * (chance[0] - 0.5f) + piece.offset.y * (chance[1] - 0.5f);
    float shade =
        1 + pattern->mottle * (0.13f * broad + 0.2f * medium + 0.16f * fine) + 0.3f * grain;
    Texel texel = {
        vscale(vmix(unpacked(pattern->color), unpacked(pattern->other_color), tone), shade),
        pattern->pitting * (0.006f * medium + 0.0012f * fine) + 0.0008f * (grain - pit) -
            0.002f * crack,
        (1 - 0.3f * pit) * (1 - 0.6f * crack), pattern->roughness + 0.12f * medium + 0.1f * grain,
        pattern->metallic};
    texel.height += pattern->layout == PAWL_PATTERN_WHOLE ? 0 : 0.2f * pattern->irregularity * tilt;
    work_piece(pattern, &piece, &texel);

    float edge = piece.edge - pattern->gap / 2 -
                 pattern->irregularity * 0.012f * pawl_max(medium + 0.3f * fine - 0.3f, 0);
    float bevel = pawl_max(pattern->bevel, 0.002f);
    float rounding = 1 - saturate(edge / bevel);
    float in_gap = smooth_step(0.0015f, -0.0015f, edge);
    texel.height = texel.height * (1 - rounding) - 0.45f * bevel * rounding * rounding +
                   0.0005f * in_gap * fine;
    texel.color = vscale(texel.color, 1 + 0.35f * rounding * (1 - rounding));
    texel.color = vmix(texel.color, vscale(unpacked(pattern->gap_color), 1 + 0.2f * fine), in_gap);
    texel.open *= 1 - 0.25f * rounding * rounding - 0.1f * smooth_step(4 * bevel, 0, edge);

    float damp = 0.6f * field_at(painter, BROAD, y, x) + 0.25f * field_at(painter, MEDIUM, x, y) +
                 0.18f * fine + 0.25f * smooth_step(3 * bevel, 0, edge);
    float stain =
        pattern->stain > 0 ? smooth_step(0, 0.45f, damp + 1.4f * pattern->stain - 0.8f) : 0;
    texel.color =
        vmix(texel.color, vscale(unpacked(pattern->stain_color), 1 + 0.3f * fine), 0.85f * stain);
    texel.roughness = pawl_lerp(texel.roughness, 1, pawl_max(stain, in_gap));
    texel.metallic *= 1 - pawl_max(stain, in_gap);
    return texel;
}

static void put(PawlImage *image, int x, int y, PawlVec3 value)
{
    uint8_t bytes[] = {to_byte(value.x), to_byte(value.y), to_byte(value.z), 255};
    memcpy(pawl_image_pixel(image, x, y), bytes, sizeof bytes);
}

static void paint_maps(Painter *painter, PawlImage maps[3])
{
    static const Octaves octaves[] = {[BROAD] = {3, 3, 5, 0.52f},
                                      [MEDIUM] = {11, 11, 4, 0.62f},
                                      [FINE] = {70, 70, 3, 0.75f},
                                      [GRAIN] = {2, 40, 3, 0.75f}};
    int side = painter->side;
    for (uint32_t field = 0; field < PAWL_COUNT(octaves); field++) {
        pawl_noise_fill(painter->fields[field], side, octaves[field],
                        painter->pattern->seed * 4 + field);
    }
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            Texel texel = paint_texel(painter, x, y);
            painter->fields[HEIGHT][y * side + x] = texel.height;
            put(&maps[0], x, y, texel.color);
            put(&maps[2], x, y, pawl_vec3(texel.open, texel.roughness, texel.metallic));
        }
    }
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            PawlVec3 normal =
                pawl_vec3(field_at(painter, HEIGHT, x - 1, y) - field_at(painter, HEIGHT, x + 1, y),
                          field_at(painter, HEIGHT, x, y + 1) - field_at(painter, HEIGHT, x, y - 1),
                          2.0f / side);
            put(&maps[1], x, y, valong(vall(0.5f), vunit(normal), 0.5f));
        }
    }
}

bool pawl_pattern_paint(const PawlPattern *pattern, int side, PawlImage maps[3],
                        const PawlAllocator *allocator, PawlError *error)
{
    memset(maps, 0, 3 * sizeof *maps);
    if (side < 4 || side > MAX_NOISE_SIDE) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "a pattern's side must be from 4 to %d, not %d", MAX_NOISE_SIDE, side);
    }
    PawlPattern checked = *pattern;
    checked.irregularity = saturate(pattern->irregularity);
    checked.stagger = pawl_clamp(pattern->stagger, -1, 1);
    Painter painter = {&checked, side, (int)pawl_clamp(pattern->columns, 1, 256),
                       (int)pawl_clamp(pattern->rows, 1, 256)};
    float *fields = pawl_alloc(allocator, (size_t)side * side * FIELD_COUNT, sizeof *fields);
    bool ready = fields != NULL;
    for (int map = 0; ready && map < 3; map++) {
        ready = pawl_image_create(&maps[map], side, side, allocator, NULL);
    }
    for (int field = 0; ready && field < FIELD_COUNT; field++) {
        painter.fields[field] = fields + (size_t)field * side * side;
    }
    if (ready) {
        paint_maps(&painter, maps);
    }
    for (int map = 0; !ready && map < 3; map++) {
        pawl_image_free(&maps[map]);
    }
    pawl_free(allocator, fields);
    return ready || pawl_fail_memory(error);
}
