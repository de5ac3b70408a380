/* Every detail map is a weighted sum of the same few fields, so that all are painted in a few
 * milliseconds. One sum gives the brightness, another the height, and stains lie over both. */
#include "details.h"

#include "geometry/vector.h"
#include "noise.h"

#include <string.h>

enum { BLOTCHES, MOTTLE, SPECKLE, STREAKS, VEINS, CELLS, WEAVE, RINGS, FIELD_COUNT };

typedef float Field[DETAIL_SIDE][DETAIL_SIDE];

typedef struct Recipe {
    float tone[FIELD_COUNT], height[FIELD_COUNT];
    float stain;                 /* about the share that is stained */
    float stain_red, stain_blue; /* factors */
} Recipe;

const char *const pawl_detail_names[DETAIL_COUNT + 1] = {
    "skin", "scales", "bone", "fur", "cloth", "leather", "wood", "metal", "rust", "mail"};

static const Recipe recipes[DETAIL_COUNT] = {
    {.tone = {[BLOTCHES] = 0.22f, [MOTTLE] = 0.2f, [SPECKLE] = 0.1f, [VEINS] = -0.3f},
     .height = {[MOTTLE] = 1.1f, [SPECKLE] = 0.2f, [STREAKS] = 0.3f, [VEINS] = 0.4f},
     .stain = 0.3f,
     .stain_red = 0.8f,
     .stain_blue = 0.5f},
    {.tone = {[BLOTCHES] = 0.25f, [MOTTLE] = 0.15f, [SPECKLE] = 0.08f, [CELLS] = 0.35f},
     .height = {[MOTTLE] = 0.5f, [CELLS] = 1.2f},
     .stain = 0.25f,
     .stain_red = 0.75f,
     .stain_blue = 0.55f},
    {.tone = {[BLOTCHES] = 0.12f, [MOTTLE] = 0.1f, [STREAKS] = 0.14f, [VEINS] = -0.35f},
     .height = {[MOTTLE] = 0.4f, [STREAKS] = 0.3f, [VEINS] = -0.4f},
     .stain = 0.35f,
     .stain_red = 0.75f,
     .stain_blue = 0.5f},
    {.tone = {[BLOTCHES] = 0.25f, [SPECKLE] = 0.1f, [STREAKS] = 0.6f},
     .height = {[MOTTLE] = 0.8f, [STREAKS] = 1.1f},
     .stain = 0.25f,
     .stain_red = 0.85f,
     .stain_blue = 0.6f},
    {.tone =
         {[BLOTCHES] = 0.2f, [MOTTLE] = 0.16f, [SPECKLE] = 0.1f, [STREAKS] = 0.14f, [WEAVE] = 0.1f},
     .height = {[BLOTCHES] = 2.5f, [MOTTLE] = 0.4f, [SPECKLE] = 0.15f},
     .stain = 0.35f,
     .stain_red = 0.72f,
     .stain_blue = 0.52f},
    {.tone = {[BLOTCHES] = 0.22f, [MOTTLE] = 0.2f, [SPECKLE] = 0.16f, [VEINS] = 0.25f},
     .height = {[MOTTLE] = 0.7f, [SPECKLE] = 0.25f, [VEINS] = -0.4f},
     .stain = 0.2f,
     .stain_red = 0.7f,
     .stain_blue = 0.6f},
    {.tone = {[BLOTCHES] = 0.15f, [SPECKLE] = 0.05f, [STREAKS] = 0.42f},
     .height = {[STREAKS] = 0.35f},
     .stain = 0.25f,
     .stain_red = 0.7f,
     .stain_blue = 0.6f},
    {.tone = {[BLOTCHES] = 0.15f,
              [MOTTLE] = 0.1f,
              [SPECKLE] = 0.08f,
              [STREAKS] = 0.1f,
              [VEINS] = 0.15f},
     .height = {[MOTTLE] = 0.25f, [SPECKLE] = 0.06f, [VEINS] = -0.1f},
     .stain = 0.2f,
     .stain_red = 0.8f,
     .stain_blue = 0.6f},
    {.tone = {[BLOTCHES] = 0.16f, [MOTTLE] = 0.18f, [SPECKLE] = 0.16f, [STREAKS] = 0.08f},
     .height = {[MOTTLE] = 0.6f, [SPECKLE] = 0.2f},
     .stain = 0.52f,
     .stain_red = 1.08f,
     .stain_blue = 0.38f},
    {.tone = {[BLOTCHES] = 0.2f, [MOTTLE] = 0.1f, [RINGS] = 0.5f},
     .height = {[RINGS] = 0.8f},
     .stain = 0.4f,
     .stain_red = 1,
     .stain_blue = 0.5f},
};

