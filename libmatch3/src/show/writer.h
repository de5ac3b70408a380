/* What the parts of the choreography share. */
#ifndef PAWL_MATCH3_SHOW_WRITER_H
#define PAWL_MATCH3_SHOW_WRITER_H

#include <pawl/match3/show.h>

#include <math.h>

#define AT(grid, cell) (grid)[(cell).row][(cell).column]

typedef float CellTimes[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];

typedef struct Writer {
    PawlShow *show;
    const PawlTurnEvent *end;
    float phase; /* when the current group of simultaneous events starts */
    float done;  /* when all written so far has come to rest */
    bool falling;
    bool interrupted; /* by a shuffle or a finale */
    int passes;
    int effects, breaks; /* in this pass */
    float latest_delivery;
    CellTimes ready;   /* when what is in each cell may next change or move */
    CellTimes vacated; /* when the last piece to leave or cross it is a whole cell further on */
    /* By regular type and element, as it will be once the cues written so far have played. */
    uint32_t counted[PAWL_TILE_LAST_ELEMENT + 1];
} Writer;

/* The cue is valid until the next is added. */
PawlCue *pawl_show_add_cue(Writer *writer, PawlCueKind kind, const PawlTurnEvent *event, float time,
                           float duration);
/* Adds the cue for the event's points, if it has any. */
void pawl_show_write_score(Writer *writer, const PawlTurnEvent *event, float time);
/* Writes a CLEAR, CATCH, CONVERT, DAMAGE or BREAK, no earlier than `time`, but not its score. */
void pawl_show_write_hit(Writer *writer, const PawlTurnEvent *event, float time,
                         PawlBoardCell towards);

/* These return how many events they have dealt with. */
int pawl_show_write_effect(Writer *writer, const PawlTurnEvent *effect);
int pawl_show_write_match(Writer *writer, const PawlTurnEvent *match);
/* For a FALL, PORTAL, SLIDE or REFILL. */
int pawl_show_write_fall(Writer *writer, const PawlTurnEvent *event);
/* A piece enters from `from_row`, and nothing of it shows above `top_row`. */
void pawl_show_write_entry(Writer *writer, const PawlTurnEvent *event, int from_row, int top_row);

static inline void hold_until(Writer *writer, float time)
{
    writer->done = pawl_max(writer->done, time);
}

static inline float distance(PawlBoardCell a, PawlBoardCell b)
{
    return glms_vec2_distance(pawl_cell_centre(a), pawl_cell_centre(b));
}

#endif
