/* Sizing physics' tables from a level, before anything in it has been spawned. */
#include "sim.h"

#include <pawl/game/standard.h>

enum { GRID = 48, MOST_OVERLAPS = 1 << 20, OVERLAPS_PER_ENTITY = 256, CONTACTS_PER_CRATE = 24 };
/* How far from its middle a visitor is taken to touch things, its stride included. */
static const float visitor_reach = 1;

/* Whatever has a size and is no actor may be a sensor. Its size is zero if it cannot be. */
static PawlBounds reach_of(const PawlKind *kind, const PawlEntityDef *def)
{
    PawlVec3 size = kind && !kind->actor ? pawl_value_vec3(&def->properties, "size", kind->size)
                                         : glms_vec3_zero();
    return pawl_bounds_around(
        def->at,
        size.x > 0 ? glms_vec3_adds(glms_vec3_scale(size, 0.5f), visitor_reach) : glms_vec3_zero());
}

static int cell_of(float place, float low, float high)
{
    return (int)pawl_clamp((place - low) / (high - low + 1) * GRID, 0, GRID - 1);
}

/* The most sensors over one cell of a grid seen from above. Each marks its four corners, and
 * running sums then give every cell's count. */
static uint32_t deepest_pile(const PawlLevel *level, const Content *content)
{
    int32_t counts[GRID + 1][GRID + 1] = {0};
    PawlVec3 low = content->bounds.min;
    PawlVec3 high = content->bounds.max;
    for (size_t i = 0; i < level->entity_count; i++) {
        PawlBounds reach = reach_of(content->kinds[i], &level->entities[i]);
        if (reach.min.x < reach.max.x) {
            int x0 = cell_of(reach.min.x, low.x, high.x);
            int x1 = cell_of(reach.max.x, low.x, high.x) + 1;
            int z0 = cell_of(reach.min.z, low.z, high.z);
            int z1 = cell_of(reach.max.z, low.z, high.z) + 1;
            counts[x0][z0]++;
            counts[x1][z0]--;
            counts[x0][z1]--;
            counts[x1][z1]++;
        }
    }
    int32_t deepest = 0;
    for (int x = 0; x < GRID; x++) {
        int32_t in_row = 0;
        for (int z = 0; z < GRID; z++) {
            in_row += counts[x][z];
            counts[x][z] = in_row + (x > 0 ? counts[x - 1][z] : 0);
            deepest = counts[x][z] > deepest ? counts[x][z] : deepest;
        }
    }
    return (uint32_t)deepest;
}

uint32_t pawl_level_most_overlaps(const PawlSimDesc *desc, const Content *content)
{
    const PawlLevel *level = desc->level;
    uint64_t visitors = desc->players + content->offspring;
    for (size_t i = 0; i < level->entity_count; i++) {
        visitors += content->kinds[i] && content->kinds[i]->actor;
    }
    uint64_t pairs = visitors * deepest_pile(level, content);
    uint64_t most = (visitors + level->entity_count) * OVERLAPS_PER_ENTITY;
    most = most < MOST_OVERLAPS ? most : MOST_OVERLAPS;
    return (uint32_t)(pairs < most ? pairs : most);
}

/* Enough for a tight heap, and for crates that cover a floor of small brushes. */
uint32_t pawl_level_extra_contacts(const PawlSimDesc *desc, const Content *content)
{
    uint32_t crates = 0;
    for (size_t i = 0; i < desc->level->entity_count; i++) {
        crates += content->kinds[i] && content->kinds[i]->spawn == pawl_crate_kind.spawn;
    }
    return crates ? crates * CONTACTS_PER_CRATE + (uint32_t)desc->level->brush_count : 0;
}
