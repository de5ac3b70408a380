#include "platform/system.h"

int pawl_system_run(PawlLoop loop)
{
    while (loop.frame(loop.user)) {
    }
    return loop.end(loop.user);
}
