/* A map of what the players have seen of a level. It only reads the simulation, so it changes no
 * hash and a rewind takes nothing off it. Only drawing needs a window.
 *
 *     PawlAutomap *map = pawl_automap_create(sim, &error);
 *     pawl_automap_look(map, pawl_entity_eye(sim, player), pawl_entity_yaw(sim, player));
 *
 *     PawlAutomapView view = {.area = area, .feet = pawl_entity_feet(sim, player)};
 *     pawl_automap_frame(map, &view, 6, 18);
 *     pawl_automap_draw(map, canvas, &view); */
#ifndef PAWL_BRIDGE_AUTOMAP_H
#define PAWL_BRIDGE_AUTOMAP_H

#include <pawl/core/json.h>
#include <pawl/game/sim.h>
#include <pawl/render/font.h>

PAWL_BEGIN_DECLS

typedef struct PawlAutomap PawlAutomap;

/* It starts blank. `sim` must outlive it, and must not have lost any entity of its level yet. */
PawlAutomap *pawl_automap_create(const PawlSim *sim, PawlError *error);
void pawl_automap_destroy(PawlAutomap *map);
void pawl_automap_clear(PawlAutomap *map);

/* Call once a step. It does a small, fixed share of the work of finding what the eye sees, so a
 * new view takes up to a second to be mapped. */
void pawl_automap_look(PawlAutomap *map, PawlVec3 eye, float yaw);
/* Whether it has the floor that these feet stand on. */
bool pawl_automap_shows_floor(PawlAutomap *map, PawlVec3 feet);
/* Whether it marks this door, lift, key or exit. */
bool pawl_automap_shows_entity(const PawlAutomap *map, PawlEntity entity);

/* What has been seen, as a new jansson object; NULL if out of memory. */
struct json_t *pawl_automap_write(const PawlAutomap *map);
/* Replaces that. An absent place is a blank map. What is wrong is reported and left out. */
void pawl_automap_read(PawlAutomap *map, const PawlJson *place);

/* From above, with -Z at the top. */
typedef struct PawlAutomapView {
    PawlRect area;
    PawlVec3 feet;   /* floors near their height stand out */
    PawlVec2 centre; /* the x and z in the middle of the area */
    float scale;     /* of the canvas's units to a metre */
    float weight;    /* multiplies the size of lines and marks; 0: 1 */
    uint32_t seat;   /* keys that are hidden from it are left out */
    PawlFont *font;  /* for the word at an exit; may be NULL */
} PawlAutomapView;

/* Sets the centre, and a scale between these, to hold the feet and as much as fits of the rest. */
void pawl_automap_frame(const PawlAutomap *map, PawlAutomapView *view, float least, float most);
void pawl_automap_draw(PawlAutomap *map, PawlCanvas *canvas, const PawlAutomapView *view);
/* For a player. One that is outside the area is drawn at its edge, as keys and exits are. */
void pawl_automap_draw_arrow(PawlCanvas *canvas, const PawlAutomapView *view, PawlVec3 feet,
                             float yaw, PawlColor color);

PAWL_END_DECLS

#endif
