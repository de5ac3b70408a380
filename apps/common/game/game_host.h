/* What a game's main needs around it: a window, sound, its folders and the frame loop.
 *
 *     GameHost host;
 *     if (game_host_open(&host, &desc, &options)) {
 *         while (game_host_begin_frame(&host)) {
 *             ...use host.events and host.seconds, and draw...
 *             game_host_end_frame(&host);
 *         }
 *     }
 *     return game_host_close(&host);
 *
 * The loop ends when the window closes, on a signal of stop.h, or after --frames. The last frame is
 * always drawn whole, for --screenshot. */
#ifndef GAME_HOST_H
#define GAME_HOST_H

#include "file_watch.h"
#include "game_options.h"

#include <pawl/cli.h>
#include <pawl/core.h>
#include <pawl/render.h>

typedef struct GameHostDesc {
    const char *game; /* "match3": names the folders */
    const char *title;
    int width, height;               /* unless --size says otherwise */
    const char *icon;                /* a picture among the assets, or NULL */
    const char *assets;              /* NULL: find them */
    const char *const *data_entries; /* its files and folders in the data folder; ends with NULL */
    /* Saves what would be lost when the program ends before game_host_close, as it does when the
     * display goes away. It must not use the window. May be NULL. */
    void (*rescue)(void *user);
    void *user;
} GameHostDesc;

typedef struct GameHost {
    const GameOptions *options;
    PawlLog log;               /* to standard error; PAWL_LOG_INFO only with --verbose */
    PawlPath assets, data_dir; /* the latter as asked for; save through `data` */
    PawlDataFolder data;       /* open only if the window is */
    PawlWindow *window;
    PawlCanvas *canvas;
    PawlFont *font;
    PawlTextures *textures;
    PawlUi *ui;
    PawlAudio *audio; /* with the assets' "sound" folder loaded; updated by the host */
    int status;       /* what the program will exit with */

    /* Of this frame. */
    PawlDeviceEvents events;
    float seconds;   /* since the one before, 0.25 at most; 1/60 with --frames */
    bool file_saved; /* FILE was, and should be read again */

    GameHostDesc desc;
    uint64_t frames;
    double clock;
    bool finished;
    PawlStop stop;
    FileWatch watch;
} GameHost;

/* Prints the cause of a failure and sets `status`. Close the host either way. `options` must
 * outlive it. */
bool game_host_open(GameHost *host, const GameHostDesc *desc, const GameOptions *options);
/* Returns `status`. */
int game_host_close(GameHost *host);

bool game_host_begin_frame(GameHost *host);
void game_host_end_frame(GameHost *host);

/* Makes every picture load again from its file. Call it before a frame is drawn. `textures`,
 * `canvas` and `ui` are new ones afterwards, unless memory ran out. */
void game_host_reload_pictures(GameHost *host);

/* Prints an error and makes the exit status say so. `file` may be NULL. Returns false. */
bool game_host_fail(GameHost *host, const char *file, const PawlError *error);

#endif
