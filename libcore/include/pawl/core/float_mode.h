/* A thread's floating-point mode changes results. A host linked with -ffast-math, or one that loads
 * a library that was, flushes tiny numbers to zero; another may round otherwise or trap. Pawl works
 * in the standard mode of IEEE 754, also while it calls your rules, and then puts the host's back.
 */
#ifndef PAWL_CORE_FLOAT_MODE_H
#define PAWL_CORE_FLOAT_MODE_H

#include <pawl/core/base.h>

PAWL_BEGIN_DECLS

typedef struct PawlFloatMode {
    uint64_t registers; /* 0 if the mode was the standard one */
} PawlFloatMode;

/* Sets the standard mode, and returns the one to go back to. */
PawlFloatMode pawl_float_mode_enter(void);
void pawl_float_mode_leave(const PawlFloatMode *previous);

/* As a block's first statement, it runs the block in the standard mode. Use it in a function of
 * your own that computes state outside a step. */
#define PAWL_STANDARD_FLOATS                                                                       \
    __attribute__((cleanup(pawl_float_mode_leave), unused))                                        \
    const PawlFloatMode pawl_host_float_mode = pawl_float_mode_enter()

PAWL_END_DECLS

#endif
