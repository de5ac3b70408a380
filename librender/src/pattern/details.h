/* Detail maps: small repeating pictures that give a plain colour the look of skin, cloth or iron.
 */
#ifndef PAWL_PATTERN_DETAILS_H
#define PAWL_PATTERN_DETAILS_H

#include <pawl/render/image.h>

enum { DETAIL_SIDE = 128, DETAIL_COUNT = 10 };

/* Ends with NULL. */
extern const char *const pawl_detail_names[DETAIL_COUNT + 1];

/* All of them, one below another. A texel is the normal's x and y, and then factors for the
 * colour's red and blue in sRGB, where a half is no change. */
bool pawl_paint_details(PawlImage *image, const PawlAllocator *allocator, PawlError *error);

#endif
