#include <pawl/render/settings.h>

PawlStandardSettings pawl_standard_settings_defaults(void)
{
    return (PawlStandardSettings){.host = {.effects_volume = 0.9f, .music_volume = 0.7f},
                                  .sensitivity = 1,
                                  .stick_sensitivity = 1,
                                  .field_of_view = 95};
}

void pawl_settings_add_standard(PawlSettings *settings, PawlStandardSettings *values,
                                unsigned groups)
{
    static const char *const quality_keys[] = {"auto", "low", "medium", "high", NULL};
    static const char *const qualities[] = {"Automatic", "Low", "Medium", "High", NULL};
    static const char *const resolution_keys[] = {"auto", "full", "threeQuarters", "half", NULL};
    static const char *const resolutions[] = {"Automatic", "100%", "75%", "50%", NULL};
    const PawlSliderRange speed = {.low = 0.2f, .high = 4, .step = 0.1f, .shown_times = 100};
    const PawlSliderRange degrees = {.low = 70, .high = 120, .step = 5};
    const struct {
        PawlSettingGroup group;
        PawlSetting setting;
    } all[] = {
        {PAWL_SETTINGS_LOOK,
         {"sensitivity", "Mouse speed", .number = &values->sensitivity, .range = speed}},
        {PAWL_SETTINGS_LOOK,
         {"stickSensitivity", "Stick speed", .number = &values->stick_sensitivity, .range = speed}},
        {PAWL_SETTINGS_LOOK, {"invert", "Invert look", .toggle = &values->invert}},
        {PAWL_SETTINGS_FIELD_OF_VIEW,
         {"fieldOfView", "Field of view", .number = &values->field_of_view, .range = degrees}},
        {PAWL_SETTINGS_STEADY, {"steady", "Steady view", .toggle = &values->steady}},
        {PAWL_SETTINGS_SOUND,
         {"effectsVolume", "Effects volume", .number = &values->host.effects_volume}},
        {PAWL_SETTINGS_SOUND,
         {"musicVolume", "Music volume", .number = &values->host.music_volume}},
        {PAWL_SETTINGS_GRAPHICS,
         {"quality", "Quality", .choice = &values->quality, .choice_keys = quality_keys,
          .choice_labels = qualities}},
        {PAWL_SETTINGS_GRAPHICS,
         {"resolution", "Resolution", .choice = &values->resolution, .choice_keys = resolution_keys,
          .choice_labels = resolutions}},
        {PAWL_SETTINGS_FULLSCREEN,
         {"fullscreen", "Fullscreen", .toggle = &values->host.fullscreen}},
    };
    for (size_t i = 0; i < PAWL_COUNT(all); i++) {
        if (groups & all[i].group) {
            pawl_settings_add(settings, &all[i].setting);
        }
    }
}
