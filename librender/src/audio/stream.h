/* Plays a file round and round on a source, decoding three seconds ahead, so that frames may be
 * that late. It converts to the device's rate itself: a browser would convert each buffer alone,
 * and click between them. */
#ifndef PAWL_AUDIO_STREAM_H
#define PAWL_AUDIO_STREAM_H

#include "platform/sound.h"
#include "sound_file.h"

enum { STREAM_BUFFERS = 18, STREAM_BUFFER_FRAMES = 8192, STREAM_READ_FRAMES = 1024 };

typedef struct Stream {
    ALuint source, buffers[STREAM_BUFFERS];
    int rate; /* the device's */
    SoundReader reader;
    int16_t read[2 * STREAM_READ_FRAMES];
    size_t read_count, read_used; /* frames */
    float window[2][4];           /* for each channel, the file's samples around the next to play */
    int phase;                    /* how far that is from the second to the third, out of `rate` */
    int16_t converted[2 * STREAM_BUFFER_FRAMES];
} Stream;

/* All of these need the device to be in use. */
void pawl_stream_create(Stream *stream, ALCdevice *device);
void pawl_stream_destroy(Stream *stream);
/* From the start. NULL stops it. */
void pawl_stream_play(Stream *stream, const SoundFile *file);
/* Replaces what has been played. If all had, it goes on from there. */
void pawl_stream_feed(Stream *stream);

#endif
