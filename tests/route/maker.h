/* Levels with a planted answer: a sealed hall of sections, each passed by one mechanism or blocked
 * by one fault, at a random place and facing. */
#ifndef TEST_ROUTE_MAKER_H
#define TEST_ROUTE_MAKER_H

#include "world.h"

/* Sections are built along +x from `x`, with the floor at `y` and the walls at z = +-`half`. */
typedef struct Maker {
    PawlLevel *level;
    PawlRandom random;
    float x, y, half;
    float bottom, top; /* of the hall */
    PawlVec3 origin;
    uint32_t facing; /* a bit each to mirror x, mirror z, and swap them */
    uint32_t names;
    bool has_exit;
} Maker;

typedef struct Section {
    const char *name;
    void (*build)(Maker *maker);
    const char *evidence; /* in the route of a sound section, or in the error of a faulty one */
    /* It lets a player gain so much speed that a ramp elsewhere might really throw it past the
     * fault, so it is not mixed with those. */
    bool shuns_ramps;
    bool has_ramp;
} Section;

/* Each ends with a zeroed one. */
extern const Section sound_sections[], faulty_sections[];
/* The last sound sections end the level or leave crates about, and are never mixed with others. */
enum { SPECIAL_SECTIONS = 7 };

/* `section`, between up to `others` sound ones. */
PawlLevel *make_level(const Section *section, uint64_t seed, uint32_t others);

/* For sections. Lengths along x count from the maker's `x`, and heights from its `y`. */
typedef struct Name {
    char text[16];
} Name;

float between(Maker *maker, float low, float high);
bool by_chance(Maker *maker);
Name new_name(Maker *maker);
PawlBounds span(float x0, float x1, float y0, float y1, float z0, float z1);
/* A ramp rises along x if `ramp` is positive, and falls if it is negative. */
void add_block(Maker *maker, PawlBounds box, int ramp);
/* Adds floor of this length and moves on to its end. */
void advance(Maker *maker, float length);
/* Walls the hall off but for an opening, which it returns. Takes no length. */
PawlBounds add_partition(Maker *maker, float width, float sill, float lintel);
/* The entity is valid until the next is added. An empty box gives it no size. */
PawlEntityDef *add_entity(Maker *maker, const char *type, PawlBounds box, const char *name);
PawlEntityDef *add_mover(Maker *maker, const char *type, PawlBounds box, PawlVec3 travel,
                         const char *name);
void set_vector(Maker *maker, PawlEntityDef *entity, const char *key, PawlVec3 vector);
void set_text(Maker *maker, PawlEntityDef *entity, const char *key, const char *text);
void set_number(Maker *maker, PawlEntityDef *entity, const char *key, float number);

#endif
