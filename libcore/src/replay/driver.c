#include "driver.h"

static bool check_stepper(const PawlStepper *stepper, PawlError *error)
{
    if (!stepper->state || !stepper->input_type || !stepper->step) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "a stepper needs a state, an input type and a step function");
    }
    if ((uint64_t)stepper->players * stepper->input_type->size > PAWL_MAX_INPUT_SIZE) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                         "%u rows of %s are over the limit of %d bytes of input a step",
                         stepper->players, stepper->input_type->name, PAWL_MAX_INPUT_SIZE);
    }
    return pawl_row_type_check(stepper->input_type, error);
}

void *pawl_driver_create(const PawlStepper *stepper, size_t size, PawlError *error)
{
    PawlStepper own = *stepper;
    own.game = own.game ? own.game : "";
    own.players = own.players ? own.players : 1;
    if (!check_stepper(&own, error)) {
        return NULL;
    }
    const PawlAllocator *allocator = pawl_state_allocator(own.state);
    Driver *driver = pawl_alloc(allocator, 1, size);
    if (!driver) {
        pawl_fail_memory(error);
        return NULL;
    }
    *driver = (Driver){own, allocator, own.players * own.input_type->size};
    return driver;
}
