/* A sound as its file holds it, and a reader that decodes it a piece at a time. */
#ifndef PAWL_AUDIO_SOUND_FILE_H
#define PAWL_AUDIO_SOUND_FILE_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>
#include <pawl/core/math.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

typedef enum Encoding { ENCODING_INTEGER, ENCODING_FLOAT, ENCODING_VORBIS } Encoding;

typedef struct SoundFile {
    uint8_t *bytes;
    size_t start, size; /* of the samples among the bytes, or of all of an Ogg file */
    Encoding encoding;
    size_t sample_size; /* bytes; not for Vorbis */
    size_t frames;
    int channels, rate;
    bool cut_short; /* it holds less than it says, but that can be played */
} SoundFile;

/* Checks the file and its limits. The caller frees `bytes`. */
bool pawl_sound_file_load(SoundFile *file, const char *path, const PawlAllocator *allocator,
                          PawlError *error);

/* It must not move while it is open. Zeroed, it is closed. */
typedef struct SoundReader {
    const SoundFile *file;
    size_t offset; /* bytes from the file's `start` */
    OggVorbis_File vorbis;
} SoundReader;

bool pawl_sound_reader_open(SoundReader *reader, const SoundFile *file);
/* Gives up to `frames`, with channels interleaved. Returns how many: 0 at the end. */
size_t pawl_sound_reader_read(SoundReader *reader, int16_t *samples, size_t frames);
void pawl_sound_reader_rewind(SoundReader *reader);
void pawl_sound_reader_close(SoundReader *reader);

/* Each format. `inspect` describes the `size` bytes in the rest of `file`. If they are of another
 * format it leaves `rate` 0, and does not fail. */
bool pawl_wav_inspect(SoundFile *file, PawlError *error);
size_t pawl_wav_read(SoundReader *reader, int16_t *samples, size_t frames);
bool pawl_ogg_inspect(SoundFile *file, PawlError *error);
bool pawl_ogg_open(SoundReader *reader);
size_t pawl_ogg_read(SoundReader *reader, int16_t *samples, size_t frames);

/* From the range -1 to 1. */
static inline int16_t pawl_sample_from_float(float value)
{
    return (int16_t)pawl_clamp(value * 32768, INT16_MIN, INT16_MAX);
}

#endif
