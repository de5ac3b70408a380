/* What the level commands have in common. */
#ifndef PAWL_TOOL_LEVELS_H
#define PAWL_TOOL_LEVELS_H

#include "commands.h"

/* --allow-kind. The kinds must not be used once the names are freed. */
struct poptOption pawl_tool_allow_option(char ***names);
void pawl_tool_allow_kinds(const Tool *tool, char **names);

/* --difficulty. Without it, `name` stays NULL and the game's own is read. */
struct poptOption pawl_tool_difficulty_option(const char **name);
PawlDifficulty pawl_tool_read_difficulty(const Tool *tool, const char *name,
                                         PawlArguments *arguments);

PawlProof *pawl_tool_prove(const Tool *tool, const PawlLevel *level, PawlDifficulty difficulty,
                           PawlIssues *issues);

#endif
