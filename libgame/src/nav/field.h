/* A flow field: the way to one goal from every area. field.c describes the method. */
#ifndef PAWL_NAV_FIELD_H
#define PAWL_NAV_FIELD_H

#include "mesh.h"

/* A label's stamp is its field's `base` plus one of these. Below `base`, the area is unseen. */
typedef enum LabelState {
    LABEL_OPEN,    /* queued, with no way yet */
    LABEL_DOUBTED, /* the same, but the offer that it is queued by may have been withdrawn */
    LABEL_SUSPECT, /* queued, because its way may have changed */
    LABEL_CLOSED,
    LABEL_STATES
} LabelState;

typedef struct Label {
    PawlVec2 turn; /* the next point at which its way turns */
    uint32_t cost; /* millimetres from there to the goal */
    uint32_t key;  /* millimetres from the nearest point of the area: its place in the sweep */
    uint32_t stamp;
} Label;

typedef struct Field {
    const Mesh *mesh; /* NULL: not in use */
    uint32_t goal_area;
    PawlVec2 goal;
    Label *labels;
    uint32_t capacity; /* of `labels`; `queue` holds one more */
    uint64_t *queue;   /* a heap of key << 32 | area */
    uint32_t queued;
    uint32_t frontier; /* the least key in it; closed areas up to there are right */
    uint32_t base;
    bool skips_perches;
    uint32_t hub;    /* PAWL_NAV_NONE until it is asked for */
    uint32_t extent; /* how many areas have a way */
    uint64_t swept;  /* how many labels it has worked out, since creation */
} Field;

/* One way out of an area. */
typedef struct Crossing {
    const Portal *portal; /* NULL in the goal's area */
    PawlVec2 point;       /* where to cross it */
    PawlVec2 turn;        /* the next turn: `point`, or beyond it if the way is straight */
    float cost;           /* metres from the body to the goal */
} Crossing;

void pawl_field_start(Field *field, const Mesh *mesh, uint32_t goal_area, PawlVec2 goal);
/* Takes account of areas that have been removed, added or given other portals. Later sweeps do the
 * work. The field may go out of use instead. */
void pawl_field_repair(Field *field, const uint32_t *changed, uint32_t count);
/* Sweeps on until the area is reached. False if it has no route. */
bool pawl_field_sweep_to(Field *field, uint32_t area);
/* Sweeps on only until it is known whether the area is far from the goal, and returns that. */
bool pawl_field_is_far(Field *field, uint32_t area);
/* For a field that has found some area to be far. */
uint32_t pawl_field_hub(Field *field);
/* The best way on from a point in a swept area. `goal` is the exact one, near the field's own. */
Crossing pawl_field_crossing(const Field *field, uint32_t area, PawlVec2 point, PawlVec2 goal);

static inline bool field_has_swept(const Field *field, uint32_t area)
{
    const Label *label = &field->labels[area];
    return label->stamp == field->base + LABEL_CLOSED && label->key <= field->frontier;
}

static inline bool field_reaches(Field *field, uint32_t area)
{
    return field_has_swept(field, area) || pawl_field_sweep_to(field, area);
}

#endif
