/* The tuning file: how loud, how often and how soon each sound plays. */
#include "audio_internal.h"

#include <pawl/core/json.h>
#include <pawl/core/text.h>

static float read_level(const PawlJson *place, const char *key, float fallback)
{
    float level = pawl_json_float(place, key, fallback);
    if (level < 0) {
        pawl_json_report(place, key, PAWL_ERROR, "%g is negative", level);
        return fallback;
    }
    return level;
}

static float read_boost(const PawlJson *root)
{
    const float most = 20;
    float decibels = read_level(root, "effectsBoostDb", 0);
    if (decibels > most) {
        pawl_json_report(root, "effectsBoostDb", PAWL_ERROR, "%g is above the limit of %g",
                         decibels, most);
        return 1;
    }
    return powf(10, decibels / 20);
}

static float read_milliseconds(const PawlJson *place, const char *key, float fallback_seconds)
{
    float milliseconds = pawl_json_float(place, key, fallback_seconds * 1000);
    if (milliseconds < 0) {
        pawl_json_report(place, key, PAWL_WARNING, "%s has no effect below 0", key);
    }
    return pawl_max(milliseconds / 1000, 0);
}

static Tuning read_tuning(const PawlJson *place, Tuning defaults)
{
    pawl_json_warn_of_unknown_keys(place, PAWL_NAMES("volume", "cooldownMs", "delayMs", "pool"));
    Tuning tuning;
    tuning.volume = read_level(place, "volume", defaults.volume);
    tuning.cooldown = read_milliseconds(place, "cooldownMs", defaults.cooldown);
    tuning.delay = read_milliseconds(place, "delayMs", defaults.delay);
    tuning.pool = (uint32_t)pawl_json_int(place, "pool", 1, 250, defaults.pool);
    return tuning;
}

static void warn_of_absent_sounds(const PawlAudio *audio, const PawlJson *table)
{
    for (PawlJson member = {0}; pawl_json_next_member(table, &member);) {
        if (pawl_audio_has_sound(audio, member.key) || pawl_json_key_is_comment(member.key)) {
            continue;
        }
        PawlNearMiss miss = {.typed = member.key};
        for (const Sound *sound = audio->sounds; sound; sound = sound->next) {
            pawl_near_miss_offer(&miss, sound->name);
        }
        pawl_json_report(&member, NULL, PAWL_WARNING,
                         "no sound \"%s\" is loaded, so this has no effect%s", member.key,
                         miss.hint);
    }
}

bool pawl_audio_load_tuning(PawlAudio *audio, const char *path, PawlIssues *issues)
{
    size_t errors_before = issues->errors;
    PawlJson root;
    if (pawl_json_load(&root, path, issues) &&
        !pawl_json_check_version(&root, "version", "sound tuning", 2)) {
        pawl_json_free(&root);
    }
    pawl_json_warn_of_unknown_keys(
        &root, PAWL_NAMES("masterGain", "effectsBoostDb", "defaults", "sfx", "music", "version"));
    audio->master_gain = read_level(&root, "masterGain", 2);
    audio->effects_boost = read_boost(&root);
    PawlJson shared = pawl_json_object(&root, "defaults");
    PawlJson effects = pawl_json_object(&root, "sfx");
    PawlJson music = pawl_json_object(&root, "music");
    Tuning defaults = read_tuning(&shared, pawl_audio_default_tuning());
    for (Sound *sound = audio->sounds; sound; sound = sound->next) {
        PawlJson effect = pawl_json_object(&effects, sound->name);
        PawlJson track = pawl_json_object(&music, sound->name);
        sound->tuning = read_tuning(&effect, defaults);
        pawl_json_warn_of_unknown_keys(&track, PAWL_NAMES("volume"));
        sound->music_volume = read_level(&track, "volume", 1);
    }
    warn_of_absent_sounds(audio, &effects);
    warn_of_absent_sounds(audio, &music);
    pawl_json_free(&root);
    if (pawl_audio_use_device(audio)) {
        alListenerf(AL_GAIN, audio->effects_boost);
    }
    pawl_audio_apply_voice_gains(audio);
    pawl_audio_update_music(audio, 0);
    return issues->errors == errors_before;
}
