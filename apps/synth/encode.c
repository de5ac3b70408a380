/* From samples to the bytes of a file. The same samples always give the same bytes. */
#include "synth.h"

#include <sndfile.h>
#include <string.h>
#include <vorbis/vorbisenc.h>

/* From 0 to 1. Effects are short, and their sharp starts show a low quality most. */
#define MUSIC_QUALITY 0.2f
#define EFFECT_QUALITY 0.5f

/* A file in memory, in which libsndfile can seek as it writes. */
typedef struct MemoryFile {
    PawlBuffer *bytes;
    sf_count_t place;
} MemoryFile;

static sf_count_t memory_length(void *user)
{
    return (sf_count_t)((MemoryFile *)user)->bytes->size;
}

static sf_count_t memory_tell(void *user)
{
    return ((MemoryFile *)user)->place;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user)
{
    MemoryFile *file = user;
    sf_count_t from = whence == SEEK_SET   ? 0
                      : whence == SEEK_CUR ? file->place
                                           : memory_length(user);
    if (from + offset < 0 || from + offset > memory_length(user)) {
        return -1;
    }
    return file->place = from + offset;
}

static sf_count_t memory_write(const void *bytes, sf_count_t count, void *user)
{
    MemoryFile *file = user;
    sf_count_t room = memory_length(user) - file->place;
    sf_count_t over = count < room ? count : room;
    if (over > 0) {
        memcpy(file->bytes->data + file->place, bytes, (size_t)over);
    }
    pawl_buffer_append(file->bytes, (const char *)bytes + over, (size_t)(count - over));
    sf_count_t written = file->bytes->failed ? over : count;
    file->place += written;
    return written;
}

bool encode_wav(const Signal *channels, int channel_count, PawlBuffer *wav, PawlError *error)
{
    SF_VIRTUAL_IO calls = {.get_filelen = memory_length,
                           .seek = memory_seek,
                           .write = memory_write,
                           .tell = memory_tell};
    MemoryFile memory = {.bytes = wav};
    SF_INFO info = {
        .samplerate = RATE, .channels = channel_count, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open_virtual(&calls, SFM_WRITE, &info, &memory);
    Signal frames = signal_interleave(channels, channel_count);
    sf_count_t count = (sf_count_t)frames.count;
    bool ok = (file && sf_write_float(file, frames.samples, count) == count) ||
              pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "%s", sf_strerror(file));
    signal_free(&frames);
    if (file) {
        sf_close(file);
    }
    return wav->failed ? pawl_fail_memory(error) : ok;
}

/* libsndfile would give each Ogg stream a random number, so libvorbis is called directly. */
typedef struct Encoder {
    vorbis_info info;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_stream_state stream;
} Encoder;

static void flush_pages(Encoder *encoder, PawlBuffer *ogg)
{
    for (ogg_page page; ogg_stream_flush(&encoder->stream, &page);) {
        pawl_buffer_append(ogg, page.header, (size_t)page.header_len);
        pawl_buffer_append(ogg, page.body, (size_t)page.body_len);
    }
}

static void write_headers(Encoder *encoder, PawlBuffer *ogg)
{
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    ogg_packet headers[3];
    vorbis_analysis_headerout(&encoder->state, &comment, &headers[0], &headers[1], &headers[2]);
    for (size_t i = 0; i < PAWL_COUNT(headers); i++) {
        ogg_stream_packetin(&encoder->stream, &headers[i]);
    }
    flush_pages(encoder, ogg);
    vorbis_comment_clear(&comment);
}

static void encode_samples(Encoder *encoder, const Signal *channels)
{
    enum { PIECE = 4096 };
    /* The last piece is empty, which ends the stream. */
    for (size_t done = 0, count = PIECE; count > 0; done += count) {
        count = channels[0].count - done < PIECE ? channels[0].count - done : PIECE;
        float **piece = vorbis_analysis_buffer(&encoder->state, PIECE);
        for (int side = 0; count > 0 && side < encoder->info.channels; side++) {
            memcpy(piece[side], channels[side].samples + done, count * sizeof(float));
        }
        vorbis_analysis_wrote(&encoder->state, (int)count);
        while (vorbis_analysis_blockout(&encoder->state, &encoder->block) == 1) {
            ogg_packet packet;
            vorbis_analysis(&encoder->block, &packet);
            ogg_stream_packetin(&encoder->stream, &packet);
        }
    }
}

bool encode_ogg(const Signal *channels, int channel_count, PawlBuffer *ogg, PawlError *error)
{
    Encoder encoder = {0};
    vorbis_info_init(&encoder.info);
    if (vorbis_encode_init_vbr(&encoder.info, channel_count, RATE,
                               channel_count == 2 ? MUSIC_QUALITY : EFFECT_QUALITY) != 0) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "the Vorbis encoder cannot start");
    }
    vorbis_analysis_init(&encoder.state, &encoder.info);
    vorbis_block_init(&encoder.state, &encoder.block);
    /* Streams that are joined into one file must differ in their numbers. */
    ogg_stream_init(&encoder.stream, (int)channels[0].count);
    write_headers(&encoder, ogg);
    encode_samples(&encoder, channels);
    flush_pages(&encoder, ogg);
    ogg_stream_clear(&encoder.stream);
    vorbis_block_clear(&encoder.block);
    vorbis_dsp_clear(&encoder.state);
    vorbis_info_clear(&encoder.info);
    return !ogg->failed || pawl_fail_memory(error);
}
