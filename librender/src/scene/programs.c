#include "programs.h"

#include "lighting/lightmap.h"
#include "scene_shaders.h"

#include <pawl/core/buffer.h>

typedef struct ProgramSource {
    const char *name, *vertex, *fragment;
    bool lit, mapped, clear, hdr_only;
} ProgramSource;

static const ProgramSource sources[PROGRAM_COUNT] = {
    [PROGRAM_SCENERY] = {"scenery", scenery_vert, scenery_frag, .lit = true},
    [PROGRAM_CLEAR_SCENERY] = {"clear scenery", scenery_vert, scenery_frag, .lit = true,
                               .clear = true},
    [PROGRAM_SKY_SCENERY] = {"sky scenery", scenery_vert, sky_frag},
    [PROGRAM_SCENERY_DEPTH] = {"scenery depth", scenery_vert, depth_frag},
    [PROGRAM_PLAIN_MESH] = {"plain mesh", mesh_vert, mesh_frag, .lit = true},
    [PROGRAM_MAPPED_MESH] = {"mapped mesh", mesh_vert, mesh_frag, .lit = true, .mapped = true},
    [PROGRAM_MESH_DEPTH] = {"mesh depth", mesh_vert, depth_frag, .hdr_only = true},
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

static void find_uniforms(Program *program)
{
    static const char *const uniforms[UNIFORM_COUNT] = {
        "view",    "fog",    "fog_curve",   "exposure", "color", "finish",
        "effects", "lights", "light_count", "sun_view", "extra"};
    static const char *const samplers[] = {[UNIT_ALBEDO] = "albedo_map",
                                           [UNIT_SURFACE] = "surface_map",
                                           [UNIT_LIGHTMAP] = "lightmap",
                                           [UNIT_SHADOWS] = "shadow_map"};
    glUseProgram(program->id);
    for (int i = 0; i < UNIFORM_COUNT; i++) {
        program->at[i] = glGetUniformLocation(program->id, uniforms[i]);
    }
    for (int unit = 0; unit <= UNIT_SHADOWS; unit++) {
        glUniform1i(glGetUniformLocation(program->id, samplers[unit]), unit);
    }
}

bool pawl_programs_init(Programs *programs, PawlQuality quality, const PawlAllocator *allocator,
                        PawlError *error)
{
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        const ProgramSource *source = &sources[i];
        if (source->hdr_only && quality == PAWL_QUALITY_LOW) {
            continue;
        }
        PawlBuffer prelude = {.allocator = allocator};
        PawlBuffer fragment = {.allocator = allocator};
        write_prelude(&prelude, source, quality);
        pawl_buffer_print(&fragment, "%s%s", source->lit ? shading_glsl : "", source->fragment);
        if (prelude.failed || fragment.failed) {
            pawl_fail_memory(error);
        } else {
            programs->items[i].id = pawl_gl_program(
                &(PawlProgramDesc){source->name, prelude.data, source->vertex, fragment.data},
                error);
        }
        pawl_buffer_free(&prelude);
        pawl_buffer_free(&fragment);
        if (!programs->items[i].id) {
            return false;
        }
        find_uniforms(&programs->items[i]);
    }
    return true;
}

void pawl_programs_free(Programs *programs)
{
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(programs->items[i].id);
    }
    *programs = (Programs){0};
}
