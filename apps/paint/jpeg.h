#ifndef PAINT_JPEG_H
#define PAINT_JPEG_H

#include <pawl/render/image.h>

/* Drops the alpha, and replaces no file but another JPEG. At a `quality` above 90 colour keeps its
 * full resolution, which maps of normals need. */
bool jpeg_save(const PawlImage *image, int quality, const char *path, PawlError *error);

#endif
