/* Opening a level, getting all ready for it, and leaving the last one. */
#include "game.h"

/* Without the memory to watch it, the level still plays. */
static void watch_part(OpenLevel *level, const char *name)
{
    const PawlLevelFiles files = {.level_path = level->run.entry.path.text};
    PawlPath path;
    if (name && pawl_level_find_asset(&files, name, path.text, sizeof path.text)) {
        pawl_watch_add(&level->watch, path.text, NULL);
    }
}

/* The files that were read into it: the game's own documents, and its ground. */
static void watch_parts(OpenLevel *level)
{
    const PawlLevel *read = level->run.level;
    for (uint32_t i = 0; i < read->extras.count; i++) {
        const PawlValue *value = &read->extras.items[i];
        watch_part(level, value->type == PAWL_VALUE_OBJECT ? value->string : NULL);
    }
    for (size_t i = 0; i < read->terrain_count; i++) {
        watch_part(level, read->terrains[i].image);
    }
    for (size_t i = 0; i < read->mesh_count; i++) {
        watch_part(level, read->meshes[i].model);
    }
}

bool pawl_game_open_level(const Game *game, OpenLevel *level, const PawlRunEntry *entry,
                          PawlIssues *issues)
{
    PawlError error = {0};
    *level = (OpenLevel){.watch.allocator = game->desc.allocator};
    if (!pawl_watch_add(&level->watch, entry->path.text, &error)) {
        pawl_issues_add_error(issues, &error);
    } else if (pawl_run_open_level(&level->run, &game->run_desc, entry, issues)) {
        watch_parts(level);
        level->party = entry->seats ? game->level.party : (Party){0};
        level->wants_verdict = game->api.host->options.file && !entry->campaign && !entry->seats;
        level->warnings = *issues;
        *issues = (PawlIssues){0};
        return true;
    }
    pawl_game_close_level(level);
    return false;
}

void pawl_game_close_level(OpenLevel *level)
{
    pawl_verdict_destroy(level->verdict);
    if (level->bots && level->bot_kind->destroy) {
        level->bot_kind->destroy(level->bots);
    }
    pawl_autosave_destroy(level->autosave);
    pawl_level_view_destroy(level->view);
    pawl_run_close(&level->run);
    pawl_run_close(&level->before);
    pawl_watch_free(&level->watch);
    pawl_issues_free(&level->warnings);
    *level = (OpenLevel){0};
}

void pawl_game_leave(Game *game)
{
    const PawlRun *run = &game->level.run;
    const PawlLog *log = &game->api.host->log;
    pawl_saver_autosave(&game->saver);
    pawl_recording_finish(&game->recording);
    pawl_saver_wait(&game->saver);
    char verdict[512];
    if (run->playback && !pawl_run_describe_playback(run, verdict, sizeof verdict)) {
        pawl_log(log, PAWL_LOG_WARNING, "%s: %s", run->entry.path.text, verdict);
    }
    if (!game->api.on_title) {
        pawl_log(log, PAWL_LOG_INFO, "left %s: %s after %u steps, hash %016llx",
                 pawl_sim_level(run->sim)->name, pawl_outcome_name(pawl_sim_outcome(run->sim)),
                 pawl_sim_steps(run->sim),
                 (unsigned long long)pawl_state_hash(pawl_sim_state(run->sim)));
    }
}

static bool draw_entity(void *user, const PawlView *entity, bool visible)
{
    Game *game = user;
    if (visible && pawl_is_hidden_from(game->api.sim, entity->entity, game->api.seat->player)) {
        return true;
    }
    return game->desc.draw_entity && game->desc.draw_entity(&game->api, entity, visible);
}

/* Pictures that are not beside the level are sought where the game's own levels have theirs. A
 * replay holds its level but no pictures, and a host's level may use only the assets. */
static bool create_view(Game *game, OpenLevel *level, PawlError *error)
{
    PawlPath own = pawl_host_asset(game->api.host, game->desc.level ? game->desc.level : "level");
    PawlPath folder =
        level->party.role == ROLE_JOINER ? game->api.host->assets : pawl_path_folder(own.text);
    const PawlLevelViewDesc desc = {.scene = game->api.scene,
                                    .sim = level->run.sim,
                                    .level_path =
                                        level->run.level ? level->run.entry.path.text : own.text,
                                    .draw = draw_entity,
                                    .user = game,
                                    .fallback_folder = folder.text};
    level->view = pawl_level_view_create(&desc, error);
    return level->view != NULL;
}

