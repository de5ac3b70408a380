/* Describing what an entity does, from its def alone. */
#include "check.h"
#include "level/format.h"
#include "registry.h"

#include <pawl/game/logic.h>

const char *pawl_name_at(const PawlValue *names, uint32_t index)
{
    bool is_list = names && names->type == PAWL_VALUE_ARRAY;
    const PawlValue *name = is_list ? pawl_value_item(names, NULL, index) : index ? NULL : names;
    return pawl_value_string(name, NULL, NULL);
}

static bool has_property(const PawlKind *kind, const char *name, PawlPropertyType type)
{
    const PawlProperty *property = kind ? pawl_find_property(kind->properties, name) : NULL;
    return property && property->type == type;
}

bool pawl_kind_fires(const PawlKind *kind)
{
    return has_property(kind, "target", PAWL_PROPERTY_ENTITIES);
}

PawlLogic pawl_logic_of(const PawlKind *kind, const PawlEntityDef *def)
{
    PAWL_STANDARD_FLOATS;
    if (!kind || !def) {
        return (PawlLogic){.count = 1};
    }
    const PawlValue *properties = &def->properties;
    PawlLogic logic = {
        .known = kind->describe || kind->inert,
        .count = 1,
        .gives_key = kind->gives_key ? kind->gives_key(def) : NULL,
    };
    if (pawl_kind_fires(kind)) {
        logic.targets = pawl_value_member(properties, "target");
        logic.removes = pawl_value_member(properties, "remove");
        logic.delay = pawl_value_float(properties, "delay", 0);
    }
    if (has_property(kind, "key", PAWL_PROPERTY_LOCK)) {
        logic.key = pawl_value_string(properties, "key", NULL);
        logic.spends_key = logic.key && pawl_value_bool(properties, "spendsKey", false);
    }
    if (kind->describe) {
        kind->describe(def, &logic);
    }
    return logic;
}

void pawl_check_fires(PawlCheck *check)
{
    const PawlValue *properties = &check->def->properties;
    const char *target = pawl_name_at(pawl_value_member(properties, "target"), 0);
    if (target && target[0]) {
        return;
    }
    if (!check->path && check->level->version < 2) {
        pawl_check_report(check, "target", PAWL_ERROR, "target is %s",
                          target ? "empty" : "missing");
    } else if (!pawl_value_member(properties, "remove") &&
               !pawl_value_member(properties, "message")) {
        pawl_check_report(check, "target", PAWL_WARNING,
                          "it has no target, remove or message, so it does nothing");
    }
}
