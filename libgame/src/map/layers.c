/* TrenchBroom's layers and groups. Each is an entity with an id, which its members name; a layer
 * may be marked as not for export. The world stands for the default layer. */
#include "reader.h"

#include <jansson.h>
#include <string.h>

enum { DEEPEST_GROUP = 256 };

static bool is_layer(MapReader *reader, const MapEntity *entity)
{
    const char *type = pawl_map_key(reader, entity, "_tb_type");
    return entity == reader->world || (type && strcmp(type, "_tb_layer") == 0);
}

/* The index of the group or layer that the entity is directly in; its own for a layer. */
static size_t parent_of(MapReader *reader, json_t *ids, const MapEntity *entity)
{
    const char *id = pawl_map_either_key(reader, entity, "_tb_group", "_tb_layer");
    json_t *parent = id ? json_object_get(ids, id) : NULL;
    const MapEntity *first = reader->map.entities.items;
    if (is_layer(reader, entity)) {
        return (size_t)(entity - first);
    }
    return (size_t)(parent ? json_integer_value(parent) : reader->world - first);
}

void pawl_map_find_omitted(MapReader *reader)
{
    const MapEntity *entities = reader->map.entities.items;
    size_t count = reader->map.entities.count;
    json_t *ids = json_object();
    size_t *parents = pawl_alloc(reader->allocator, count, sizeof *parents);
    reader->arena->failed |= !parents;
    for (size_t i = 0; i < count; i++) {
        const char *id = pawl_map_key(reader, &entities[i], "_tb_id");
        const char *omit = pawl_map_key(reader, &entities[i], "_tb_layer_omit_from_export");
        reader->omitted[i] =
            is_layer(reader, &entities[i]) && pawl_map_leading_number(omit, 0) != 0;
        reader->arena->failed |=
            id && json_object_set_new(ids, id, json_integer((json_int_t)i)) != 0;
    }
    for (size_t i = 0; parents && i < count; i++) {
        parents[i] = parent_of(reader, ids, &entities[i]);
    }
    for (size_t i = 0; parents && i < count; i++) {
        size_t layer = i;
        for (int depth = 0; depth < DEEPEST_GROUP && parents[layer] != layer; depth++) {
            layer = parents[layer];
        }
        reader->omitted[i] = reader->omitted[layer];
    }
    pawl_free(reader->allocator, parents);
    json_decref(ids);
}
