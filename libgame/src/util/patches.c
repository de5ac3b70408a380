/* A quadtree, from the top down. A patch's plane takes its gradient from the four corners, and lies
 * midway between the samples that are furthest above and below. */
#include "patches.h"

enum { MOST_LEAST_PATCHES = 512 }; /* along a side */

static const float WIDEST = 24;
static const float NARROWEST = 0.5f;

typedef struct Division {
    PawlHeightfield field;
    PawlVec3 pitch;
    uint32_t least[2]; /* cells */
    PatchReader *read;
    void *user;
} Division;

/* Its first and last samples, along x and z. */
typedef struct Cells {
    uint32_t first[2], last[2];
} Cells;

static const uint16_t *row_of(const Division *division, uint32_t row)
{
    return division->field.samples + (size_t)row * division->field.columns;
}

static void find_gradients(const Division *division, Cells cells, Patch *patch)
{
    float per_x = division->pitch.y / division->pitch.x;
    float per_z = division->pitch.y / division->pitch.z;
    float least = INFINITY;
    float most = 0;
    for (uint32_t row = cells.first[1]; row < cells.last[1]; row++) {
        const uint16_t *near = row_of(division, row);
        const uint16_t *far = row_of(division, row + 1);
        for (uint32_t i = cells.first[0]; i < cells.last[0]; i++) {
            for (uint32_t half = 0; half < 2; half++) {
                const uint16_t *side = half ? far : near;
                float x = per_x * (float)(side[i + 1] - side[i]);
                float z = per_z * (float)(far[i + half] - near[i + half]);
                least = pawl_min(least, x * x + z * z);
                most = pawl_max(most, x * x + z * z);
            }
        }
    }
    patch->gentlest = sqrtf(least);
    patch->steepest = sqrtf(most);
}

static Patch measure(const Division *division, Cells cells)
{
    const uint16_t *near = row_of(division, cells.first[1]);
    const uint16_t *far = row_of(division, cells.last[1]);
    uint32_t left = cells.first[0];
    uint32_t right = cells.last[0];
    float rise_x =
        (float)(near[right] - near[left] + far[right] - far[left]) / (float)(2 * (right - left));
    float rise_z = (float)(far[left] - near[left] + far[right] - near[right]) /
                   (float)(2 * (cells.last[1] - cells.first[1]));
    int32_t lowest = UINT16_MAX;
    int32_t highest = 0;
    float below = INFINITY;
    float above = -INFINITY;
    for (uint32_t row = cells.first[1]; row <= cells.last[1]; row++) {
        const uint16_t *samples = row_of(division, row);
        for (uint32_t i = left; i <= right; i++) {
            float off = (float)samples[i] - rise_x * (float)(i - left) -
                        rise_z * (float)(row - cells.first[1]);
            below = pawl_min(below, off);
            above = pawl_max(above, off);
            lowest = int_min(lowest, samples[i]);
            highest = int_max(highest, samples[i]);
        }
    }
    const PawlHeightfield *field = &division->field;
    const PawlVec3 corner = field->bounds.min;
    const PawlVec3 pitch = division->pitch;
    Patch patch = {
        .box = {{millimetres(corner.x + (double)pitch.x * left),
                 millimetres(corner.z + (double)pitch.z * cells.first[1]),
                 millimetres(corner.y - PAWL_HEIGHTFIELD_DEPTH)},
                {millimetres(corner.x + (double)pitch.x * right),
                 millimetres(corner.z + (double)pitch.z * cells.last[1]),
                 millimetres(corner.y + (double)pitch.y * highest)}},
        .lowest = millimetres(corner.y + (double)pitch.y * lowest),
        .slope = {rise_x * pitch.y / pitch.x, rise_z * pitch.y / pitch.z},
        .height = 1000 * (corner.y + (double)pitch.y * (above + below) / 2),
        .error = 1000 * pitch.y * (above - below) / 2,
        .rim =
            (uint8_t)((left == 0) | (cells.first[1] == 0) << 1 |
                      (right == field->columns - 1) << 2 | (cells.last[1] == field->rows - 1) << 3),
    };
    find_gradients(division, cells, &patch);
    return patch;
}

static void divide(const Division *division, Cells cells)
{
    uint32_t counts[2];
    float widths[2];
    for (int axis = 0; axis < 2; axis++) {
        counts[axis] = cells.last[axis] - cells.first[axis];
        widths[axis] = counts[axis] > division->least[axis]
                           ? (float)counts[axis] * division->pitch.raw[2 * axis]
                           : 0;
    }
    float widest = pawl_max(widths[0], widths[1]);
    if (widest <= WIDEST) {
        Patch patch = measure(division, cells);
        patch.is_least = widest == 0;
        if (division->read(division->user, &patch) || patch.is_least) {
            return;
        }
    }
    unsigned halved = (widths[0] > widest / 2) | (widths[1] > widest / 2) << 1;
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        Cells part = cells;
        for (unsigned axis = 0; axis < 2; axis++) {
            if (halved >> axis & 1) {
                (quarter >> axis & 1 ? part.first : part.last)[axis] =
                    cells.first[axis] + counts[axis] / 2;
            }
        }
        if (!(quarter & ~halved)) {
            divide(division, part);
        }
    }
}

void pawl_terrain_patches(const PawlTerrain *terrain, PatchReader *read, void *user)
{
    Division division = {.field = pawl_terrain_field(terrain), .read = read, .user = user};
    division.pitch = pawl_heightfield_pitch(&division.field);
    const Cells all = {.last = {terrain->columns - 1, terrain->rows - 1}};
    for (int axis = 0; axis < 2; axis++) {
        division.least[axis] =
            (uint32_t)int_max((int32_t)(all.last[axis] - 1) / MOST_LEAST_PATCHES + 1,
                              (int32_t)(NARROWEST / division.pitch.raw[2 * axis]));
    }
    divide(&division, all);
}

bool pawl_terrain_patch(const PawlTerrain *terrain, Rect rect, Patch *patch)
{
    Division division = {.field = pawl_terrain_field(terrain)};
    division.pitch = pawl_heightfield_pitch(&division.field);
    const uint32_t last[2] = {terrain->columns - 1, terrain->rows - 1};
    Cells cells;
    for (int axis = 0; axis < 2; axis++) {
        float start = division.field.bounds.min.raw[2 * axis];
        float low = (metres(rect.min[axis]) - start) / division.pitch.raw[2 * axis];
        float high = (metres(rect.max[axis]) - start) / division.pitch.raw[2 * axis];
        if (low < 0 || high >= (float)last[axis]) {
            return false;
        }
        cells.first[axis] = (uint32_t)low;
        cells.last[axis] = (uint32_t)high + 1;
    }
    *patch = measure(&division, cells);
    return true;
}
