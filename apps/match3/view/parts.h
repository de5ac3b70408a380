/* What the files that draw a board share. */
#ifndef PARTS_H
#define PARTS_H

#include "board_view.h"

/* Adds light; rays spin. */
void draw_light(const BoardView *view, PawlTexture texture, PawlVec2 centre, float size,
                PawlColor color, float strength);

/* specials.c and combinations.c, for a PAWL_CUE_EFFECT and a PAWL_CUE_COMBINE. */
void draw_effect(const BoardView *view, const PawlCue *cue);
void draw_grip(const BoardView *view, const PawlCue *cue);
void draw_combination(const BoardView *view, const PawlCue *cue);

/* elements.c */
void draw_layer(const BoardView *view, PawlStageLayer layer);
void draw_portals_and_exits(const BoardView *view);
void draw_damage(const BoardView *view, const PawlCue *cue);
void draw_sinking(const BoardView *view, const PawlCue *cue);
/* Shakes what the cue has just hit, or grows what it spreads. */
void pose_element(const BoardView *view, const PawlCue *cue, PawlSprite *sprite);
PawlColor portal_color(const PawlStage *stage, PawlBoardCell from);

/* Shared by what draws an effect and what throws its particles. `cue` points into the show. */
PawlVec2 flight_position(const PawlShow *show, const PawlCue *cue, float age);
PawlVec2 scooter_position(const BoardView *view, const PawlCue *cue);

static inline PawlColor color_of(const BoardView *view, int tile)
{
    return view->art.tiles[tile > 0 ? tile : 0].color;
}

static inline const ElementLook *look_of(const BoardView *view, int element)
{
    return &view->art.elements[element - PAWL_TILE_FIRST_ELEMENT];
}

#endif
