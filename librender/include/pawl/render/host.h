/* A program around a frame function: command line, window, sound, folders and the loop.
 *
 *     static void frame(PawlHost *host)
 *     {
 *         pawl_canvas_clear(host->canvas, pawl_rgb(0x203040));
 *     }
 *
 *     int main(int argc, char **argv)
 *     {
 *         return pawl_host_run(&(PawlHostDesc){.title = "Hello", .frame = frame}, argc, argv);
 *     }
 *
 * The program ends when the window closes, on a signal of stop.h, or after --frames. The host
 * prints what goes wrong to standard error. There is one host at a time. See docs/host.md. */
#ifndef PAWL_RENDER_HOST_H
#define PAWL_RENDER_HOST_H

#include <pawl/core/data_folder.h>
#include <pawl/core/issues.h>
#include <pawl/render/audio.h>
#include <pawl/render/font.h>
#include <pawl/render/menu.h>
#include <pawl/render/ui.h>

PAWL_BEGIN_DECLS

typedef struct PawlHost PawlHost;
struct poptOption;

/* The standard options that the program itself must act on. One that it does not name is refused.
 * Every program has --size, --frames, --screenshot and --verbose, and one that stores files has
 * --data-dir. */
typedef enum PawlHostAccepts {
    PAWL_HOST_FILE = 1,
    PAWL_HOST_SEED = 2,
    PAWL_HOST_RECORD = 4,
    PAWL_HOST_REPLAY = 8,
} PawlHostAccepts;

/* The host keeps a copy. What it points to must last as long as the host, so make that static. */
typedef struct PawlHostDesc {
    const char *title; /* of the window; NULL: the program's name */
    int width, height; /* unless --size says otherwise; 0: 1280 x 720 */
    /* In messages, and matches the window to its desktop entry. NULL: the last part of argv[0]. */
    const char *program;

    /* Names the asset and data folders, as "match3" does. NULL: the program's name. */
    const char *game;
    bool has_assets;    /* find their folder, or fail */
    const char *assets; /* that folder, if it is known */
    const char *icon;   /* a picture among the assets */
    /* The program's files and folders in the data folder; ends with NULL. NULL: no data folder. */
    const char *const *data_entries;

    unsigned accepts;           /* PawlHostAccepts */
    struct poptOption *options; /* the program's own; see <pawl/cli/arguments.h> */

    /* Each may be NULL. One that returns false ends the program, after pawl_host_fail. */
    bool (*prepare)(PawlHost *host); /* before there is a window: refuse a bad FILE here */
    bool (*start)(PawlHost *host);   /* once all of the host is open */
    /* Updates and draws. The canvas and the UI have begun, and the host ends them. */
    void (*frame)(PawlHost *host);
    /* Writes what must outlast the program. Called once at the end, if `start` was reached, and
     * also when the display is lost, so it must not use the window. */
    void (*save)(PawlHost *host);
    /* Frees what the others made, however far they got. Called last, if `prepare` was reached. The
     * window is still open, if it ever was. */
    void (*stop)(PawlHost *host);

    size_t state_size; /* the host keeps this many zeroed bytes at `state` */
    void *state;       /* or give your own, which must not be on main's stack */
    const PawlAllocator *allocator;

    /* Before a frame in which a file was dropped on the window. It is in options.file or
     * options.replay, and the other is NULL. False puts back what they were. May be NULL. */
    bool (*open_dropped)(PawlHost *host);
} PawlHostDesc;

typedef struct PawlHostOptions {
    const char *file, *data_dir, *record, *replay, *screenshot; /* NULL if not given */
    bool has_seed;
    uint64_t seed;     /* if not given: 1 with --frames, and otherwise different in every run */
    int width, height; /* 0 if not given */
    int frames;        /* likewise */
    bool verbose;
} PawlHostOptions;

/* Change these at any time: the host applies them after `start` and after each frame. */
typedef struct PawlHostSettings {
    float effects_volume, music_volume; /* from 0 to 1 */
    bool muted;
    bool fullscreen; /* F11 toggles it */
} PawlHostSettings;

struct PawlHost {
    void *state;
    const char *program;
    PawlHostOptions options;
    PawlLog log;     /* to standard error; PAWL_LOG_INFO only with --verbose */
    PawlPath assets; /* "." for a program that has none */
    int status;      /* what the program will exit with */
    /* At first the host's own. Point it into the struct that you store, to have them stored. */
    PawlHostSettings *settings;

    /* From `start` on. */
    PawlDataFolder data; /* closed, if there are no data_entries */
    PawlWindow *window;
    PawlCanvas *canvas;
    PawlFont *font; /* the built-in one */
    PawlTextures *textures;
    PawlUi *ui;
    PawlAudio *audio; /* with the assets' "sound" folder loaded; the host updates it */
    PawlMenu *menu;

    /* Of this frame. */
    PawlDeviceEvents events;
    float seconds;   /* since the one before, 0.25 at most; 1/60 with --frames */
    double time;     /* the sum of those */
    uint64_t frames; /* how many came before */
    bool file_saved; /* FILE was, and should be read again */
    bool keys_taken; /* set it to keep F11 from the host in this frame, as while rebinding */

    /* Of the frame before. */
    PawlCanvasStats drawn;
    bool settings_changed; /* by the host, as for F11: store them */

    bool finished; /* set it in `prepare` to end the program there, with no window and no failure */
};

/* Runs the program and returns its exit status. Return that from main, and do nothing after it. */
int pawl_host_run(const PawlHostDesc *desc, int argc, char **argv);

/* A file among the assets. */
PawlPath pawl_host_asset(const PawlHost *host, const char *name);
/* Print, and make the exit status say so. `file` may be NULL. The first returns false, and the
 * second whether the issues hold no error. */
bool pawl_host_fail(PawlHost *host, const char *file, const PawlError *error);
bool pawl_host_report(PawlHost *host, const char *file, const PawlIssues *issues);
/* Only prints: for faults that the program goes on from, such as a bad edit. */
void pawl_host_print_issues(const PawlHost *host, const char *file, const PawlIssues *issues);
/* Applies `settings` without waiting for the frame's end, as before music starts. */
void pawl_host_apply_settings(PawlHost *host);
/* Keeps --screenshot from replacing a file that the program may yet load. The assets, and every
 * picture that it does load, are protected already. */
void pawl_host_protect_input(PawlHost *host, const char *path);

/* The parts of pawl_host_run, for tests. After --help or a failure no frame runs, and closing gives
 * the status. NULL, which the others accept, means that memory ran out. */
PawlHost *pawl_host_open(const PawlHostDesc *desc, int argc, char **argv);
/* Runs one frame. Returns false, having run none, once the program is to end. */
bool pawl_host_frame(PawlHost *host);
int pawl_host_close(PawlHost *host);

/* And the parts of a frame. A test may replace `events` and `seconds` after the first, which
 * returns as pawl_host_frame does, and read the pixels after the second. */
bool pawl_host_poll(PawlHost *host);
void pawl_host_draw(PawlHost *host);
void pawl_host_present(PawlHost *host);

PAWL_END_DECLS

#endif
