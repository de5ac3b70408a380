#include "stream.h"

#include <string.h>

void pawl_stream_create(Stream *stream, ALCdevice *device)
{
    stream->rate = 48000; /* unless the device says */
    alcGetIntegerv(device, ALC_FREQUENCY, 1, &stream->rate);
    alGenSources(1, &stream->source);
    alGenBuffers(STREAM_BUFFERS, stream->buffers);
    alSourcei(stream->source, AL_SOURCE_RELATIVE, AL_TRUE);
}

void pawl_stream_destroy(Stream *stream)
{
    pawl_stream_play(stream, NULL);
    alDeleteSources(1, &stream->source);
    alDeleteBuffers(STREAM_BUFFERS, stream->buffers);
}

/* A file that gives nothing even from its start is closed, and silence follows. */
static void read_more(Stream *stream)
{
    SoundReader *reader = &stream->reader;
    stream->read_used = stream->read_count = 0;
    if (reader->file) {
        stream->read_count = pawl_sound_reader_read(reader, stream->read, STREAM_READ_FRAMES);
    }
    if (reader->file && stream->read_count == 0) {
        pawl_sound_reader_rewind(reader);
        stream->read_count = pawl_sound_reader_read(reader, stream->read, STREAM_READ_FRAMES);
    }
    if (stream->read_count == 0) {
        pawl_sound_reader_close(reader);
        memset(stream->read, 0, sizeof stream->read);
        stream->read_count = STREAM_READ_FRAMES;
    }
}

static void slide_window(Stream *stream, int channels)
{
    if (stream->read_used == stream->read_count) {
        read_more(stream);
    }
    for (int side = 0; side < channels; side++) {
        float *window = stream->window[side];
        memmove(window, window + 1, 3 * sizeof *window);
        window[3] = stream->read[stream->read_used * channels + side] / 32768.0f;
    }
    stream->read_used++;
}

static float catmull_rom(const float p[4], float t)
{
    float cubic = 3 * (p[1] - p[2]) + p[3] - p[0];
    float square = 2 * p[0] - 5 * p[1] + 4 * p[2] - p[3];
    return p[1] + 0.5f * t * (p[2] - p[0] + t * (square + t * cubic));
}

static void queue(Stream *stream, ALuint buffer)
{
    const SoundFile *file = stream->reader.file;
    if (!file) {
        return;
    }
    int16_t *out = stream->converted;
    for (int i = 0; i < STREAM_BUFFER_FRAMES; i++) {
        for (; stream->phase >= stream->rate; stream->phase -= stream->rate) {
            slide_window(stream, file->channels);
        }
        float between = (float)stream->phase / (float)stream->rate;
        for (int side = 0; side < file->channels; side++) {
            *out++ = pawl_sample_from_float(catmull_rom(stream->window[side], between));
        }
        stream->phase += file->rate;
    }
    alBufferData(buffer, file->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                 stream->converted, (ALsizei)((out - stream->converted) * sizeof *out),
                 stream->rate);
    alSourceQueueBuffers(stream->source, 1, &buffer);
}

static void start(Stream *stream)
{
    alSourceStop(stream->source);
    alSourcei(stream->source, AL_BUFFER, 0);
    for (int i = 0; i < STREAM_BUFFERS; i++) {
        queue(stream, stream->buffers[i]);
    }
    if (stream->reader.file) {
        alSourcePlay(stream->source);
    }
}

void pawl_stream_play(Stream *stream, const SoundFile *file)
{
    pawl_sound_reader_close(&stream->reader);
    if (file) {
        pawl_sound_reader_open(&stream->reader, file);
    }
    memset(stream->window, 0, sizeof stream->window);
    stream->read_used = stream->read_count = 0;
    stream->phase = 0;
    start(stream);
}

void pawl_stream_feed(Stream *stream)
{
    if (!stream->reader.file) {
        return;
    }
    ALint state = AL_STOPPED;
    alGetSourcei(stream->source, AL_SOURCE_STATE, &state);
    if (state != AL_PLAYING) {
        start(stream);
        return;
    }
    ALint played = 0;
    alGetSourcei(stream->source, AL_BUFFERS_PROCESSED, &played);
    for (; played > 0; played--) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(stream->source, 1, &buffer);
        queue(stream, buffer);
    }
}
