#include "media.h"

#include "booster.h"

#include <pawl/core/picture_path.h>
#include <pawl/core/platform.h>

#include <string.h>

#define OWN_SOUND "own/" /* before the name that a campaign's sound is loaded under */

static bool has_picture(const char *folder, const char *file, PawlPath *path)
{
    *path = pawl_path_join(folder, file);
    return pawl_path_exists(pawl_picture_path(path->text).text);
}

bool media_find_picture(const Media *media, const char *file, PawlPath *path)
{
    return (media->folder && has_picture(media->folder, file, path)) ||
           has_picture(media->host->assets.text, file, path);
}

const char *media_layout_file(const Media *media, const char *file, PawlPath *path)
{
    return file && media->folder && has_picture(media->folder, file, path) ? path->text : file;
}

PawlTexture media_picture(const Media *media, const char *file)
{
    PawlPath own;
    PawlPath path = pawl_host_asset(media->host, media_layout_file(media, file, &own));
    return pawl_textures_get(media->host->textures, path.text, PAWL_TEXTURE_SPRITE);
}

PawlTexture media_sprite(const Media *media, const char *name)
{
    return media_picture(media, pawl_path("sprites/%s.png", name).text);
}

PawlTexture media_booster(const Media *media, int booster)
{
    static const char *const names[BOOSTER_KINDS] = {"row_popper",  "column_popper", "sticky_rice",
                                                     "firecracker", "dragon_fly",    "hammer"};
    return media_sprite(media, names[booster - FIRST_BOOSTER]);
}

static void load_sound(const Media *media, const char *folder, const char *file)
{
    const char *dot = strrchr(file, '.');
    if (!dot || (strcmp(dot, ".ogg") != 0 && strcmp(dot, ".wav") != 0)) {
        return;
    }
    PawlPath name = pawl_path(OWN_SOUND "%.*s", (int)(dot - file), file);
    PawlPath path = pawl_path_join(folder, file);
    PawlError error = {0};
    if (!pawl_audio_has_sound(media->host->audio, name.text) &&
        !pawl_audio_load(media->host->audio, name.text, path.text, &error)) {
        pawl_log(&media->host->log, PAWL_LOG_WARNING, "%s: %s", path.text, error.message);
    }
}

void media_load_sounds(const Media *media, const char *folder)
{
    PawlPath sounds = pawl_path_join(folder, "sound");
    PawlFolderList list = {0};
    pawl_folder_list(&list, sounds.text, NULL);
    for (size_t i = 0; i < list.count; i++) {
        load_sound(media, sounds.text, list.items[i]);
    }
    pawl_folder_list_free(&list);
}

static PawlPath loaded_name(const Media *media, const char *name)
{
    PawlPath own = pawl_path(OWN_SOUND "%s", name);
    return pawl_audio_has_sound(media->host->audio, own.text) ? own : pawl_path("%s", name);
}

bool media_has_sound(const Media *media, const char *name)
{
    return pawl_audio_has_sound(media->host->audio, loaded_name(media, name).text);
}

void media_play_with(const Media *media, const char *name, const PawlPlayDesc *desc)
{
    pawl_audio_play_with(media->host->audio, loaded_name(media, name).text, desc);
}

void media_play(const Media *media, const char *name)
{
    media_play_with(media, name, &(PawlPlayDesc){0});
}

void media_play_or(const Media *media, const char *name, const char *otherwise)
{
    media_play(media, media_has_sound(media, name) ? name : otherwise);
}

void media_play_music(const Media *media, const char *name)
{
    pawl_audio_play_music(media->host->audio, loaded_name(media, name).text);
}
