/* What the parts of the .map writer share. */
#ifndef PAWL_MAP_MAP_WRITER_H
#define PAWL_MAP_MAP_WRITER_H

#include "level/writer.h"
#include "own_keys.h"

typedef struct MapWriter {
    LevelWriter records; /* has the level, and the first fault */
    PawlBuffer *text;
    const char **textures; /* by material */
} MapWriter;

/* spelling.c. Numbers are the same in every locale. */
/* The decimal that a designer would have typed for this float. */
double pawl_map_decimal(float number);
/* With a space between each two. */
void pawl_map_spell_numbers(MapWriter *writer, const double *numbers, int count);
void pawl_map_spell_text(MapWriter *writer, const char *key, const char *text);
void pawl_map_spell_number_key(MapWriter *writer, const char *key, const double *numbers,
                               int count);
/* Spells a value as the reader's pawl_map_typed_value takes it. Null is left out. */
void pawl_map_spell_value(MapWriter *writer, const char *key, const struct json_t *value);

/* write_brush.c */
/* Starts with a face of the brush's own material, if it has one. */
void pawl_map_write_brush(MapWriter *writer, const PawlBrush *brush);
/* A small cube of the texture "origin". */
void pawl_map_write_pivot(MapWriter *writer, PawlVec3 pivot);
/* Whether its textures' names give the brush all its traits. */
bool pawl_map_textures_say_all(MapWriter *writer, const PawlBrush *brush, bool in_world);
/* A new object of all its traits that are not the default. */
struct json_t *pawl_map_all_traits(MapWriter *writer, const PawlBrush *brush);

static inline bool has_projection(const PawlBrushFace *face)
{
    return !glms_vec3_eqv(face->projection.u, glms_vec3_zero()) ||
           !glms_vec3_eqv(face->projection.v, glms_vec3_zero());
}

/* From the level's axes to the map's, scaled. */
static inline void to_map_axes(const double level[3], double scale, double map[3])
{
    map[0] = level[0] * scale;
    map[1] = -level[2] * scale;
    map[2] = level[1] * scale;
}

#endif
