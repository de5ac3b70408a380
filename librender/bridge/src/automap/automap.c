/* A map's life, its blocks, and questions about it. */
#include "automap_internal.h"

#include <string.h>

PawlAutomap *pawl_automap_create(const PawlSim *sim, PawlError *error)
{
    const PawlAllocator *allocator = pawl_sim_desc(sim)->allocator;
    PawlAutomap *map = pawl_alloc(allocator, 1, sizeof *map);
    if (map) {
        *map = (PawlAutomap){.sim = sim, .allocator = allocator, .arena.allocator = allocator};
    }
    if (!map || !pawl_automap_find_marks(map)) {
        pawl_automap_destroy(map);
        pawl_fail_memory(error);
        return NULL;
    }
    return map;
}

void pawl_automap_clear(PawlAutomap *map)
{
    for (size_t i = 0; i < map->blocks.count; i++) {
        Block *block = &map->blocks.items[i];
        pawl_array_free(map->allocator, &block->seen);
        pawl_array_free(map->allocator, &block->patches);
        pawl_array_free(map->allocator, &block->corners);
        pawl_array_free(map->allocator, &block->edges);
    }
    pawl_array_free(map->allocator, &map->blocks);
    for (uint32_t i = 0; i < map->mark_count; i++) {
        map->marks[i].seen = false;
    }
}

void pawl_automap_destroy(PawlAutomap *map)
{
    if (map) {
        pawl_automap_clear(map);
        pawl_array_free(map->allocator, &map->veils);
        pawl_arena_free(&map->arena);
        pawl_free(map->allocator, map);
    }
}

Block *pawl_automap_block(PawlAutomap *map, int x, int z)
{
    size_t low = 0;
    for (size_t high = map->blocks.count; low < high;) {
        size_t middle = (low + high) / 2;
        Block *block = &map->blocks.items[middle];
        if (block->x == x && block->z == z) {
            return block;
        }
        bool is_before = block->z < z || (block->z == z && block->x < x);
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    if (!pawl_array_reserve(map->allocator, &map->blocks, 1)) {
        return NULL;
    }
    Block *block = &map->blocks.items[low];
    memmove(block + 1, block, (map->blocks.count++ - low) * sizeof *block);
    *block = (Block){.x = x, .z = z};
    return block;
}

static bool is_under(const Block *block, const Patch *patch, PawlVec3 feet)
{
    const PawlVec2 *corners = block->corners.items + patch->first_corner;
    for (uint32_t i = 0; i < patch->corner_count; i++) {
        PawlVec2 side = glms_vec2_sub(corners[(i + 1) % patch->corner_count], corners[i]);
        if (glms_vec2_cross(side, glms_vec2_sub(pawl_vec2(feet.x, feet.z), corners[i])) < -1e-4f) {
            return false;
        }
    }
    return fabsf(glms_vec3_dot(patch->normal, glms_vec3_sub(feet, patch->middle))) < 0.5f;
}

bool pawl_automap_shows_floor(PawlAutomap *map, PawlVec3 feet)
{
    Block *block = pawl_automap_block(map, block_at(feet.x), block_at(feet.z));
    if (!block) {
        return false;
    }
    pawl_automap_plan(map, block);
    for (size_t i = 0; i < block->patches.count; i++) {
        if (block->patches.items[i].seen && is_under(block, &block->patches.items[i], feet)) {
            return true;
        }
    }
    return false;
}

bool pawl_automap_shows_entity(const PawlAutomap *map, PawlEntity entity)
{
    for (const Mark *mark = map->marks; mark < map->marks + map->mark_count; mark++) {
        if (mark->seen && pawl_entity_equal(pawl_entity_of_def(map->sim, mark->def), entity)) {
            return pawl_entity_exists(map->sim, entity);
        }
    }
    return false;
}
