#ifndef CLI_REPLAY_TRIM_H
#define CLI_REPLAY_TRIM_H

#include <pawl/cli.h>

int replay_trim(const PawlInvocation *invocation);

#endif
