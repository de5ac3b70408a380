#include "targets.h"

#include "support.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef HEADLESS
const Target app_targets[] = {{0}};
#endif

const Target *target_at(size_t index)
{
    const Target *lists[] = {content_targets, restore_targets, session_targets, app_targets};
    for (size_t i = 0; i < PAWL_COUNT(lists); i++) {
        for (const Target *target = lists[i]; target->name; target++) {
            if (index-- == 0) {
                return target;
            }
        }
    }
    return NULL;
}

void target_seed(const Target *target, PawlBuffer *bytes)
{
    PawlError error;
    if (target->seed_file) {
        insist(pawl_file_read(source_path(target->seed_file).text, bytes, &error), &error);
    } else {
        target->make_seed(bytes);
    }
}

void write_scratch_file(const char *name, const char *bytes, size_t size)
{
    FILE *file = fopen(scratch_path(name).text, "wb");
    insist(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
           &(PawlError){.message = "cannot write a scratch file"});
}

void insist(bool ok, const PawlError *error)
{
    if (!ok) {
        fprintf(stderr, "fault: %s: %s\n", error->path, error->message);
        abort();
    }
}
