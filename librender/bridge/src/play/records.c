#include "records.h"

#include <pawl/core.h>

#include <jansson.h>
#include <string.h>

static void put_time(Records *records, const char *level, const char *difficulty, double seconds)
{
    if (!json_object_get(records->times, level)) {
        json_object_set_new(records->times, level, json_object());
    }
    json_object_set_new(json_object_get(records->times, level), difficulty, json_real(seconds));
}

static void read_times(void *user, const PawlJson *place, bool apply)
{
    PawlJson levels = pawl_json_object(place, NULL);
    for (PawlJson member = {0}; pawl_json_next_member(&levels, &member);) {
        PawlJson level = pawl_json_object(&member, NULL);
        for (const char *const *name = pawl_difficulty_names; *name; name++) {
            float seconds = pawl_json_float(&level, *name, 0);
            if (seconds > 0 && apply) {
                put_time(user, member.key, *name, seconds);
            }
        }
    }
}

static json_t *write_times(void *user)
{
    return json_deep_copy(((Records *)user)->times);
}

static void read_hints(void *user, const PawlJson *place, bool apply)
{
    PawlJson keys = pawl_json_array(place, NULL);
    for (size_t i = 0; i < pawl_json_count(&keys); i++) {
        PawlJson item = pawl_json_item(&keys, i);
        if (pawl_json_string(&item, NULL, NULL) && apply) {
            json_array_append(((Records *)user)->hints, item.value);
        }
    }
}

static json_t *write_hints(void *user)
{
    return json_deep_copy(((Records *)user)->hints);
}

static void read_attempts(void *user, const PawlJson *place, bool apply)
{
    PawlJson attempts = pawl_json_array(place, NULL);
    for (size_t i = 0; i < pawl_json_count(&attempts) && i < ATTEMPTS_KEPT; i++) {
        PawlJson item = pawl_json_object_item(&attempts, i);
        Attempt attempt = {.id = pawl_json_int(&item, "attempt", 0, PAWL_LAST_ATTEMPT, 0),
                           .rewound_steps =
                               (uint32_t)pawl_json_int(&item, "steps", 0, UINT32_MAX, 0)};
        if (apply) {
            ((Records *)user)->attempts[i] = attempt;
        }
    }
}

static json_t *write_attempts(void *user)
{
    const Attempt *attempts = ((Records *)user)->attempts;
    json_t *array = json_array();
    for (int i = 0; i < ATTEMPTS_KEPT && attempts[i].id; i++) {
        if (json_array_append_new(array,
                                  json_pack("{s:I, s:I}", "attempt", (json_int_t)attempts[i].id,
                                            "steps", (json_int_t)attempts[i].rewound_steps)) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

static void report(Records *records, PawlIssues *issues, const char *outcome)
{
    if (issues->errors + issues->warnings > 0) {
        PawlPath path = pawl_data_folder_path(records->saver->slots.data, RECORDS_FILE);
        pawl_faults_report(records->saver->faults, path.text, issues, outcome);
    }
}

void pawl_records_open(Records *records, Saver *saver)
{
    const PawlSetting parts[] = {
        {.key = "bestTimes", .custom = {.read = read_times, .write = write_times, .user = records}},
        {.key = "hintsShown",
         .custom = {.read = read_hints, .write = write_hints, .user = records}},
        {.key = "rewound",
         .custom = {.read = read_attempts, .write = write_attempts, .user = records}},
    };
    *records = (Records){
        .saver = saver, .file.file = RECORDS_FILE, .times = json_object(), .hints = json_array()};
    for (size_t i = 0; i < PAWL_COUNT(parts); i++) {
        pawl_settings_add(&records->file, &parts[i]);
    }
}

void pawl_records_load(Records *records)
{
    PawlIssues issues = {0};
    pawl_settings_load(&records->file, records->saver->slots.data, &issues);
    report(records, &issues, "The game goes on without those records.");
}

void pawl_records_close(Records *records)
{
    json_decref(records->times);
    json_decref(records->hints);
    *records = (Records){0};
}

void pawl_records_save(Records *records)
{
    if (!records->changed) {
        return;
    }
    pawl_saver_wait(records->saver); /* one thread at a time may use the data folder */
    PawlIssues issues = {0};
    bool failed = !pawl_settings_save(&records->file, records->saver->slots.data, &issues);
    if (!(failed && records->failed)) { /* a full disk is reported once */
        report(records, &issues,
               failed ? "Best times were not saved." : "The records were saved in its place.");
    }
    pawl_issues_free(&issues);
    records->changed = records->failed = failed;
}

float pawl_records_best_time(const Records *records, const char *level, PawlDifficulty difficulty)
{
    return (float)json_number_value(
        json_object_get(json_object_get(records->times, level), pawl_difficulty_names[difficulty]));
}

bool pawl_records_offer_time(Records *records, const char *level, PawlDifficulty difficulty,
                             float seconds)
{
    float best = pawl_records_best_time(records, level, difficulty);
    bool is_best = seconds > 0 && (best == 0 || seconds < best);
    if (is_best) {
        put_time(records, level, pawl_difficulty_names[difficulty], seconds);
        records->changed = true;
    }
    return is_best;
}

bool pawl_records_has_hint(const Records *records, const char *key)
{
    for (size_t i = 0; i < json_array_size(records->hints); i++) {
        if (strcmp(json_string_value(json_array_get(records->hints, i)), key) == 0) {
            return true;
        }
    }
    return false;
}

void pawl_records_add_hint(Records *records, const char *key)
{
    if (!pawl_records_has_hint(records, key)) {
        json_array_append_new(records->hints, json_string(key));
        records->changed = true;
    }
}

void pawl_records_settle_rewinding(Records *records, PawlRun *run)
{
    Attempt *attempts = records->attempts;
    size_t index = 0;
    while (index + 1 < ATTEMPTS_KEPT && attempts[index].id != run->attempt) {
        index++;
    }
    uint32_t known = attempts[index].id == run->attempt ? attempts[index].rewound_steps : 0;
    if (run->rewound_steps > known) {
        memmove(attempts + 1, attempts, index * sizeof *attempts);
        attempts[0] = (Attempt){.id = run->attempt, .rewound_steps = run->rewound_steps};
        records->changed = true;
    } else {
        run->rewound_steps = known;
    }
}
