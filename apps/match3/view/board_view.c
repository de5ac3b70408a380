/* The board's frame, beds and pieces. */
#include "parts.h"

#include <math.h>

/* How a cue distorts the piece with this id. */
typedef struct Pose {
    uint32_t id;
    bool hidden; /* an effect draws it instead */
    float swell, squash, shiver, flash;
    const PawlCue *change; /* what has just hit an element, or spread it; or NULL */
} Pose;

typedef struct Poses {
    Pose cells[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
} Poses;

void board_view_place(BoardView *view, PawlRect area)
{
    const PawlStage *stage = view->show->stage;
    view->cell = pawl_min(pawl_min(area.w / stage->columns, area.h / stage->rows), LARGEST_CELL);
    view->origin = along(pawl_rect_centre(area), pawl_vec2(stage->columns - 1, stage->rows - 1),
                         -view->cell / 2);
}

void board_view_enter(const BoardView *view)
{
    pawl_canvas_translate(view->host->canvas, view->origin);
    pawl_canvas_scale(view->host->canvas, square(0), view->cell);
}

PawlVec2 board_view_to_cells(const BoardView *view, PawlVec2 design)
{
    return glms_vec2_divs(glms_vec2_sub(design, view->origin), view->cell);
}

static bool in_play(const PawlStage *stage, int row, int column)
{
    return row >= 0 && row < stage->rows && column >= 0 && column < stage->columns &&
           stage->tile_map[row][column] != PAWL_TILE_VOID;
}

/* The frame is drawn about each corner of the grid, by which of its four cells are in play. */
static void draw_corner(const BoardView *view, int row, int column)
{
    /* Bits go clockwise from the top left cell. These are the pictures in sprites/board.svg. */
    static const unsigned pictures[] = {1, 3, 5, 7, 15};
    const PawlStage *stage = view->show->stage;
    unsigned cells = in_play(stage, row - 1, column - 1) | in_play(stage, row - 1, column) << 1 |
                     in_play(stage, row, column) << 2 | in_play(stage, row, column - 1) << 3;
    for (int turns = 0; turns < 4; turns++, cells = (cells >> 1 | cells << 3) & 15) {
        for (size_t i = 0; i < PAWL_COUNT(pictures); i++) {
            if (cells == pictures[i]) {
                pawl_draw_sprite(view->host->canvas,
                                 &(PawlSprite){.texture = view->art.board,
                                               .centre = pawl_vec2(column - 0.5f, row - 0.5f),
                                               .size = square(1.002f),
                                               .angle = turns * PAWL_PI / 2,
                                               .part = {(i + 0.1f) / 5, 0.1f, 0.8f / 5, 0.8f}});
                return;
            }
        }
    }
}

static PawlRect cell_box(PawlBoardCell cell)
{
    return pawl_rect_around(pawl_cell_centre(cell), 1, 1);
}

void board_view_draw_floor(const BoardView *view)
{
    const PawlStage *stage = view->show->stage;
    for (int row = 0; row <= stage->rows; row++) {
        for (int column = 0; column <= stage->columns; column++) {
            draw_corner(view, row, column);
        }
    }
    for (int i = 0; i < stage->rows * stage->columns; i++) {
        PawlBoardCell cell = {i / stage->columns, i % stage->columns};
        if (in_play(stage, cell.row, cell.column)) {
            pawl_draw_image(view->host->canvas, view->art.beds[cell.row][cell.column],
                            cell_box(cell),
                            pawl_rgb((cell.row + cell.column) % 2 ? 0xd8d4e0 : 0xffffff));
        }
    }
}

static Pose *pose_of(Poses *poses, const PawlShow *show, PawlBoardCell cell)
{
    const PawlPiece *piece = pawl_show_piece_at(show, cell);
    Pose *pose = &poses->cells[cell.row][cell.column];
    pose->id = piece ? piece->id : 0;
    return pose;
}

static void hide_special(Poses *poses, const PawlShow *show, PawlBoardCell cell)
{
    const PawlPiece *piece = pawl_show_piece_at(show, cell);
    pose_of(poses, show, cell)->hidden = piece && pawl_tile_is_special(piece->tile);
}

static void apply_cue(Poses *poses, const BoardView *view, const PawlCue *cue)
{
    const PawlTurnEvent *event = &cue->event;
    const PawlPiece *piece = pawl_show_piece_at(view->show, event->cell);
    float done = pawl_progress(cue->age, 0, cue->duration);
    if ((cue->kind == PAWL_CUE_COMBINE && cue->age < PAWL_SHOW_COMBINE_TIME &&
         !view->reduced_motion) ||
        (cue->kind == PAWL_CUE_EFFECT && event->cause == PAWL_CLEAR_REGULARS)) {
        hide_special(poses, view->show, event->cell);
        hide_special(poses, view->show, event->from);
    }
    if (!piece || piece->id != event->id) {
        return;
    }
    Pose *pose = pose_of(poses, view->show, event->cell);
    if (cue->kind == PAWL_CUE_EFFECT) {
        pose->hidden |= event->cause != PAWL_CLEAR_SPENT && event->cause != PAWL_CLEAR_HIT;
    } else if (cue->kind == PAWL_CUE_DAMAGE || cue->kind == PAWL_CUE_SPREAD) {
        pose->change = event->tile == piece->tile ? cue : pose->change;
    } else if (cue->kind == PAWL_CUE_GRIP) {
        pose->flash = 0.4f * done;
        pose->shiver = 0.2f * done;
        pose->swell = 0.15f * done;
    } else if (cue->kind == PAWL_CUE_MAKE || cue->kind == PAWL_CUE_REPLACE) {
        pose->swell = 0.7f * (1 - pawl_ease(PAWL_EASE_SPRING, done));
        pose->flash = 1 - done;
    } else if (cue->kind == PAWL_CUE_LAND) {
        pose->squash = 0.16f * (1 - done) * sinf(done * 1.7f * PAWL_PI);
    }
}

static const Pose *current_pose(const Poses *poses, const PawlPiece *piece)
{
    static const Pose at_rest;
    const Pose *pose = &poses->cells[piece->cell.row][piece->cell.column];
    return pose->id == piece->id ? pose : &at_rest;
}

static PawlSprite posed_sprite(const BoardView *view, const PawlPiece *piece, const Pose *pose)
{
    PawlSprite sprite = {.centre = pawl_piece_position(piece), .size = square(0.98f)};
    if (pose->change) {
        pose_element(view, pose->change, &sprite);
        return sprite;
    }
    if (view->reduced_motion) {
        return sprite;
    }
    float size = sprite.size.x * (1 + pose->swell);
    if (pawl_tile_is_special(piece->tile)) {
        size *= 1.02f + 0.03f * pawl_wave(view->time + piece->id * 0.37, 1.4f);
    }
    sprite.size = pawl_vec2(size * (1 + pose->squash), size * (1 - pose->squash));
    sprite.centre.y += pose->squash * 0.45f;
    sprite.angle = pose->shiver * pawl_wave(view->time + piece->id * 0.03, 0.08f);
    if (piece->motion.pace == PAWL_PACE_STEADY && piece->age < piece->motion.duration) {
        /* One that slides round an obstacle leans into it. */
        sprite.angle += 0.45f * (piece->cell.column - piece->motion.from.x) *
                        pawl_bump(piece->age / piece->motion.duration);
    }
    return sprite;
}

static void emphasise(PawlSprite *sprite, const BoardView *view, const PawlPiece *piece,
                      const Highlights *highlights)
{
    const PawlSwap *hint = highlights->hint;
    const Controls *controls = highlights->controls;
    if (view->reduced_motion) {
        return;
    }
    if (controls->has_selection && pawl_cell_equal(piece->cell, controls->selected)) {
        sprite->size = glms_vec2_scale(sprite->size, 1.1f + 0.04f * pawl_wave(view->time, 1));
    } else if (hint && (pawl_cell_equal(piece->cell, hint->from) ||
                        pawl_cell_equal(piece->cell, hint->to))) {
        PawlVec2 middle =
            glms_vec2_lerp(pawl_cell_centre(hint->from), pawl_cell_centre(hint->to), 0.5f);
        float beat = fmodf(highlights->hint_age, 1.8f) / 0.4f;
        float nudge = pawl_bump(beat) + pawl_bump(beat - 1);
        sprite->centre = glms_vec2_lerp(sprite->centre, middle, 0.28f * nudge);
    }
}

/* A new piece slides out from under the top edge of its stretch of the column. */
static void crop_to_ceiling(PawlSprite *sprite, float ceiling)
{
    float above = (ceiling - sprite->centre.y) / sprite->size.y + 0.5f;
    if (above > 0.05f) {
        above = pawl_min(above, 1);
        sprite->part = pawl_rect(0, above, 1, 1 - above);
        sprite->centre.y += sprite->size.y * above / 2;
        sprite->size.y *= 1 - above;
    }
}

static void draw_piece(const BoardView *view, const PawlPiece *piece, const Poses *poses,
                       const Highlights *highlights)
{
    const Pose *pose = current_pose(poses, piece);
    if (pose->hidden) {
        return;
    }
    PawlSprite sprite = posed_sprite(view, piece, pose);
    emphasise(&sprite, view, piece, highlights);
    if (piece->age < piece->motion.duration) {
        crop_to_ceiling(&sprite, piece->ceiling);
    }
    if (pawl_tile_is_element(piece->tile)) {
        board_view_draw_element(view, (PawlBoardElement){.id = piece->tile, .hits = piece->hits},
                                sprite);
        return;
    }
    board_view_draw_tile(view, piece->tile, sprite);
    if (pose->flash > 0) {
        sprite.additive = true;
        sprite.fade = 1 - pose->flash;
        board_view_draw_tile(view, piece->tile, sprite);
    }
}

static void light_cell(const BoardView *view, PawlBoardCell cell, uint32_t color, float strength)
{
    PawlRect box = pawl_rect_grow(cell_box(cell), -0.02f);
    pawl_draw_box(view->host->canvas, box, 0.15f, pawl_rgba(color, 0.5f * strength));
    pawl_draw_frame(view->host->canvas, box, 0.15f, 0.05f, pawl_rgba(color, strength));
}

PawlBoardCell board_view_aim(const Highlights *highlights)
{
    return highlights->cursor ? highlights->controls->cursor : cell_under(highlights->pointer);
}

static void draw_highlights(const BoardView *view, const Highlights *highlights)
{
    const Controls *controls = highlights->controls;
    float pulse = view->reduced_motion ? 1 : 0.8f + 0.2f * pawl_wave(view->time, 1);
    if (highlights->hint) {
        float strength = 0.7f * pulse * pawl_progress(highlights->hint_age, 0, 0.4f);
        light_cell(view, highlights->hint->from, 0xffffff, strength);
        light_cell(view, highlights->hint->to, 0xffffff, strength);
    }
    if (controls->has_selection) {
        light_cell(view, controls->selected, 0xffd84a, pulse);
    }
    if (highlights->aim_is_good) {
        light_cell(view, board_view_aim(highlights), 0x8aff6a, 1);
    }
}

static void draw_scooters(const BoardView *view)
{
    const PawlShow *show = view->show;
    for (int layer = 0; layer < 2; layer++) {
        for (int i = 0; i < show->stage->rows * show->stage->columns; i++) {
            PawlBoardCell cell = {i / show->stage->columns, i % show->stage->columns};
            if (!show->blockers[cell.row][cell.column]) {
                continue;
            }
            if (layer == 0) {
                pawl_draw_image(view->host->canvas, view->art.road, cell_box(cell),
                                pawl_rgb(0xffffff));
            } else {
                PawlVec2 centre = pawl_vec2(cell.column, cell.row - 0.05f);
                board_view_draw_tile(view, PAWL_TILE_BLOCKER,
                                     (PawlSprite){.centre = centre, .size = square(0.88f)});
            }
        }
    }
}

static void draw_auras(const BoardView *view, const Poses *poses)
{
    for (size_t i = 0; i < view->show->piece_count; i++) {
        const PawlPiece *piece = &view->show->pieces[i];
        if (pawl_tile_is_special(piece->tile) && !current_pose(poses, piece)->hidden &&
            pawl_piece_position(piece).y > piece->ceiling) {
            pawl_draw_sprite(
                view->host->canvas,
                &(PawlSprite){.texture = view->art.rays,
                              .centre = pawl_piece_position(piece),
                              .size = square(1.45f),
                              .angle = view->reduced_motion ? 0 : fmod(view->time * 0.6, PAWL_PI),
                              .tint = view->art.tiles[piece->tile].color,
                              .additive = true});
        }
    }
}

void board_view_draw_pieces(const BoardView *view, const Highlights *highlights)
{
    const PawlShow *show = view->show;
    PawlCanvas *canvas = view->host->canvas;
    Poses poses = {0};
    for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
        apply_cue(&poses, view, &show->cues.items[i]);
    }
    draw_layer(view, PAWL_STAGE_LAYER_UNDER);
    draw_highlights(view, highlights);
    draw_scooters(view);
    pawl_canvas_push(canvas);
    pawl_canvas_translate(canvas, pawl_vec2(view->shake_strength * pawl_wave(view->time, 0.071f),
                                            view->shake_strength * pawl_wave(view->time, 0.053f)));
    draw_auras(view, &poses);
    /* Type by type, so that each is one batch and specials lie on the dishes. */
    for (int tile = 1; tile <= PAWL_TILE_LAST_ELEMENT; tile++) {
        for (size_t i = 0; view->art.tiles[tile].texture.id && i < show->piece_count; i++) {
            if (show->pieces[i].tile == tile) {
                draw_piece(view, &show->pieces[i], &poses, highlights);
            }
        }
    }
    for (size_t i = 0; i < show->cues.count && show->cues.items[i].started; i++) {
        if (show->cues.items[i].kind == PAWL_CUE_PORTAL) {
            draw_sinking(view, &show->cues.items[i]);
        }
    }
    draw_layer(view, PAWL_STAGE_LAYER_OVER);
    pawl_canvas_pop(canvas);
    draw_portals_and_exits(view);
    if (highlights->cursor) {
        PawlRect box = pawl_rect_grow(cell_box(highlights->controls->cursor), 0.04f);
        pawl_draw_frame(canvas, box, 0.2f, 0.11f, pawl_rgba(0x000000, 0.6f));
        pawl_draw_frame(canvas, pawl_rect_grow(box, -0.025f), 0.18f, 0.06f, pawl_rgb(0xffffff));
    }
}
