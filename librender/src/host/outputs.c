/* An output never replaces an input. options.c compares outputs with the files on the command line;
 * this file compares them with the data folder, the assets and the pictures that get loaded. */
#include "host_internal.h"

#include "image/observer.h"

#include <pawl/core/text.h>

#include <string.h>

static bool refuse(Host *host, const char *output, const char *reason)
{
    PawlError error;
    pawl_fail(&error, PAWL_CAUSE_USAGE, NULL, "%s", reason);
    return pawl_host_fail(&host->public, output, &error);
}

static bool is_asset(const Host *host, const char *path)
{
    if (!host->desc.has_assets || !pawl_path_exists(path)) {
        return false;
    }
    PawlPath folder = pawl_path("%s/", pawl_path_resolve(host->public.assets.text).text);
    return pawl_starts_with(pawl_path_resolve(path).text, folder.text);
}

static bool check_output(Host *host, const char *path)
{
    PawlDataFolderDesc data = {.path = host->data_path.text, .entries = host->desc.data_entries};
    if (path && data.entries && pawl_data_folder_holds(&data, path)) {
        return refuse(host, path, "the game keeps its own data there");
    }
    return !path || !is_asset(host, path) || refuse(host, path, "it is one of the game's assets");
}

void pawl_host_protect_input(PawlHost *host, const char *path)
{
    if (host->options.screenshot && pawl_path_same(path, host->options.screenshot)) {
        private_of(host)->screenshot_is_input = true;
    }
}

static void protect_picture(void *host, const char *path)
{
    pawl_host_protect_input(host, path);
}

bool pawl_host_guard_outputs(Host *host)
{
    pawl_image_observe((PawlImageObserver){.loading = protect_picture, .user = host});
    return check_output(host, host->public.options.record) &&
           check_output(host, host->public.options.screenshot);
}

void pawl_host_unguard_outputs(void)
{
    pawl_image_observe((PawlImageObserver){0});
}

void pawl_host_save_screenshot(Host *host)
{
    PawlOutput output = {.path = host->public.options.screenshot, .type = &pawl_png_file};
    PawlError error = {0};
    if (host->screenshot_is_input) {
        refuse(host, output.path, "the game uses this picture, so no screenshot replaces it");
    } else if (!pawl_output_check(&output, &error) ||
               !pawl_window_screenshot(host->public.window, output.path, &error)) {
        pawl_host_fail(&host->public, output.path, &error);
    }
}
