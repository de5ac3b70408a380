/* The movers of the real maps, each run by itself: empty, with a rider, and walked into. */
#include "arena.h"
#include "movers.h"
#include "systems.h"

enum { LONGEST_TRIP = 600, LOITERING = 150 };

typedef struct Tally {
    uint32_t tried, failed;
} Tally;

typedef struct Trial {
    const char *map;
    World world;
    PawlShape body;
    PawlRandom random;
    Tally trips, rides, lifts, buttons;
} Trial;

static void count(Trial *trial, Tally *tally, PawlEntity mover, bool passed, const char *fault)
{
    tally->tried++;
    tally->failed += !passed;
    if (!passed) {
        const PawlEntityDef *def = pawl_entity_def(trial->world.sim, mover);
        PawlVec3 feet = player_feet(&trial->world);
        print_message("%s:%u: the %s %s; the player is at %g %g %g\n", trial->map, def->line,
                      def->type, fault, feet.x, feet.y, feet.z);
    }
}

static const PawlMover *row_of(const Trial *trial, PawlEntity mover)
{
    return pawl_get(trial->world.sim, mover, &pawl_mover_component);
}

static void set_off(const Trial *trial, PawlEntity mover)
{
    PawlSim *sim = trial->world.sim;
    for (uint32_t i = 0; i < pawl_key_color_count(sim); i++) {
        pawl_give_key(sim, trial->world.player, pawl_key_color(sim, i));
    }
    PawlActivation activation = pawl_activation_by(sim, trial->world.player);
    pawl_activate(sim, mover, &activation);
}

/* False if there is no room there, or nothing to stand on. */
static bool drop_player(Trial *trial, PawlVec3 feet, float depth)
{
    PawlPhysics *physics = pawl_sim_physics(trial->world.sim);
    const PawlFilter world = {.mask = PAWL_LAYER_WORLD};
    PawlVec3 centre = pawl_vec3(feet.x, feet.y + trial->body.half_extents.y, feet.z);
    PawlCollider found;
    PawlHit hit;
    if (pawl_physics_overlap(physics, trial->body, centre, &world, &found, 1) ||
        !pawl_physics_sweep(physics, trial->body, centre, pawl_vec3(0, -depth, 0), &world, &hit)) {
        return false;
    }
    feet.y = hit.position.y - trial->body.half_extents.y + 0.005f;
    pawl_entity_teleport(trial->world.sim, trial->world.player, feet);
    return true;
}

static PawlBounds bounds_of(const Trial *trial, PawlEntity mover)
{
    return pawl_collider_bounds(pawl_sim_physics(trial->world.sim),
                                pawl_entity_collider(trial->world.sim, mover));
}

static bool board(Trial *trial, PawlEntity mover)
{
    PawlBounds box = bounds_of(trial, mover);
    PawlVec3 top = pawl_bounds_centre(box);
    top.y = box.max.y + 0.05f;
    return drop_player(trial, top, 0.1f);
}

static bool is_buried(const Trial *trial)
{
    return pawl_is_alive(trial->world.sim, trial->world.player) &&
           is_stuck_in_solid(trial->world.sim, trial->world.player);
}

static void try_trip(Trial *trial, PawlEntity mover)
{
    const PawlMover *row = row_of(trial, mover);
    float from = row->distance;
    bool has_length = pawl_mover_stop(trial->world.sim, mover, 1).distance > 0;
    set_off(trial, mover);
    world_wait(&trial->world, 2);
    row = row_of(trial, mover);
    count(trial, &trial->trips, mover, !row || !has_length || row->distance != from,
          "does not start");
}

static void try_ride(Trial *trial, PawlEntity mover)
{
    if (!board(trial, mover)) {
        return;
    }
    bool is_lift = pawl_mover_plan(trial->world.sim, mover)->by_ride &&
                   !pawl_mover_is_held(trial->world.sim, mover);
    if (!is_lift) {
        set_off(trial, mover);
    }
    bool buried = false;
    bool arrived = false;
    for (int step = 0; step < LONGEST_TRIP && !buried && !arrived && row_of(trial, mover); step++) {
        world_wait(&trial->world, 1);
        buried = is_buried(trial);
        arrived = row_of(trial, mover) && row_of(trial, mover)->state == PAWL_MOVER_OPEN;
    }
    count(trial, &trial->rides, mover, !buried, "buries its rider");
    if (is_lift) {
        count(trial, &trial->lifts, mover, arrived, "does not take its rider up");
    }
}

