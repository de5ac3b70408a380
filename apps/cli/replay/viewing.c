#include "viewing.h"

#include <shooter/rules.h>

#include <string.h>

static bool build_match3(Viewing *viewing, PawlError *error)
{
    viewing->match3 = pawl_match3_from_replay(viewing->replay, NULL, error);
    if (viewing->match3) {
        viewing->stepper = pawl_match3_stepper(viewing->match3);
    }
    return viewing->match3 != NULL;
}

static bool build_shooter(Viewing *viewing, PawlError *error)
{
    viewing->kinds = shooter_kinds_create(NULL);
    if (!viewing->kinds) {
        return pawl_fail_memory(error);
    }
    viewing->sim =
        pawl_sim_from_replay(viewing->replay, &(PawlSimDesc){.kinds = viewing->kinds}, error);
    if (viewing->sim) {
        viewing->stepper = pawl_sim_stepper(viewing->sim);
    }
    return viewing->sim != NULL;
}

bool viewing_build(Viewing *viewing, PawlReplay *replay, PawlError *error)
{
    *viewing = (Viewing){.replay = replay};
    if (!replay) {
        return false;
    }
    const char *game = pawl_replay_info(replay)->game;
    if (strcmp(game, "match3") == 0) {
        return build_match3(viewing, error);
    }
    if (strcmp(game, "shooter") == 0) {
        return build_shooter(viewing, error);
    }
    return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                     "this is a replay of \"%s\"; this program knows match3 and shooter", game);
}

bool viewing_open(Viewing *viewing, PawlReplay *replay, PawlError *error)
{
    if (viewing_build(viewing, replay, error)) {
        viewing->playback = pawl_playback_create(replay, &viewing->stepper, error);
    }
    return viewing->playback != NULL;
}

void viewing_close(Viewing *viewing)
{
    pawl_playback_destroy(viewing->playback);
    pawl_match3_destroy(viewing->match3);
    pawl_sim_destroy(viewing->sim);
    pawl_kinds_destroy(viewing->kinds);
    pawl_replay_destroy(viewing->replay);
}
