/* From a map's brushes to the level's. What a brush is follows from its textures' names or, in the
 * Quake 2 format, from its faces' flags. */
#include "own_keys.h"
#include "reader.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <string.h>

/* Where the faces of one brush differ, the later role counts, except that only the first face can
 * make it a clip brush. */
typedef enum BrushRole {
    ROLE_SOLID,
    ROLE_CLIP,
    ROLE_MIST,
    ROLE_WATER, /* in the order of MapLiquid */
    ROLE_SLIME,
    ROLE_LAVA,
    ROLE_ORIGIN,
    ROLE_DROPPED,
} BrushRole;

enum {
    CONTENTS_LAVA = 0x8,
    CONTENTS_SLIME = 0x10,
    CONTENTS_WATER = 0x20,
    CONTENTS_MIST = 0x40,
    CONTENTS_PLAYER_CLIP = 0x10000,
    CONTENTS_ORIGIN = 0x1000000,
    SURFACE_SKY = 0x4,
    SURFACE_NO_DRAW = 0x80,
    SURFACE_HINT = 0x100,
    SURFACE_SKIP = 0x200,
};

static const char *stem_of(const MapReader *reader, const MapFace *face)
{
    return pawl_map_texture_stem(reader->map.textures.items[face->texture]);
}

static BrushRole face_role(const char *name, const MapFace *face)
{
    /* An editor that takes its textures from images names them as their files are named. */
    const char *liquid = name[0] == '*'                    ? name + 1
                         : pawl_starts_with(name, "star_") ? name + 5
                                                           : NULL;
    if (!strcmp(name, "hint") || !strcmp(name, "hintskip") || face->flags & SURFACE_HINT) {
        return ROLE_DROPPED;
    }
    if (!strcmp(name, "origin") || face->contents & CONTENTS_ORIGIN) {
        return ROLE_ORIGIN;
    }
    if ((liquid && pawl_starts_with(liquid, "lava")) || face->contents & CONTENTS_LAVA) {
        return ROLE_LAVA;
    }
    if ((liquid && pawl_starts_with(liquid, "slime")) || face->contents & CONTENTS_SLIME) {
        return ROLE_SLIME;
    }
    if (liquid || face->contents & CONTENTS_WATER) {
        return ROLE_WATER;
    }
    if (!strcmp(name, "clip") || face->contents & CONTENTS_PLAYER_CLIP) {
        return ROLE_CLIP;
    }
    return face->contents & CONTENTS_MIST ? ROLE_MIST : ROLE_SOLID;
}

static bool is_liquid(BrushRole role)
{
    return role >= ROLE_WATER && role <= ROLE_LAVA;
}

static PawlLevelMaterialType face_look(const char *name, const MapFace *face, BrushRole role)
{
    if (pawl_starts_with(name, "sky") || face->flags & SURFACE_SKY) {
        return PAWL_LEVEL_MATERIAL_SKY;
    }
    if (role == ROLE_CLIP || face->flags & (SURFACE_NO_DRAW | SURFACE_SKIP) ||
        (is_liquid(role) ? pawl_ends_with(name, "skip") : !strcmp(name, "skip"))) {
        return PAWL_LEVEL_MATERIAL_UNSEEN;
    }
    if (is_liquid(role)) {
        return PAWL_LEVEL_MATERIAL_LIQUID;
    }
    return name[0] == '{' ? PAWL_LEVEL_MATERIAL_FENCE : PAWL_LEVEL_MATERIAL_PLAIN;
}

TextureMeaning pawl_map_texture_meaning(const char *texture)
{
    const MapFace unflagged = {0};
    const char *name = pawl_map_texture_stem(texture);
    BrushRole role = face_role(name, &unflagged);
    return (TextureMeaning){.look = face_look(name, &unflagged, role),
                            .is_clip = role == ROLE_CLIP,
                            .is_liquid = is_liquid(role),
                            .drops_brush = role >= ROLE_ORIGIN};
}

static BrushRole brush_role(const MapReader *reader, const MapBrush *brush)
{
    BrushRole role = ROLE_SOLID;
    for (uint32_t i = 0; i < brush->face_count; i++) {
        const MapFace *face = &reader->map.faces.items[brush->first_face + i];
        BrushRole own = face_role(stem_of(reader, face), face);
        role = own > role && (own != ROLE_CLIP || i == 0) ? own : role;
    }
    return role;
}

static PawlHalfSpace half_space_of(const MapFace *face, double unit)
{
    const double *normal = face->plane.normal, *point = face->plane.point;
    return (PawlHalfSpace){.normal = {normal[0], normal[2], -normal[1]},
                           .point = {point[0] * unit, point[2] * unit, -point[1] * unit}};
}

static PawlBrushFace brush_face_of(MapReader *reader, const MapFace *face)
{
    const char *name = stem_of(reader, face);
    PawlLevelMaterialType look = face_look(name, face, face_role(name, face));
    return (PawlBrushFace){.material = pawl_map_material(reader, face->texture, look),
                           .projection = {.u = pawl_map_vector(face->u, 1 / reader->unit),
                                          .v = pawl_map_vector(face->v, 1 / reader->unit),
                                          .u_offset = (float)face->u[3],
                                          .v_offset = (float)face->v[3]}};
}

