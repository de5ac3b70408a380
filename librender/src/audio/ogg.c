/* Ogg Vorbis, through libvorbisfile. Since a file is decoded only as it plays, loading checks the
 * sum of every page, which finds damage at a small part of the cost. */
#include "sound_file.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define MOST_STREAMS 64 /* libvorbisfile recurses for each */

enum { PAGE_HEADER = 27, SUM_AT = 22, MOST_SEGMENTS = 255 };

static size_t read_bytes(void *to, size_t size, size_t count, void *user)
{
    SoundReader *reader = user;
    size_t left = (reader->file->size - reader->offset) / size;
    count = count < left ? count : left;
    memcpy(to, reader->file->bytes + reader->offset, count * size);
    reader->offset += count * size;
    return count;
}

static int seek_bytes(void *user, ogg_int64_t offset, int from)
{
    SoundReader *reader = user;
    ogg_int64_t size = (ogg_int64_t)reader->file->size;
    offset += from == SEEK_END ? size : from == SEEK_CUR ? (ogg_int64_t)reader->offset : 0;
    if (offset < 0 || offset > size) {
        return -1;
    }
    reader->offset = (size_t)offset;
    return 0;
}

static long tell_bytes(void *user)
{
    return (long)((SoundReader *)user)->offset;
}

static int open_vorbis(SoundReader *reader)
{
    ov_callbacks calls = {
        .read_func = read_bytes, .seek_func = seek_bytes, .tell_func = tell_bytes};
    return ov_open_callbacks(reader, &reader->vorbis, NULL, 0, calls);
}

bool pawl_ogg_open(SoundReader *reader)
{
    return open_vorbis(reader) == 0;
}

/* False if the file ends within the page that starts `at`. */
static bool measure_page(const SoundFile *file, size_t at, ogg_page *page)
{
    size_t left = file->size - at;
    uint8_t *header = file->bytes + at;
    size_t header_size = PAGE_HEADER + (left < PAGE_HEADER ? 0 : header[PAGE_HEADER - 1]);
    if (header_size > left) {
        return false;
    }
    *page =
        (ogg_page){.header = header, .header_len = (long)header_size, .body = header + header_size};
    for (size_t i = PAGE_HEADER; i < header_size; i++) {
        page->body_len += header[i];
    }
    return (size_t)page->body_len <= left - header_size;
}

static bool is_intact(ogg_page page)
{
    uint8_t header[PAGE_HEADER + MOST_SEGMENTS];
    const uint8_t *original = page.header;
    page.header = memcpy(header, original, (size_t)page.header_len);
    ogg_page_checksum_set(&page);
    return memcmp(header + SUM_AT, original + SUM_AT, 4) == 0;
}

static bool starts_page(const SoundFile *file, size_t at)
{
    return file->size - at >= 4 && memcmp(file->bytes + at, "OggS", 4) == 0;
}

/* Drops what follows the last stream, such as a tag. */
static bool check_pages(SoundFile *file, PawlError *error)
{
    size_t at = 0;
    int streams = 0;
    for (bool ended = false; at < file->size && (!ended || starts_page(file, at));) {
        ogg_page page;
        if (!measure_page(file, at, &page)) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "the Ogg file is cut short, in the page at byte %zu", at);
        }
        if (!is_intact(page)) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "the Ogg file is damaged, in the page at byte %zu", at);
        }
        if (ogg_page_bos(&page) && ++streams > MOST_STREAMS) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "it has more than the limit of %d streams", MOST_STREAMS);
        }
        ended = ogg_page_eos(&page);
        file->cut_short = !ended;
        at += (size_t)(page.header_len + page.body_len);
    }
    file->size = at;
    return true;
}

/* libvorbis finds bad codebooks only as it starts to decode, and crashes if started again. */
static bool can_decode(vorbis_info *info)
{
    vorbis_dsp_state state;
    if (vorbis_synthesis_init(&state, info) != 0) {
        return false;
    }
    vorbis_dsp_clear(&state);
    return true;
}

static bool describe(SoundFile *file, OggVorbis_File *vorbis, PawlError *error)
{
    const vorbis_info *first = ov_info(vorbis, 0);
    uint64_t frames = 0;
    for (int i = 0; i < ov_streams(vorbis); i++) {
        vorbis_info *info = ov_info(vorbis, i);
        if (!can_decode(info)) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "the Ogg file's Vorbis codebooks are damaged");
        }
        if (info->channels != first->channels || info->rate != first->rate) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                             "its streams differ in their channels or rate");
        }
        uint64_t length = (uint64_t)ov_pcm_total(vorbis, i);
        frames += length < INT_MAX ? length : INT_MAX;
    }
    file->encoding = ENCODING_VORBIS;
    file->frames = frames < INT_MAX ? (size_t)frames : INT_MAX;
    file->channels = first->channels;
    file->rate = (int)first->rate;
    return true;
}

bool pawl_ogg_inspect(SoundFile *file, PawlError *error)
{
    if (!starts_page(file, 0)) {
        return true;
    }
    if (!check_pages(file, error)) {
        return false;
    }
    SoundReader reader = {.file = file};
    int fault = open_vorbis(&reader);
    if (fault) {
        return fault == OV_ENOTVORBIS ||
               pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "the Ogg file's Vorbis headers are cut short or damaged");
    }
    bool described = describe(file, &reader.vorbis, error);
    ov_clear(&reader.vorbis);
    return described;
}

size_t pawl_ogg_read(SoundReader *reader, int16_t *samples, size_t frames)
{
    float **sides = NULL;
    long count = OV_HOLE;
    while (count == OV_HOLE) {
        count = ov_read_float(&reader->vorbis, &sides, (int)frames, NULL);
    }
    int channels = reader->file->channels;
    if (count <= 0 || ov_info(&reader->vorbis, -1)->channels != channels) {
        return 0;
    }
    for (long i = 0; i < count; i++) {
        for (int side = 0; side < channels; side++) {
            *samples++ = pawl_sample_from_float(sides[side][i]);
        }
    }
    return (size_t)count;
}
