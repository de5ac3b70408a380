#include <pawl/render/settings.h>

static bool run_row(const PawlSetting *setting, PawlMenu *menu)
{
    const char *label = setting->label;
    if (setting->toggle) {
        return pawl_menu_toggle(menu, label, setting->toggle);
    }
    if (setting->number) {
        return pawl_menu_slider(menu, label, setting->number, setting->range);
    }
    if (setting->choice) {
        return pawl_menu_choice(menu, label, setting->choice,
                                setting->choice_labels ? setting->choice_labels
                                                       : setting->choice_keys);
    }
    return setting->text && pawl_menu_text_field(menu, label, setting->text, setting->text_size);
}

bool pawl_settings_rows(const PawlSettings *settings, PawlMenu *menu)
{
    bool changed = false;
    for (size_t i = 0; i < settings->count; i++) {
        changed |= settings->items[i].label && run_row(&settings->items[i], menu);
    }
    return changed;
}

PawlScreenResult pawl_settings_screen(const PawlSettings *settings, PawlMenu *menu)
{
    pawl_menu_begin(menu, &(PawlPage){.title = "Settings"});
    PawlScreenResult result = {.changed = pawl_settings_rows(settings, menu)};
    pawl_menu_space(menu, 12);
    result.closed = pawl_menu_back(menu, "Back");
    pawl_menu_end(menu);
    return result;
}
