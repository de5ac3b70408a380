/* How two specials greet each other before they go off together. */
#include "parts.h"

#include <math.h>

/* One of the two specials of a combination, during the opening animation. */
typedef struct Dancer {
    int tile;
    PawlVec2 home;
    PawlVec2 arm; /* from the middle of the pair to `home` */
} Dancer;

/* The special that leads: a Dragon Fly, else sticky rice, else a Firecracker, else a popper. */
static int leader_of(int first, int second)
{
    static const int order[] = {PAWL_TILE_DRAGON_FLY, PAWL_TILE_STICKY_RICE, PAWL_TILE_FIRECRACKER};
    for (size_t i = 0; i < PAWL_COUNT(order); i++) {
        if (first == order[i] || second == order[i]) {
            return order[i];
        }
    }
    return first;
}

static PawlSprite dance(Dancer dancer, int partner, float done)
{
    int leader = leader_of(dancer.tile, partner);
    bool twins = dancer.tile == partner;
    bool leads = dancer.tile == leader && !twins;
    float lift = pawl_bump(done);
    float turn = 2 * PAWL_PI * pawl_ease(PAWL_EASE_IN_OUT, done);
    PawlVec2 middle = glms_vec2_sub(dancer.home, dancer.arm);
    PawlVec2 circling = along(middle, glms_vec2_rotate(dancer.arm, turn), 1 + 1.2f * lift);
    PawlSprite sprite = {.centre = circling, .size = square(1 + 0.8f * lift)};
    if (leader == PAWL_TILE_DRAGON_FLY && !twins) {
        /* It picks its partner up and swings it. */
        PawlVec2 aloft = along(middle, pawl_vec2(0.4f * sinf(turn), leads ? -1.5f : -0.3f), 1);
        sprite.centre = glms_vec2_lerp(dancer.home, aloft, pawl_min(1.4f * lift, 1));
        sprite.angle = (leads ? 0.2f : -0.5f) * sinf(turn);
    } else if (leader == PAWL_TILE_STICKY_RICE && !twins) {
        /* It swells in the middle while its partner orbits it. */
        PawlVec2 orbit = along(middle, glms_vec2_rotate(dancer.arm, turn), 1 + 2.2f * lift);
        sprite.centre = leads ? glms_vec2_lerp(dancer.home, middle, lift) : orbit;
        sprite.size = square(1 + (leads ? 1.4f : 0.3f) * lift);
    } else if (leader == PAWL_TILE_FIRECRACKER) {
        /* They back off and strike each other, twice. */
        float recoil = pawl_bump(2 * done) + pawl_bump(2 * done - 1);
        sprite.centre = along(dancer.home, dancer.arm, 1.8f * recoil);
        sprite.angle = (dancer.arm.x + dancer.arm.y) * recoil;
    } else {
        sprite.angle = turn;
    }
    return sprite;
}

void draw_combination(const BoardView *view, const PawlCue *cue)
{
    float done = cue->age / PAWL_SHOW_COMBINE_TIME;
    if (done >= 1 || view->reduced_motion) {
        return;
    }
    const PawlTurnEvent *pair = &cue->event;
    PawlVec2 middle =
        glms_vec2_lerp(pawl_cell_centre(pair->cell), pawl_cell_centre(pair->from), 0.5f);
    PawlVec2 arm = glms_vec2_sub(pawl_cell_centre(pair->cell), middle);
    float lift = pawl_bump(done);
    draw_light(view, view->art.rays, middle, 5.5f * lift, color_of(view, pair->tile), 0.8f);
    draw_light(view, view->art.ring, middle, 6 * (1 - done), color_of(view, pair->type),
               0.7f * lift);
    Dancer first = {pair->tile, pawl_cell_centre(pair->cell), arm};
    Dancer second = {pair->type, pawl_cell_centre(pair->from), glms_vec2_negate(arm)};
    board_view_draw_tile(view, second.tile, dance(second, first.tile, done));
    board_view_draw_tile(view, first.tile, dance(first, second.tile, done));
}
