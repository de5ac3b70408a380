#include "viewing.h"

#include <pawl/game/recording.h>

#include <string.h>

static const PawlReplayGame *find_game(const Tool *tool, const char *name)
{
    for (const PawlReplayGame *game = tool->desc.replay_games; game && game->name; game++) {
        if (strcmp(game->name, name) == 0) {
            return game;
        }
    }
    return NULL;
}

static bool refuse_game(const Tool *tool, const char *name, PawlError *error)
{
    PawlBuffer known = {0};
    const char *last = tool->kinds ? pawl_kinds_game(tool->kinds) : NULL;
    for (const PawlReplayGame *game = tool->desc.replay_games; game && game->name; game++) {
        if (last || game[1].name) {
            pawl_buffer_print(&known, "%s%s", known.size ? ", " : "", game->name);
        } else {
            last = game->name;
        }
    }
    pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
              "this is a replay of \"%s\", which only that game's own tool can play; this program "
              "knows %s%s%s",
              name, known.size ? known.data : "", known.size ? " and " : "", last ? last : "none");
    pawl_buffer_free(&known);
    return false;
}

static void destroy_sim(void *sim)
{
    pawl_sim_destroy(sim);
}

static bool build_world(Viewing *viewing, const Tool *tool)
{
    const char *name = pawl_replay_info(viewing->replay)->game;
    if (!pawl_viewing_is_playable(viewing, tool)) {
        return refuse_game(tool, name, &viewing->error);
    }
    const PawlReplayGame *game = find_game(tool, name);
    if (game) {
        viewing->world = game->create(viewing->replay, &viewing->stepper, &viewing->error);
        viewing->destroy_world = game->destroy;
        return viewing->world != NULL;
    }
    PawlSimDesc desc = tool->desc.sim;
    desc.kinds = tool->kinds;
    viewing->world = pawl_sim_from_replay(viewing->replay, &desc, &viewing->error);
    viewing->destroy_world = destroy_sim;
    if (viewing->world) {
        viewing->stepper = pawl_sim_stepper(viewing->world);
    }
    return viewing->world != NULL;
}

bool pawl_viewing_read(Viewing *viewing, const char *file)
{
    *viewing = (Viewing){0};
    viewing->replay = pawl_replay_read(file, NULL, &viewing->error);
    return viewing->replay != NULL;
}

bool pawl_viewing_is_playable(const Viewing *viewing, const Tool *tool)
{
    const char *name = pawl_replay_info(viewing->replay)->game;
    return find_game(tool, name) ||
           (tool->kinds && strcmp(name, pawl_kinds_game(tool->kinds)) == 0);
}

bool pawl_viewing_start(Viewing *viewing, const Tool *tool)
{
    if (viewing->replay && build_world(viewing, tool)) {
        viewing->playback =
            pawl_playback_create(viewing->replay, &viewing->stepper, &viewing->error);
    }
    return viewing->playback != NULL;
}

void pawl_viewing_close(Viewing *viewing)
{
    pawl_playback_destroy(viewing->playback);
    if (viewing->world && viewing->destroy_world) {
        viewing->destroy_world(viewing->world);
    }
    pawl_replay_destroy(viewing->replay);
}
