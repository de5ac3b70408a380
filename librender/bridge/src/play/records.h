/* What is kept of a player across all games: best times, the hints that have been shown, and how
 * much rationed rewinding each attempt at a level has spent. */
#ifndef PAWL_BRIDGE_RECORDS_H
#define PAWL_BRIDGE_RECORDS_H

#include "saver.h"

#include <pawl/render/settings.h>

#define RECORDS_FILE "records.json"
#define ATTEMPTS_KEPT 32

typedef struct Attempt {
    int64_t id;
    uint32_t rewound_steps;
} Attempt;

/* Zeroed, it is closed. It points into itself, so it must stay where it is. */
typedef struct Records {
    Saver *saver; /* which shares the data folder, and reports the faults */
    PawlSettings file;
    struct json_t *times, *hints;
    Attempt attempts[ATTEMPTS_KEPT]; /* the latest first */
    bool changed, failed;
} Records;

/* They start empty. */
void pawl_records_open(Records *records, Saver *saver);
void pawl_records_load(Records *records);
void pawl_records_close(Records *records);
/* Writes any change. */
void pawl_records_save(Records *records);

/* In seconds; 0 if there is none. `level` is a PawlSavePoint's `level_stem`. */
float pawl_records_best_time(const Records *records, const char *level, PawlDifficulty difficulty);
/* Keeps the time, and returns true, if it is the best. */
bool pawl_records_offer_time(Records *records, const char *level, PawlDifficulty difficulty,
                             float seconds);

bool pawl_records_has_hint(const Records *records, const char *key);
void pawl_records_add_hint(Records *records, const char *key);

/* Gives the run and the records whichever has spent more of its attempt's ration. */
void pawl_records_settle_rewinding(Records *records, PawlRun *run);

#endif
