/* The pictures and sounds of a board: the game's own, and those of its stage. */
#ifndef ART_H
#define ART_H

#include "media.h"

#include <pawl/match3.h>

typedef struct TileLook {
    PawlTexture texture;
    PawlColor tint;
    PawlColor color; /* of its crumbs and sparks */
    int number;      /* written on a picture that does not tell it apart, or 0 */
} TileLook;

typedef struct SoundName {
    char text[128];
} SoundName;

typedef struct ElementLook {
    TileLook by_hits[PAWL_STAGE_MAX_HITS + 1];
    SoundName hit, gone, spread;
} ElementLook;

typedef struct Art {
    PawlTexture glow, ring, spark, crumb, confetti, puff, blast, rays, streak, board, road;
    PawlTexture scooter;
    PawlTexture beds[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    TileLook tiles[PAWL_TILE_LAST_ELEMENT + 1]; /* with the hammer, and each element when new */
    ElementLook elements[PAWL_STAGE_MAX_ELEMENTS];
} Art;

/* A stage's sprite is looked for in `folder` and then in the media. If it is in neither, one of the
 * game's own stands in for it. */
void art_load(Art *art, const Media *media, const PawlStage *stage, const char *folder);
/* The file of a sprite that the element has by its name: for these hits or, with 0, for any. */
PawlPath art_element_file(const PawlStageElement *element, int hits);

#endif
