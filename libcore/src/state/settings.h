/* The settings bound to a block, and comparing them with those of a save, a replay or a delta. */
#ifndef PAWL_STATE_SETTINGS_H
#define PAWL_STATE_SETTINGS_H

#include "wire.h"

#include <pawl/core/json.h>
#include <pawl/core/state.h>

/* A list, in the order bound. */
typedef struct Setting {
    struct Setting *next;
    PawlField field; /* at offset 0, with the setting's name */
    uint32_t version;
    bool has_default;
    uint64_t hash;
    char bytes[]; /* the value, and then the default */
} Setting;

bool pawl_settings_clone(PawlState *to, const PawlState *from, PawlError *error);
void pawl_settings_free(PawlState *state);

/* A new object with a member per setting; NULL if memory runs out. */
struct json_t *pawl_settings_to_json(const PawlState *state);
/* Reports the first of `stored` that is not as in `state`. `what` is the file, such as "save". */
void pawl_settings_compare(const PawlJson *stored, const PawlState *state, const char *what);

#endif
