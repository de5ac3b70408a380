#include "programs.h"

#include "lighting/lightmap.h"
#include "scene_shaders.h"

#include <pawl/core/buffer.h>

typedef struct ProgramSource {
    const char *name, *vertex, *fragment;
    bool lit, mapped, clear, hdr_only;
    bool is_rare; /* so even its plain form is a variant */
} ProgramSource;

static const ProgramSource sources[PROGRAM_COUNT] = {
    [PROGRAM_SCENERY] = {"scenery", scenery_vert, scenery_frag, .lit = true},
    [PROGRAM_CLEAR_SCENERY] = {"clear scenery", scenery_vert, scenery_frag, .lit = true,
                               .clear = true},
    [PROGRAM_SKY_SCENERY] = {"sky scenery", scenery_vert, sky_frag},
    [PROGRAM_SCENERY_DEPTH] = {"scenery depth", scenery_vert, depth_frag},
    [PROGRAM_PLAIN_MESH] = {"plain mesh", mesh_vert, mesh_frag, .lit = true},
    [PROGRAM_MAPPED_MESH] = {"mapped mesh", mesh_vert, mesh_frag, .lit = true, .mapped = true},
    [PROGRAM_TERRAIN] = {"terrain", mesh_vert, terrain_frag, .lit = true, .is_rare = true},
    [PROGRAM_MESH_DEPTH] = {"mesh depth", mesh_vert, depth_frag, .lit = true, .hdr_only = true},
    [PROGRAM_SCREEN_SCENERY] = {"screen scenery", scenery_vert, screen_frag, .lit = true},
    [PROGRAM_SCREEN_MESH] = {"screen mesh", mesh_vert, screen_frag, .lit = true},
    [PROGRAM_BILLBOARD] = {"billboard", unlit_vert, billboard_frag},
    [PROGRAM_DECAL] = {"decal", unlit_vert, decal_frag},
    [PROGRAM_LINE] = {"line", unlit_vert, line_frag},
    [PROGRAM_SKY] = {"sky", fullscreen_vert, sky_frag},
    [PROGRAM_BLUR] = {"blur", fullscreen_vert, blur_frag, .hdr_only = true},
    [PROGRAM_TONE_MAP] = {"tone map", fullscreen_vert, tone_map_frag},
};

/* Fractions are written as ratios, since a locale may print a decimal comma. */
static void write_prelude(PawlBuffer *text, const ProgramSource *source, PawlQuality quality)
{
    const struct {
        const char *name;
        float value;
    } numbers[] = {{"LIGHTMAP_RANGE", LIGHTMAP_RANGE},
                   {"LAMP_SHADOW_SIDE", LAMP_SHADOW_SIDE},
                   {"LAMP_SHADOW_SPREAD", LAMP_SHADOW_SPREAD},
                   {"SUN_SHADOW_SIDE", SUN_SHADOW_SIDE},
                   {"NEAR_PLANE", NEAR_PLANE},
                   {"MIP_BIAS", quality == PAWL_QUALITY_HIGH ? 0 : -0.4f}};
    for (size_t i = 0; i < PAWL_COUNT(numbers); i++) {
        pawl_buffer_print(text, "#define %s (%ld.0 / 1000.0)\n", numbers[i].name,
                          lroundf(numbers[i].value * 1000));
    }
    pawl_buffer_print(text,
                      "#define HDR %d\n#define SOFT_SHADOWS %d\n#define MAPPED %d\n"
                      "#define MESH %d\n#define SCENERY %d\n#define CLEAR %d\n#define INSIDE %s\n"
                      "#define MAX_DRAW_LIGHTS %d\n#define LOW_QUALITY_MESH_LIGHTS %d\n"
                      "#define SHADOW_SIZE vec2(%d, %d)\n%s",
                      quality != PAWL_QUALITY_LOW, quality == PAWL_QUALITY_HIGH, source->mapped,
                      source->vertex == mesh_vert, source->vertex == scenery_vert, source->clear,
                      quality == PAWL_QUALITY_HIGH ? "centroid" : "", MAX_DRAW_LIGHTS,
                      LOW_QUALITY_MESH_LIGHTS, SHADOW_WIDTH, SHADOW_HEIGHT, common_glsl);
}

static void write_features(PawlBuffer *text, Features features)
{
    static const char *const flags[] = {
        "COLOR_MAP",    "NORMAL_MAP",       "FINISH_MAP", "OCCLUSION_MAP",
        "EMISSION_MAP", "DERIVED_TANGENTS", "MASKED",     "BLENDED",
        "DOUBLE_SIDED", "EMISSIVE",         "POSED",      "DETAILED",
        "COVER_1",      "SIDEWAYS_1",       "COVER_2",    "SIDEWAYS_2",
        "COVER_3",      "SIDEWAYS_3",       "BURIED"};
    static const char *const shadings[PAWL_SHADING_COUNT] = {
        [PAWL_SHADING_DEFAULT] = "PBR",     [PAWL_SHADING_UNLIT] = "UNLIT",
        [PAWL_SHADING_LAMBERT] = "LAMBERT", [PAWL_SHADING_BLINN_PHONG] = "BLINN_PHONG",
        [PAWL_SHADING_TOON] = "TOON",       [PAWL_SHADING_NORMALS] = "NORMALS"};
    for (size_t i = 0; i < PAWL_COUNT(flags); i++) {
        pawl_buffer_print(text, "#define %s %d\n", flags[i],
                          (features & FEATURE_COLOR_MAP << i) != 0);
    }
    for (Features i = 0; i < PAWL_SHADING_COUNT; i++) {
        if (shadings[i]) {
            pawl_buffer_print(text, "#define %s %d\n", shadings[i],
                              (features & FEATURE_SHADING) == i);
        }
    }
}

