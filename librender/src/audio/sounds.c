/* Loading sounds and finding them by name. */
#include "audio_internal.h"

#include <pawl/core/text.h>

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sndfile.h>
#include <string.h>
#include <strings.h>

#define MOST_SAMPLES ((sf_count_t)64 << 20) /* twelve minutes of CD stereo */

static Sound *find_sound(const PawlAudio *audio, const char *name)
{
    Sound *sound = audio->sounds;
    while (sound && strcmp(sound->name, name) != 0) {
        sound = sound->next;
    }
    return sound;
}

static Sound *add_sound(PawlAudio *audio, const char *name)
{
    Sound *sound = pawl_alloc(audio->desc.allocator, 1, sizeof *sound);
    char *copy = pawl_copy_string(audio->desc.allocator, name);
    if (!sound || !copy) {
        pawl_free(audio->desc.allocator, sound);
        pawl_free(audio->desc.allocator, copy);
        return NULL;
    }
    *sound = (Sound){.next = audio->sounds,
                     .name = copy,
                     .tuning = pawl_audio_default_tuning(),
                     .music_volume = 1};
    return audio->sounds = sound;
}

bool pawl_audio_has_sound(const PawlAudio *audio, const char *name)
{
    const Sound *sound = find_sound(audio, name);
    return sound && sound->samples;
}

Sound *pawl_audio_need_sound(PawlAudio *audio, const char *name)
{
    Sound *sound = find_sound(audio, name);
    if (!sound) {
        PawlNearMiss miss = {.typed = name};
        for (const Sound *known = audio->sounds; known; known = known->next) {
            if (known->samples) {
                pawl_near_miss_offer(&miss, known->name);
            }
        }
        pawl_log(&audio->desc.log, PAWL_LOG_WARNING, "no sound is named \"%s\"%s", name, miss.hint);
        add_sound(audio, name);
    }
    return sound && sound->samples ? sound : NULL;
}

/* Reads floats, because libsndfile's own conversion to integers wraps round on a loud Ogg file and
 * silences a floating-point WAV. Returns the number of frames. */
static size_t read_samples(SNDFILE *file, const SF_INFO *info, int16_t *samples)
{
    enum { CHUNK = 2048 };
    float chunk[CHUNK * 2];
    sf_count_t done = 0;
    sf_count_t got = 0;
    do {
        sf_count_t left = info->frames - done;
        got = sf_readf_float(file, chunk, left < CHUNK ? left : CHUNK);
        for (sf_count_t i = 0; i < got * info->channels; i++) {
            *samples++ = (int16_t)pawl_clamp(chunk[i] * 32768, INT16_MIN, INT16_MAX);
        }
        done += got;
    } while (got > 0);
    return (size_t)done;
}

static bool decode(PawlAudio *audio, const char *name, SNDFILE *file, const SF_INFO *info,
                   PawlError *error)
{
    if (info->channels > 2) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it has %d channels; only mono and stereo can be played", info->channels);
    }
    if (info->frames > MOST_SAMPLES / info->channels) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it is cut short, or longer than the limit of %lld samples",
                         (long long)MOST_SAMPLES);
    }
    int16_t *samples =
        pawl_alloc(audio->desc.allocator, (size_t)(info->frames * info->channels), sizeof *samples);
    if (!samples) {
        return pawl_fail_memory(error);
    }
    size_t frames = read_samples(file, info, samples);
    if (frames == 0) {
        pawl_free(audio->desc.allocator, samples);
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "it holds no samples");
    }
    Sound *sound = find_sound(audio, name);
    sound = sound ? sound : add_sound(audio, name);
    if (!sound) {
        pawl_free(audio->desc.allocator, samples);
        return pawl_fail_memory(error);
    }
    sound->samples = samples;
    sound->frames = frames;
    sound->channels = info->channels;
    sound->rate = info->samplerate;
    return true;
}

bool pawl_audio_load(PawlAudio *audio, const char *name, const char *path, PawlError *error)
{
    if (pawl_audio_has_sound(audio, name)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a sound is already named \"%s\"", name);
    }
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (!file) {
        return pawl_fail(error,
                         sf_error(NULL) == SF_ERR_SYSTEM ? PAWL_CAUSE_SYSTEM : PAWL_CAUSE_CONTENT,
                         NULL, "cannot read it as WAV or Ogg: %s", sf_strerror(NULL));
    }
    bool ok = decode(audio, name, file, &info, error);
    sf_close(file);
    return ok;
}

static void load_folder_entry(PawlAudio *audio, const char *folder, const char *entry)
{
    const char *dot = strrchr(entry, '.');
    if (entry[0] == '.' || !dot || (strcasecmp(dot, ".wav") != 0 && strcasecmp(dot, ".ogg") != 0)) {
        return;
    }
    char name[NAME_MAX + 1];
    char path[PATH_MAX];
    pawl_format(name, sizeof name, "%.*s", (int)(dot - entry), entry);
    pawl_format(path, sizeof path, "%s/%s", folder, entry);
    PawlError error = {0};
    if (!pawl_audio_load(audio, name, path, &error)) {
        pawl_log(&audio->desc.log, PAWL_LOG_WARNING, "%s: %s", path, error.message);
    }
}

static void load_folder_tuning(PawlAudio *audio, const char *folder)
{
    char path[PATH_MAX];
    pawl_format(path, sizeof path, "%s/tuning.json", folder);
    PawlIssues issues = {.allocator = audio->desc.allocator};
    pawl_audio_load_tuning(audio, path, &issues);
    for (size_t i = 0; i < issues.count; i++) {
        pawl_log(&audio->desc.log, PAWL_LOG_WARNING, "%s: %s", path,
                 pawl_error_text(&issues.items[i].detail).text);
    }
    pawl_issues_free(&issues);
}

bool pawl_audio_load_folder(PawlAudio *audio, const char *folder, PawlError *error)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot list it: %s", strerror(errno));
    }
    bool has_tuning = false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        load_folder_entry(audio, folder, entry->d_name);
        has_tuning |= strcmp(entry->d_name, "tuning.json") == 0;
    }
    closedir(listing);
    if (has_tuning) {
        load_folder_tuning(audio, folder);
    }
    return true;
}

static ALuint upload(const Sound *sound, const int16_t *samples, int channels)
{
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples,
                 (ALsizei)(sound->frames * channels * sizeof *samples), sound->rate);
    return buffer;
}

ALuint pawl_audio_buffer(PawlAudio *audio, Sound *sound, bool mono)
{
    if (!mono || sound->channels == 1) {
        if (!sound->buffer) {
            sound->buffer = upload(sound, sound->samples, sound->channels);
        }
        return sound->buffer;
    }
    int16_t *mix =
        sound->mono_buffer ? NULL : pawl_alloc(audio->desc.allocator, sound->frames, sizeof *mix);
    if (mix) {
        for (size_t i = 0; i < sound->frames; i++) {
            mix[i] = (int16_t)((sound->samples[2 * i] + sound->samples[2 * i + 1]) / 2);
        }
        sound->mono_buffer = upload(sound, mix, 1);
        pawl_free(audio->desc.allocator, mix);
    }
    return sound->mono_buffer;
}

void pawl_audio_free_sounds(PawlAudio *audio)
{
    while (audio->sounds) {
        Sound *sound = audio->sounds;
        audio->sounds = sound->next;
        pawl_free(audio->desc.allocator, sound->name);
        pawl_free(audio->desc.allocator, sound->samples);
        pawl_free(audio->desc.allocator, sound);
    }
}
