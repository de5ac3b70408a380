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

struct poptOption pawl_tool_difficulty_option(const char **name)
{
    return (struct poptOption){.longName = "difficulty",
                               .argInfo = POPT_ARG_STRING,
                               .arg = (void *)name,
                               .descrip = "easy, normal (the default), hard or versus",
                               .argDescrip = "NAME"};
}

PawlDifficulty pawl_tool_read_difficulty(const Tool *tool, const char *name,
                                         PawlArguments *arguments)
{
    return (PawlDifficulty)pawl_arguments_choice(
        arguments, "--difficulty", name, pawl_difficulty_names, (int)tool->desc.sim.difficulty);
}

PawlProof *pawl_tool_prove(const Tool *tool, const PawlLevel *level, PawlDifficulty difficulty,
                           PawlIssues *issues)
{
    const PawlProofDesc desc = {.level = level,
                                .kinds = tool->kinds,
                                .tuning = tool->desc.sim.tuning,
                                .reach = tool->desc.reach,
                                .difficulty = difficulty};
    return tool->desc.prove ? tool->desc.prove(&desc, issues) : pawl_prove(&desc, issues);
}
