/* One game's saves, in the player's data folder.
 *
 *     PawlSaveSlots slots = {.data = &host->data};
 *     pawl_save_slots_write_quick(&slots, &text, &issues);
 *     PawlSaveSlot latest = pawl_save_slots_latest(&slots);
 *
 * Progress is never simply overwritten: earlier quick saves are kept, so is the autosave of a game
 * that the player went back from, and a file that cannot be read is renamed. */
#ifndef PAWL_BRIDGE_SAVE_SLOTS_H
#define PAWL_BRIDGE_SAVE_SLOTS_H

#include <pawl/bridge/saved_game.h>
#include <pawl/core/data_folder.h>

PAWL_BEGIN_DECLS

#define PAWL_AUTO_SAVE "continue.json"
#define PAWL_SAFE_SAVE "safe.json" /* the last safe autosave, kept when one is made in danger */
#define PAWL_QUICK_SAVE "quick.json"
#define PAWL_LEVEL_STARTS_FOLDER "levels"
#define PAWL_FILE_SAVES_FOLDER "files"
#define PAWL_NAMED_SAVES_FOLDER "saves"
#define PAWL_LEVEL_TEXTS_FOLDER "level-texts"
/* List these among the data folder's entries. */
#define PAWL_SAVE_ENTRIES                                                                          \
    PAWL_AUTO_SAVE, PAWL_SAFE_SAVE, PAWL_QUICK_SAVE, "quick-2.json", "quick-3.json",               \
        "attempt.json", "earlier.json", "earlier-2.json", "earlier-3.json",                        \
        PAWL_LEVEL_STARTS_FOLDER, PAWL_FILE_SAVES_FOLDER, PAWL_NAMED_SAVES_FOLDER,                 \
        PAWL_LEVEL_TEXTS_FOLDER
#define PAWL_MAX_LISTED_SAVES 9
/* Going back by no more than this counts as a retry; by more, as leaving a game. */
#define PAWL_RETRY_SECONDS 60

typedef struct PawlRefusedSave {
    uint64_t file;
    PawlError fault;
} PawlRefusedSave;

/* Set `data`. There is nothing to free. */
typedef struct PawlSaveSlots {
    PawlDataFolder *data;
    char prefix[128]; /* of the files' names; empty for the campaign */
    PawlRefusedSave refused[PAWL_MAX_LISTED_SAVES]; /* the latest first */
    /* The autosave as last written, so that the next need not read it. */
    uint64_t autosave_file;
    PawlSavePoint autosave_point;
} PawlSaveSlots;

typedef struct PawlSaveSlot {
    char name[272];    /* of the file, without the slots' prefix */
    const char *label; /* "Quick save", when it comes from pawl_save_slots_list */
    bool exists, readable;
    PawlError fault; /* why it exists but is not readable */
    PawlSavePoint point;
    int64_t written; /* Unix time in nanoseconds */
} PawlSaveSlot;

typedef struct PawlSaveList {
    PawlSaveSlot items[PAWL_MAX_LISTED_SAVES];
    size_t count;
    size_t next; /* the `first` that lists those that did not fit; 0 if all did */
} PawlSaveList;

/* Switches to the slots that belong to one level's file; with NULL, to the campaign's. */
void pawl_save_slots_choose(PawlSaveSlots *slots, const char *level_file);
PawlPath pawl_save_slots_path(const PawlSaveSlots *slots, const char *name);
/* The name of the slot for the game as it was on entering a level. */
PawlPath pawl_level_start_slot(const char *level_path);
/* The name of the slot for a save that the player calls this. Any text is safe, and names that
 * differ only in the case of A to Z share one. */
PawlPath pawl_named_slot(const char *text);

PawlSaveSlot pawl_save_slots_get(const PawlSaveSlots *slots, const char *name);
/* The autosave or, if that cannot be read, the newest save that can. */
PawlSaveSlot pawl_save_slots_latest(const PawlSaveSlots *slots);
/* Whether there is any but the starts of levels, without reading them. */
bool pawl_save_slots_any(const PawlSaveSlots *slots);
/* All that exist, except the starts of levels and the named ones. */
void pawl_save_slots_list(const PawlSaveSlots *slots, PawlSaveList *list);
/* The readable ones, in order of their files' names. `first` is 0, or a list's `next`. */
void pawl_save_slots_list_level_starts(const PawlSaveSlots *slots, size_t first,
                                       PawlSaveList *list);
/* The newest first. `first` is as above. */
void pawl_save_slots_list_named(const PawlSaveSlots *slots, size_t first, PawlSaveList *list);
/* Notes that a save would not load, so that it counts as unreadable. */
void pawl_save_slots_refuse(PawlSaveSlots *slots, const char *name, const PawlError *fault);

/* After a failure the slots are as they were. A file that was renamed is reported as a warning. */
bool pawl_save_slots_write(const PawlSaveSlots *slots, const char *name, const PawlBuffer *text,
                           PawlIssues *issues);
bool pawl_save_slots_write_quick(const PawlSaveSlots *slots, const PawlBuffer *text,
                                 PawlIssues *issues);
/* `point` is that of `text`. `went_back`: its game does not follow from the one it replaces. */
bool pawl_save_slots_write_auto(PawlSaveSlots *slots, const PawlBuffer *text,
                                const PawlSavePoint *point, bool went_back, PawlIssues *issues);
bool pawl_save_slots_remove(const PawlSaveSlots *slots, const char *name, PawlError *error);

PAWL_END_DECLS

#endif
