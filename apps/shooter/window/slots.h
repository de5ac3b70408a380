/* One game's saves, in the player's data folder. It suits any game.
 *
 * Nothing of worth is written over: earlier quick saves are kept, so is the autosave of a game that
 * the player went back from, and a file that cannot be read is set aside. */
#ifndef SLOTS_H
#define SLOTS_H

#include "saved_game.h"

#define AUTO_SAVE "continue.json"
#define SAFE_SAVE "safe.json" /* the autosave before the last that were made in danger */
#define QUICK_SAVE "quick.json"
#define LEVEL_STARTS "levels"
#define SLOTS_OF_FILES "files"
/* Among a PawlDataFolderDesc's entries. */
#define SLOTS_ENTRIES                                                                              \
    AUTO_SAVE, SAFE_SAVE, QUICK_SAVE, "quick-2.json", "quick-3.json", "attempt.json",              \
        "earlier.json", "earlier-2.json", "earlier-3.json", LEVEL_STARTS, SLOTS_OF_FILES
#define MOST_LISTED 9
/* Going back by no more than this is trying again; by more, it is leaving a game. */
#define SECONDS_OF_AN_ATTEMPT 60

typedef struct Refusal {
    uint64_t file;
    PawlError fault;
} Refusal;

typedef struct Slots {
    PawlDataFolder *data;
    char prefix[128];             /* of the files' names there; "" for the game as a whole */
    Refusal refused[MOST_LISTED]; /* saves that would not load, the latest first */
} Slots;

typedef struct Slot {
    char name[272];    /* of the file, without the slots' prefix */
    const char *label; /* "Quick save"; NULL for the start of a level */
    bool exists, readable;
    PawlError fault; /* why it exists but is not readable */
    Place place;
    int64_t written; /* Unix time in nanoseconds */
} Slot;

typedef struct SlotList {
    Slot items[MOST_LISTED];
    size_t count;
} SlotList;

/* Gives the slots that belong to one level's file; with NULL, those of the game as a whole. */
void slots_choose(Slots *slots, const char *level_file);
PawlPath slots_path(const Slots *slots, const char *name);

Slot slots_look(const Slots *slots, const char *name);
/* The autosave or, if that cannot be read, the newest save that can. */
Slot slots_latest(const Slots *slots);
/* Whether slots_list would find any, without reading them. */
bool slots_any(const Slots *slots);
/* All that exist, but for the starts of levels. */
void slots_list(const Slots *slots, SlotList *list);
/* The readable ones, in order of their files' names. */
void slots_list_level_starts(const Slots *slots, SlotList *list);
/* Notes that a save would not load, so that it counts as unreadable. */
void slots_refuse(Slots *slots, const char *name, const PawlError *fault);

/* After a failure the slots are as they were. A file that was set aside is told as a warning. */
bool slots_write_quick(const Slots *slots, const PawlBuffer *text, PawlIssues *issues);
bool slots_write(const Slots *slots, const char *name, const PawlBuffer *text, PawlIssues *issues);
/* `place` is that of `text`. `went_back`: its game does not follow from the one it replaces. */
bool slots_write_auto(const Slots *slots, const PawlBuffer *text, const Place *place,
                      bool went_back, PawlIssues *issues);

/* pawl_data_folder_set_aside, which also tells of it among the issues, as a warning. */
bool set_aside(PawlDataFolder *data, const char *name, PawlIssues *issues, PawlError *error);

#endif
