#include "../state/block.h"
#include "driver.h"

#include <pawl/core/sync_check.h>

struct PawlSyncCheck {
    Driver driver;
    SyncCheckLink sync_check;
    PawlState *before, *first_run;
    uint64_t steps;
    PawlSyncFault fault; /* its step is 0 while there is none */
};

PawlSyncCheck *pawl_sync_check_create(const PawlStepper *stepper, PawlError *error)
{
    PawlSyncCheck *check = pawl_driver_create(stepper, sizeof *check, error);
    if (check && (!(check->before = pawl_state_clone(stepper->state, error)) ||
                  !(check->first_run = pawl_state_clone(stepper->state, error)))) {
        pawl_sync_check_destroy(check);
        return NULL;
    }
    if (check) {
        check->sync_check = (SyncCheckLink){
            .state = stepper->state, .plain = *stepper, .checked = pawl_sync_check_stepper(check)};
        pawl_state_link_sync_check(stepper->state, &check->sync_check);
    }
    return check;
}

void pawl_sync_check_destroy(PawlSyncCheck *check)
{
    if (check) {
        if (check->sync_check.state) {
            pawl_state_link_sync_check(check->sync_check.state, NULL);
        }
        pawl_state_destroy(check->before);
        pawl_state_destroy(check->first_run);
        pawl_free(check->driver.allocator, check);
    }
}

/* The run without events goes first, since a restore drops events. */
static void step_twice(void *user, const void *inputs, bool again)
{
    PawlSyncCheck *check = user;
    PawlState *live = check->driver.stepper.state;
    pawl_state_copy(check->before, live);
    driver_step(&check->driver, inputs, true);
    pawl_state_copy(check->first_run, live);
    pawl_state_copy(live, check->before);
    driver_step(&check->driver, inputs, again);
    check->steps += !again || !check->steps;
    if (!check->fault.step && pawl_state_diff(check->first_run, live, &check->fault.difference)) {
        check->fault.step = check->steps;
    }
}

PawlStepper pawl_sync_check_stepper(PawlSyncCheck *check)
{
    return driver_wrap(&check->driver, step_twice);
}

const PawlSyncFault *pawl_sync_check_fault(const PawlSyncCheck *check)
{
    return check->fault.step ? &check->fault : NULL;
}
