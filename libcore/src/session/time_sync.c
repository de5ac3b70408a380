#include "time_sync.h"

#define SMOOTHING 0.1    /* the weight of a new sample */
#define JUMP_STEPS 10.0  /* a larger error is not worked off */
#define EASE_SECONDS 0.8 /* in which most of a smaller one is */
#define MOST_FASTER 0.1
#define MOST_SLOWER 0.5
#define LONGEST_WAIT 0.1 /* seconds: peers send at least so often */

static double least(double a, double b)
{
    return a < b ? a : b;
}

static double most(double a, double b)
{
    return a > b ? a : b;
}

double pawl_time_waited(double elapsed, uint32_t messages)
{
    return messages ? least(elapsed / (2.0 * messages), LONGEST_WAIT) : 0;
}

uint16_t pawl_time_stamp(const PawlSession *session)
{
    return (uint16_t)(uint64_t)(session->time * 1000);
}

void pawl_time_sync_hear(TimeSync *sync, const PawlSession *session, uint16_t echo,
                         double host_clock)
{
    uint16_t milliseconds = (uint16_t)(pawl_time_stamp(session) - echo);
    double trip =
        most((milliseconds - (milliseconds < 0x8000 ? 0 : 0x10000)) / 1000.0, -LONGEST_WAIT);
    sync->shortest_trip = sync->trips++ ? least(sync->shortest_trip, trip) : trip;
    if (host_clock > 0 && host_clock >= sync->host_clock) {
        sync->host_clock = host_clock;
        sync->has_news = true;
    }
}

/* One message that was held up says little about the link. */
static void measure_round_trip(TimeSync *sync, double waited)
{
    double sample = least(sync->shortest_trip - waited,
                          sync->has_round_trip ? 2 * most(sync->round_trip, 0) + 0.1 : 1);
    sync->round_trip += (sample - sync->round_trip) * (sync->has_round_trip ? SMOOTHING : 1);
    sync->has_round_trip = true;
}

void pawl_time_sync_advance(TimeSync *sync, PawlSession *session, double elapsed)
{
    double waited = pawl_time_waited(elapsed, sync->trips);
    if (sync->trips) {
        measure_round_trip(sync, waited);
    }
    double round_trip = most(sync->round_trip, 0);
    session->status.ping = (uint32_t)(round_trip * 1000 + 0.5);
    bool is_running = session->clock > 0;
    if (is_running) {
        double steps = elapsed * session->steps_per_second;
        double eased = sync->behind * least(elapsed / EASE_SECONDS, 1);
        eased = most(least(eased, MOST_FASTER * steps), -MOST_SLOWER * steps);
        session->clock += steps + eased;
        sync->behind -= eased;
    }
    if (sync->has_news) {
        double target = sync->host_clock + (round_trip / 2 + waited) * session->steps_per_second;
        double behind = target - session->clock;
        if (!is_running || behind > JUMP_STEPS || behind < -JUMP_STEPS) {
            session->clock = most(target, session->timeline->now);
            sync->behind = target - session->clock;
        } else {
            sync->behind += (behind - sync->behind) * SMOOTHING;
        }
    }
    sync->has_news = false;
    sync->trips = 0;
}