static bool create_bots(const Game *game, OpenLevel *level, PawlError *error)
{
    level->bot_kind = game->desc.match.bots;
    level->bots = level->party.bots > 0 ? level->bot_kind->create(level->run.sim, error) : NULL;
    return level->bots || level->party.bots == 0;
}

/* A match has no autosave, and so never writes to the slots of one player's games. */
static bool begin_playing(const Game *game, OpenLevel *level, PawlError *error)
{
    PawlIssues issues = {0};
    bool record = game->api.host->options.record && level->party.role != ROLE_JOINER;
    if (!pawl_run_begin(&level->run, record, &issues)) {
        *error = issues.first_error;
        pawl_issues_free(&issues);
        return false;
    }
    if (level->run.entry.seats) {
        return create_bots(game, level, error);
    }
    level->autosave = pawl_autosave_create(level->run.sim, error);
    return level->autosave != NULL;
}

bool pawl_game_get_ready(Game *game, OpenLevel *level, bool played, PawlError *error)
{
    return (!played || begin_playing(game, level, error)) && create_view(game, level, error) &&
           (!game->desc.prepare || game->desc.prepare(&game->api, level->run.sim, error)) &&
           (level->party.role != ROLE_HOST || pawl_game_host_level(game, level, error));
}

static void play_music(const Game *game)
{
    PawlAudio *audio = game->api.host->audio;
    const char *music = pawl_sim_level(game->api.sim)->music;
    pawl_audio_play_music(audio,
                          music && pawl_audio_has_sound(audio, music) ? music : game->desc.music);
}

/* The campaign's warnings are its maker's business, and not the player's. */
static void show_warnings(Game *game)
{
    PawlIssues *warnings = &game->level.warnings;
    const PawlRunEntry *entry = &game->level.run.entry;
    if (warnings->count > 0 && !entry->campaign && !game->api.on_title) {
        pawl_host_print_issues(game->api.host, entry->path.text, warnings);
        pawl_game_say(&game->api, COLOR_WARNING, "Warning 1 of %zu: %s", warnings->warnings,
                      pawl_error_text(&warnings->items[0].detail).text);
    }
    pawl_issues_free(warnings);
}

void pawl_game_switch_to(Game *game, OpenLevel *level, PawlScreen screen)
{
    PawlGame *api = &game->api;
    if (api->sim) {
        game->faults.seconds_left = 0;
        pawl_game_leave(game);
    }
    if (level->party.role == ROLE_LOCAL) {
        pawl_game_disconnect(game);
    }
    if (level->brings) {
        level->before = *level->brings;
        *level->brings = (PawlRun){0};
        level->brings = NULL;
        pawl_recorder_destroy(level->before.recorder);
        level->before.recorder = NULL;
    }
    pawl_game_close_level(&game->level);
    game->level = *level;
    *level = (OpenLevel){0};
    game->saver.autosave = game->level.autosave;
    api->run = &game->level.run;
    api->sim = api->run->sim;
    api->view = game->level.view;
    api->on_title = screen == PAWL_SCREEN_TITLE;
    api->time = 0;
    for (int i = 0; i < PAWL_MAX_LOCAL_SEATS; i++) {
        api->seats[i].map_open = false;
    }
    pawl_game_seat_party(game);
    pawl_game_snap(game);
    if (api->on_title || api->run->entry.seats) {
        pawl_saver_choose_slots(&game->saver, NULL);
    }
    if (api->run->recorder) {
        pawl_recording_start(&game->recording, api->run->recorder);
    }
    play_music(game);
    pawl_log(&api->host->log, PAWL_LOG_INFO, "entered %s", pawl_sim_level(api->sim)->name);
    if (game->level.wants_verdict && !api->on_title) {
        game->level.verdict = pawl_verdict_start(api, &game->desc, game->level.warnings.warnings);
    }
    show_warnings(game);
    pawl_game_go_to(game, screen);
}

bool pawl_game_enter(Game *game, OpenLevel *level, PawlScreen screen)
{
    PawlPath path = level->run.entry.path;
    PawlError error = {0};
    bool played = screen != PAWL_SCREEN_TITLE && !level->run.playback;
    if (!pawl_game_get_ready(game, level, played, &error)) {
        bool link_failed = level->party.role == ROLE_HOST && error.cause != PAWL_CAUSE_CONTENT;
        pawl_game_close_level(level);
        return pawl_faults_report_error(
            &game->faults, link_failed ? game->api.host->program : path.text, &error, NOT_LOADED);
    }
    pawl_game_switch_to(game, level, screen);
    return true;
}
