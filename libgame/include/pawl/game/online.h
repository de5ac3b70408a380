/* Playing levels online. The host's level, with its tuning and how it was started, is the content
 * of a session; a joiner checks that as it would a file, and builds the same simulation.
 *
 *     PawlOnlineDesc desc = {.session = {.transport = transport, .code = code},
 *                            .sim.kinds = kinds, .on_level = take_level, .user = game};
 *     PawlOnline *online = hosting ? pawl_online_host(&desc, &(PawlOnlineLevel){sim}, &error)
 *                                  : pawl_online_join(&desc, &error);
 *     PawlSession *session = pawl_online_session(online);     update and step it, with PawlInputs
 *
 * There is no socket here: pawl-net has the transports. docs/online.md has the limits. */
#ifndef PAWL_GAME_ONLINE_H
#define PAWL_GAME_ONLINE_H

#include <pawl/core/session.h>
#include <pawl/game/sim.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_ONLINE_TEXT 1024 /* bytes in a level's `title` or `mode` */

typedef struct PawlOnline PawlOnline;

typedef struct PawlOnlineLevel {
    PawlSim *sim; /* its `players` are the seats; joiners get its state as it is */
    /* UTF-8 that joiners get as it is, so they must not trust it, or use it as a path. NULL: "". */
    const char *title;
    const char *mode; /* whatever else the game has to say, such as its rules */

    /* The host's only: */
    PawlRecorder *recorder; /* from pawl_sim_record, to record the match; or NULL */
    uint32_t last_step;     /* as in PawlSessionWorld */
} PawlOnlineLevel;

typedef struct PawlOnlineDesc {
    /* Leave out `world`, `load`, `user`, `game` and the versions. */
    PawlSessionDesc session;

    /* A joiner's only. It takes the kinds, allocator, log and callback from `sim`, and all else
     * from the host. */
    PawlSimDesc sim;
    /* Called by pawl_session_update, on joining and at each change of level. If it returns true,
     * the simulation is yours, with the level that it owns, and the one before may be destroyed.
     * The host's state arrives later: wait while the phase is PAWL_SESSION_LOADING. The texts last
     * until the next call. */
    bool (*on_level)(void *user, const PawlOnlineLevel *level, PawlError *error);
    void *user;
} PawlOnlineDesc;

/* Both return NULL on failure. A level that fails pawl_level_check_confined is neither hosted nor
 * joined. The host's simulation and recorder stay its own. */
PawlOnline *pawl_online_host(const PawlOnlineDesc *desc, const PawlOnlineLevel *level,
                             PawlError *error);
PawlOnline *pawl_online_join(const PawlOnlineDesc *desc, PawlError *error);
/* Leaves, and destroys the session, but no simulation. */
void pawl_online_destroy(PawlOnline *online);

PawlSession *pawl_online_session(const PawlOnline *online);
/* For the host; as pawl_session_change_world. */
bool pawl_online_change_level(PawlOnline *online, const PawlOnlineLevel *level, PawlError *error);

PAWL_END_DECLS

#endif
