#include "solids.h"

#include <string.h>

/* A solid with n sides has under 2n corners, and so under 2n bevels along each axis. */
enum { PLANES_PER_SIDE = 7 };

Solids pawl_solids_create(PawlArena *arena, const OverlayDesc *desc)
{
    Solids solids = {
        .id_limit = desc->capacity,
        .capacity = desc->capacity,
        .compounds = desc->compounds,
        .compound_count = desc->compound_count,
        .first_parts = pawl_arena_alloc(arena, desc->compound_count, sizeof(uint32_t)),
        .users = pawl_arena_alloc(arena, desc->compound_count, sizeof(NavObstacle *)),
        .slopes = pawl_arena_alloc(arena, desc->capacity, sizeof(BrushPlane)),
    };
    for (uint32_t i = 0; i < desc->compound_count && !arena->failed; i++) {
        solids.first_parts[i] = solids.capacity;
        solids.capacity += desc->compounds[i].part_count;
    }
    solids.parts = pawl_arena_alloc(arena, solids.capacity - solids.id_limit, sizeof(CompoundPart));
    CompoundPart *part = solids.parts;
    for (uint32_t i = 0; i < desc->compound_count && !arena->failed; i++) {
        for (uint32_t k = 0; k < desc->compounds[i].part_count; k++, part++) {
            uint32_t sides = PAWL_BOX_SIDES + desc->compounds[i].parts[k].convex.plane_count;
            part->capacity = PLANES_PER_SIDE * sides;
            part->planes = pawl_arena_alloc(arena, part->capacity, sizeof(BrushPlane));
        }
    }
    solids.rows = pawl_arena_alloc(arena, solids.capacity, sizeof(NavObstacle));
    solids.next_rows = pawl_arena_alloc(arena, solids.capacity, sizeof(NavObstacle));
    solids.grid = pawl_box_grid_create(arena, solids.capacity);
    solids.changes = pawl_arena_alloc(arena, solids.capacity, sizeof(ObstacleChange));
    return solids;
}

static bool bake_part(const Solids *solids, const NavObstacle *row, BakeBrush *brush)
{
    const PawlCompoundDesc *compound = &solids->compounds[row->compound - 1];
    const PawlConvex *drawn =
        &compound->parts[row->id - solids->first_parts[row->compound - 1]].convex;
    PawlConvex placed = *drawn;
    PawlPlane planes[PAWL_MAX_CONVEX_PLANES];
    if (row->yaw != 0 &&
        !pawl_convex_turn(&placed, drawn, compound->pivot, row->yaw, planes, NULL, NULL)) {
        return false;
    }
    placed.centre = glms_vec3_add(placed.centre, glms_vec3_sub(row->at, compound->pivot));
    const CompoundPart *part = &solids->parts[row->id - solids->id_limit];
    return pawl_bake_solid(&placed, brush, part->planes, part->capacity);
}

static bool bake_row(const Solids *solids, const NavObstacle *row, BakeBrush *brush)
{
    if (row->id >= solids->id_limit) {
        return bake_part(solids, row, brush);
    }
    PawlBrush box = {.at = row->at, .size = row->size, .ramp = row->ramp};
    return pawl_bake_brush(&box, brush, &solids->slopes[row->id], 1);
}

/* `now` is NULL if the solid has gone. */
static void change(Solids *solids, uint32_t number, const NavObstacle *now, BakeBrush *brush)
{
    const GridItem before = solids->grid.items[number];
    solids->changes[solids->change_count++] =
        (ObstacleChange){.obstacle = number, .existed = before.present, .before = before.box};
    if (before.present) {
        pawl_box_grid_remove(&solids->grid, number);
    }
    if (now && bake_row(solids, now, brush)) {
        brush->no_floor = now->unsteady;
        pawl_box_grid_add(&solids->grid, number, brush->box);
    }
}

/* Fills `next_rows` in order of number, and returns how many there are. If several obstacles are
 * the same compound, all but the first count as their boxes. */
static uint32_t list_solids(Solids *solids, const NavObstacle *obstacles, uint32_t count)
{
    uint32_t listed = 0;
    uint32_t least_id = 0;
    for (const NavObstacle *row = obstacles; row < obstacles + count; row++) {
        if (row->id < least_id || row->id >= solids->id_limit) {
            continue;
        }
        least_id = row->id + 1;
        if (row->compound - 1 < solids->compound_count && !solids->users[row->compound - 1]) {
            solids->users[row->compound - 1] = row;
        } else {
            solids->next_rows[listed++] = *row;
        }
    }
    for (uint32_t i = 0; i < solids->compound_count; i++) {
        for (uint32_t k = 0; solids->users[i] && k < solids->compounds[i].part_count; k++) {
            solids->next_rows[listed] = *solids->users[i];
            solids->next_rows[listed++].id = solids->first_parts[i] + k;
        }
        solids->users[i] = NULL;
    }
    return listed;
}

void pawl_solids_set(Solids *solids, BakeBrush *brushes, const NavObstacle *obstacles,
                     uint32_t count)
{
    NavObstacle *old = solids->rows;
    NavObstacle *new = solids->next_rows;
    uint32_t old_count = solids->count;
    uint32_t new_count = list_solids(solids, obstacles, count);
    solids->change_count = 0;
    for (uint32_t was = 0, is = 0; was < old_count || is < new_count;) {
        uint32_t old_id = was < old_count ? old[was].id : UINT32_MAX;
        uint32_t new_id = is < new_count ? new[is].id : UINT32_MAX;
        uint32_t number = old_id < new_id ? old_id : new_id;
        const NavObstacle *before = old_id == number ? &old[was++] : NULL;
        const NavObstacle *now = new_id == number ? &new[is++] : NULL;
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are wanted */
        if (!before || !now || memcmp(before, now, sizeof *now) != 0) {
            change(solids, number, now, &brushes[number]);
        }
    }
    solids->rows = new;
    solids->next_rows = old;
    solids->count = new_count;
}
