/* What there is to draw. */
#ifndef PAWL_GAME_VIEW_H
#define PAWL_GAME_VIEW_H

#include <pawl/game/clock.h>
#include <pawl/game/kinds.h>
#include <pawl/game/mechanism.h>

PAWL_BEGIN_DECLS

typedef struct PawlView {
    PawlEntity entity;
    const PawlEntityDef *def; /* as pawl_entity_def; if NULL, so is the kind */
    const PawlKind *kind;
    const PawlMechanism *mechanism; /* or NULL */
    const char *material;           /* "default" if it names none */
    PawlPose pose;                  /* of its centre, following its collider */
    PawlVec3 size;
    float stair_rise;   /* for pawl_blend_push */
    uint32_t teleports; /* when this changes, do not blend */
    bool walks;
    bool is_body;        /* physics moves it */
    PawlShapeKind shape; /* of its collider, which fills `size`; a box if it has none */
} PawlView;

/* Returns whether there is something to draw: a character, a body, or an entity of a visible kind,
 * unless it is hidden from every seat. The view is filled for any live entity. */
bool pawl_entity_view(const PawlSim *sim, PawlEntity entity, PawlView *view);

#define PAWL_ALL_SEATS 0xFFu

/* Keeps an entity from being drawn for some players, such as an item that they have had. */
typedef struct PawlHidden {
    uint32_t seats; /* a bit for each */
} PawlHidden;

extern const PawlComponent pawl_hidden_component;

bool pawl_is_hidden_from(const PawlSim *sim, PawlEntity entity, uint32_t seat);

PAWL_END_DECLS

#endif
