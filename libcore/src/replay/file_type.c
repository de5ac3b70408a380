#include "format.h"

#include <pawl/core/output.h>

#include <string.h>

static bool is_replay(const char *head, size_t size)
{
    return size >= SIGNATURE_SIZE && memcmp(head, REPLAY_SIGNATURE, SIGNATURE_SIZE) == 0;
}

const PawlFileType pawl_replay_file = {.name = "a replay", .matches = is_replay};