static void warn_of_broken_brush(MapReader *reader, uint32_t line, const char *what,
                                 const char *why)
{
    PawlIssue *issue =
        pawl_map_report(reader->issues, PAWL_WARNING, line, "the %s is left out: %s", what, why);
    if (issue) {
        issue->group = "brushes and faces that are left out";
    }
}

static bool is_within_reach(MapReader *reader, const PawlBrush *brush)
{
    PawlVec3 reach = pawl_vec3_along(glms_vec3_abs(brush->at), brush->size, 0.5f);
    bool within = glms_vec3_max(reach) <= PAWL_MAX_COORDINATE;
    if (!within) {
        pawl_map_report(reader->issues, PAWL_ERROR, brush->line,
                        "the brush reaches past the limit of %g units from the origin",
                        PAWL_MAX_COORDINATE / reader->unit);
    }
    return within;
}

/* Editors and compilers drop a brush that encloses nothing, so that is only a warning. */
static bool shape_brush(MapReader *reader, const MapBrush *source, BrushRole role, PawlBrush *brush)
{
    PawlHalfSpace spaces[PAWL_MAX_CONVEX_PLANES];
    PawlBrushFace faces[PAWL_MAX_CONVEX_PLANES];
    size_t count = 0;
    for (uint32_t i = 0; i < source->face_count; i++) {
        const MapFace *face = &reader->map.faces.items[source->first_face + i];
        const double *normal = face->plane.normal;
        if (normal[0] == 0 && normal[1] == 0 && normal[2] == 0) {
            warn_of_broken_brush(reader, face->line, "face", "its three points lie on a line");
        } else {
            spaces[count] = half_space_of(face, reader->unit);
            faces[count++] = role == ROLE_ORIGIN ? (PawlBrushFace){0} : brush_face_of(reader, face);
        }
    }
    *brush = pawl_default_brush.brush;
    brush->line = source->line;
    brush->material = count ? faces[0].material : 0;
    brush->unseen = brush->passes_shots = role == ROLE_CLIP;
    brush->solid = role != ROLE_MIST;
    PawlError error;
    if (reader->arena->failed ||
        !pawl_level_shape_brush(reader->level, brush, spaces, faces, count, &error)) {
        if (!reader->arena->failed) {
            warn_of_broken_brush(reader, source->line, "brush", error.message);
        }
        return false;
    }
    if (role != ROLE_ORIGIN) {
        brush->surface = reader->level->materials[brush->material].name;
    }
    return is_within_reach(reader, brush);
}

void pawl_map_read_world_brushes(MapReader *reader, const MapEntity *entity, bool solid)
{
    PawlLevel *level = reader->level;
    json_t *traits = pawl_map_brush_traits(reader, entity);
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        const MapBrush *source = &reader->map.brushes.items[entity->first_brush + i];
        BrushRole role = brush_role(reader, source);
        PawlBrush brush;
        if (role >= ROLE_ORIGIN || (role == ROLE_CLIP && !solid) ||
            !shape_brush(reader, source, role, &brush)) {
            continue;
        }
        if (solid && is_liquid(role) && !traits) {
            BrushList *list = &reader->liquids[role - ROLE_WATER];
            reader->arena->failed |= !pawl_array_push(reader->allocator, list, brush);
        } else if (pawl_reserve(reader->allocator, &level->brushes, &level->storage->brush_capacity,
                                level->brush_count + 1, sizeof brush)) {
            brush.solid &= solid;
            brush.casts_shadow = brush.solid;
            pawl_map_apply_brush_traits(reader, entity, traits, i, &brush);
            level->brushes[level->brush_count++] = brush;
        } else {
            reader->arena->failed = true;
        }
    }
    json_decref(traits);
}

void pawl_map_read_entity_brushes(MapReader *reader, const MapEntity *entity, PawlEntityDef *def,
                                  bool visible)
{
    BrushList list = {0};
    json_t *traits = entity->brush_count ? pawl_map_brush_traits(reader, entity) : NULL;
    PawlBrush brush, origin = {0};
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        const MapBrush *source = &reader->map.brushes.items[entity->first_brush + i];
        BrushRole role = brush_role(reader, source);
        if (role == ROLE_DROPPED || !shape_brush(reader, source, role, &brush)) {
            continue;
        }
        if (role == ROLE_ORIGIN) {
            origin = brush;
        } else {
            brush.unseen |= !visible;
            pawl_map_apply_brush_traits(reader, entity, traits, i, &brush);
            reader->arena->failed |= !pawl_array_push(reader->allocator, &list, brush);
        }
    }
    if (list.count) {
        reader->arena->failed |=
            !pawl_level_set_brushes(reader->level, def, list.items, list.count);
        def->pivot = origin.line ? origin.at : def->pivot;
    }
    json_decref(traits);
    pawl_array_free(reader->allocator, &list);
}
