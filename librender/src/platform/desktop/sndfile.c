/* Rarer sound files, such as compressed WAV and Ogg Opus, through libsndfile. */
#include "platform/sound.h"

#include <pawl/core/math.h>

#include <sndfile.h>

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

static bool decode(PawlSamples *sound, SNDFILE *file, const SF_INFO *info,
                   const PawlAllocator *allocator, PawlError *error)
{
    if (info->channels > 2) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it has %d channels; only mono and stereo can be played", info->channels);
    }
    if (info->frames > PAWL_MOST_SAMPLES / info->channels) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "it is cut short, or longer than the limit of %lld samples",
                         (long long)PAWL_MOST_SAMPLES);
    }
    int16_t *samples =
        pawl_alloc(allocator, (size_t)(info->frames * info->channels), sizeof *samples);
    if (!samples) {
        return pawl_fail_memory(error);
    }
    size_t frames = read_samples(file, info, samples);
    if (frames == 0) {
        pawl_free(allocator, samples);
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "it holds no samples");
    }
    *sound = (PawlSamples){
        .samples = samples, .frames = frames, .channels = info->channels, .rate = info->samplerate};
    return true;
}

bool pawl_sound_decode_rare(PawlSamples *sound, const char *path, const PawlAllocator *allocator,
                            PawlError *error)
{
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (!file) {
        return pawl_fail(error,
                         sf_error(NULL) == SF_ERR_SYSTEM ? PAWL_CAUSE_SYSTEM : PAWL_CAUSE_CONTENT,
                         NULL, "cannot read it as WAV or Ogg: %s", sf_strerror(NULL));
    }
    bool ok = decode(sound, file, &info, allocator, error);
    sf_close(file);
    return ok;
}
