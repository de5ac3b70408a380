/* A player's settings. One description of each gives its place in the file, its checks and its row
 * on the screen. The values stay in the game's own variables, and what they hold before loading is
 * the default.
 *
 *     PawlSettings settings = {0};
 *     pawl_settings_add(&settings, &(PawlSetting){.key = "run", .label = "Run", .toggle = &run});
 *     pawl_settings_load(&settings, &data, &issues);
 *
 *     if (pawl_settings_screen(&settings, menu).closed) {          each frame that it is shown
 *         pawl_settings_save(&settings, &data, &issues);
 *     } */
#ifndef PAWL_RENDER_SETTINGS_H
#define PAWL_RENDER_SETTINGS_H

#include <pawl/core/data_folder.h>
#include <pawl/core/json.h>
#include <pawl/render/host.h>
#include <pawl/render/menu.h>

PAWL_BEGIN_DECLS

#define PAWL_SETTINGS_FILE "settings.json" /* list it among the data folder's entries */
#define PAWL_MAX_SETTINGS 64

/* A value of any other shape. It has no row on the screen. */
typedef struct PawlCustomSetting {
    /* Reports what is wrong at `place`, which may be absent. Takes the rest only if `apply`. */
    void (*read)(void *user, const PawlJson *place, bool apply);
    /* A new jansson value, or NULL if memory ran out. */
    struct json_t *(*write)(void *user);
    void *user;
} PawlCustomSetting;

/* Set one of toggle, number, choice, text and custom. Nothing that it points to is copied. */
typedef struct PawlSetting {
    const char *key;   /* in the file */
    const char *label; /* NULL: it is not on the screen */

    bool *toggle;

    float *number;
    PawlSliderRange range;

    int *choice;
    const char *const *choice_keys;   /* in the file; ends with NULL */
    const char *const *choice_labels; /* NULL: the keys */

    char *text; /* UTF-8 */
    size_t text_size;

    PawlCustomSetting custom;
} PawlSetting;

/* Zeroed, it is version 1 and has no settings. There is nothing to free. */
typedef struct PawlSettings {
    /* Raise it when a key changes its name or meaning; a new setting needs no new version. */
    int version;
    /* Changes a jansson object of version `from` into the next version. False: out of memory. */
    bool (*migrate)(struct json_t *object, int from);
    const char *file; /* in the data folder; NULL: PAWL_SETTINGS_FILE */

    /* Read-only. */
    PawlSetting items[PAWL_MAX_SETTINGS];
    size_t count;
    PawlError fault; /* of the first wrong addition; loading and saving report it */
} PawlSettings;

/* What a ready screen did in this frame. */
typedef struct PawlScreenResult {
    bool changed; /* apply the values, and save them sooner or later */
    bool closed;  /* the player went back */
} PawlScreenResult;

/* One with a key that is already there takes its place. */
void pawl_settings_add(PawlSettings *settings, const PawlSetting *setting);

/* What is absent or wrong keeps its value, and so does everything if the file is of a newer
 * version. A file with faults is kept under another name, and written afresh. */
void pawl_settings_load(const PawlSettings *settings, PawlDataFolder *data, PawlIssues *issues);
/* Keeps the keys of the file that it does not know. Refuses to replace a newer version, and to
 * write what could not be read again. After a failure the file is as it was. */
bool pawl_settings_save(const PawlSettings *settings, PawlDataFolder *data, PawlIssues *issues);

/* For settings that are an object inside another document, whose version covers them. Reading
 * leaves unknown keys to the caller. Writing gives a new jansson object, or NULL. */
void pawl_settings_read(const PawlSettings *settings, const PawlJson *object);
struct json_t *pawl_settings_write(const PawlSettings *settings, PawlError *error);

/* A whole page, with a Back button. */
PawlScreenResult pawl_settings_screen(const PawlSettings *settings, PawlMenu *menu);
/* Only its rows, for a page of your own. Returns whether a value changed. */
bool pawl_settings_rows(const PawlSettings *settings, PawlMenu *menu);

/* The settings that most games have. */

typedef enum PawlResolution {
    PAWL_RESOLUTION_AUTO,
    PAWL_RESOLUTION_FULL,
    PAWL_RESOLUTION_THREE_QUARTERS,
    PAWL_RESOLUTION_HALF,
} PawlResolution;

typedef struct PawlStandardSettings {
    PawlHostSettings host;                /* point host->settings here, and it applies them */
    float sensitivity, stick_sensitivity; /* times the usual */
    bool invert;
    float field_of_view; /* degrees across a 16:9 picture */
    bool steady;         /* the view does not bob or shake */
    int quality;         /* a PawlQuality */
    int resolution;      /* a PawlResolution */
} PawlStandardSettings;

typedef enum PawlSettingGroup {
    PAWL_SETTINGS_LOOK = 1 << 0,          /* sensitivity, stick_sensitivity, invert */
    PAWL_SETTINGS_FIELD_OF_VIEW = 1 << 1, /* field_of_view */
    PAWL_SETTINGS_STEADY = 1 << 2,        /* steady */
    PAWL_SETTINGS_SOUND = 1 << 3,         /* the host's two volumes */
    PAWL_SETTINGS_GRAPHICS = 1 << 4,      /* quality, resolution */
    PAWL_SETTINGS_FULLSCREEN = 1 << 5,    /* the host's */
    PAWL_SETTINGS_ALL = (1 << 6) - 1,
} PawlSettingGroup;

PawlStandardSettings pawl_standard_settings_defaults(void);
/* `groups` is a sum of PawlSettingGroup. */
void pawl_settings_add_standard(PawlSettings *settings, PawlStandardSettings *values,
                                unsigned groups);

PAWL_END_DECLS

#endif
