/* A track: a road along a spline. `s` is metres along it from the finish line, and `lateral` is
 * metres to the driver's left of its centre, which the file calls `right`. */
#ifndef RACING_TRACK_H
#define RACING_TRACK_H

#include <pawl/core.h>
#include <pawl/core/spline.h>

enum { MAX_CHECKPOINTS = 63, MAX_BANDS = 256 };

/* A stretch of surface or of barriers: [from, to), across the line if from > to. */
typedef struct Band {
    float from, to;
    const char *centre, *shoulder; /* may be NULL */
    bool left, right;
} Band;

typedef struct Track {
    PawlSpline centre;
    const float *widths, *banks; /* at each point; banks are in radians */
    float shoulder;
    Band surfaces[MAX_BANDS], barriers[MAX_BANDS];
    uint32_t surface_count, barrier_count;
    float marks[MAX_CHECKPOINTS + 1]; /* the checkpoints, and then the line, at the lap's length */
    uint32_t mark_count;
    float grid_s, row_gap, column_gap;
    uint32_t columns;
    bool has_lawn;     /* flat grass stands in for ground of flutter3d's that Pawl does not read */
    float lawn_height; /* nowhere above the road */
} Track;

/* The road's plane at one `s`. */
typedef struct Section {
    PawlVec3 centre, forward, side, up; /* `side` is the way that lateral rises */
    float half_width, curvature;
} Section;

/* Reads the `track` of a document, reporting every fault. NULL if there is one. */
Track *track_read(const char *json, size_t size, PawlArena *arena, PawlIssues *issues);

Section track_section(const Track *track, float s);
PawlVec3 section_point(const Section *section, float lateral, float height);
/* Seen from above. */
float section_lateral(const Section *section, PawlVec3 point);
/* NULL where none is named. */
const char *track_surface(const Track *track, float s, bool on_shoulder);
/* On the side that has the sign of `lateral`. */
bool track_has_barrier(const Track *track, float s, float lateral);
/* The s, which is negative behind the line, and the lateral of a place on the grid; 0 is pole. */
PawlVec2 track_grid_slot(const Track *track, uint32_t slot);
/* 1 for asphalt, and for NULL or any name that is not known. */
float surface_grip(const char *surface);

#endif
