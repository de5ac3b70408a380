/* The classes that a game's .map files may use besides its kinds' names. */
#include "registry.h"

#include <pawl/core/json.h>

#include <jansson.h>
#include <string.h>

static bool check_properties(PawlKinds *kinds, const PawlAlias *alias, const char *text)
{
    if (!text) {
        return true;
    }
    PawlError fault;
    json_t *json = pawl_json_parse_value(text, strlen(text), &fault);
    bool parsed = json != NULL, is_object = json_is_object(json);
    json_decref(json);
    if (!parsed && fault.cause == PAWL_CAUSE_MEMORY) {
        return pawl_fail_memory(first_fault(kinds));
    }
    return is_object ||
           pawl_fail(first_fault(kinds), PAWL_CAUSE_USAGE, NULL,
                     "the properties of the alias \"%s\" are not a JSON object%s%s",
                     alias->classname, parsed ? "" : ": ", parsed ? "" : fault.message);
}

static bool check_alias(PawlKinds *kinds, const PawlAlias *alias)
{
    if (!alias->classname || !alias->classname[0]) {
        return pawl_fail(first_fault(kinds), PAWL_CAUSE_USAGE, NULL, "an alias needs a classname");
    }
    bool ok = check_properties(kinds, alias, alias->properties);
    for (const PawlAliasFlag *flag = alias->flags; ok && flag && flag->bit; flag++) {
        ok = check_properties(kinds, alias, flag->properties);
    }
    return ok;
}

void pawl_kinds_add_alias(PawlKinds *kinds, const PawlAlias *alias)
{
    PAWL_STANDARD_FLOATS;
    if (!kinds || !check_alias(kinds, alias)) {
        return;
    }
    for (size_t i = 0; i < kinds->aliases.count; i++) {
        if (strcmp(kinds->aliases.items[i].classname, alias->classname) == 0) {
            kinds->aliases.items[i] = *alias;
            return;
        }
    }
    if (!pawl_array_push(kinds->desc.allocator, &kinds->aliases, *alias)) {
        pawl_fail_memory(first_fault(kinds));
    }
}

const PawlAlias *pawl_kinds_find_alias(const PawlKinds *kinds, const char *classname)
{
    const PawlAlias *best = NULL;
    size_t longest = 0;
    for (size_t i = 0; i < kinds->aliases.count; i++) {
        const char *pattern = kinds->aliases.items[i].classname;
        size_t same = 0;
        while (pattern[same] && pattern[same] == classname[same]) {
            same++;
        }
        if (!pattern[same] && !classname[same]) {
            return &kinds->aliases.items[i];
        }
        if (pattern[same] == '*' && !pattern[same + 1] && same >= longest) {
            best = &kinds->aliases.items[i];
            longest = same;
        }
    }
    return best;
}

const PawlAlias *pawl_kinds_alias_at(const PawlKinds *kinds, size_t index)
{
    return index < kinds->aliases.count ? &kinds->aliases.items[index] : NULL;
}
