/* A .map file as it is written: entities of keys and brushes, in the map's units and axes. */
#ifndef PAWL_MAP_DOCUMENT_H
#define PAWL_MAP_DOCUMENT_H

#include <pawl/core/array.h>
#include <pawl/core/convex.h>
#include <pawl/core/issues.h>

enum {
    MAX_MAP_ENTITIES = 120000, /* lights and groups among them */
    MAX_MAP_KEYS = 256,
    MAX_TEXTURE_NAME = 255,
    MAX_MAP_TEXTURES = 4096
};

typedef struct MapFace {
    PawlHalfSpace plane; /* the normal is zero if the three points lie on a line */
    /* The texel at a point p is dot(p, u) + u[3] across the image, and likewise v down it. */
    double u[4], v[4];
    uint32_t texture;
    uint32_t contents, flags; /* Quake 2's, or 0 */
    uint32_t line;
} MapFace;

typedef struct MapBrush {
    uint32_t first_face, face_count;
    uint32_t line;
} MapBrush;

typedef struct MapPair {
    const char *key, *value; /* UTF-8 */
    uint32_t line;
    bool used; /* by the translation */
} MapPair;

typedef struct MapEntity {
    uint32_t first_pair, pair_count;
    uint32_t first_brush, brush_count;
    uint32_t line;
} MapEntity;

typedef struct MapDocument {
    PawlArena arena;
    PAWL_ARRAY(MapEntity) entities;
    PAWL_ARRAY(MapPair) pairs;
    PAWL_ARRAY(MapBrush) brushes;
    PAWL_ARRAY(MapFace) faces;
    PAWL_ARRAY(const char *) textures; /* each name once, in lower case */
} MapDocument;

/* Stops at the first fault of syntax. Free the document either way. */
bool pawl_map_parse(MapDocument *map, const char *text, size_t size, PawlIssues *issues);
void pawl_map_free(MapDocument *map);

/* NULL if the entity lacks the key. */
MapPair *pawl_map_pair(const MapDocument *map, const MapEntity *entity, const char *key);

/* Reads the decimal number at the start of the text, the same in every locale and on every target.
 * Returns its end, which is `text` if there is none. */
const char *pawl_map_scan_number(const char *text, const char *end, double *number);

/* Exact at right angles. */
void pawl_map_sine_cosine(double degrees, double *sine, double *cosine);

PawlIssue *pawl_map_report(PawlIssues *issues, PawlSeverity severity, uint32_t line,
                           const char *format, ...) PAWL_PRINTF(4, 5);

#endif