/* From in front of it, where there is a floor within its reach. */
static void try_button(Trial *trial, PawlEntity button)
{
    PawlVec3 way = pawl_vec3_direction(row_of(trial, button)->travel);
    PawlBounds box = bounds_of(trial, button);
    PawlVec3 centre = pawl_bounds_centre(box);
    bool underfoot = way.y < -0.5f;
    PawlVec3 feet = glms_vec3_sub(
        centre, glms_vec3_mul(way, glms_vec3_adds(glms_vec3_sub(box.max, centre), 0.8f)));
    feet.y = centre.y;
    if (underfoot ? !board(trial, button) : way.y != 0 || !drop_player(trial, feet, 1.7f)) {
        return;
    }
    world_look_at(&trial->world, centre);
    bool pressed = false;
    for (int step = 0; step < 60 && !pressed; step++) {
        world_run(&trial->world, 1, 0, !underfoot, 0);
        pressed = !row_of(trial, button) || row_of(trial, button)->state != PAWL_MOVER_CLOSED;
    }
    count(trial, &trial->buttons, button, pressed, "is not pressed");
}

/* Somewhere on or beside its path, the player runs and jumps about while it is set off again and
 * again. */
static void try_loitering(Trial *trial, PawlEntity mover)
{
    PawlRandom *random = &trial->random;
    PawlBounds box = pawl_mover_bounds_between(trial->world.sim, mover, 0, 4);
    bool placed = false;
    for (int attempt = 0; attempt < 20 && !placed; attempt++) {
        PawlVec3 feet;
        for (int axis = 0; axis < 3; axis++) {
            feet.raw[axis] =
                pawl_random_between(random, box.min.raw[axis] - 1, box.max.raw[axis] + 1);
        }
        placed = drop_player(trial, feet, 4);
    }
    bool buried = false;
    for (int step = 0; placed && step < LOITERING && !buried; step++) {
        if (step % 20 == 0) {
            set_off(trial, mover);
            world_look_at(&trial->world, pawl_bounds_centre(box));
            trial->world.input.move.x = pawl_random_between(random, -1, 1);
        }
        world_run(&trial->world, 1, trial->world.input.move.x, 0.6f,
                  pawl_random_below(random, 60) ? 0 : HOLD(JUMP));
        buried = is_buried(trial);
    }
    count(trial, &trial->rides, mover, !buried, "buries a bystander");
}

static void try_map(Trial *trial)
{
    World *world = &trial->world;
    *world = (World){.kinds = shooter_kinds_create(NULL)};
    world->level = pawl_level_load(trial->map, world->kinds, NULL);
    assert_non_null(world->level);
    world->sim = pawl_sim_create(
        &(PawlSimDesc){
            .level = world->level, .kinds = world->kinds, .no_actors = true, .no_navigation = true},
        NULL);
    assert_non_null(world->sim);
    world->player = pawl_player(world->sim, 0);
    PawlColliderDesc body;
    pawl_collider_get(pawl_sim_physics(world->sim), pawl_entity_collider(world->sim, world->player),
                      &body);
    trial->body = body.shape;
    for (size_t i = 0; i < world->level->entity_count; i++) {
        PawlEntity mover = pawl_entity_of_def(world->sim, i);
        const PawlMover *row = row_of(trial, mover);
        if (!row) {
            continue;
        }
        bool is_touched =
            row->style == PAWL_MOVER_BUTTON && pawl_mover_plan(world->sim, mover)->by_touch;
        try_trip(trial, mover);
        pawl_sim_restart(world->sim);
        (is_touched ? try_button : try_ride)(trial, mover);
        pawl_sim_restart(world->sim);
        try_loitering(trial, mover);
        pawl_sim_restart(world->sim);
    }
    world_close(world);
}

TEST(the_movers_of_real_maps_start_carry_and_are_pressed)
{
    PawlFolderList maps = find_files(reference_path("maps").text, "", ".map");
    Trial trial = {.random = pawl_random_seed(1, 0)};
    for (size_t i = 0; i < maps.count; i++) {
        trial.map = maps.items[i];
        try_map(&trial);
    }
    pawl_folder_list_free(&maps);
    print_message("%u movers, %u rides, %u lifts, %u buttons\n", trial.trips.tried,
                  trial.rides.tried, trial.lifts.tried, trial.buttons.tried);
    assert_true(trial.lifts.tried > 0 && trial.buttons.tried > 0);
    assert_int_equal(trial.trips.failed, 0);
    assert_int_equal(trial.rides.failed, 0);
    assert_int_equal(trial.lifts.failed, 0);
    assert_int_equal(trial.buttons.failed, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_movers_of_real_maps_start_carry_and_are_pressed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
