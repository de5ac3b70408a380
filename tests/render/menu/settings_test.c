#include "menu_driver.h"

#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

typedef struct Values {
    PawlStandardSettings standard;
    char name[8];
    bool secret;
} Values;

static Values values;
static PawlSettings settings;
static PawlDataFolder data;
static PawlIssues issues;

static void use_defaults(void)
{
    values = (Values){.standard = pawl_standard_settings_defaults(), .name = "Ada"};
    pawl_issues_free(&issues);
}

/* In a new folder, with this file unless it is NULL. */
static void start_with(const char *file)
{
    static const char *const entries[] = {PAWL_SETTINGS_FILE, NULL};
    static int folders;
    use_defaults();
    settings = (PawlSettings){0};
    pawl_settings_add_standard(&settings, &values.standard, PAWL_SETTINGS_ALL);
    pawl_settings_add(&settings, &(PawlSetting){.key = "name",
                                                .label = "Name",
                                                .text = values.name,
                                                .text_size = sizeof values.name});
    pawl_settings_add(&settings, &(PawlSetting){.key = "secret", .toggle = &values.secret});
    pawl_data_folder_close(&data);
    TestPath folder = scratch_path(pawl_path("data-%d", ++folders).text);
    pawl_data_folder_open(&data, &(PawlDataFolderDesc){.path = folder.text, .entries = entries});
    if (file) {
        assert_true(
            pawl_data_folder_write(&data, PAWL_SETTINGS_FILE, quoted(file), strlen(file), NULL));
    }
}

/* Empty if there is no such file. */
static const char *contents(const char *name)
{
    static char text[2048];
    PawlBuffer buffer = {0};
    bool read = pawl_file_read(pawl_data_folder_path(&data, name).text, &buffer, NULL);
    pawl_format(text, sizeof text, "%s", read ? buffer.data : "");
    pawl_buffer_free(&buffer);
    return text;
}

static void load(void)
{
    pawl_settings_load(&settings, &data, &issues);
}

static bool save(void)
{
    return pawl_settings_save(&settings, &data, &issues);
}

TEST(with_no_file_the_defaults_stay_and_nothing_is_written)
{
    start_with(NULL);
    load();
    assert_int_equal(issues.count, 0);
    assert_near(values.standard.field_of_view, 95, 0);
    assert_string_equal(contents(PAWL_SETTINGS_FILE), "");
}

TEST(every_standard_setting_of_a_version_1_file_is_read)
{
    start_with("{'version': 1, 'sensitivity': 2.5, 'stickSensitivity': 0.2, 'fieldOfView': 110,"
               " 'effectsVolume': 0.25, 'musicVolume': 0, 'quality': 'medium', 'invert': true,"
               " 'resolution': 'threeQuarters', 'fullscreen': true, 'steady': true}");
    load();
    const PawlStandardSettings *read = &values.standard;
    assert_int_equal(issues.count, 0);
    assert_near(read->sensitivity, 2.5, 0);
    assert_near(read->stick_sensitivity, 0.2f, 0);
    assert_near(read->field_of_view, 110, 0);
    assert_near(read->host.effects_volume, 0.25, 0);
    assert_near(read->host.music_volume, 0, 0);
    assert_int_equal(read->quality, PAWL_QUALITY_MEDIUM);
    assert_int_equal(read->resolution, PAWL_RESOLUTION_THREE_QUARTERS);
    assert_true(read->invert);
    assert_true(read->host.fullscreen);
    assert_true(read->steady);
}

TEST(a_wrong_value_is_named_and_costs_only_itself)
{
    const char *file = "{'sensitivity': 9, 'name': 'far too long', 'invert': true}";
    start_with(file);
    load();
    assert_issue(&issues, PAWL_ERROR, "$.sensitivity", "9 is not in 0.2..4");
    assert_issue(&issues, PAWL_ERROR, "$.name", "longer than 7 bytes");
    assert_near(values.standard.sensitivity, 1, 0);
    assert_string_equal(values.name, "Ada");
    assert_true(values.standard.invert);
    assert_string_equal(contents("settings.unreadable-1.json"), quoted(file));
    assert_contains(contents(PAWL_SETTINGS_FILE), "\"invert\": true");
}

