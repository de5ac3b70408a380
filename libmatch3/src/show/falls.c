/* When pieces fall. A pass's first falls all start at once. Each later move starts when its piece
 * has made the one before, and late enough to enter no cell until the piece ahead is a whole cell
 * on. */
#include "writer.h"

#define GRAVITY 64.0f    /* cells a second, each second */
#define STEP_TIME 0.085f /* for a cell, once a piece is under way */

static float time_to_drop(PawlPace pace, int rows)
{
    return pace == PAWL_PACE_FALLING ? sqrtf(2 * (float)rows / GRAVITY) : STEP_TIME * (float)rows;
}

static bool moves_again(const Writer *writer, const PawlTurnEvent *event)
{
    const PawlTurnEvent *next = event + 1;
    while (next < writer->end && next->pass == event->pass && next->id != event->id) {
        next++;
    }
    return next < writer->end && next->pass == event->pass &&
           (next->kind == PAWL_TURN_FALL || next->kind == PAWL_TURN_PORTAL ||
            next->kind == PAWL_TURN_SLIDE);
}

/* A move that ends by coming down the column of `event->cell`, from `from_row`. It enters the rows
 * from `top_row` on, and starts no earlier than `ready`. */
static void drop(Writer *writer, PawlCueKind kind, const PawlTurnEvent *event, int from_row,
                 int top_row, float ready)
{
    bool from_rest =
        ready <= writer->phase && (event->kind == PAWL_TURN_FALL || kind == PAWL_CUE_SPAWN);
    PawlPace pace = from_rest ? PAWL_PACE_FALLING : PAWL_PACE_STEADY;
    int column = event->cell.column;
    float start = pawl_max(ready, writer->phase);
    for (int row = top_row; row <= event->cell.row; row++) {
        start = pawl_max(start, writer->vacated[row][column] - time_to_drop(pace, row - from_row));
    }
    for (int row = top_row; row < event->cell.row; row++) {
        writer->vacated[row][column] = start + time_to_drop(pace, row + 1 - from_row);
    }
    if (kind != PAWL_CUE_SPAWN) {
        AT(writer->vacated, event->from) = start + time_to_drop(pace, 1);
    }
    float duration = time_to_drop(pace, event->cell.row - from_row);
    AT(writer->ready, event->cell) = start + duration;
    hold_until(writer, start + duration);
    if (!writer->end || !moves_again(writer, event)) {
        pawl_show_add_cue(writer, PAWL_CUE_LAND, event, start + duration, 0.22f);
    }
    PawlCue *cue = pawl_show_add_cue(writer, kind, event, start, duration);
    cue->pace = pace;
    cue->other.y = (float)from_row;
    cue->ceiling = kind == PAWL_CUE_MOVE ? -INFINITY : (float)top_row - 0.5f;
}

void pawl_show_write_entry(Writer *writer, const PawlTurnEvent *event, int from_row, int top_row)
{
    drop(writer, PAWL_CUE_SPAWN, event, from_row, top_row, 0);
}

static bool is_next_below(const PawlStage *stage, PawlBoardCell upper, PawlBoardCell lower)
{
    bool open = upper.column == lower.column && upper.row < lower.row;
    for (int row = upper.row + 1; open && row < lower.row; row++) {
        open = stage->tile_map[row][upper.column] == PAWL_TILE_VOID;
    }
    return open;
}

/* The new tiles of one stretch of a column queue up above its top. Returns how many there are. */
static int write_refills(Writer *writer, const PawlTurnEvent *first)
{
    int count = 1;
    while (first + count < writer->end && first[count].kind == PAWL_TURN_REFILL &&
           is_next_below(writer->show->stage, first[count - 1].cell, first[count].cell)) {
        count++;
    }
    for (int i = count - 1; i >= 0; i--) {
        pawl_show_write_entry(writer, &first[i], first->cell.row - count + i, first->cell.row);
    }
    return count;
}

int pawl_show_write_fall(Writer *writer, const PawlTurnEvent *event)
{
    if (!writer->falling) {
        writer->falling = true;
        writer->phase = writer->done;
    }
    if (event->kind == PAWL_TURN_REFILL) {
        return write_refills(writer, event);
    }
    int from_row = event->kind == PAWL_TURN_FALL ? event->from.row : event->cell.row - 1;
    drop(writer, event->kind == PAWL_TURN_PORTAL ? PAWL_CUE_PORTAL : PAWL_CUE_MOVE, event, from_row,
         from_row + 1, AT(writer->ready, event->from));
    return 1;
}
