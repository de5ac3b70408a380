/* The files of --record. */
#include "app.h"

static const char *recording_name(const App *app)
{
    return app->recording.text[0] ? app->recording.text : app->host.options->record;
}

/* Told once, since a full disk stays full. */
static void fail_recording(App *app, const PawlError *error)
{
    if (!app->recording_fails) {
        app_report_error(app, recording_name(app), error, "The recording is not being written.");
    }
    app->recording_fails = true;
}

/* A replay holds one level, so those after the first get files of their own. */
static bool name_recording(App *app, PawlError *error)
{
    const PawlOutput first = {.path = app->host.options->record, .type = &pawl_replay_file};
    PawlPath path = pawl_path("%s", first.path);
    if (app->recordings == 1 ? !pawl_output_check(&first, error)
                             : !pawl_output_claim_next(first.path, &path, error)) {
        return false;
    }
    app->recording = path;
    if (app->recordings > 1) {
        pawl_log(&app->host.log, PAWL_LOG_WARNING, "a replay holds one level; this one is in %s",
                 path.text);
    }
    return true;
}

void app_start_recording(App *app)
{
    PawlError error = {0};
    app->recordings++;
    app->recording = (PawlPath){0};
    app->recording_fails = false;
    if (!name_recording(app, &error) ||
        !pawl_recorder_stream(app->run.recorder, app->recording.text, &error)) {
        fail_recording(app, &error);
    }
}

void app_flush_recording(App *app)
{
    PawlError error = {0};
    if (app->run.recorder && !pawl_recorder_flush(app->run.recorder, &error)) {
        fail_recording(app, &error);
    }
}

void app_finish_recording(App *app)
{
    PawlError error = {0};
    if (app->run.recorder &&
        !((app->recording.text[0] || name_recording(app, &error)) &&
          pawl_recorder_write(app->run.recorder, app->recording.text, &error))) {
        game_host_fail(&app->host, recording_name(app), &error);
    }
}
