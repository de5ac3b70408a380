#include "level.h"

#include <shooter/rules.h>

#include <stdlib.h>

struct poptOption allow_kind_option(char ***allowed)
{
    return (struct poptOption){
        "allow-kind", 0, POPT_ARG_ARGV,
        allowed,      0, "accept an entity type of another game; may be repeated",
        "NAME"};
}

PawlKinds *kinds_allowing(char **allowed)
{
    PawlKinds *kinds = shooter_kinds_create(NULL);
    for (char **name = allowed; name && *name; name++) {
        pawl_kinds_allow(kinds, *name);
    }
    return kinds;
}

void free_allowed(char **allowed)
{
    for (char **name = allowed; name && *name; name++) {
        free(*name);
    }
    free(allowed);
}
