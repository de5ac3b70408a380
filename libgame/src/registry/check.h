/* Checking one entity against its kind. */
#ifndef PAWL_LEVEL_CHECK_H
#define PAWL_LEVEL_CHECK_H

#include "names.h"

struct PawlCheck {
    const PawlLevel *level;
    const PawlKinds *kinds;
    const PawlEntityDef *def; /* NULL for the keys at the top of the level */
    const char *path; /* of `def`, if it is a template and so not among the level's entities */
    const PawlKind *kind;
    const void *content;     /* the game's own */
    const LevelNames *names; /* NULL: references are not checked */
    PawlIssues *issues;      /* NULL: errors are only counted */
    size_t errors;
    size_t suggestions; /* made so far; each costs a pass over all names */
    bool is_target;     /* another entity names this one */
    bool strict;        /* an unknown key is an error */
};

/* Every kind accepts these. */
extern const PawlProperty pawl_drawing_properties[];
/* Every level accepts these at its top, and keeps them in `extras`. */
extern const PawlProperty pawl_atmosphere_properties[];

/* Checks `check->def`, and returns whether it has no error. */
bool pawl_check_entity(PawlCheck *check, const PawlKind *kind);

/* Checks what a template spawns. Returns its kind, or NULL if there is an error. */
const PawlKind *pawl_check_template(PawlCheck *check, const PawlEntityDef *declared,
                                    const char *path);
void pawl_check_report_unknown_kind(PawlCheck *check, const char *property, const char *name);

/* In a level of version 1, makes dormant the properties that the game has only from version 2.
 * Only the first call writes to the level. */
void pawl_level_hide_newer_keys(const PawlLevel *level, const PawlKinds *kinds);

/* Checks the keys at the top of the level that the format does not know. */
void pawl_check_extras(PawlCheck *check, const PawlProperty *properties);

#define YAW_LOOKS_LIKE_DEGREES                                                                     \
    "a yaw of %g looks like degrees, but angles are in radians: write %.4f"

enum { BRIGHTEST_COLOR = 4 };

/* The end of a message that says why a colour looks wrong, or NULL if it does not. */
const char *pawl_color_mistake(PawlVec3 color, float brightest);

#endif
