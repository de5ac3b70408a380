/* Checks of materials, lights and atmosphere. All are warnings, since the level still plays. */
#include "level/format.h"
#include "level/ground.h"
#include "validator.h"

#include <pawl/core/text.h>

#include <math.h>

/* A value above these was probably written in the wrong unit. */
static const float brightest_color = BRIGHTEST_COLOR;
static const float brightest_surface = 16; /* it may multiply a dark image, or glow */
static const float most_repeats = 32;

static void check_color(PawlIssues *issues, const char *path, PawlVec3 color, float brightest)
{
    const char *mistake = pawl_color_mistake(color, brightest);
    if (mistake) {
        pawl_issues_add(issues, PAWL_WARNING, path, "[%g, %g, %g] %s", color.x, color.y, color.z,
                        mistake);
    }
}

static void check_atmosphere_color(const PawlLevel *level, const char *key, PawlIssues *issues)
{
    char path[32];
    pawl_format(path, sizeof path, "$.%s", key);
    PawlVec3 color = pawl_value_vec3(&level->extras, key, pawl_vec3(NAN, 0, 0));
    if (!isnan(color.x)) {
        check_color(issues, path, color, brightest_color);
    } else if (pawl_value_member(&level->extras, key)) {
        pawl_issues_add(issues, PAWL_WARNING, path, "%s has no effect unless it is three numbers",
                        key);
    }
}

void pawl_check_atmosphere(const PawlLevel *level, PawlIssues *issues)
{
    check_color(issues, "$.fogColor", level->fog_color, brightest_color);
    check_color(issues, "$.leastLight", level->least_light, brightest_color);
    check_color(issues, "$.skyLight", level->sky_light, brightest_color);
    if (level->fog_density < 0 || level->fog_density > 1) {
        pawl_issues_add(issues, PAWL_WARNING, "$.fogDensity", "a density of %g per metre %s",
                        level->fog_density,
                        level->fog_density < 0 ? "is below 0" : "hides all but the nearest things");
    }
    for (const PawlProperty *color = pawl_atmosphere_properties; color->name; color++) {
        check_atmosphere_color(level, color->name, issues);
    }
}

static void check_share(PawlIssues *issues, const PawlLevelMaterial *material, const char *key,
                        const char *what, float share)
{
    if (share < 0 || share > 1) {
        pawl_issues_add(issues, PAWL_WARNING, pawl_material_path(material, key).text,
                        "%s runs from 0 to 1, but is %g", what, share);
    }
}

static void check_material(const PawlLevelMaterial *material, PawlIssues *issues)
{
    const float *color = material->base_color;
    check_color(issues, pawl_material_path(material, "baseColor").text,
                pawl_vec3(color[0], color[1], color[2]), brightest_surface);
    check_share(issues, material, "baseColor[3]", "alpha", color[3]);
    check_share(issues, material, "roughness", "roughness", material->roughness);
    check_share(issues, material, "metallic", "metallic", material->metallic);
    if (material->emissive < 0) {
        pawl_issues_add(issues, PAWL_WARNING, pawl_material_path(material, "emissive").text,
                        "emissive is below 0");
    }
    float repeats = fabsf(material->repeats_per_metre);
    if ((material->albedo || material->normal || material->orm) &&
        (repeats == 0 || repeats >= most_repeats)) {
        pawl_issues_add(issues, PAWL_WARNING, pawl_material_path(material, "texelsPerMetre").text,
                        "the whole image repeats %g times in a metre, so it cannot be made out",
                        repeats);
    }
}

void pawl_check_materials(const PawlLevel *level, PawlIssues *issues)
{
    for (size_t i = 0; i < level->material_count; i++) {
        if (level->materials[i].defined) {
            check_material(&level->materials[i], issues);
        }
    }
}

static void warn_of_light(PawlIssues *issues, size_t index, const char *key, const char *message)
{
    pawl_issues_add(issues, PAWL_WARNING, pawl_item_path("lights", index, key).text, "%s", message);
}

static void check_light(const PawlLevelLight *light, size_t index, PawlIssues *issues)
{
    bool point = light->type == PAWL_LEVEL_LIGHT_POINT;
    bool physical = light->falloff == PAWL_FALLOFF_PHYSICAL;
    bool fades =
        !physical && light->falloff != PAWL_FALLOFF_NONE && light->falloff != PAWL_FALLOFF_MINIMUM;
    if (fades && light->falloff_distance <= 0) {
        warn_of_light(issues, index, ".falloffDistance",
                      "the distance must be above 0 to give light");
    }
    if (light->cone < 0 || light->cone > 2 * PAWL_PI) {
        warn_of_light(issues, index, ".cone", "a cone is an angle in radians, from 0 to 6.28");
    }
    if (physical ? light->intensity <= 0 : light->intensity == 0) {
        pawl_issues_add(issues, PAWL_WARNING, pawl_item_path("lights", index, ".intensity").text,
                        "an intensity of %g gives no light", light->intensity);
    }
    if (point && physical && light->range <= 0) {
        warn_of_light(issues, index, ".range",
                      "a point light with no range reaches the whole level");
    } else if (light->type == PAWL_LEVEL_LIGHT_DIRECTIONAL && light->range != 0) {
        warn_of_light(issues, index, ".range", "range has no effect on a directional light");
    } else if (light->range < 0) {
        warn_of_light(issues, index, ".range", "the range is below 0");
    }
    if (point && !glms_vec3_eqv(light->direction, pawl_default_light.direction)) {
        warn_of_light(issues, index, ".direction",
                      "direction has no effect on a point light; is its type missing?");
    } else if (glms_vec3_norm(light->direction) == 0) {
        warn_of_light(issues, index, ".direction", "the direction has no length");
    }
    if (pawl_color_mistake(light->color, brightest_color)) {
        check_color(issues, pawl_item_path("lights", index, ".color").text, light->color,
                    brightest_color);
    } else if (glms_vec3_max(light->color) == 0) {
        warn_of_light(issues, index, ".color", "a black light gives no light");
    }
}

void pawl_check_lights(Validator *validator)
{
    const PawlLevel *level = validator->level;
    PawlIssues *issues = validator->issues;
    bool lit = glms_vec3_max(glms_vec3_maxv(level->least_light, level->sky_light)) > 0;
    for (size_t i = 0; i < level->light_count; i++) {
        lit |= level->lights[i].intensity > 0;
        check_light(&level->lights[i], i, issues);
        pawl_check_light_placement(validator, i);
        const Name *name = pawl_names_find(&validator->names.lights, level->lights[i].name);
        if (name && name->owner != i && level->version < 2) {
            pawl_issues_add(
                issues, PAWL_WARNING, pawl_item_path("lights", i, ".name").text,
                "the name \"%s\" is already used by lights[%u], so no fixture reaches this light",
                name->text, name->owner);
        }
    }
    bool is_bare = level->brush_count == 0 && !has_ground(level);
    if (!lit && (!is_bare || pawl_kinds_players_walk(validator->kinds))) {
        pawl_issues_add(issues, PAWL_WARNING, "$.lights", "%s, so the level is dark",
                        level->light_count ? "no light has a positive intensity"
                                           : "there are no lights");
    }
}
