/* The racing starter on content/circuit.json. Players come and go, and drive as rivals do but for
 * fits of wild steering. */
#include "racing.h"
#include "runs.h"

enum { STEPS_PER_FIT = 50, STEPS_PER_STAY = 500 };

static bool open_race(Run *run, const char *path, PawlIssues *issues)
{
    const PawlSimDesc desc = {.kinds = run->kinds = racing_kinds(),
                              .players = RUN_SEATS,
                              .open_seats = true,
                              .no_navigation = true};
    return run_open_sim(run, path, desc, issues);
}

static void steer(Run *run)
{
    for (uint32_t seat = 0; seat < RUN_SEATS; seat++) {
        PawlInput *input = &run->input.seats[seat];
        uint32_t occupant = input->occupant;
        if (pawl_random_below(&run->random, occupant ? STEPS_PER_STAY : STEPS_PER_FIT) == 0) {
            occupant = occupant ? 0 : 1 + run->steps;
        }
        racing_bots.next(run->sim, seat, input);
        input->occupant = occupant;
        if (run->steps / STEPS_PER_FIT % 12 == 6 + seat) {
            input->move.x = seat % 2 ? 1 : -1;
            input->held = PAWL_ACTION_BIT(seat ? ACTION_THROTTLE : ACTION_HANDBRAKE);
        }
    }
}

static uint32_t watch(const Run *run)
{
    const Track *track = racing_track(run->sim);
    uint32_t seen = (pawl_events(run->sim, &pawl_left_event).count ? SAW_HANDING_BACK : 0) |
                    (pawl_sim_outcome(run->sim) == PAWL_COMPLETE ? SAW_FINISH : 0);
    for (uint32_t number = 0; number < CAR_COUNT; number++) {
        const Car *car = racing_entrant(run->sim, number).car;
        float edge = track_section(track, car->s).half_width + track->shoulder;
        PawlView view;
        pawl_entity_view(run->sim, racing_entrant(run->sim, number).entity, &view);
        seen |= (car->damage > 0 ? SAW_CRASH : 0) |
                (car->grounded && car->lateral > edge ? SAW_TERRAIN : 0) |
                (view.teleports > 1 ? SAW_RECOVERY : 0);
    }
    return seen;
}

static const char *const sights[] = {"a player who leaves", "a crash", "a car on the terrain",
                                     "a recovery", "the finish"};

const RunGame race_game = {
    .open = open_race, .record = run_record_sim, .steer = steer, .watch = watch, .sights = sights};
