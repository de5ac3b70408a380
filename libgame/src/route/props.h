/* A level's entities as the lattice sees them: what each does, where it can rest, and what can be
 * expected of it from the simulation's present state. No kind is known by name. */
#ifndef PAWL_ROUTE_PROPS_H
#define PAWL_ROUTE_PROPS_H

#include "objects.h"
#include "util/box_tree.h"

#include <pawl/game/logic.h>

enum { MAX_STATIONS = 64 }; /* of one mover */

/* A solid at one of its stops or on its way between two, or the space in which something senses or
 * wets a body. */
typedef struct Station {
    PawlBounds bounds;
    PawlVec3 position;
    uint32_t prop, stop; /* `stop` counts the solid's stations */
    bool solid;
    bool midway;    /* the solid only passes here */
    float yaw;      /* of a solid that turns */
    float distance; /* along a mover's path */
} Station;

/* What a solid will do, by itself or for a player who comes up to it. */
typedef struct Outlook {
    uint64_t visits;  /* a bit for each stop that it is at or will come to */
    uint64_t carries; /* and for each to which it would take a rider */
    bool comes_home;  /* it will in the end return to its first stop */
    uint32_t opens;   /* the PawlStimulus with which a player can set it off, or 0 */
    bool gone;
} Outlook;

typedef struct Prop {
    PawlLogic logic;
    PawlEntity entity;
    PawlBounds bounds;
    uint32_t first_station, stop_count; /* of its solid stations */
    uint32_t loop_stop;                 /* the one that a looping path comes back to */
    bool is_actor, is_box;
    bool removed;  /* of a push or teleporter, as the lattice has it */
    bool is_crate; /* it can be pushed out of the way */
    bool matters;  /* setting it off may change where a player can go */
    Outlook outlook;
    uint32_t balks; /* how often it has stayed put when a player should have moved it */
} Prop;

typedef struct Props {
    Prop *items; /* one for each of the level's entities */
    uint32_t count;
    PAWL_ARRAY(Station) stations;
    BoxTree tree;
} Props;

/* `sim` is at its start. What turns has midway stations and, if `fine`, so has any long ride. */
Props pawl_props_find(const PawlSim *sim, bool fine, Job *job);
void pawl_props_free(Props *props, const PawlAllocator *allocator);
Outlook pawl_prop_outlook(const Props *props, const Prop *prop, const PawlSim *sim, bool can_shoot);
/* Where a point that is fixed to a solid goes when that moves between two stations. */
PawlVec3 pawl_station_carry(const Station *from, const Station *to, PawlVec3 point);
/* How far such a point of a station now is from where it is there; zero for NONE. */
PawlVec3 pawl_station_drift(const Props *props, const PawlSim *sim, uint32_t station,
                            PawlVec3 point);
/* A solid station, moved and turned to where its solid now is. */
Station pawl_station_now(const Props *props, const PawlSim *sim, uint32_t station);
/* The station of a solid that it is now nearest to. */
uint32_t pawl_prop_station(const Props *props, const PawlSim *sim, uint32_t prop);

static inline bool teleports_players(const Prop *prop)
{
    const PawlLogic *logic = &prop->logic;
    return logic->destination && logic->armed_for == 0 && (logic->visitors & PAWL_LAYER_PLAYER) &&
           !prop->removed;
}

#endif
