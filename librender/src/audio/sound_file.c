#include "sound_file.h"

#include "platform/sound.h"

#include <pawl/core/file.h>

#define HIGHEST_RATE 768000
#define LARGEST_FILE ((size_t)PAWL_MOST_SAMPLES * sizeof(float) + PAWL_MAX_FILE_SIZE)

static bool load_rare_format(SoundFile *file, const char *path, const PawlAllocator *allocator,
                             PawlError *error)
{
    pawl_free(allocator, file->bytes);
    PawlSamples sound = {0};
    bool decoded = pawl_sound_decode_rare(&sound, path, allocator, error);
    *file = (SoundFile){.bytes = (uint8_t *)sound.samples,
                        .size = sound.frames * sound.channels * sizeof *sound.samples,
                        .sample_size = sizeof *sound.samples,
                        .frames = sound.frames,
                        .channels = sound.channels,
                        .rate = sound.rate};
    return decoded;
}

static bool check_limits(const SoundFile *file, PawlError *error)
{
    if (file->channels > 2) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it has %d channels; only mono and stereo can be played", file->channels);
    }
    if (file->rate < 1 || file->rate > HIGHEST_RATE) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it has %u frames a second; the limit is %d", (unsigned)file->rate,
                         HIGHEST_RATE);
    }
    if (file->frames > (size_t)(PAWL_MOST_SAMPLES / file->channels)) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it is longer than the limit of %d samples", PAWL_MOST_SAMPLES);
    }
    return file->frames > 0 || pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "it holds no samples");
}

bool pawl_sound_file_load(SoundFile *file, const char *path, const PawlAllocator *allocator,
                          PawlError *error)
{
    PawlBuffer contents = {.allocator = allocator};
    bool ok = pawl_file_read_up_to(path, LARGEST_FILE, &contents, error);
    *file = (SoundFile){.bytes = (uint8_t *)contents.data, .size = contents.size};
    ok = ok && pawl_ogg_inspect(file, error) && (file->rate || pawl_wav_inspect(file, error)) &&
         (file->rate || load_rare_format(file, path, allocator, error)) &&
         check_limits(file, error);
    if (!ok) {
        pawl_free(allocator, file->bytes);
        *file = (SoundFile){0};
    }
    return ok;
}

bool pawl_sound_reader_open(SoundReader *reader, const SoundFile *file)
{
    *reader = (SoundReader){.file = file};
    if (file->encoding == ENCODING_VORBIS && !pawl_ogg_open(reader)) {
        reader->file = NULL;
    }
    return reader->file != NULL;
}

size_t pawl_sound_reader_read(SoundReader *reader, int16_t *samples, size_t frames)
{
    return reader->file->encoding == ENCODING_VORBIS ? pawl_ogg_read(reader, samples, frames)
                                                     : pawl_wav_read(reader, samples, frames);
}

void pawl_sound_reader_rewind(SoundReader *reader)
{
    if (reader->file->encoding == ENCODING_VORBIS) {
        ov_raw_seek(&reader->vorbis, 0);
    } else {
        reader->offset = 0;
    }
}

void pawl_sound_reader_close(SoundReader *reader)
{
    if (reader->file && reader->file->encoding == ENCODING_VORBIS) {
        ov_clear(&reader->vorbis);
    }
    reader->file = NULL;
}
