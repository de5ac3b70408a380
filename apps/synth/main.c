/* pawl-synth SOURCE.json OUT.wav...: renders the sound that each file is named after. */
#include "synth.h"

#include <pawl/cli.h>
#include <pawl/core/file.h>

#include <sndfile.h>
#include <string.h>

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

static bool encode_wav(const Signal *frames, int channel_count, PawlBuffer *wav, PawlError *error)
{
    SF_VIRTUAL_IO calls = {.get_filelen = memory_length,
                           .seek = memory_seek,
                           .write = memory_write,
                           .tell = memory_tell};
    MemoryFile memory = {.bytes = wav};
    SF_INFO info = {
        .samplerate = RATE, .channels = channel_count, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open_virtual(&calls, SFM_WRITE, &info, &memory);
    sf_count_t count = (sf_count_t)frames->count;
    bool ok = (file && sf_write_float(file, frames->samples, count) == count) ||
              pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "%s", sf_strerror(file));
    if (file) {
        sf_close(file);
    }
    return wav->failed ? pawl_fail_memory(error) : ok;
}

static bool write_wav(const char *path, const Signal channels[2], int channel_count)
{
    Signal frames = {0};
    signal_extend(&frames, channels[0].count * channel_count);
    for (size_t i = 0; i < frames.count; i++) {
        frames.samples[i] = channels[i % channel_count].samples[i / channel_count];
    }
    PawlBuffer wav = {0};
    PawlError error;
    bool ok = encode_wav(&frames, channel_count, &wav, &error) &&
              pawl_file_write(path, wav.data, wav.size, &error);
    if (!ok) {
        pawl_report_error(path, &error);
    }
    pawl_buffer_free(&wav);
    signal_free(&frames);
    return ok;
}

static bool render(const PawlJson *source, const char *path)
{
    const char *file_name = pawl_path_name(path);
    char name[128];
    pawl_format(name, sizeof name, "%.*s", (int)strcspn(file_name, "."), file_name);
    PawlJson sounds = pawl_json_object(source, "sounds");
    PawlJson sound = pawl_json_object(&sounds, name);
    if (!sound.value) {
        pawl_json_report(source, "sounds", PAWL_ERROR, "no sound is named \"%s\"", name);
        return true;
    }
    Signal channels[2] = {0};
    int channel_count = mix_sound(channels, source, &sound);
    bool ok = source->issues->errors > 0 || write_wav(path, channels, channel_count);
    signal_free(&channels[0]);
    signal_free(&channels[1]);
    return ok;
}

static int render_all(const PawlArguments *arguments)
{
    PawlIssues issues = {0};
    PawlJson source;
    bool written = true;
    if (pawl_json_load(&source, arguments->operands[0], &issues) &&
        pawl_json_check_version(&source, "version", "sound source", 1)) {
        pawl_json_warn_of_unknown_keys(
            &source, (const char *[]){"instruments", "patterns", "sounds", "version", NULL});
        for (int i = 1; i < arguments->count && written && issues.errors == 0; i++) {
            written = render(&source, arguments->operands[i]);
        }
    }
    pawl_json_free(&source);
    pawl_report_issues(stderr, arguments->operands[0], &issues);
    int status = written ? pawl_issues_status(&issues) : PAWL_EXIT_USAGE;
    pawl_issues_free(&issues);
    return status;
}

int main(int argc, char **argv)
{
    const PawlUsage usage = {
        .program = "pawl-synth", .operands = "SOURCE.json OUT.wav...", .least = 2, .most = -1};
    PawlArguments arguments;
    pawl_arguments_parse(&arguments, &usage, argc, argv);
    for (int i = 1; i < arguments.count; i++) {
        pawl_arguments_check_output(&arguments, "the output",
                                    &(PawlOutput){.path = arguments.operands[i],
                                                  .type = &pawl_wav_file,
                                                  .others = arguments.operands,
                                                  .other_count = 1});
    }
    if (!arguments.finished) {
        arguments.status = render_all(&arguments);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