TEST(a_file_that_is_not_json_is_kept_under_another_name)
{
    start_with("{'invert': tr");
    load();
    assert_issue(&issues, PAWL_WARNING, "", "is kept as settings.unreadable-1.json");
    assert_string_equal(contents("settings.unreadable-1.json"), "{\"invert\": tr");
}

TEST(a_newer_file_is_neither_read_nor_replaced)
{
    const char *file = "{'version': 2, 'invert': true}";
    start_with(file);
    load();
    assert_issue(&issues, PAWL_ERROR, "$.version", "settings file");
    assert_false(values.standard.invert);
    assert_false(save());
    assert_string_equal(contents(PAWL_SETTINGS_FILE), quoted(file));
}

TEST(an_unknown_key_is_warned_of_and_kept)
{
    start_with("{'invrt': true, 'notes': 'mine'}");
    load();
    assert_issue(&issues, PAWL_WARNING, "$.invrt", "invert");
    assert_true(save());
    assert_contains(contents(PAWL_SETTINGS_FILE), "\"invrt\": true");
    assert_contains(contents(PAWL_SETTINGS_FILE), "\"notes\": \"mine\"");
}

TEST(errors_about_other_files_do_not_make_this_one_faulty)
{
    start_with("{'invert':true}");
    pawl_issues_add(&issues, PAWL_ERROR, NULL, "of a level");
    load();
    assert_string_equal(contents(PAWL_SETTINGS_FILE), "{\"invert\":true}");
}

/* Version 2 renamed "inverted" to "flipped", and version 3 that to "invert". */
static bool rename_key(json_t *object, int from)
{
    const char *const names[] = {"inverted", "flipped", "invert"};
    json_t *value = json_object_get(object, names[from - 1]);
    return !value || (json_object_set(object, names[from], value) == 0 &&
                      json_object_del(object, names[from - 1]) == 0);
}

TEST(an_older_file_goes_through_each_later_migration)
{
    const char *const files[] = {"{'inverted': true}", "{'version': 2, 'flipped': true}",
                                 "{'version': 3, 'invert': true}"};
    for (size_t i = 0; i < PAWL_COUNT(files); i++) {
        start_with(files[i]);
        settings.version = 3;
        settings.migrate = rename_key;
        load();
        assert_true(values.standard.invert);
        assert_true(save());
        assert_contains(contents(PAWL_SETTINGS_FILE), "\"version\": 3");
        load();
        assert_int_equal(issues.count, 0);
    }
}

TEST(a_full_disk_leaves_the_file_as_it_was)
{
    start_with("{'invert': true}");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 20, .rlim_max = usual.rlim_max});
    bool saved = save();
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_int_equal(issues.first_error.cause, PAWL_CAUSE_SYSTEM);
    assert_string_equal(contents(PAWL_SETTINGS_FILE), "{\"invert\": true}");
}

static bool attempt_to_save(const PawlAllocator *allocator, PawlError *error)
{
    (void)allocator;
    save();
    assert_contains(contents(PAWL_SETTINGS_FILE), "mine");
    assert_string_equal(contents("settings.unreadable-1.json"), "");
    return pawl_issues_conclude(&issues, error);
}

TEST(running_out_of_memory_loses_nothing)
{
    start_with("{'notes': 'mine'}");
    fail_each_json_allocation(attempt_to_save);
}

TEST(a_value_that_could_not_be_read_again_is_not_written)
{
    for (int fault = 0; fault < 4; fault++) {
        start_with(NULL);
        values.standard.sensitivity = fault == 0 ? NAN : fault == 1 ? 5 : 1;
        values.standard.quality = fault == 2 ? -1 : 0;
        values.name[0] = fault == 3 ? '\xff' : 'A';
        assert_false(save());
        assert_int_not_equal(issues.first_error.cause, PAWL_CAUSE_MEMORY);
        assert_string_equal(contents(PAWL_SETTINGS_FILE), "");
    }
}

