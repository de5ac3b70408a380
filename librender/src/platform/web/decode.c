/* Sound files in a page, which has no libsndfile: WAV of 16 bits. */
#include "platform/sound.h"

#include <pawl/core/file.h>

#include <string.h>

typedef struct WavFormat {
    uint16_t encoding, channels;
    uint32_t rate, bytes_per_second;
    uint16_t frame_size, bits;
} WavFormat;

/* The chunk's content and its `size`, or NULL. */
static const char *find_chunk(const PawlBuffer *file, const char *name, uint32_t *size)
{
    for (size_t at = 12; at + 8 <= file->size; at += 8 + *size + *size % 2) {
        memcpy(size, file->data + at + 4, sizeof *size);
        *size = *size < file->size - at - 8 ? *size : file->size - at - 8;
        if (memcmp(file->data + at, name, 4) == 0) {
            return file->data + at + 8;
        }
    }
    return NULL;
}

static bool decode_wav(PawlSamples *sound, const PawlBuffer *file, const PawlAllocator *allocator,
                       PawlError *error)
{
    WavFormat format = {0};
    uint32_t size = 0;
    const char *chunk = find_chunk(file, "fmt ", &size);
    if (chunk && size >= sizeof format) {
        memcpy(&format, chunk, sizeof format);
    }
    chunk = find_chunk(file, "data", &size);
    if (!chunk || format.encoding != 1 || format.bits != 16 || format.channels < 1 ||
        format.channels > 2 || size < 2u * format.channels) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "a page plays only mono or stereo WAV of 16 bits");
    }
    *sound = (PawlSamples){.samples = pawl_alloc(allocator, size, 1),
                           .frames = size / 2 / format.channels,
                           .channels = format.channels,
                           .rate = (int)format.rate};
    if (!sound->samples) {
        return pawl_fail_memory(error);
    }
    memcpy(sound->samples, chunk, size);
    return true;
}

bool pawl_sound_decode(PawlSamples *sound, const char *path, const PawlAllocator *allocator,
                       PawlError *error)
{
    PawlBuffer file = {.allocator = allocator};
    bool decoded = pawl_file_read_up_to(path, 2 * PAWL_MOST_SAMPLES, &file, error) &&
                   decode_wav(sound, &file, allocator, error);
    pawl_buffer_free(&file);
    return decoded;
}
