#include <pawl/bridge/results.h>

#include <pawl/core.h>

#include <jansson.h>
#include <string.h>

#define MOST_SECONDS 1e8f

PawlTally pawl_tally(const PawlTallyDesc *desc, const PawlSim *sim)
{
    PawlTally tally = {.seconds = (float)pawl_sim_steps(sim) / PAWL_STEPS_PER_SECOND};
    if (desc->take) {
        desc->take(sim, &tally);
    }
    return tally;
}

/* In whole seconds, so that a total is the sum of the times that are shown. */
static void add_tally(PawlTally *sum, const PawlTally *tally)
{
    sum->seconds = pawl_min(floorf(sum->seconds) + floorf(tally->seconds), MOST_SECONDS);
    for (int i = 0; i < PAWL_MAX_TALLY_COUNTS; i++) {
        sum->counts[i].done += tally->counts[i].done;
        sum->counts[i].total += tally->counts[i].total;
    }
}

static PawlLevelResult *next_result(PawlResults *results)
{
    PawlLevelResult *levels = results->levels;
    if (results->count == PAWL_MAX_RESULTS) {
        add_tally(&levels[1].tally, &levels[0].tally);
        pawl_format(levels[1].name, sizeof levels[1].name, "Earlier levels");
        memmove(levels, levels + 1, --results->count * sizeof *levels);
    }
    levels[results->count] = (PawlLevelResult){0};
    return &levels[results->count++];
}

void pawl_results_add(PawlResults *results, const PawlTallyDesc *desc, const PawlSim *sim)
{
    PawlLevelResult *result = next_result(results);
    pawl_format(result->name, sizeof result->name, "%s", pawl_sim_level(sim)->name);
    result->difficulty = pawl_sim_desc(sim)->difficulty;
    result->tally = pawl_tally(desc, sim);
}

PawlTally pawl_results_total(const PawlResults *results)
{
    PawlTally total = {0};
    for (uint32_t i = 0; i < results->count; i++) {
        add_tally(&total, &results->levels[i].tally);
    }
    return total;
}

static json_t *write_result(const PawlLevelResult *result, const PawlTallyDesc *desc)
{
    json_t *counts = json_object();
    for (int i = 0; i < PAWL_MAX_TALLY_COUNTS && desc->names[i]; i++) {
        const PawlCount *count = &result->tally.counts[i];
        json_t *pair = json_pack("{s:I, s:I}", "done", (json_int_t)count->done, "total",
                                 (json_int_t)count->total);
        if (json_object_set_new(counts, desc->names[i], pair) != 0) {
            json_decref(counts);
            return NULL;
        }
    }
    return json_pack("{s:s, s:s, s:f, s:o}", "name", result->name, "difficulty",
                     pawl_difficulty_names[result->difficulty], "seconds",
                     (double)result->tally.seconds, "counts", counts);
}

json_t *pawl_results_write(const PawlResults *results, const PawlTallyDesc *desc)
{
    json_t *levels = json_array();
    for (uint32_t i = 0; i < results->count; i++) {
        if (json_array_append_new(levels, write_result(&results->levels[i], desc)) != 0) {
            json_decref(levels);
            return NULL;
        }
    }
    return json_pack("{s:b, s:o}", "lacksEarlier", results->lacks_earlier, "levels", levels);
}

static void read_result(PawlLevelResult *result, const PawlTallyDesc *desc, const PawlJson *level)
{
    PawlJson counts = pawl_json_object(level, "counts");
    pawl_format(result->name, sizeof result->name, "%s", pawl_json_string(level, "name", ""));
    result->difficulty = (PawlDifficulty)pawl_json_choice(
        level, "difficulty", pawl_difficulty_names, PAWL_DIFFICULTY_NORMAL);
    result->tally.seconds = pawl_clamp(pawl_json_float(level, "seconds", 0), 0, MOST_SECONDS);
    for (int i = 0; i < PAWL_MAX_TALLY_COUNTS && desc->names[i]; i++) {
        PawlJson count = pawl_json_object(&counts, desc->names[i]);
        result->tally.counts[i] =
            (PawlCount){.done = (uint32_t)pawl_json_int(&count, "done", 0, UINT32_MAX, 0),
                        .total = (uint32_t)pawl_json_int(&count, "total", 0, UINT32_MAX, 0)};
    }
}

void pawl_results_read(PawlResults *results, const PawlTallyDesc *desc, const PawlJson *place)
{
    PawlJson object = pawl_json_object(place, NULL);
    PawlJson levels = pawl_json_array(&object, "levels");
    *results = (PawlResults){.lacks_earlier = pawl_json_bool(&object, "lacksEarlier", false)};
    for (size_t i = 0; i < pawl_json_count(&levels); i++) {
        PawlJson level = pawl_json_object_item(&levels, i);
        read_result(next_result(results), desc, &level);
    }
}

PawlTimeText pawl_time_text(float seconds)
{
    unsigned whole = (unsigned)pawl_clamp(seconds, 0, MOST_SECONDS);
    PawlTimeText time;
    if (whole < 3600) {
        pawl_format(time.text, sizeof time.text, "%u:%02u", whole / 60, whole % 60);
    } else {
        pawl_format(time.text, sizeof time.text, "%u:%02u:%02u", whole / 3600, whole / 60 % 60,
                    whole % 60);
    }
    return time;
}
