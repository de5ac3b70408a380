/* What the kinds that act on whoever is inside them share. */
#ifndef PAWL_KINDS_VOLUME_H
#define PAWL_KINDS_VOLUME_H

#include <pawl/game/standard.h>

extern const char *const pawl_affects_names[];

/* clang-format off */
#define VOLUME_PROPERTIES \
    {.name = "size", .type = PAWL_PROPERTY_SIZE, .required = true}, \
    {.name = "affects", .type = PAWL_PROPERTY_STRING, .choices = pawl_affects_names}
/* clang-format on */

/* Adds the component, and a sensor for those that it `affects`. */
void pawl_volume_add(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def,
                     const PawlComponent *component);
void pawl_volume_describe(const PawlEntityDef *def, PawlLogic *logic);
/* A `validate` for a kind that is only a box. */
void pawl_volume_validate(PawlCheck *check, const PawlEntityDef *def);

#endif
