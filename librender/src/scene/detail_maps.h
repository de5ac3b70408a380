/* A material whose vertices each choose a detail map, so that one draw shows several. */
#ifndef PAWL_SCENE_DETAIL_MAPS_H
#define PAWL_SCENE_DETAIL_MAPS_H

#include <pawl/render/material.h>

/* A vertex's `second_uv` is the map's number, and its strength from 0 to 1. The scene owns the
 * material, and paints the maps when it is first asked. */
const PawlSceneMaterial *pawl_scene_detailed_material(PawlScene *scene, PawlError *error);

#endif
