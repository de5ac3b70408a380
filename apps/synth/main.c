/* pawl-synth SOURCE.json OUT.wav...: renders the sound that each file is named after. */
#include "synth.h"

#include <pawl/cli.h>
#include <pawl/core/file.h>

#include <errno.h>
#include <sndfile.h>
#include <string.h>

/* libsndfile seeks as it writes, so it is given a scratch file. */
static bool encode_wav(const Signal *frames, int channel_count, PawlBuffer *wav, PawlError *error)
{
    FILE *scratch = tmpfile();
    if (!scratch) {
        return pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "cannot create a scratch file: %s",
                         strerror(errno));
    }
    SF_INFO info = {
        .samplerate = RATE, .channels = channel_count, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open_fd(fileno(scratch), SFM_WRITE, &info, SF_FALSE);
    sf_count_t count = (sf_count_t)frames->count;
    bool ok = (file && sf_write_float(file, frames->samples, count) == count) ||
              pawl_fail(error, PAWL_CAUSE_SYSTEM, NULL, "%s", sf_strerror(file));
    if (file) {
        sf_close(file);
    }
    ok = ok &&
         pawl_file_read_up_to(pawl_path("/dev/fd/%d", fileno(scratch)).text, SIZE_MAX, wav, error);
    fclose(scratch);
    return ok;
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
