/* Input written down, as JSON Lines:
 *
 *     {"steps":60,"move":[0,1],"look":[0,0],"hold":["jump"],"slot":2}
 *
 * Only `steps` is required. An action is pressed on the first step that holds it. */
#ifndef PAWL_GAME_SCRIPT_H
#define PAWL_GAME_SCRIPT_H

#include <pawl/core/issues.h>
#include <pawl/game/input.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_SCRIPT_STEPS 5184000 /* a day */

typedef struct PawlKinds PawlKinds;
typedef struct PawlScript PawlScript;

/* `kinds` names the actions. Reports every fault and returns NULL if one is an error. Memory comes
 * from the allocator of `issues`, which is required. */
PawlScript *pawl_script_load(const char *path, const PawlKinds *kinds, PawlIssues *issues);
PawlScript *pawl_script_parse(const char *text, size_t size, const PawlKinds *kinds,
                              PawlIssues *issues);
void pawl_script_destroy(PawlScript *script);

/* Returns false after the last step. */
bool pawl_script_next(PawlScript *script, PawlInput *input);

PAWL_END_DECLS

#endif
