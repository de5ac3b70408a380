/* Writing terrains and meshes. Their samples and triangles go in the text only if no file holds
 * them, if it had them already, or if it is to be embedded. */
#include "ground.h"

#include <jansson.h>
#include <math.h>

static void append(LevelWriter *writer, json_t *array, json_t *item)
{
    pawl_writer_expect_memory(writer, json_array_append_new(array, item) == 0);
}

static json_t *heights_of(LevelWriter *writer, const PawlTerrain *terrain)
{
    json_t *rows = json_array();
    char text[4 * PAWL_MAX_HEIGHTFIELD_SIDE];
    for (size_t row = 0; row < terrain->rows; row++) {
        const uint16_t *samples = terrain->samples + row * terrain->columns;
        size_t length = 4 * (size_t)terrain->columns;
        for (size_t i = 0; i < length; i++) {
            text[i] = "0123456789abcdef"[samples[i / 4] >> (12 - 4 * (i % 4)) & 15];
        }
        append(writer, rows, json_stringn_nocheck(text, length));
    }
    return rows;
}

json_t *pawl_terrain_over(LevelWriter *writer, json_t *old, const PawlTerrain *terrain)
{
    json_t *object = pawl_object_over(old);
    if (terrain->cover_count > PAWL_MAX_COVERS || terrain->columns > PAWL_MAX_HEIGHTFIELD_SIDE) {
        pawl_writer_refuse(writer, "heights", "it has too many covers or samples");
        return object;
    }
    pawl_write_record(writer, object, pawl_format_terrain, terrain, &pawl_default_terrain);
    json_t *olds = json_object_get(object, "covers");
    if (terrain->cover_count > 0 || olds) {
        json_t *covers = json_array();
        for (uint32_t i = 0; i < terrain->cover_count; i++) {
            json_t *cover = pawl_object_over(json_array_get(olds, i));
            pawl_write_record(writer, cover, pawl_format_cover, &terrain->covers[i],
                              &pawl_default_cover);
            append(writer, covers, cover);
        }
        pawl_writer_put(writer, object, "covers", covers);
    }
    if (writer->embeds || !terrain->image || json_is_array(json_object_get(object, "heights"))) {
        pawl_writer_put(writer, object, "heights", heights_of(writer, terrain));
    }
    return object;
}

static void write_triangles(LevelWriter *writer, json_t *object, const PawlTriangles *triangles)
{
    json_t *olds = json_object_get(object, "vertices");
    json_t *vertices = json_array();
    for (uint32_t i = 0; i < triangles->vertex_count; i++) {
        PawlVec3 at = triangles->positions[i];
        json_t *old = json_array_get(olds, i);
        bool same = json_array_size(old) == 3;
        for (size_t axis = 0; same && axis < 3; axis++) {
            same = (float)json_number_value(json_array_get(old, axis)) == at.raw[axis];
        }
        if (!isfinite(at.x + at.y + at.z)) {
            pawl_writer_refuse(writer, "vertices", "JSON holds only finite numbers");
        }
        append(writer, vertices, same ? json_incref(old) : json_pack("[fff]", at.x, at.y, at.z));
    }
    json_t *list = json_array();
    for (const uint32_t *at = triangles->indices; at < triangles->indices + triangles->index_count;
         at += 3) {
        append(writer, list,
               json_pack("[III]", (json_int_t)at[0], (json_int_t)at[1], (json_int_t)at[2]));
    }
    pawl_writer_put(writer, object, "vertices", vertices);
    pawl_writer_put(writer, object, "triangles", list);
}

json_t *pawl_mesh_over(LevelWriter *writer, json_t *old, const PawlLevelMesh *mesh)
{
    json_t *object = pawl_object_over(old);
    pawl_write_record(writer, object, pawl_format_mesh, mesh, &pawl_default_mesh);
    if (!mesh->model || json_is_array(json_object_get(object, "vertices")) ||
        (writer->embeds && pawl_earlier_triangles(writer->level, mesh) != mesh->triangles)) {
        write_triangles(writer, object, mesh->triangles);
    }
    return object;
}
