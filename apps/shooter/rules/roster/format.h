/* The roster file as tables of keys, which drive its reader and its schema. */
#ifndef SHOOTER_ROSTER_FORMAT_H
#define SHOOTER_ROSTER_FORMAT_H

#include <shooter/roster.h>

#include <pawl/core/json.h>

enum { LONGEST_NAME = 31, LONGEST_TEXT = 63 };

/* With the C type of the member that each is read into. */
typedef enum RosterType {
    ROSTER_NUMBER,  /* float, from `low` to `high` */
    ROSTER_COUNT,   /* uint32_t, likewise */
    ROSTER_FLAG,    /* bool */
    ROSTER_TEXT,    /* const char *; one of `choices`, if there are any */
    ROSTER_FILE,    /* const char *; it cannot lead out of the folder that it is sought in */
    ROSTER_COLOR,   /* uint32_t, from "#rrggbb" */
    ROSTER_CHOICE,  /* an enum, by `choices` */
    ROSTER_ID,      /* uint32_t, from a name in `list` */
    ROSTER_OBJECT,  /* a struct, by `keys` */
    ROSTER_OBJECTS, /* an array of up to `high` structs, and a uint32_t at `count_offset` */
} RosterType;

typedef enum RosterListId {
    ROSTER_LOOKS,
    ROSTER_AMMO,
    ROSTER_WEAPONS,
    ROSTER_SPECIES,
    ROSTER_LIST_COUNT
} RosterListId;

/* Lists of these end with a zeroed one. */
typedef struct RosterKey {
    const char *name;
    RosterType type;
    size_t offset, size;
    float low, high;
    float fallback;   /* for a number or a count that a new entry leaves out */
    bool required;    /* of a new entry */
    bool is_named;    /* a text or file that a new entry leaves out is the entry's name */
    bool optional;    /* an id that a new entry leaves out is SHOOTER_NONE */
    const char *text; /* for a text that a new entry leaves out */
    const char *const *choices;
    RosterListId list;
    const struct RosterKey *keys;
    size_t count_offset;
} RosterKey;

/* One of a roster's lists. Each entry is a struct whose first member is its name. */
typedef struct RosterList {
    const char *key, *noun;
    const RosterKey *keys;
    size_t entry_size;
    uint32_t limit;
} RosterList;

typedef struct RosterEntries {
    const void *items;
    uint32_t count;
} RosterEntries;

/* format.c */
extern const RosterList shooter_roster_lists[ROSTER_LIST_COUNT];
extern const RosterKey shooter_difficulties_keys[]; /* of a ShooterRoster */
extern const RosterKey shooter_attack_keys[], shooter_move_keys[];
extern const RosterKey shooter_loadout_keys[]; /* but for weapons and ammunition */

/* roster.c */
RosterEntries shooter_roster_entries(const ShooterRoster *roster, RosterListId list);
const char *shooter_entry_name(const ShooterRoster *roster, RosterListId list, uint32_t id);
uint32_t shooter_find_entry(const ShooterRoster *roster, RosterListId list, const char *name);

/* read.c: these report what is wrong to the document's issues. */
/* Makes the file's changes to `roster`, whose lists are then in the arena. */
void shooter_read_roster(const PawlJson *root, ShooterRoster *roster, PawlArena *arena);
void shooter_read_loadout(const PawlJson *object, const ShooterRoster *roster,
                          ShooterLoadout *loadout);

#endif
