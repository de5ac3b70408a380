/* What puts the parts of a simulation together. */
#ifndef PAWL_RUNTIME_RUNTIME_H
#define PAWL_RUNTIME_RUNTIME_H

#include "actors/actors.h"

/* capacity.c: the most pairs of sensor and visitor that the level's own entities can make. */
uint32_t pawl_level_most_overlaps(const PawlSimDesc *desc, const Content *content);
/* The contacts that its crates may need beyond physics' usual share. */
uint32_t pawl_level_extra_contacts(const PawlSimDesc *desc, const Content *content);

#endif
