/* The commands that speak the shooter's vocabulary. */
#ifndef CLI_LEVEL_H
#define CLI_LEVEL_H

#include <pawl/cli.h>
#include <pawl/game/kinds.h>

int level_check(const PawlInvocation *invocation);
int level_map(const PawlInvocation *invocation);
int level_play(const PawlInvocation *invocation);

/* --allow-kind. The names must outlive the kinds. */
struct poptOption allow_kind_option(char ***allowed);
PawlKinds *kinds_allowing(char **allowed);
void free_allowed(char **allowed);

#endif
