/* Adding to a mesh through its builder's pen. */
#ifndef PAWL_SCENE_MESH_PEN_H
#define PAWL_SCENE_MESH_PEN_H

#include <pawl/render/mesh.h>

#include "vector.h"

uint32_t pawl_pen_vertex(PawlMeshBuilder *builder, PawlVec3 position, PawlVec3 normal, PawlVec2 uv);
void pawl_pen_triangle(PawlMeshBuilder *builder, uint32_t a, uint32_t b, uint32_t c);

/* As near to +x as can be. */
static inline PawlVec3 perpendicular(PawlVec3 unit)
{
    PawlVec3 guide = fabsf(unit.x) < 0.99f ? pawl_vec3(1, 0, 0) : pawl_vec3(0, 0, 1);
    return vunit(valong(guide, unit, -vdot(guide, unit)));
}

#endif
