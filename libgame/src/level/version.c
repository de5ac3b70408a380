/* Which version of the format a level needs. */
#include "ground.h"

static bool record_is_newer(const PawlProperty *fields, const void *record, const void *defaults)
{
    for (const PawlProperty *field = fields; field->name; field++) {
        if (field->version >= 2 && !pawl_members_equal(field, record, defaults)) {
            return true;
        }
    }
    return false;
}

uint32_t pawl_level_needed_version(const PawlLevel *level)
{
    bool newer = level->version >= 2 || has_ground(level) ||
                 record_is_newer(pawl_format_level, level, &pawl_default_level);
    for (size_t i = 0; !newer && i < level->material_count; i++) {
        const PawlLevelMaterial *material = &level->materials[i];
        newer = material->frames.count || material->switched_frames.count ||
                record_is_newer(pawl_format_material, material, &pawl_default_material);
    }
    for (size_t i = 0; !newer && i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        newer = brush->plane_count || brush->faces ||
                record_is_newer(pawl_format_brush, &(BrushRecord){*brush}, &pawl_default_brush);
    }
    for (size_t i = 0; !newer && i < level->light_count; i++) {
        newer = record_is_newer(pawl_format_light, &level->lights[i], &pawl_default_light);
    }
    for (size_t i = 0; !newer && i < level->entity_count; i++) {
        const PawlEntityDef *entity = &level->entities[i];
        newer = entity->brush_count || entity->left_out ||
                record_is_newer(pawl_format_entity, entity, &(PawlEntityDef){0});
    }
    return newer ? 2 : 1;
}
