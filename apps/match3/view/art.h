/* The pictures of a board: the game's own, and those that a stage names. */
#ifndef ART_H
#define ART_H

#include <pawl/match3.h>
#include <pawl/render.h>

typedef struct TileLook {
    PawlTexture texture;
    PawlColor tint;
    PawlColor color; /* of its crumbs and sparks */
    bool numbered;   /* a stand-in that shares its shape with another type */
} TileLook;

typedef struct Art {
    PawlTexture glow, ring, spark, crumb, confetti, puff, blast, rays, streak, board, road;
    PawlTexture scooter;
    PawlTexture beds[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    TileLook tiles[PAWL_TILE_LAST_SPECIAL + 1];
} Art;

PawlTexture art_sprite(const PawlHost *host, const char *name);
PawlTexture art_special(const PawlHost *host, int special);

/* A stage's sprite is looked for in `folder` and then among the game's assets. If it is in neither,
 * one of the game's own stands in for it. */
void art_load(Art *art, const PawlHost *host, const PawlStage *stage, const char *folder);

#endif
