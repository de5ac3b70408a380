/* The commands, whose invocations all have a Tool as `user`. */
#ifndef PAWL_TOOL_COMMANDS_H
#define PAWL_TOOL_COMMANDS_H

#include <pawl/tool.h>

typedef struct Tool {
    PawlToolDesc desc; /* with its defaults filled in */
    PawlKinds *kinds;  /* NULL for a game with no levels */
} Tool;

int pawl_tool_level_check(const PawlInvocation *invocation);
int pawl_tool_level_convert(const PawlInvocation *invocation);
int pawl_tool_level_editor_config(const PawlInvocation *invocation);
int pawl_tool_level_map(const PawlInvocation *invocation);
int pawl_tool_level_play(const PawlInvocation *invocation);
int pawl_tool_net_host(const PawlInvocation *invocation);
int pawl_tool_net_join(const PawlInvocation *invocation);
int pawl_tool_replay_verify(const PawlInvocation *invocation);
int pawl_tool_replay_diff(const PawlInvocation *invocation);
int pawl_tool_replay_trim(const PawlInvocation *invocation);

#endif
