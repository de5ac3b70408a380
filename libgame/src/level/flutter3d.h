/* flutter3d's levels of version 2 and later, which are not Pawl's of those versions. */
#ifndef PAWL_LEVEL_FLUTTER3D_H
#define PAWL_LEVEL_FLUTTER3D_H

#include <pawl/core/json.h>

/* Whether the level says that it is flutter3d's. */
bool pawl_flutter3d_is_named(const struct json_t *level);
/* The same, or its version is none of Pawl's. */
bool pawl_flutter3d_is_likely(const struct json_t *level);
/* Rewrites it as version 1, with one warning if anything is left out. False if out of memory. */
bool pawl_flutter3d_translate(const PawlJson *level);

#endif
