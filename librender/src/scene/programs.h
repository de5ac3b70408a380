/* The shader programs of one quality. */
#ifndef PAWL_SCENE_PROGRAMS_H
#define PAWL_SCENE_PROGRAMS_H

#include <pawl/render/scene.h>

#include "gpu/gpu.h"

typedef enum ProgramName {
    PROGRAM_SCENERY,
    PROGRAM_CLEAR_SCENERY, /* fences and liquids */
    PROGRAM_SKY_SCENERY,
    PROGRAM_SCENERY_DEPTH,
    PROGRAM_PLAIN_MESH,
    PROGRAM_MAPPED_MESH,
    PROGRAM_MESH_DEPTH,
    PROGRAM_SCREEN_SCENERY,
    PROGRAM_SCREEN_MESH,
    PROGRAM_BILLBOARD,
    PROGRAM_DECAL,
    PROGRAM_LINE,
    PROGRAM_SKY,
    PROGRAM_BLUR,
    PROGRAM_TONE_MAP,
    PROGRAM_COUNT
} ProgramName;

typedef enum Uniform {
    U_VIEW,
    U_FOG,
    U_FOG_CURVE,
    U_EXPOSURE,
    U_COLOR,
    U_FINISH,
    U_EFFECTS,
    U_LIGHTS,
    U_LIGHT_COUNT,
    U_SUN_VIEW,
    U_EXTRA, /* an array of vec4 that each of the simpler programs has its own use for */
    UNIFORM_COUNT
} Uniform;

enum { UNIT_ALBEDO, UNIT_SURFACE, UNIT_LIGHTMAP, UNIT_SHADOWS };

typedef struct Program {
    GLuint id;
    GLint at[UNIFORM_COUNT];
} Program;

typedef struct Programs {
    Program items[PROGRAM_COUNT];
} Programs;

/* Free them after a failure too. */
bool pawl_programs_init(Programs *programs, PawlQuality quality, const PawlAllocator *allocator,
                        PawlError *error);
void pawl_programs_free(Programs *programs);

#endif
