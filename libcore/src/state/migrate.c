/* The versions of row types, and bringing stored rows up to date. */
#include "scalar.h"
#include "stored.h"

#include <jansson.h>

static bool add_parts(json_t *parts, const PawlRowType *type)
{
    bool ok = true;
    for (uint32_t i = 0; i < type->field_count && ok; i++) {
        if (type->fields[i].type == PAWL_STRUCT) {
            const PawlRowType *part = type->fields[i].nested;
            ok = json_object_set_new_nocheck(parts, part->name, json_integer(part->version)) == 0 &&
                 add_parts(parts, part);
        }
    }
    return ok;
}

json_t *pawl_versions_to_json(const PawlRowType *type)
{
    json_t *parts = json_object();
    json_t *versions = NULL;
    if (add_parts(parts, type)) {
        versions = json_pack("{sI sO*}", "version", (json_int_t)type->version, "parts",
                             json_object_size(parts) ? parts : NULL);
    }
    json_decref(parts);
    return versions;
}

/* A type that the file does not mention is newer than the file, so there is nothing to migrate. */
static uint32_t stored_version(const PawlRowType *type, const PawlJson *version)
{
    uint32_t stored = (uint32_t)pawl_json_int(version, NULL, 0, UINT32_MAX, type->version);
    if (stored > type->version) {
        pawl_json_report(version, NULL, PAWL_ERROR,
                         "%s has version %u, from a newer game; this one reads up to version %u",
                         type->name, stored, type->version);
    }
    return stored;
}

static bool is_old(const PawlRowType *type, const PawlJson *version, const PawlJson *parts)
{
    bool old = stored_version(type, version) < type->version;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const PawlField *field = &type->fields[i];
        if (field->type == PAWL_STRUCT) {
            PawlJson part = pawl_json_member(parts, field->nested->name);
            old |= is_old(field->nested, &part, parts);
        }
    }
    return old;
}

bool pawl_versions_are_old(const PawlRowType *type, const PawlJson *versions)
{
    PawlJson version = pawl_json_member(versions, "version");
    PawlJson parts = pawl_json_object(versions, "parts");
    return pawl_json_require(&version, NULL) && is_old(type, &version, &parts);
}

/* The outer type goes first, since it may move or rename its parts. */
static void migrate(const PawlRowType *type, const PawlJson *version, const PawlJson *parts,
                    const PawlJson *object)
{
    if (!json_is_object(object->value)) {
        return;
    }
    for (uint32_t from = stored_version(type, version); type->migrate && from < type->version;
         from++) {
        PawlError error = {.message = "the game refused it"};
        if (!type->migrate(object->value, from, &error)) {
            pawl_json_report(object, NULL, PAWL_ERROR, "cannot migrate %s from version %u: %s",
                             type->name, from, error.message);
            return;
        }
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const PawlField *field = &type->fields[i];
        if (field->type != PAWL_STRUCT) {
            continue;
        }
        PawlJson part = pawl_json_member(parts, field->nested->name);
        PawlJson member = pawl_json_member(object, is_flattened(field) ? NULL : field->name);
        migrate(field->nested, &part, parts, &member);
        for (size_t k = 0; k < json_array_size(member.value); k++) {
            PawlJson item = pawl_json_item(&member, k);
            migrate(field->nested, &part, parts, &item);
        }
    }
}

void pawl_row_read_migrated(const PawlRowType *type, const PawlJson *versions,
                            const PawlJson *object, void *row)
{
    PawlJson copy = *object;
    copy.value = json_deep_copy(object->value);
    if (!copy.value) {
        pawl_issues_add_out_of_memory(object->issues);
        return;
    }
    PawlJson version = pawl_json_member(versions, "version");
    PawlJson parts = pawl_json_member(versions, "parts");
    migrate(type, &version, &parts, &copy);
    pawl_row_read_fields(type, &copy, row);
    json_decref(copy.value);
}
