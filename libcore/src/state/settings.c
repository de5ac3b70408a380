#include "settings.h"

#include "block.h"
#include "scalar.h"
#include "stored.h"

#include <pawl/core/check.h>
#include <pawl/core/hash.h>
#include <pawl/core/row_json.h>

#include <jansson.h>
#include <string.h>

static PawlRowType type_holding(const PawlField *field)
{
    return (PawlRowType){
        .name = field->name, .size = field->size, .fields = field, .field_count = 1};
}

static bool append(PawlState *state, const Setting *head, const void *value, const void *usual,
                   PawlError *error)
{
    Setting **end = &state->settings;
    for (; *end; end = &(*end)->next) {
        if (strcmp((*end)->field.name, head->field.name) == 0) {
            return pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                             "the block already has a setting named %s", head->field.name);
        }
    }
    size_t size = head->field.size;
    Setting *setting = *end = pawl_alloc(state->allocator, 1, sizeof *setting + 2 * size);
    if (!setting) {
        return pawl_fail_memory(error);
    }
    *setting = *head;
    setting->next = NULL;
    memcpy(setting->bytes, value, size);
    memcpy(setting->bytes + size, usual, size);
    state->settings_hash = pawl_hash(&head->hash, sizeof head->hash, state->settings_hash);
    return true;
}

bool pawl_state_bind_setting(PawlState *state, const PawlSettingDesc *desc, PawlError *error)
{
    if (!desc->name || !desc->name[0] || !desc->value) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a setting needs a name and a value");
    }
    Setting head = {
        .field = {.name = desc->name, .type = desc->type, .nested = desc->nested},
        .version = desc->version,
        .has_default = desc->default_value != NULL,
    };
    head.field.size = pawl_field_element_size(&head.field);
    const PawlRowType type = type_holding(&head.field);
    const void *usual = head.has_default ? desc->default_value : desc->value;
    if (!pawl_row_type_check(&type, error) || !pawl_row_check(&type, desc->value, error) ||
        !pawl_row_check(&type, usual, error)) {
        return false;
    }
    head.hash = pawl_hash(desc->value, type.size, pawl_hash_string(desc->name, 0));
    return append(state, &head, desc->value, usual, error);
}

bool pawl_settings_clone(PawlState *to, const PawlState *from, PawlError *error)
{
    bool ok = true;
    for (const Setting *setting = from->settings; setting && ok; setting = setting->next) {
        ok = append(to, setting, setting->bytes, setting->bytes + setting->field.size, error);
    }
    return ok;
}

void pawl_settings_free(PawlState *state)
{
    while (state->settings) {
        Setting *next = state->settings->next;
        pawl_free(state->allocator, state->settings);
        state->settings = next;
    }
}

/* The value and the default, as the two fields of one row. */
static PawlRowType stored_type(const Setting *setting, PawlField fields[2])
{
    fields[0] = fields[1] = setting->field;
    fields[0].name = "value";
    fields[1].name = "default";
    fields[1].offset = setting->field.size;
    return (PawlRowType){.size = 2 * setting->field.size, .fields = fields, .field_count = 2};
}

static json_t *setting_to_json(const Setting *setting)
{
    PawlField fields[2];
    PawlRowType type = stored_type(setting, fields);
    type.field_count -=
        memcmp(setting->bytes, setting->bytes + fields[1].offset, fields[1].size) == 0;
    json_t *object = pawl_row_to_json(&type, setting->bytes);
    if (setting->version &&
        json_object_set_new(object, "version", json_integer(setting->version)) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

json_t *pawl_settings_to_json(const PawlState *state)
{
    json_t *settings = json_object();
    for (const Setting *setting = state->settings; setting; setting = setting->next) {
        if (json_object_set_new_nocheck(settings, setting->field.name, setting_to_json(setting))) {
            json_decref(settings);
            return NULL;
        }
    }
    return settings;
}

/* `then` holds the stored value and default. A number that was left at its default both then and
 * now agrees, so that saves still load after the defaults change. */
static void compare_numbers(const PawlJson *stored, const Setting *setting, const char *then,
                            const char *what)
{
    const PawlRowType type = type_holding(&setting->field);
    const char *now = setting->bytes;
    for (uint32_t at = 0; at < type.size;) {
        char name[128] = "";
        Scalar scalar = pawl_scalar_locate(&type, &at, name, sizeof name);
        bool left_alone = setting->has_default &&
                          memcmp(then + at, then + type.size + at, scalar.size) == 0 &&
                          memcmp(now + at, now + type.size + at, scalar.size) == 0;
        if (!left_alone && memcmp(then + at, now + at, scalar.size) != 0) {
            char values[2][40];
            pawl_scalar_format(scalar, then + at, values[0], sizeof values[0]);
            pawl_scalar_format(scalar, now + at, values[1], sizeof values[1]);
            pawl_json_report(
                stored, NULL, PAWL_ERROR,
                "the %s was made with another setting of %s: %s, where this game has %s", what,
                name, values[0], values[1]);
            return;
        }
        at += scalar.size;
    }
}

/* What the file does not mention is newer than the file, and is taken to agree. */
static void compare_setting(const PawlJson *stored, const Setting *setting,
                            const PawlAllocator *allocator, const char *what)
{
    size_t size = setting->field.size;
    char *then = pawl_alloc(allocator, 2, size);
    if (!then) {
        pawl_issues_add_out_of_memory(stored->issues);
        return;
    }
    PawlField fields[2];
    PawlRowType type = stored_type(setting, fields);
    type.field_count = 1;
    pawl_row_read_fields(&type, stored, memcpy(then, setting->bytes, size));
    memcpy(then + size, then, size);
    type.fields++;
    pawl_row_read_fields(&type, stored, then);
    if (!stored->issues->errors) {
        compare_numbers(stored, setting, then, what);
    }
    pawl_free(allocator, then);
}

void pawl_settings_compare(const PawlJson *stored, const PawlState *state, const char *what)
{
    for (const Setting *setting = state->settings; setting && !stored->issues->errors;
         setting = setting->next) {
        PawlJson one = pawl_json_object(stored, setting->field.name);
        if (one.value && pawl_json_int(&one, "version", 0, UINT32_MAX, 0) >= setting->version) {
            compare_setting(&one, setting, state->allocator, what);
        }
    }
}
