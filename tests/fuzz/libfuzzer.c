/* libFuzzer's entry points. PAWL_FUZZ names the target; with none, the names are listed.
 * PAWL_FUZZ_SEED names a file to put the target's seed in first. */
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const Target *target;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    const char *name = getenv("PAWL_FUZZ");
    for (size_t i = 0; (target = target_at(i)) && !(name && strcmp(name, target->name) == 0); i++) {
        if (!name) {
            puts(target->name);
        }
    }
    if (!target) {
        exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    const char *path = getenv("PAWL_FUZZ_SEED");
    if (path) {
        PawlBuffer seed = {0};
        PawlError error;
        target_seed(target, &seed);
        insist(pawl_file_write(path, seed.data, seed.size, &error), &error);
        pawl_buffer_free(&seed);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    target->run((const char *)bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    PawlRandom random = {seed};
    PawlBuffer changed = {0};
    if (pawl_random_below(&random, 4) &&
        mutate_json((const char *)bytes, size, &random, &changed) && changed.size <= room) {
        size = changed.size;
        memcpy(bytes, changed.data, size);
    } else {
        size = LLVMFuzzerMutate(bytes, size, room);
    }
    pawl_buffer_free(&changed);
    return size;
}
