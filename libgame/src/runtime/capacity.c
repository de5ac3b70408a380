/* Sizing physics' tables from a level, before anything in it has been spawned. */
#include "runtime.h"

#include <pawl/game/standard.h>

enum { GRID = 48, MOST_OVERLAPS = 1 << 20, OVERLAPS_PER_ENTITY = 256, CONTACTS_PER_CRATE = 24 };
/* How far from its middle a visitor is taken to touch things, its stride included. */
static const float visitor_reach = 1;

/* The size of the sensor that the entity may have for this layer, or zero. A spawn function cannot
 * be inspected, so a kind that does not describe itself is assumed to sense players and, unless it
 * is inert, actors. */
static PawlVec3 sensor_size(const PawlKind *kind, const PawlEntityDef *def, uint32_t layer)
{
    if (!kind || !kind->spawn || kind->actor || kind->spawn == pawl_crate_kind.spawn) {
        return glms_vec3_zero();
    }
    PawlLogic logic = pawl_logic_of(kind, def);
    uint32_t assumed = PAWL_LAYER_PLAYER | (kind->inert ? 0 : PAWL_LAYER_ACTOR);
    if (!((kind->describe ? logic.visitors : assumed) & layer) || logic.moves) {
        return glms_vec3_zero();
    }
    PawlBounds brushes = pawl_entity_def_bounds(def);
    PawlVec3 size = def->brush_count ? glms_vec3_sub(brushes.max, brushes.min)
                                     : pawl_value_vec3(&def->properties, "size", kind->size);
    return pawl_vec3_along(size, logic.reach, 2);
}

static int cell_of(float place, float low, float high)
{
    return (int)pawl_clamp((place - low) / (high - low + 1) * GRID, 0, GRID - 1);
}

/* The most sensors over one cell of a grid seen from above. Each marks its four corners, and
 * running sums then give every cell's count. */
static uint32_t most_stacked_sensors(const PawlLevel *level, const Content *content, uint32_t layer)
{
    int32_t counts[GRID + 1][GRID + 1] = {0};
    PawlVec3 low = content->bounds.min;
    PawlVec3 high = content->bounds.max;
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        PawlVec3 size = sensor_size(content->kinds[i], def, layer);
        if (size.x > 0) {
            PawlBounds reach = pawl_bounds_around(
                def->at, glms_vec3_adds(glms_vec3_scale(size, 0.5f), visitor_reach));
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
    uint64_t actors = content->offspring;
    for (size_t i = 0; i < level->entity_count; i++) {
        actors += content->kinds[i] && content->kinds[i]->actor;
    }
    uint64_t pairs =
        actors * most_stacked_sensors(level, content, PAWL_LAYER_ACTOR) +
        (uint64_t)desc->players * most_stacked_sensors(level, content, PAWL_LAYER_PLAYER);
    uint64_t most = (actors + desc->players + level->entity_count) * OVERLAPS_PER_ENTITY;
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
    bool spawns_crates = false;
    for (uint32_t i = 0; i < content->template_count; i++) {
        spawns_crates |= content->templates[i].kind->spawn == pawl_crate_kind.spawn;
    }
    crates += spawns_crates ? desc->spare_entities : 0;
    return crates ? crates * CONTACTS_PER_CRATE + (uint32_t)desc->level->brush_count : 0;
}