static float field_at(const Field *field, int x, int y)
{
    return (*field)[y & (DETAIL_SIDE - 1)][x & (DETAIL_SIDE - 1)];
}

/* The distance, in spacings, to the nearest point of a lattice whose odd rows are shifted. */
static float from_lattice(float x, float y)
{
    float even = glms_vec2_norm2(pawl_vec2(x - roundf(x), y - 2 * roundf(y / 2)));
    float odd = glms_vec2_norm2(pawl_vec2(x - floorf(x) - 0.5f, y - 2 * floorf(y / 2) - 1));
    return sqrtf(pawl_min(even, odd));
}

static void fill_fields(Field *fields)
{
    static const Octaves octaves[] = {[BLOTCHES] = {3, 3, 3, 0.6f},
                                      [MOTTLE] = {11, 11, 2, 0.65f},
                                      [SPECKLE] = {48, 48, 1, 0},
                                      [STREAKS] = {22, 3, 2, 0.8f}};
    for (uint32_t i = 0; i < PAWL_COUNT(octaves); i++) {
        pawl_noise_fill(fields[i][0], DETAIL_SIDE, octaves[i], i + 7);
    }
    for (int y = 0; y < DETAIL_SIDE; y++) {
        for (int x = 0; x < DETAIL_SIDE; x++) {
            float across = (float)x * 10 / DETAIL_SIDE + 0.3f * fields[MOTTLE][y][x];
            float down = (float)y * 10 / DETAIL_SIDE + 0.3f * fields[MOTTLE][x][y];
            float vein = fields[BLOTCHES][x][y] + 0.25f * fields[MOTTLE][y][x];
            float ring = from_lattice((float)x / 8, (float)y / 8);
            fields[VEINS][y][x] = smooth_step(0.07f, 0, fabsf(vein));
            fields[CELLS][y][x] = smooth_step(0.65f, 0.3f, from_lattice(across, down)) - 0.6f;
            fields[WEAVE][y][x] = (x ^ y) & 1 ? 1 : -1;
            fields[RINGS][y][x] = smooth_step(0.25f, 0.05f, fabsf(ring - 0.4f)) - 0.6f;
        }
    }
}

static void sum_fields(Field *sum, const Field *fields, const float *weights)
{
    for (int y = 0; y < DETAIL_SIDE; y++) {
        float row[DETAIL_SIDE] = {0};
        for (int i = 0; i < FIELD_COUNT; i++) {
            for (int x = 0; weights[i] != 0 && x < DETAIL_SIDE; x++) {
                row[x] += weights[i] * fields[i][y][x];
            }
        }
        memcpy((*sum)[y], row, sizeof row);
    }
}

/* `fields` has room for two more. */
static void paint_detail(uint8_t *texel, const Recipe *recipe, Field *fields)
{
    const Field *given = (const Field *)fields;
    const Field *tone = given + FIELD_COUNT;
    const Field *height = tone + 1;
    sum_fields(fields + FIELD_COUNT, given, recipe->tone);
    sum_fields(fields + FIELD_COUNT + 1, given, recipe->height);
    for (int y = 0; y < DETAIL_SIDE; y++) {
        for (int x = 0; x < DETAIL_SIDE; x++, texel += 4) {
            float damp = 0.7f * field_at(given + BLOTCHES, x + 41, y + 77) +
                         0.3f * fields[MOTTLE][x][y] + 0.15f * fields[SPECKLE][y][x];
            float stain = smooth_step(0, 0.35f, damp + 1.2f * recipe->stain - 0.5f);
            float half = (1 + (*tone)[y][x]) / 2;
            texel[0] =
                to_byte(0.5f + 0.4f * (field_at(height, x - 1, y) - field_at(height, x + 1, y)));
            texel[1] =
                to_byte(0.5f + 0.4f * (field_at(height, x, y + 1) - field_at(height, x, y - 1)));
            texel[2] = to_byte(half * pawl_lerp(1, recipe->stain_red, stain));
            texel[3] = to_byte(half * pawl_lerp(1, recipe->stain_blue, stain));
        }
    }
}

bool pawl_paint_details(PawlImage *image, const PawlAllocator *allocator, PawlError *error)
{
    Field *fields = pawl_alloc(allocator, FIELD_COUNT + 2, sizeof *fields);
    bool ready =
        fields ? pawl_image_create(image, DETAIL_SIDE, DETAIL_SIDE * DETAIL_COUNT, allocator, error)
               : pawl_fail_memory(error);
    if (fields && ready) {
        fill_fields(fields);
        for (int i = 0; i < DETAIL_COUNT; i++) {
            paint_detail(pawl_image_pixel(image, 0, i * DETAIL_SIDE), &recipes[i], fields);
        }
    }
    pawl_free(allocator, fields);
    return ready;
}