TEST(numbers_are_written_short_and_read_back_within_their_range)
{
    start_with(NULL);
    float tiny = 0;
    const PawlSliderRange range = {.low = 1e-5f / 3, .high = 2e-5f / 3};
    pawl_settings_add(&settings, &(PawlSetting){.key = "tiny", .number = &tiny, .range = range});
    for (int step = 0; step <= 20; step++) {
        float written = tiny = pawl_min(pawl_lerp(range.low, range.high, step / 20.0f), range.high);
        assert_true(save());
        tiny = 0;
        load();
        assert_near(tiny, written, 1e-11);
    }
    assert_contains(contents(PAWL_SETTINGS_FILE), "\"effectsVolume\": 0.9,");
}

TEST(a_wrong_description_is_reported_and_leaves_the_file_alone)
{
    start_with("{}");
    pawl_settings_add(&settings, &(PawlSetting){.key = "empty"});
    load();
    assert_issue(&issues, PAWL_ERROR, "", "\"empty\" needs exactly one of");
    assert_false(save());
    assert_string_equal(contents(PAWL_SETTINGS_FILE), "{}");
}

TEST(settings_can_be_an_object_in_another_document)
{
    start_with(NULL);
    values.secret = true;
    json_t *profile = json_pack("{so}", "settings", pawl_settings_write(&settings, NULL));
    use_defaults();
    PawlJson root = {.value = profile, .issues = &issues};
    PawlJson inner = pawl_json_object(&root, "settings");
    pawl_settings_read(&settings, &inner);
    assert_true(values.secret);
    json_decref(profile);
}

static PawlScreenResult seen;

static void screen(PawlMenu *menu)
{
    PawlScreenResult result = pawl_settings_screen(&settings, menu);
    seen.changed |= result.changed;
    seen.closed |= result.closed;
}

TEST(the_screen_has_a_row_for_each_setting_with_a_label)
{
    start_with(NULL);
    show(screen);
    assert_true(pawl_ui_shows(driver.ui, "Name"));
    assert_false(pawl_ui_shows(driver.ui, "secret"));
    assert_false(seen.changed);
    choose("Quality");
    assert_int_equal(values.standard.quality, PAWL_QUALITY_LOW);
    assert_true(seen.changed);
    choose("Back");
    assert_true(seen.closed);
}

TEST(both_ends_of_every_slider_can_be_saved)
{
    start_with(NULL);
    show(screen);
    for (size_t i = 0; i < settings.count; i++) {
        const PawlSetting *setting = &settings.items[i];
        for (int end = 0; setting->number && end < 2; end++) {
            press_mouse(point_in(setting->label, 0.7f), true);
            press_mouse(point_in(setting->label, (float)end), false);
            assert_near(*setting->number, end ? setting->range.high : setting->range.low, 1e-6);
            assert_true(save());
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_file_the_defaults_stay_and_nothing_is_written),
        cmocka_unit_test(every_standard_setting_of_a_version_1_file_is_read),
        cmocka_unit_test(a_wrong_value_is_named_and_costs_only_itself),
        cmocka_unit_test(a_file_that_is_not_json_is_kept_under_another_name),
        cmocka_unit_test(a_newer_file_is_neither_read_nor_replaced),
        cmocka_unit_test(an_unknown_key_is_warned_of_and_kept),
        cmocka_unit_test(errors_about_other_files_do_not_make_this_one_faulty),
        cmocka_unit_test(an_older_file_goes_through_each_later_migration),
        cmocka_unit_test(a_full_disk_leaves_the_file_as_it_was),
        cmocka_unit_test(running_out_of_memory_loses_nothing),
        cmocka_unit_test(a_value_that_could_not_be_read_again_is_not_written),
        cmocka_unit_test(numbers_are_written_short_and_read_back_within_their_range),
        cmocka_unit_test(a_wrong_description_is_reported_and_leaves_the_file_alone),
        cmocka_unit_test(settings_can_be_an_object_in_another_document),
        cmocka_unit_test(the_screen_has_a_row_for_each_setting_with_a_label),
        cmocka_unit_test(both_ends_of_every_slider_can_be_saved),
    };
    int failures = cmocka_run_group_tests(tests, driver_open, driver_close);
    pawl_data_folder_close(&data);
    pawl_issues_free(&issues);
    return failures;
}
