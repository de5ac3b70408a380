/* The shader programs of one quality. Most are compiled at once with no features. A variant with
 * features is compiled when it is first wanted, so that a material pays only for what it uses. */
#ifndef PAWL_SCENE_PROGRAMS_H
#define PAWL_SCENE_PROGRAMS_H

#include <pawl/core/array.h>
#include <pawl/render/scene.h>

#include "gpu/gpu.h"

typedef enum ProgramName {
    PROGRAM_SCENERY,
    PROGRAM_CLEAR_SCENERY, /* fences and liquids */
    PROGRAM_SKY_SCENERY,
    PROGRAM_SCENERY_DEPTH,
    PROGRAM_PLAIN_MESH,
    PROGRAM_MAPPED_MESH, /* with packed maps */
    PROGRAM_TERRAIN,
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

/* A model's separate maps. mesh_surface.glsl has the same order. */
enum { SLOT_COLOR, SLOT_NORMAL, SLOT_FINISH, SLOT_OCCLUSION, SLOT_EMISSION, SLOT_COUNT };

typedef uint32_t Features;
enum {
    FEATURE_SHADING = 7,        /* these bits are a PawlShading, with 0 for PBR */
    FEATURE_COLOR_MAP = 1 << 3, /* and one for each further slot */
    FEATURE_DERIVED_TANGENTS = FEATURE_COLOR_MAP << SLOT_COUNT,
    FEATURE_MASKED = FEATURE_DERIVED_TANGENTS << 1,
    FEATURE_BLENDED = FEATURE_DERIVED_TANGENTS << 2,
    FEATURE_DOUBLE_SIDED = FEATURE_DERIVED_TANGENTS << 3,
    FEATURE_EMISSIVE = FEATURE_DERIVED_TANGENTS << 4,
    FEATURE_POSED = FEATURE_DERIVED_TANGENTS << 5,
    FEATURE_DETAILED = FEATURE_DERIVED_TANGENTS << 6,
    /* A terrain's first cover, and whether it is laid from the sides. Two bits for each follow. */
    FEATURE_COVER = FEATURE_DERIVED_TANGENTS << 7,
    FEATURE_SIDEWAYS = FEATURE_DERIVED_TANGENTS << 8,
    FEATURE_BURIED = FEATURE_COVER << 6 /* a cover hides all of its own material */
};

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
    U_EMISSION,
    U_STRENGTHS,
    U_PLACEMENTS,
    U_VERTEX_TEXELS,
    U_GROUND,
    U_EXTRA, /* an array of vec4 that each of the simpler programs has its own use for */
    UNIFORM_COUNT
} Uniform;

enum {
    UNIT_ALBEDO,
    UNIT_SURFACE,
    UNIT_LIGHTMAP,
    UNIT_SHADOWS,
    UNIT_NORMAL,
    UNIT_FINISH,
    UNIT_OCCLUSION,
    UNIT_EMISSION,
    UNIT_DEFORMATION,
    UNIT_POSES,
    UNIT_DETAILS,
    UNIT_COVERS /* three */
};

typedef struct Program {
    GLuint id;
    GLint at[UNIFORM_COUNT];
} Program;

typedef struct ProgramVariant {
    ProgramName name;
    Features features;
    Program program; /* its id is 0 if the device refused it */
} ProgramVariant;

typedef struct Programs {
    Program items[PROGRAM_COUNT];
    PAWL_ARRAY(ProgramVariant) variants;
    PawlQuality quality;
    const PawlAllocator *allocator;
} Programs;

/* Free them after a failure too. */
bool pawl_programs_init(Programs *programs, PawlQuality quality, const PawlAllocator *allocator,
                        PawlError *error);
void pawl_programs_free(Programs *programs);
/* It lasts until the next call. If the variant cannot be made, this gives the program with no
 * features, and sets `error` the first time. */
const Program *pawl_programs_variant(Programs *programs, ProgramName name, Features features,
                                     PawlError *error);

#endif
