/* pawl-synth SOURCE.json OUT.ogg|OUT.wav...: renders the sound that each file is named after. */
#include "synth.h"

#include <pawl/cli.h>
#include <pawl/core/file.h>
#include <pawl/core/path.h>

#include <string.h>

static bool is_ogg(const char *head, size_t size)
{
    return size >= 4 && memcmp(head, "OggS", 4) == 0;
}

static const PawlFileType ogg_file = {.name = "an Ogg sound", .matches = is_ogg};

static const PawlFileType *type_of(const char *path)
{
    return pawl_path_has_extension(path, ".ogg") ? &ogg_file : &pawl_wav_file;
}

static bool write_sound(const char *path, const Signal channels[2], int channel_count)
{
    PawlBuffer file = {0};
    PawlError error;
    bool encoded = type_of(path) == &ogg_file ? encode_ogg(channels, channel_count, &file, &error)
                                              : encode_wav(channels, channel_count, &file, &error);
    bool ok = encoded && pawl_file_write(path, file.data, file.size, &error);
    if (!ok) {
        pawl_report_error(path, &error);
    }
    pawl_buffer_free(&file);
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
    bool ok = source->issues->errors > 0 || write_sound(path, channels, channel_count);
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
        pawl_json_check_version(&source, "version", "sound source", 2)) {
        pawl_json_warn_of_unknown_keys(&source,
                                       PAWL_NAMES("instruments", "patterns", "sounds", "version"));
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
    const PawlUsage usage = {.program = "pawl-synth",
                             .operands = "SOURCE.json OUT.ogg|OUT.wav...",
                             .least = 2,
                             .most = -1};
    PawlArguments arguments;
    pawl_arguments_parse(&arguments, &usage, argc, argv);
    for (int i = 1; i < arguments.count; i++) {
        pawl_arguments_check_output(&arguments, "the output",
                                    &(PawlOutput){.path = arguments.operands[i],
                                                  .type = type_of(arguments.operands[i]),
                                                  .others = arguments.operands,
                                                  .other_count = 1});
    }
    if (!arguments.finished) {
        arguments.status = render_all(&arguments);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
