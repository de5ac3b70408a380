/* How each level of a campaign went, for its totals.
 *
 *     static void take_tally(const PawlSim *sim, PawlTally *tally)
 *     {
 *         tally->counts[0] = (PawlCount){.done = stars_found(sim), .total = stars(sim)};
 *     }
 *     const PawlTallyDesc desc = {.names = {"stars"}, .take = take_tally}; */
#ifndef PAWL_BRIDGE_RESULTS_H
#define PAWL_BRIDGE_RESULTS_H

#include <pawl/core/json.h>
#include <pawl/game/sim.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_TALLY_COUNTS 4
#define PAWL_MAX_RESULTS 32

typedef struct PawlCount {
    uint32_t done, total;
} PawlCount;

typedef struct PawlTally {
    float seconds;
    PawlCount counts[PAWL_MAX_TALLY_COUNTS];
} PawlTally;

/* Zeroed, only time is counted. */
typedef struct PawlTallyDesc {
    const char *names[PAWL_MAX_TALLY_COUNTS]; /* in lower case; they are keys in saves too */
    /* The tally comes with the time of the steps taken, which the game may replace. */
    void (*take)(const PawlSim *sim, PawlTally *tally);
} PawlTallyDesc;

typedef struct PawlLevelResult {
    char name[64];
    PawlDifficulty difficulty;
    PawlTally tally;
} PawlLevelResult;

/* Zeroed, it is empty. */
typedef struct PawlResults {
    PawlLevelResult levels[PAWL_MAX_RESULTS];
    uint32_t count;
    bool lacks_earlier; /* the game comes from a save that kept no results */
} PawlResults;

PawlTally pawl_tally(const PawlTallyDesc *desc, const PawlSim *sim);
/* Adds the simulation's level. When it is full, the two oldest become one. */
void pawl_results_add(PawlResults *results, const PawlTallyDesc *desc, const PawlSim *sim);
PawlTally pawl_results_total(const PawlResults *results);

/* A new jansson object; NULL if out of memory. */
struct json_t *pawl_results_write(const PawlResults *results, const PawlTallyDesc *desc);
void pawl_results_read(PawlResults *results, const PawlTallyDesc *desc, const PawlJson *place);

typedef struct PawlTimeText {
    char text[16];
} PawlTimeText;

/* "3:07", or "1:03:07". */
PawlTimeText pawl_time_text(float seconds);

PAWL_END_DECLS

#endif
