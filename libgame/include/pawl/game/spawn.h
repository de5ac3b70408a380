/* Spawning a kind while playing, from a template: a named kind with its properties.
 *
 *     pawl_kinds_add_template(kinds, &(PawlTemplate){
 *         .name = "anvil", .kind = "crate", .properties = "{\"mass\": 200}"});
 *
 *     PawlEntity anvil = pawl_spawn(sim, "anvil", pawl_vec3(0, 9, 0), 0);
 *
 * The entity is then viewed, saved, replayed and rolled back like one of the level's own. Saves
 * refer to its template by name. */
#ifndef PAWL_GAME_SPAWN_H
#define PAWL_GAME_SPAWN_H

#include <pawl/game/kinds.h>

PAWL_BEGIN_DECLS

typedef struct PawlTemplate {
    const char *name;       /* NULL: that of its kind */
    const char *kind;       /* the name of a kind, registered before or after */
    const char *properties; /* a JSON object, as an entity in a level has them; NULL: none */
} PawlTemplate;

/* Replaces any template of the same name. pawl_sim_create checks the properties, where an unknown
 * one is an error, and tries the kind's `spawn` once in the empty level. */
void pawl_kinds_add_template(PawlKinds *kinds, const PawlTemplate *description);

/* Not added by pawl_kinds_add_standard. It lets a level declare templates, which replace the game's
 * of the same name:
 *
 *     {"type": "template", "name": "anvil", "kind": "crate", "properties": {"mass": 500}} */
extern const PawlKind pawl_template_kind;

/* Call it in a step or between steps; it never allocates. `at` and `yaw` mean what they do in a
 * level. If there is no such template or no room, or `at` is out of range, counts a refusal and
 * returns null. In a simulation without actors, an actor gives null and no refusal. */
PawlEntity pawl_spawn(PawlSim *sim, const char *name, PawlVec3 at, float yaw);

/* The name of the template that the entity was spawned from, or NULL. */
const char *pawl_entity_template(const PawlSim *sim, PawlEntity entity);

PAWL_END_DECLS

#endif
