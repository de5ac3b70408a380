/* What rollback, the sync check, recording and playback have in common: each drives a stepper. */
#ifndef PAWL_REPLAY_DRIVER_H
#define PAWL_REPLAY_DRIVER_H

#include <pawl/core/stepper.h>

typedef struct Driver {
    PawlStepper stepper; /* checked, with its defaults filled in */
    const PawlAllocator *allocator;
    uint32_t input_size; /* bytes per step */
} Driver;

/* Allocates a zeroed struct of `size` bytes that starts with a Driver. NULL on failure. */
void *pawl_driver_create(const PawlStepper *stepper, size_t size, PawlError *error);

static inline void driver_step(const Driver *driver, const void *inputs, bool again)
{
    PAWL_STANDARD_FLOATS;
    driver->stepper.step(driver->stepper.user, inputs, again);
}

/* The same game, stepped by another function. */
static inline PawlStepper driver_wrap(Driver *driver, void (*step)(void *, const void *, bool))
{
    PawlStepper wrapper = driver->stepper;
    wrapper.step = step;
    wrapper.user = driver;
    return wrapper;
}

#endif
