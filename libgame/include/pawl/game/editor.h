/* What a map editor such as TrenchBroom needs: any level as a .map, and a game's kinds as entity
 * definitions. docs/trenchbroom.md describes both. */
#ifndef PAWL_GAME_EDITOR_H
#define PAWL_GAME_EDITOR_H

#include <pawl/game/level.h>

PAWL_BEGIN_DECLS

/* A line near the top of what pawl_level_write_map writes. An editor drops it on saving. */
#define PAWL_WRITTEN_MAP_MARK "// Written by Pawl from a level"

/* Appends the level in the Valve 220 format, with kinds' own names as its classes. `game` is the
 * name by which an editor picks its configuration. Fails, with the path of the fault, on what
 * pawl_level_write refuses and on what a .map cannot spell. */
bool pawl_level_write_map(const PawlLevel *level, const char *game, PawlBuffer *map,
                          PawlError *error);

/* Appends an FGD file with a class for each kind and alias, but for any whose name is not a word.
 */
void pawl_kinds_write_fgd(const PawlKinds *kinds, PawlBuffer *fgd);

PAWL_END_DECLS

#endif
