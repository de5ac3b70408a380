/* WAV files of integers of 8 to 32 bits, or of floats. */
#include "sound_file.h"

#include <string.h>

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, PLAIN_FORMAT = 16, SUBFORMAT_AT = 24 };
enum { TAG_INTEGER = 1, TAG_FLOAT = 3, TAG_EXTENSIBLE = 0xFFFE };

/* A program that writes to a pipe cannot know the size, and gives one at least this large. */
#define UNKNOWN_SIZE 0x7FFF0000u

static uint32_t little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t number = 0;
    while (size-- > 0) {
        number = number << 8 | bytes[size];
    }
    return number;
}

typedef struct Chunk {
    size_t start, size; /* start is 0 if there is none */
    uint32_t stated_size;
} Chunk;

static Chunk find_chunk(const SoundFile *file, const char *name)
{
    for (size_t at = RIFF_HEADER; at + CHUNK_HEADER <= file->size;) {
        Chunk chunk = {.start = at + CHUNK_HEADER,
                       .stated_size = little_endian(file->bytes + at + 4, 4)};
        size_t left = file->size - chunk.start;
        chunk.size = chunk.stated_size < left ? chunk.stated_size : left;
        if (memcmp(file->bytes + at, name, 4) == 0) {
            return chunk;
        }
        at = chunk.start + chunk.size + chunk.size % 2;
    }
    return (Chunk){0};
}

bool pawl_wav_inspect(SoundFile *file, PawlError *error)
{
    if (file->size < RIFF_HEADER || memcmp(file->bytes, "RIFF", 4) != 0 ||
        memcmp(file->bytes + 8, "WAVE", 4) != 0) {
        return true;
    }
    Chunk format = find_chunk(file, "fmt ");
    Chunk data = find_chunk(file, "data");
    if (format.size < PLAIN_FORMAT || !data.start) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the WAV file is cut short or damaged: it has no whole \"%s\" chunk",
                         format.size < PLAIN_FORMAT ? "fmt" : "data");
    }
    const uint8_t *fields = file->bytes + format.start;
    uint32_t tag = little_endian(fields, 2);
    if (tag == TAG_EXTENSIBLE && format.size >= SUBFORMAT_AT + 2) {
        tag = little_endian(fields + SUBFORMAT_AT, 2);
    }
    size_t channels = little_endian(fields + 2, 2);
    size_t sample_size = (little_endian(fields + 14, 2) + 7) / 8;
    bool known = tag == TAG_FLOAT ? sample_size == sizeof(float) || sample_size == sizeof(double)
                                  : tag == TAG_INTEGER && sample_size >= 1 && sample_size <= 4;
    /* A recorder that was interrupted leaves a size of 0, which libsndfile can mend. */
    bool unfinished = data.stated_size == 0 && data.start < file->size;
    if (known && !unfinished && channels > 0 &&
        little_endian(fields + 12, 2) == channels * sample_size) {
        *file = (SoundFile){.bytes = file->bytes,
                            .start = data.start,
                            .size = data.size,
                            .encoding = tag == TAG_FLOAT ? ENCODING_FLOAT : ENCODING_INTEGER,
                            .sample_size = sample_size,
                            .frames = data.size / (channels * sample_size),
                            .channels = (int)channels,
                            .rate = (int)little_endian(fields + 4, 4),
                            .cut_short =
                                data.size < data.stated_size && data.stated_size < UNKNOWN_SIZE};
    }
    return true;
}

static int16_t sample_at(const SoundFile *file, const uint8_t *bytes)
{
    if (file->encoding == ENCODING_INTEGER) {
        return (int16_t)(file->sample_size == 1
                             ? (bytes[0] - 128) * 256
                             : (int)little_endian(bytes + file->sample_size - 2, 2));
    }
    union {
        float narrow;
        double wide;
    } value;
    memcpy(&value, bytes, file->sample_size);
    return pawl_sample_from_float(file->sample_size == sizeof(float) ? value.narrow
                                                                     : (float)value.wide);
}

size_t pawl_wav_read(SoundReader *reader, int16_t *samples, size_t frames)
{
    const SoundFile *file = reader->file;
    size_t left = (file->size - reader->offset) / (file->sample_size * file->channels);
    frames = frames < left ? frames : left;
    for (size_t i = 0; i < frames * file->channels; i++) {
        samples[i] = sample_at(file, file->bytes + file->start + reader->offset);
        reader->offset += file->sample_size;
    }
    return frames;
}
