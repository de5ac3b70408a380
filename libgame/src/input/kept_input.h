/* What a seat keeps of an input: all but the occupant, which only a match has. */
#ifndef PAWL_INPUT_KEPT_INPUT_H
#define PAWL_INPUT_KEPT_INPUT_H

#include <pawl/game/input.h>

typedef uint32_t KeptInput[offsetof(PawlInput, occupant) / sizeof(uint32_t)];

extern const PawlRowType pawl_kept_input_type;

#endif
