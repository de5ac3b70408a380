/* What has been seen, as JSON: {"floors": [[x, z, "spots"], ...], "entities": [index, ...]}. Each
 * spot is six hexadecimal digits. */
#include "automap_internal.h"

#include <jansson.h>
#include <string.h>

#define SPOT_DIGITS 6

static json_t *write_block(const Block *block)
{
    PawlBuffer spots = {0};
    for (size_t i = 0; i < block->seen.count; i++) {
        pawl_buffer_print(&spots, "%0*x", SPOT_DIGITS, block->seen.items[i]);
    }
    json_t *row = spots.failed ? NULL : json_pack("[i, i, s]", block->x, block->z, spots.data);
    pawl_buffer_free(&spots);
    return row;
}

json_t *pawl_automap_write(const PawlAutomap *map)
{
    json_t *floors = json_array();
    json_t *entities = json_array();
    int failed = 0;
    for (size_t i = 0; i < map->blocks.count; i++) {
        if (map->blocks.items[i].seen.count > 0) {
            failed |= json_array_append_new(floors, write_block(&map->blocks.items[i]));
        }
    }
    for (const Mark *mark = map->marks; mark < map->marks + map->mark_count; mark++) {
        if (mark->seen) {
            failed |= json_array_append_new(entities, json_integer(mark->def));
        }
    }
    json_t *all = json_pack("{s:o, s:o}", "floors", floors, "entities", entities);
    if (failed) {
        json_decref(all);
        return NULL;
    }
    return all;
}

static void read_block(PawlAutomap *map, const PawlJson *row)
{
    const PawlJson items[] = {pawl_json_item(row, 0), pawl_json_item(row, 1),
                              pawl_json_item(row, 2)};
    int x = (int)pawl_json_int(&items[0], NULL, -FURTHEST_BLOCK, FURTHEST_BLOCK, 0);
    int z = (int)pawl_json_int(&items[1], NULL, -FURTHEST_BLOCK, FURTHEST_BLOCK, 0);
    const char *spots = pawl_json_string(&items[2], NULL, "?");
    size_t length = strlen(spots);
    const Block *last = map->blocks.count ? &map->blocks.items[map->blocks.count - 1] : NULL;
    if (length % SPOT_DIGITS != 0 || strspn(spots, "0123456789abcdef") != length ||
        (last && (z < last->z || (z == last->z && x <= last->x)))) {
        pawl_json_report(row, NULL, PAWL_ERROR, "expected the next block's x, z and spots");
        return;
    }
    Block *block = pawl_automap_block(map, x, z);
    if (!block || !pawl_array_reserve(map->allocator, &block->seen, length / SPOT_DIGITS)) {
        pawl_issues_add_out_of_memory(row->issues);
        return;
    }
    for (; *spots; spots += SPOT_DIGITS) {
        char digits[SPOT_DIGITS + 1] = {0};
        memcpy(digits, spots, SPOT_DIGITS);
        block->seen.items[block->seen.count++] = (Spot)strtoul(digits, NULL, 16);
    }
}

static int compare_with_mark(const void *def, const void *mark)
{
    int64_t difference = *(const int64_t *)def - ((const Mark *)mark)->def;
    return (difference > 0) - (difference < 0);
}

void pawl_automap_read(PawlAutomap *map, const PawlJson *place)
{
    PawlJson object = pawl_json_object(place, NULL);
    PawlJson floors = pawl_json_array(&object, "floors");
    PawlJson entities = pawl_json_array(&object, "entities");
    pawl_automap_clear(map);
    for (size_t i = 0; i < pawl_json_count(&floors); i++) {
        PawlJson item = pawl_json_item(&floors, i);
        PawlJson row = pawl_json_array(&item, NULL);
        read_block(map, &row);
    }
    for (size_t i = 0; i < pawl_json_count(&entities); i++) {
        PawlJson item = pawl_json_item(&entities, i);
        int64_t def = pawl_json_int(&item, NULL, 0, PAWL_MAX_ENTITIES, -1);
        Mark *mark = bsearch(&def, map->marks, map->mark_count, sizeof *mark, compare_with_mark);
        if (mark && mark->kind != MARK_WALL && mark->kind != MARK_LIQUID) {
            mark->seen = true;
        }
    }
}
