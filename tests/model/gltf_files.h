/* Finishing a GltfWriter, for tests. Each takes members as gltf_finish does. */
#ifndef TEST_GLTF_FILES_H
#define TEST_GLTF_FILES_H

#include "glb_writer.h"
#include "support.h"

#include <pawl/core/rig.h>

/* Into a scratch file. */
TestPath gltf_save(GltfWriter *file, const char *members, const char *name);
PawlModelData *gltf_read(GltfWriter *file, const char *members, PawlIssues *issues);
/* It must have no error. */
PawlModelData *gltf_model(GltfWriter *file, const char *members);

#endif
