/* Loading sounds and finding them by name. */
#include "audio_internal.h"

#include <pawl/core/platform.h>
#include <pawl/core/text.h>

#include <string.h>
#include <strings.h>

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
    return sound && sound->file.bytes;
}

Sound *pawl_audio_need_sound(PawlAudio *audio, const char *name)
{
    Sound *sound = find_sound(audio, name);
    if (!sound) {
        PawlNearMiss miss = {.typed = name};
        for (const Sound *known = audio->sounds; known; known = known->next) {
            if (known->file.bytes) {
                pawl_near_miss_offer(&miss, known->name);
            }
        }
        pawl_log(&audio->desc.log, PAWL_LOG_WARNING, "no sound is named \"%s\"%s", name, miss.hint);
        add_sound(audio, name);
    }
    return sound && sound->file.bytes ? sound : NULL;
}

bool pawl_audio_load(PawlAudio *audio, const char *name, const char *path, PawlError *error)
{
    if (pawl_audio_has_sound(audio, name)) {
        return pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "a sound is already named \"%s\"", name);
    }
    SoundFile file;
    if (!pawl_sound_file_load(&file, path, audio->desc.allocator, error)) {
        return false;
    }
    Sound *sound = find_sound(audio, name);
    sound = sound ? sound : add_sound(audio, name);
    if (!sound) {
        pawl_free(audio->desc.allocator, file.bytes);
        return pawl_fail_memory(error);
    }
    sound->file = file;
    if (file.cut_short) {
        pawl_log(&audio->desc.log, PAWL_LOG_WARNING, "%s: it is cut short, after %.2f s", path,
                 (double)file.frames / file.rate);
    }
    return true;
}

static void load_folder_entry(PawlAudio *audio, const char *folder, const char *entry)
{
    const char *dot = strrchr(entry, '.');
    if (entry[0] == '.' || !dot || (strcasecmp(dot, ".wav") != 0 && strcasecmp(dot, ".ogg") != 0)) {
        return;
    }
    PawlPath name = pawl_path("%.*s", (int)(dot - entry), entry);
    PawlPath path = pawl_path_join(folder, entry);
    PawlError error = {0};
    if (!pawl_audio_load(audio, name.text, path.text, &error)) {
        pawl_log(&audio->desc.log, PAWL_LOG_WARNING, "%s: %s", path.text, error.message);
    }
}

static void load_folder_tuning(PawlAudio *audio, const char *path)
{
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
    PawlFolderList list = {.allocator = audio->desc.allocator};
    if (!pawl_folder_list(&list, folder, error)) {
        return false;
    }
    for (size_t i = 0; i < list.count; i++) {
        load_folder_entry(audio, folder, list.items[i]);
    }
    pawl_folder_list_free(&list);
    PawlPath tuning = pawl_path_join(folder, "tuning.json");
    if (pawl_path_exists(tuning.text)) {
        load_folder_tuning(audio, tuning.text);
    }
    return true;
}

/* Returns 0 if memory runs out. */
static ALuint upload(const SoundFile *file, bool mix_down, const PawlAllocator *allocator)
{
    int16_t *samples = pawl_alloc(allocator, file->frames * file->channels, sizeof *samples);
    SoundReader reader;
    ALuint buffer = 0;
    if (samples && pawl_sound_reader_open(&reader, file)) {
        for (size_t done = 0, count = 1; done < file->frames && count > 0; done += count) {
            count = pawl_sound_reader_read(&reader, samples + done * file->channels,
                                           file->frames - done);
        }
        pawl_sound_reader_close(&reader);
        for (size_t i = 0; mix_down && i < file->frames; i++) {
            samples[i] = (int16_t)((samples[2 * i] + samples[2 * i + 1]) / 2);
        }
        int channels = mix_down ? 1 : file->channels;
        alGenBuffers(1, &buffer);
        alBufferData(buffer, channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples,
                     (ALsizei)(file->frames * channels * sizeof *samples), file->rate);
    }
    pawl_free(allocator, samples);
    return buffer;
}

ALuint pawl_audio_buffer(PawlAudio *audio, Sound *sound, bool mono)
{
    bool mix_down = mono && sound->file.channels == 2;
    ALuint *buffer = mix_down ? &sound->mono_buffer : &sound->buffer;
    if (!*buffer) {
        *buffer = upload(&sound->file, mix_down, audio->desc.allocator);
    }
    return *buffer;
}

void pawl_audio_free_sounds(PawlAudio *audio)
{
    while (audio->sounds) {
        Sound *sound = audio->sounds;
        audio->sounds = sound->next;
        pawl_free(audio->desc.allocator, sound->name);
        pawl_free(audio->desc.allocator, sound->file.bytes);
        pawl_free(audio->desc.allocator, sound);
    }
}
