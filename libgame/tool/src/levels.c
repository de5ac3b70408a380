#include "levels.h"

struct poptOption pawl_tool_allow_option(char ***names)
{
    return (struct poptOption){.longName = "allow-kind",
                               .argInfo = POPT_ARG_ARGV,
                               .arg = names,
                               .descrip = "accept an entity type of another game; may be repeated",
                               .argDescrip = "NAME"};
}

void pawl_tool_allow_kinds(const Tool *tool, char **names)
{
    for (char **name = names; name && *name; name++) {
        pawl_kinds_allow(tool->kinds, *name);
    }
}

PawlProof *pawl_tool_prove(const Tool *tool, const PawlLevel *level, PawlIssues *issues)
{
    if (tool->desc.prove) {
        return tool->desc.prove(level, tool->kinds, issues);
    }
    return pawl_prove(&(PawlProofDesc){.level = level,
                                       .kinds = tool->kinds,
                                       .tuning = tool->desc.sim.tuning,
                                       .reach = tool->desc.reach},
                      issues);
}
