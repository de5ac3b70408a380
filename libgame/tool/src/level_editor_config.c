/* level editor-config: a game configuration for TrenchBroom. The hash of each file is noted beside
 * it, so that a later run can tell what it wrote from what a designer or the editor changed. */
#include "commands.h"

#include <pawl/core/file.h>
#include <pawl/core/hash.h>
#include <pawl/core/json.h>
#include <pawl/core/text.h>
#include <pawl/game/editor.h>

#include <string.h>

#define DEFINITIONS_FILE "entities.fgd"
#define HASHES_FILE "written.json"
#define SAVED_MAP "\"${MAP_DIR_PATH}/${MAP_FULL_NAME}\""

typedef struct Configurer {
    const char *folder;
    bool force;
    json_t *hashes;         /* of what was written, by file name */
    json_t *written, *kept; /* file names */
    PawlIssues issues;
} Configurer;

static json_t *tag(const char *name, const char *match, const char *pattern)
{
    return json_pack("{ss s[s] ss ss}", "name", name, "attribs", "transparent", "match", match,
                     "pattern", pattern);
}

static json_t *game_config(const char *game)
{
    json_t *tags =
        json_pack("{s[o] s[oooo]}", "brush", tag("Trigger", "classname", "trigger*"), "brushface",
                  tag("Clip", "material", "clip"), tag("Skip", "material", "skip"),
                  tag("Origin", "material", "origin"), tag("Liquid", "material", "star_*"));
    return json_pack("{si ss s[{ss}{ss}] s{ss s{ss ss}} s{ss s[ssss]} s{s[s] ss} so}", "version", 9,
                     "name", game, "fileformats", "format", "Valve", "format", "Standard",
                     "filesystem", "searchpath", ".", "packageformat", "extension", ".zip",
                     "format", "zip", "materials", "root", "textures", "extensions", ".png", ".jpg",
                     ".jpeg", ".tga", "entities", "definitions", DEFINITIONS_FILE, "defaultcolor",
                     "0.6 0.6 0.6 1.0", "tags", tags);
}

/* An engine profile cannot name the map's folder, only the game's. */
static json_t *engine_profiles(const char *game, const char *program)
{
    return json_pack("{si s[{ss ss ss}]}", "version", 1, "profiles", "name", game, "path", program,
                     "parameters", "\"${GAME_DIR_PATH}/maps/${MAP_BASE_NAME}.map\"");
}

static json_t *tool_profile(const char *name, const char *program, const char *parameters)
{
    return json_pack("{ss ss s[{ss ss ss}]}", "name", name, "workdir", "${MAP_DIR_PATH}", "tasks",
                     "type", "tool", "tool", program, "parameters", parameters);
}

static json_t *compilation_profiles(const char *tool, const char *program)
{
    return json_pack("{si s[oo]}", "version", 1, "profiles",
                     tool_profile("Check", tool, "level check " SAVED_MAP),
                     tool_profile("Play", program, SAVED_MAP));
}

static bool is_replaceable(const Configurer *job, const char *name, const char *path,
                           const json_t *wanted)
{
    PawlBuffer old = {0};
    bool is_ours = job->force || !pawl_path_exists(path);
    if (!is_ours && pawl_file_read(path, &old, NULL)) {
        json_t *hash = pawl_hash_to_json(pawl_hash(old.data, old.size, 0));
        is_ours = json_equal(hash, wanted) || json_equal(hash, json_object_get(job->hashes, name));
        json_decref(hash);
    }
    pawl_buffer_free(&old);
    return is_ours;
}

static bool write_file(Configurer *job, const char *name, const PawlBuffer *text)
{
    PawlError error;
    bool written =
        (!text->failed || pawl_fail_memory(&error)) &&
        pawl_file_write(pawl_path_join(job->folder, name).text, text->data, text->size, &error);
    if (!written) {
        PawlError named;
        pawl_fail(&named, error.cause, NULL, "%s: %s", name, error.message);
        pawl_issues_add_error(&job->issues, &named);
    }
    return written;
}

/* Frees `text`. */
static void offer_text(Configurer *job, const char *name, PawlBuffer *text)
{
    json_t *hash = pawl_hash_to_json(pawl_hash(text->data, text->size, 0));
    if (!is_replaceable(job, name, pawl_path_join(job->folder, name).text, hash)) {
        pawl_issues_add(&job->issues, PAWL_WARNING, NULL,
                        "%s is not as this command left it, and is kept; --force replaces it",
                        name);
        json_array_append_new(job->kept, json_string(name));
    } else if (write_file(job, name, text)) {
        json_object_set(job->hashes, name, hash);
        json_array_append_new(job->written, json_string(name));
    }
    json_decref(hash);
    pawl_buffer_free(text);
}

/* Takes `document`. */
static void offer_json(Configurer *job, const char *name, json_t *document)
{
    PawlBuffer text = {.failed = !document};
    if (document) {
        pawl_json_write(document, &text);
    }
    json_decref(document);
    offer_text(job, name, &text);
}

