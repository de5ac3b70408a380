/* Adding vertices and triangles with the builder's current transform, colour and finish. */
#ifndef PAWL_MESH_BUILDER_BUILDER_H
#define PAWL_MESH_BUILDER_BUILDER_H

#include <pawl/render/mesh.h>

#include "geometry/vector.h"

uint32_t pawl_mesh_emit_vertex(PawlMeshBuilder *builder, PawlVec3 position, PawlVec3 normal,
                               PawlVec2 uv);
void pawl_mesh_emit_triangle(PawlMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c);

/* The unit vector at right angles to `unit` that is nearest to +x. */
static inline PawlVec3 perpendicular(PawlVec3 unit)
{
    PawlVec3 guide = fabsf(unit.x) < 0.99f ? pawl_vec3(1, 0, 0) : pawl_vec3(0, 0, 1);
    return vunit(valong(guide, unit, -vdot(guide, unit)));
}

#endif
