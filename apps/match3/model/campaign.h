/* A whole game as data: its title, languages, chapters and stages. See docs/match3-campaigns.md. */
#ifndef CAMPAIGN_H
#define CAMPAIGN_H

#include "game_key.h"

#include <pawl/core/json.h>
#include <pawl/match3.h>

enum { CAMPAIGN_VERSION = 1, MOST_CHAPTERS = 50, MOST_LANGUAGES = 16, MOST_EMBLEMS = 5 };

typedef enum Daylight {
    DAYLIGHT_NONE,
    DAYLIGHT_MORNING,
    DAYLIGHT_GOLDEN,
    DAYLIGHT_DUSK,
    DAYLIGHT_NIGHT,
} Daylight;

/* Names and tips are keys of phrases. A picture that is not given is NULL. */
typedef struct Chapter {
    const char *name, *map, *backdrop, *music;
    Daylight light;
    int first, count; /* of its stages */
} Chapter;

/* What the map and the goal card need of a stage's file. */
typedef struct StageOutline {
    const char *name; /* NULL until it is read */
    const char *elements[PAWL_STAGE_MAX_ELEMENTS];
    size_t element_count;
    bool has_portals, has_stars;
} StageOutline;

typedef struct CampaignStage {
    const char *file;
    const char *tip; /* may be NULL */
    bool guide;      /* its first move is shown */
    int reward;      /* the booster that its first win earns */
    int chapter;
    StageOutline outline;
} CampaignStage;

typedef struct Campaign {
    PawlPath folder;
    const char *assets; /* the game's, where what the folder lacks is sought */
    const char *id, *title, *backdrop, *music;
    const char *emblems[MOST_EMBLEMS];
    const char *languages[MOST_LANGUAGES + 1]; /* ends with NULL */
    int emblem_count;                          /* -1 if the menu keeps its own */
    int language_count, chapter_count, stage_count;
    Chapter chapters[MOST_CHAPTERS];
    CampaignStage stages[MOST_STAGES + 1]; /* by number, from 1 */
    PawlArena arena;
} Campaign;

/* Whether the file is meant as a campaign, and not as a stage. */
bool campaign_is_file(const char *path);
/* After a failure it is in English and has no stage. Free it either way. */
bool campaign_load(Campaign *campaign, const char *path, const char *assets, PawlIssues *issues);
void campaign_free(Campaign *campaign);

/* Seeks the file in the campaign's folder and then among the game's assets. If it is in neither,
 * returns false and gives the first path. */
bool campaign_find(const Campaign *campaign, const char *file, PawlPath *path);
PawlPath campaign_stage_path(const Campaign *campaign, int number);
const Chapter *campaign_chapter_of(const Campaign *campaign, int number);
/* Reads the stage's file the first time. */
const StageOutline *campaign_outline(Campaign *campaign, int number);
/* Whether no earlier stage has the element of this name or, given NULL, a portal. */
bool campaign_introduces(Campaign *campaign, int number, const char *element);

#endif