static void find_uniforms(Program *program)
{
    static const char *const uniforms[UNIFORM_COUNT] = {
        "view",       "fog",           "fog_curve",   "exposure", "color",    "finish",
        "effects",    "lights",        "light_count", "sun_view", "emission", "strengths",
        "placements", "vertex_texels", "ground",      "extra"};
    static const char *const samplers[] = {
        [UNIT_ALBEDO] = "albedo_map",           [UNIT_SURFACE] = "surface_map",
        [UNIT_LIGHTMAP] = "lightmap",           [UNIT_SHADOWS] = "shadow_map",
        [UNIT_NORMAL] = "normal_map",           [UNIT_FINISH] = "finish_map",
        [UNIT_OCCLUSION] = "occlusion_map",     [UNIT_EMISSION] = "emission_map",
        [UNIT_DEFORMATION] = "deformation",     [UNIT_POSES] = "poses",
        [UNIT_DETAILS] = "detail_maps",         [UNIT_COVERS] = "first_cover_map",
        [UNIT_COVERS + 1] = "second_cover_map", [UNIT_COVERS + 2] = "third_cover_map"};
    glUseProgram(program->id);
    for (int i = 0; i < UNIFORM_COUNT; i++) {
        program->at[i] = glGetUniformLocation(program->id, uniforms[i]);
    }
    for (int unit = 0; unit < (int)PAWL_COUNT(samplers); unit++) {
        glUniform1i(glGetUniformLocation(program->id, samplers[unit]), unit);
    }
}

static bool compile(const Programs *programs, ProgramName name, Features features, Program *program,
                    PawlError *error)
{
    const ProgramSource *source = &sources[name];
    PawlBuffer prelude = {.allocator = programs->allocator};
    PawlBuffer vertex = {.allocator = programs->allocator};
    PawlBuffer fragment = {.allocator = programs->allocator};
    write_features(&prelude, features);
    write_prelude(&prelude, source, programs->quality);
    pawl_buffer_print(&vertex, "%s%s", features & FEATURE_POSED ? deformation_glsl : "",
                      source->vertex);
    pawl_buffer_print(&fragment, "%s%s%s", source->lit ? shading_glsl : "",
                      source->vertex == mesh_vert ? mesh_surface_glsl : "", source->fragment);
    if (prelude.failed || vertex.failed || fragment.failed) {
        pawl_fail_memory(error);
    } else {
        program->id = pawl_gl_program(
            &(PawlProgramDesc){source->name, prelude.data, vertex.data, fragment.data}, error);
    }
    pawl_buffer_free(&prelude);
    pawl_buffer_free(&vertex);
    pawl_buffer_free(&fragment);
    if (program->id) {
        find_uniforms(program);
    }
    return program->id;
}

bool pawl_programs_init(Programs *programs, PawlQuality quality, const PawlAllocator *allocator,
                        PawlError *error)
{
    *programs = (Programs){.quality = quality, .allocator = allocator};
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        bool wanted = !sources[i].is_rare && (!sources[i].hdr_only || quality != PAWL_QUALITY_LOW);
        if (wanted && !compile(programs, i, 0, &programs->items[i], error)) {
            return false;
        }
    }
    return true;
}

void pawl_programs_free(Programs *programs)
{
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(programs->items[i].id);
    }
    for (size_t i = 0; i < programs->variants.count; i++) {
        glDeleteProgram(programs->variants.items[i].program.id);
    }
    pawl_array_free(programs->allocator, &programs->variants);
    *programs = (Programs){0};
}

static const ProgramVariant *find_or_compile(Programs *programs, ProgramName name,
                                             Features features, PawlError *error)
{
    for (size_t i = 0; i < programs->variants.count; i++) {
        const ProgramVariant *variant = &programs->variants.items[i];
        if (variant->name == name && variant->features == features) {
            return variant;
        }
    }
    if (!pawl_array_reserve(programs->allocator, &programs->variants, 1)) {
        pawl_fail_memory(error);
        return NULL;
    }
    ProgramVariant *variant = &programs->variants.items[programs->variants.count];
    *variant = (ProgramVariant){.name = name, .features = features};
    bool compiled = compile(programs, name, features, &variant->program, error);
    programs->variants.count += compiled || error->cause != PAWL_CAUSE_MEMORY;
    return variant;
}

const Program *pawl_programs_variant(Programs *programs, ProgramName name, Features features,
                                     PawlError *error)
{
    const ProgramVariant *variant =
        features || sources[name].is_rare ? find_or_compile(programs, name, features, error) : NULL;
    return variant && variant->program.id
               ? &variant->program
               : &programs->items[sources[name].is_rare ? PROGRAM_MAPPED_MESH : name];
}
