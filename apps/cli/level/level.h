/* The commands that speak the shooter's vocabulary. */
#ifndef CLI_LEVEL_H
#define CLI_LEVEL_H

#include <pawl/game/kinds.h>

#include <popt.h>

int level_check(int argc, char **argv);
int level_map(int argc, char **argv);
int level_play(int argc, char **argv);

/* --allow-kind. The names must outlive the kinds. */
struct poptOption allow_kind_option(char ***allowed);
PawlKinds *kinds_allowing(char **allowed);
void free_allowed(char **allowed);

#endif
