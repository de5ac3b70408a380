/* Who killed whom in a match, and the score table. */
#include "parts.h"

#include <math.h>
#include <stdlib.h>

enum {
    BLAME_STEPS = 3 * PAWL_STEPS_PER_SECOND, /* for which a hit earns a death by lava or a fall */
    MOST_FRAGS = 1000000,
};

PAWL_DEFINE_EVENT_FULL(shooter_kill_event, ShooterKill, "kill", 4 * PAWL_MAX_PLAYERS, NULL);

void shooter_award_frags(PawlSim *sim, PawlEntity player, int32_t frags)
{
    ShooterContender *contender = pawl_get(sim, player, &shooter_contender_component);
    if (contender && pawl_sim_outcome(sim) == PAWL_PLAYING &&
        abs(contender->frags + frags) <= MOST_FRAGS) {
        contender->frags += frags;
    }
}

static bool is_another_player(const PawlSim *sim, PawlEntity self, PawlEntity other)
{
    return pawl_seat_of(sim, other) != PAWL_NO_SEAT && !pawl_entity_equal(self, other);
}

static void report_death(PawlSim *sim, PawlEntity victim, ShooterContender *contender,
                         const PawlDamage *damage)
{
    bool opponents = shooter_mode(sim) == SHOOTER_DEATHMATCH;
    bool by_player = pawl_seat_of(sim, damage->source) != PAWL_NO_SEAT;
    bool driven = opponents && !by_player && is_another_player(sim, victim, contender->attacker) &&
                  pawl_sim_steps(sim) - contender->attacked_at <= BLAME_STEPS;
    PawlEntity killer = driven ? contender->attacker : damage->source;
    if (is_another_player(sim, victim, killer)) {
        shooter_award_frags(sim, killer, opponents ? 1 : -1);
    } else if (opponents) {
        shooter_award_frags(sim, victim, -1);
    }
    contender->deaths += pawl_sim_outcome(sim) == PAWL_PLAYING;
    contender->attacker = (PawlEntity){0};
    const ShooterRoster *roster = shooter_roster(sim);
    uint32_t weapon = damage->tag - 1;
    PAWL_EMIT(
        sim, shooter_kill_event,
        {.victim = victim,
         .killer = killer,
         .victim_seat = pawl_seat_of(sim, victim),
         .killer_seat = pawl_seat_of(sim, killer),
         .weapon = by_player && weapon < roster->weapon_count ? &roster->weapons[weapon] : NULL});
}

static void hurt(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage)
{
    ShooterContender *contender = row;
    if (pawl_seat_of(sim, self) == PAWL_NO_SEAT) {
        return; /* a state from a save or a host may call anything a contender */
    }
    contender->hurt_at = pawl_sim_steps(sim);
    if (!pawl_is_alive(sim, self)) {
        report_death(sim, self, contender, damage);
    } else if (is_another_player(sim, self, damage->source)) {
        contender->attacker = damage->source;
        contender->attacked_at = pawl_sim_steps(sim);
    }
}

static const PawlField contender_fields[] = {
    PAWL_FIELD_ENTITY(ShooterContender, attacker),
    PAWL_FIELD(ShooterContender, attacked_at, PAWL_U32),
    PAWL_FIELD(ShooterContender, hurt_at, PAWL_U32),
    PAWL_FIELD_RANGE(ShooterContender, frags, PAWL_I32, -MOST_FRAGS, MOST_FRAGS),
    PAWL_FIELD(ShooterContender, deaths, PAWL_U32),
};
static const PawlRowType contender_type = PAWL_ROW_TYPE(ShooterContender, contender_fields);
/* A brain hears of every hit, whatever dealt it. */
static const PawlBrain contender_brain = {.hurt = hurt};

const PawlComponent shooter_contender_component = {.name = "shooter_contender",
                                                   .type = &contender_type,
                                                   .brain = &contender_brain,
                                                   .capacity = PAWL_MAX_PLAYERS};

static bool ranks_above(ShooterScore a, ShooterScore b)
{
    return a.frags != b.frags ? a.frags > b.frags : a.deaths < b.deaths;
}

static void insert_score(ShooterScoreboard *board, ShooterScore score)
{
    uint32_t at = board->count++;
    for (; at > 0 && ranks_above(score, board->rows[at - 1]); at--) {
        board->rows[at] = board->rows[at - 1];
    }
    board->rows[at] = score;
}

ShooterScoreboard shooter_scoreboard(const PawlSim *sim)
{
    PAWL_STANDARD_FLOATS;
    ShooterScoreboard board = {.frag_limit = PAWL_NO_LIMIT, .seconds_left = INFINITY};
    for (uint32_t seat = 0; seat < PAWL_MAX_PLAYERS; seat++) {
        const ShooterContender *row =
            pawl_get(sim, pawl_player(sim, seat), &shooter_contender_component);
        if (row) {
            insert_score(&board,
                         (ShooterScore){.seat = seat, .frags = row->frags, .deaths = row->deaths});
        }
    }
    for (uint32_t i = 0; i < board.count; i++) {
        bool ties = i > 0 && board.rows[i].frags == board.rows[i - 1].frags;
        board.rows[i].place = ties ? board.rows[i - 1].place : i + 1;
    }
    board.leader = board.count && board.rows[1].place != 1 ? board.rows[0].seat : PAWL_NO_SEAT;
    if (shooter_mode(sim) == SHOOTER_DEATHMATCH) {
        const PawlMatchOptions *options = &pawl_sim_desc(sim)->match;
        uint32_t seconds = options->time_limit ? options->time_limit : SHOOTER_TIME_LIMIT;
        board.frag_limit = options->score_limit ? options->score_limit : SHOOTER_FRAG_LIMIT;
        if (seconds != PAWL_NO_LIMIT) {
            board.seconds_left = pawl_max((float)seconds - shooter_seconds_played(sim), 0);
        }
    }
    return board;
}
