/* Repeating surfaces painted from a few numbers: masonry, planks, plates, rock. They need no
 * window. Absent maps get their stand-ins from here, and a game can paint its own the same way. */
#ifndef PAWL_RENDER_PATTERN_H
#define PAWL_RENDER_PATTERN_H

#include <pawl/core/math.h>
#include <pawl/render/image.h>

PAWL_BEGIN_DECLS

typedef enum PawlPatternLayout {
    PAWL_PATTERN_WHOLE,   /* one unbroken surface */
    PAWL_PATTERN_COURSES, /* rows of rectangles */
    PAWL_PATTERN_CELLS    /* cobbles, crazy paving, crags */
} PawlPatternLayout;

/* What is worked into each piece, `motif_count` times across it. */
typedef enum PawlPatternMotif {
    PAWL_MOTIF_NONE,
    PAWL_MOTIF_RIBS,    /* level ridges */
    PAWL_MOTIF_FLUTES,  /* upright ones */
    PAWL_MOTIF_HOLES,   /* a grating */
    PAWL_MOTIF_TREAD,   /* raised dashes, slanting by turns */
    PAWL_MOTIF_STRIPES, /* painted on the slant */
    PAWL_MOTIF_ROSETTE, /* a carved flower with that many petals */
    PAWL_MOTIF_BRACE    /* boards, crossed by a diagonal */
} PawlPatternMotif;

/* Lengths are shares of the picture's side, and amounts run from 0 to 1. Colours are 0xRRGGBB. */
typedef struct PawlPattern {
    PawlPatternLayout layout;
    uint32_t columns, rows; /* of pieces; 0: 1 */
    float stagger;          /* how far each row is shifted, in pieces */
    float irregularity;     /* of the pieces' sizes, edges and heights */
    float gap, bevel;       /* lengths: between pieces, and over which their edges round off */
    float frame;            /* a length: a raised border around each piece, with the motif inside */
    float rivets;           /* a length: the radius of one in each corner */
    PawlPatternMotif motif;
    uint32_t motif_count;

    uint32_t color, other_color; /* each piece is somewhere between the two */
    uint32_t gap_color, motif_color, stain_color;
    float mottle, grain, pitting, cracks; /* amounts */
    float stain;                          /* the amount of moss, rust or soot */
    float roughness, metallic;
    uint32_t seed;
} PawlPattern;

/* What the words in a file's name suggest, such as "floor", "wood" or "rusty_iron". */
PawlPattern pawl_pattern_for_name(const char *path);

/* The same for a map's texture, such as "wizmet1_2" or "*lava1": words count wherever they stand,
 * and names that suggest one thing differ in shade and layout. It is as dark as such images are. */
PawlPattern pawl_pattern_for_texture(const char *name);

/* Fills the albedo, normal and ORM maps, in that order, or fails and leaves them empty. */
bool pawl_pattern_paint(const PawlPattern *pattern, int side, PawlImage maps[3],
                        const PawlAllocator *allocator, PawlError *error);

PAWL_END_DECLS

#endif
