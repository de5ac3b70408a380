/* Described values, to and from a JSON object. */
#include "menu/menu_internal.h"
#include "settings_internal.h"

#include <pawl/core/text.h>

#include <jansson.h>
#include <math.h>
#include <string.h>

/* NULL if nothing is. */
static const char *find_fault(const PawlSetting *setting)
{
    int values = !!setting->toggle + !!setting->number + !!setting->choice + !!setting->text +
                 (setting->custom.read && setting->custom.write);
    if (!setting->key || strcmp(setting->key, "version") == 0) {
        return "needs a key other than \"version\"";
    }
    if (values != 1) {
        return "needs exactly one of toggle, number, choice, text and custom";
    }
    if (setting->number && !(setting->range.low < setting->range.high)) {
        return "needs a range whose low is below its high";
    }
    if (setting->choice && !(setting->choice_keys && setting->choice_keys[0])) {
        return "needs choice_keys";
    }
    return setting->text && setting->text_size == 0 ? "needs a text_size" : NULL;
}

static void refuse(PawlSettings *settings, const PawlSetting *setting, const char *fault)
{
    if (!settings->fault.cause) {
        pawl_fail(&settings->fault, PAWL_CAUSE_USAGE, NULL, "the setting \"%s\" %s",
                  setting->key ? setting->key : "", fault);
    }
}

void pawl_settings_add(PawlSettings *settings, const PawlSetting *setting)
{
    PawlSetting added = *setting;
    added.range = pawl_slider_range_with_defaults(added.range);
    const char *fault = find_fault(&added);
    if (fault) {
        refuse(settings, setting, fault);
        return;
    }
    size_t index = 0;
    while (index < settings->count && strcmp(settings->items[index].key, added.key) != 0) {
        index++;
    }
    if (index == PAWL_MAX_SETTINGS) {
        refuse(settings, setting, "is one more than PAWL_MAX_SETTINGS");
        return;
    }
    settings->items[index] = added;
    settings->count += index == settings->count;
}

static float read_number(const PawlSetting *setting, const PawlJson *place)
{
    PawlSliderRange range = setting->range;
    float value = pawl_json_float(place, NULL, NAN);
    if (value < range.low || value > range.high) {
        pawl_json_report(place, NULL, PAWL_ERROR, "%g is not in %g..%g", value, range.low,
                         range.high);
        return *setting->number;
    }
    return isnan(value) ? *setting->number : value;
}

/* NULL if it is absent or wrong. */
static const char *read_text(const PawlSetting *setting, const PawlJson *place)
{
    const char *text = pawl_json_string(place, NULL, NULL);
    if (text && strlen(text) >= setting->text_size) {
        pawl_json_report(place, NULL, PAWL_ERROR, "is longer than %zu bytes",
                         setting->text_size - 1);
        return NULL;
    }
    return text;
}

static void read_setting(const PawlSetting *setting, const PawlJson *place, bool apply)
{
    if (setting->toggle) {
        bool value = pawl_json_bool(place, NULL, *setting->toggle);
        *setting->toggle = apply ? value : *setting->toggle;
    } else if (setting->number) {
        float value = read_number(setting, place);
        *setting->number = apply ? value : *setting->number;
    } else if (setting->choice) {
        int value = pawl_json_choice(place, NULL, setting->choice_keys, *setting->choice);
        *setting->choice = apply ? value : *setting->choice;
    } else if (setting->text) {
        const char *value = read_text(setting, place);
        if (value && apply) {
            pawl_format(setting->text, setting->text_size, "%s", value);
        }
    } else {
        setting->custom.read(setting->custom.user, place, apply);
    }
}

static void read_all(const PawlSettings *settings, const PawlJson *object, bool apply)
{
    if (settings->fault.cause) {
        pawl_issues_add_error(object->issues, &settings->fault);
    }
    for (size_t i = 0; i < settings->count; i++) {
        PawlJson place = pawl_json_member(object, settings->items[i].key);
        read_setting(&settings->items[i], &place, apply);
    }
}

void pawl_settings_read(const PawlSettings *settings, const PawlJson *object)
{
    read_all(settings, object, true);
}

bool pawl_settings_check(const PawlSettings *settings, json_t *object, PawlError *error)
{
    PawlIssues issues = {0};
    read_all(settings, &(PawlJson){.value = object, .issues = &issues}, false);
    return pawl_issues_conclude(&issues, error);
}

/* Six digits hide a float's rounding: 0.9, and not 0.8999999761581421. A value that this would
 * take out of its range is written exactly. */
static double short_number(const PawlSetting *setting)
{
    double value = *setting->number;
    double scale = pow(10, 6 - ceil(log10(fmax(fabs(value), setting->range.step))));
    double rounded = round(value * scale) / scale;
    bool in_range = (float)rounded >= setting->range.low && (float)rounded <= setting->range.high;
    return in_range ? rounded : value;
}

static const char *choice_key(const PawlSetting *setting)
{
    const char *const *keys = setting->choice_keys;
    for (int index = *setting->choice; *keys && index != 0; index--) {
        keys++;
    }
    return *keys;
}

/* NULL if memory ran out. */
static json_t *write_setting(const PawlSetting *setting)
{
    return setting->toggle   ? json_boolean(*setting->toggle)
           : setting->number ? json_real(short_number(setting))
           : setting->choice ? json_string(choice_key(setting))
           : setting->text   ? json_string(setting->text)
                             : setting->custom.write(setting->custom.user);
}

static bool is_storable(const PawlSetting *setting)
{
    return setting->number   ? isfinite(*setting->number)
           : setting->choice ? choice_key(setting) != NULL
                             : !setting->text || pawl_is_utf8(setting->text);
}

json_t *pawl_settings_write(const PawlSettings *settings, PawlError *error)
{
    json_t *object = json_object();
    bool written = object || pawl_fail_memory(error);
    for (size_t i = 0; written && i < settings->count; i++) {
        const PawlSetting *setting = &settings->items[i];
        written =
            is_storable(setting)
                ? json_object_set_new(object, setting->key, write_setting(setting)) == 0 ||
                      pawl_fail_memory(error)
                : pawl_fail(error, PAWL_CAUSE_USAGE, NULL,
                            "the setting \"%s\" has no value that can be stored", setting->key);
    }
    if (!written || !pawl_settings_check(settings, object, error)) {
        json_decref(object);
        return NULL;
    }
    return object;
}