static json_t *read_hashes(const char *folder)
{
    PawlBuffer text = {0};
    json_t *hashes = pawl_file_read(pawl_path_join(folder, HASHES_FILE).text, &text, NULL)
                         ? pawl_json_parse_value(text.data, text.size, NULL)
                         : NULL;
    pawl_buffer_free(&text);
    if (json_is_object(hashes)) {
        return hashes;
    }
    json_decref(hashes);
    return json_object();
}

/* The editor works out whatever stands in ${...}, and has no way to write a control character. */
static bool can_be_named(Configurer *job, const char *program)
{
    bool plain = pawl_is_utf8(program) && !strstr(program, "${");
    for (const char *at = program; *at; at++) {
        plain &= (unsigned char)*at >= ' ';
    }
    if (!plain) {
        PawlError error;
        pawl_fail(&error, PAWL_CAUSE_USAGE, NULL,
                  "a program's path must be UTF-8 with no \"${\" and no control character, or the "
                  "editor would misread it");
        pawl_issues_add_error(&job->issues, &error);
    }
    return plain;
}

static PawlPath find_game(Configurer *job, const char *game, const char *tool, const char *chosen)
{
    PawlPath folder = pawl_path_folder(tool);
    const char *dot = strrchr(tool, '.');
    const char *suffix = dot && strcmp(dot, ".exe") == 0 ? dot : "";
    const PawlPath places[] = {pawl_path("%s/pawl-%s%s", folder.text, game, suffix),
                               pawl_path("%s/../%s/pawl-%s%s", folder.text, game, game, suffix),
                               pawl_path("%s/%s%s", folder.text, game, suffix)};
    size_t place = 0;
    while (place + 1 < PAWL_COUNT(places) && !pawl_path_exists(places[place].text)) {
        place++;
    }
    PawlPath program = pawl_path_resolve(chosen ? chosen : places[place].text);
    if (!pawl_path_exists(program.text)) {
        pawl_issues_add(
            &job->issues, PAWL_WARNING, NULL,
            "the game's program is not found: build it and run this again, or name it with --game");
    }
    return program;
}

static void configure(Configurer *job, const PawlKinds *kinds, const char *chosen_game)
{
    const char *game = pawl_kinds_game(kinds);
    PawlPath tool;
    PawlError error;
    if (!pawl_find_program(&tool, &error)) {
        pawl_issues_add_error(&job->issues, &error);
        return;
    }
    PawlPath program = find_game(job, game, tool.text, chosen_game);
    if (!can_be_named(job, tool.text) || !can_be_named(job, program.text)) {
        return;
    }
    if (!pawl_path_create_folder(job->folder, &error)) {
        pawl_issues_add_error(&job->issues, &error);
        return;
    }
    PawlBuffer text = {0};
    pawl_kinds_write_fgd(kinds, &text);
    offer_json(job, "GameConfig.cfg", game_config(game));
    offer_text(job, DEFINITIONS_FILE, &text);
    offer_json(job, "GameEngineProfiles.cfg", engine_profiles(game, program.text));
    offer_json(job, "CompilationProfiles.cfg", compilation_profiles(tool.text, program.text));
    pawl_json_write(job->hashes, &text);
    write_file(job, HASHES_FILE, &text);
    pawl_buffer_free(&text);
}

static void report(const Configurer *job, bool as_json)
{
    if (as_json) {
        json_t *result = pawl_issues_to_json(job->folder, &job->issues);
        json_object_update_new(result,
                               json_pack("{sO sO}", "written", job->written, "kept", job->kept));
        pawl_print_json_line(result);
        return;
    }
    pawl_report_issues(stderr, job->folder, &job->issues);
    for (size_t i = 0; i < json_array_size(job->written); i++) {
        printf(
            "%s: written\n",
            pawl_path_join(job->folder, json_string_value(json_array_get(job->written, i))).text);
    }
}

int pawl_tool_level_editor_config(const PawlInvocation *invocation)
{
    int as_json = 0;
    int force = 0;
    const char *game = NULL;
    struct poptOption options[] = {
        {"game", 0, POPT_ARG_STRING, &game, 0, "the program that plays a map", "PROGRAM"},
        {"force", 0, POPT_ARG_NONE, &force, 0, "replace files that were edited", NULL},
        {"json", 0, POPT_ARG_NONE, &as_json, 0, "print the result as a JSON object", NULL},
        POPT_TABLEEND,
    };
    PawlArguments arguments;
    if (pawl_invocation_parse(invocation, &arguments, "DIR", 1, 1, options)) {
        Configurer job = {.folder = arguments.operands[0],
                          .force = force,
                          .hashes = read_hashes(arguments.operands[0]),
                          .written = json_array(),
                          .kept = json_array()};
        configure(&job, ((const Tool *)invocation->user)->kinds, game);
        report(&job, as_json);
        arguments.status = pawl_issues_status(&job.issues);
        json_decref(job.hashes);
        json_decref(job.written);
        json_decref(job.kept);
        pawl_issues_free(&job.issues);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
