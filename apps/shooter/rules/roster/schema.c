/* A JSON Schema from the tables that the reader uses. */
#include "format.h"

#include <jansson.h>
#include <math.h>

static json_t *typed(const char *type)
{
    return json_pack("{ss}", "type", type);
}

static json_t *reference(const char *name)
{
    return json_pack("{so}", "$ref", json_sprintf("#/definitions/%s", name));
}

/* 0.1f as 0.1. */
static double decimal(float number)
{
    return round(number * 1e4) / 1e4;
}

static json_t *object_schema(const RosterKey *keys, json_t *others);

static json_t *key_schema(const RosterKey *key)
{
    if (key->choices) {
        json_t *names = json_array();
        for (const char *const *name = key->choices; *name; name++) {
            json_array_append_new(names, json_string(*name));
        }
        return json_pack("{so}", "enum", names);
    }
    switch (key->type) {
    case ROSTER_NUMBER:
    case ROSTER_COUNT:
        return json_pack("{ss sf sf}", "type", key->type == ROSTER_COUNT ? "integer" : "number",
                         "minimum", decimal(key->low), "maximum", decimal(key->high));
    case ROSTER_FLAG:
        return typed("boolean");
    case ROSTER_COLOR:
        return json_pack("{ss ss}", "type", "string", "pattern", "^#[0-9a-fA-F]{6}$");
    case ROSTER_ID:
        return key->optional ? json_pack("{s[o{sb}]}", "anyOf", reference("name"), "const", false)
                             : reference("name");
    case ROSTER_OBJECT:
        return key->keys == shooter_attack_keys ? reference("attack")
                                                : object_schema(key->keys, json_object());
    case ROSTER_OBJECTS:
        return json_pack("{ss si so}", "type", "array", "maxItems", (int)key->high, "items",
                         key->keys == shooter_move_keys ? reference("move")
                                                        : object_schema(key->keys, json_object()));
    default:
        return json_pack("{ss si si}", "type", "string", "minLength", 1, "maxLength", LONGEST_TEXT);
    }
}

/* Takes `others`, the schemas of the keys that are not in the table. */
static json_t *object_schema(const RosterKey *keys, json_t *others)
{
    for (const RosterKey *key = keys; key && key->name; key++) {
        json_object_set_new(others, key->name, key_schema(key));
    }
    return json_pack("{ss so so}", "type", "object", "properties", others, "additionalProperties",
                     json_false());
}

static void allow_comments(json_t *schema)
{
    if (json_is_false(json_object_get(schema, "additionalProperties"))) {
        json_object_set_new(
            schema, "patternProperties",
            json_pack("{sb}", "^([_$]|//|(notes|comment|description|author|metadata|generatedBy)$)",
                      true));
    }
    for (void *at = json_object_iter(schema); at; at = json_object_iter_next(schema, at)) {
        allow_comments(json_object_iter_value(at));
    }
}

static json_t *list_schema(const RosterList *list)
{
    json_t *entry = object_schema(
        list->keys, json_pack("{so so}", "name", reference("name"), "like", reference("name")));
    json_object_set_new(entry, "required", json_pack("[s]", "name"));
    return json_pack("{ss si so}", "type", "array", "maxItems", (int)list->limit, "items", entry);
}

static json_t *loadout_schema(void)
{
    json_t *loadout =
        object_schema(shooter_loadout_keys,
                      json_pack("{s{ss si so} s{ss s{ss si}}}", "weapons", "type", "array",
                                "minItems", 1, "items", reference("name"), "ammo", "type", "object",
                                "additionalProperties", "type", "integer", "minimum", 0));
    json_object_set_new(loadout, "required", json_pack("[s]", "weapons"));
    return loadout;
}

void shooter_write_roster_schema(PawlBuffer *json)
{
    PAWL_STANDARD_FLOATS;
    json_t *keys =
        json_pack("{s{ss si si} so so so so}", "version", "type", "integer", "minimum", 1,
                  "maximum", SHOOTER_ROSTER_VERSION, "standalone", typed("boolean"), "loadout",
                  reference("loadout"), "deathmatchLoadout", reference("loadout"), "difficulties",
                  object_schema(shooter_difficulties_keys, json_object()));
    for (RosterListId list = 0; list < ROSTER_LIST_COUNT; list++) {
        json_object_set_new(keys, shooter_roster_lists[list].key,
                            list_schema(&shooter_roster_lists[list]));
    }
    json_t *root = json_pack(
        "{ss ss s{s{ss so} so so so}}", "$schema", "http://json-schema.org/draft-07/schema#",
        "title", "A roster of the shooter", "definitions", "name", "type", "string", "pattern",
        json_sprintf("^[A-Za-z0-9_-]{1,%d}$", LONGEST_NAME), "attack",
        object_schema(shooter_attack_keys, json_object()), "move",
        object_schema(shooter_move_keys, json_object()), "loadout", loadout_schema());
    json->failed |= json_object_update_new(root, object_schema(NULL, keys)) != 0;
    allow_comments(root);
    pawl_json_write(root, json);
    json_decref(root);
}
