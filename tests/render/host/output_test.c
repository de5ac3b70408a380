/* A screenshot never replaces a picture that the program uses. */
#include "host_tests.h"

#include <unistd.h>

static TestPath picture;

static TestPath write_picture(const char *name)
{
    TestPath path = scratch_path(name);
    uint8_t pixel[4] = {255, 0, 0, 255};
    assert_true(pawl_path_create_folder(pawl_path_folder(path.text).text, NULL));
    assert_true(
        pawl_image_save(&(PawlImage){.width = 1, .height = 1, .pixels = pixel}, path.text, NULL));
    return path;
}

static int width_of(const char *path)
{
    PawlImage image;
    assert_true(pawl_image_load(&image, path, NULL, NULL));
    int width = image.width;
    pawl_image_free(&image);
    return width;
}

static int run_with_screenshot(const PawlHostDesc *desc, const char *path)
{
    PawlHost *host = open_host(desc, WORDS("--frames=1", "--screenshot", path));
    while (pawl_host_frame(host)) {
    }
    return pawl_host_close(host);
}

static void use_as_sprite(PawlHost *host)
{
    pawl_textures_get(host->textures, picture.text, PAWL_TEXTURE_SPRITE);
    pawl_textures_forget(host->textures);
}

static void use_in_material(PawlHost *host)
{
    (void)host;
    PawlScene *scene = pawl_scene_create(&(PawlSceneDesc){0}, NULL);
    assert_non_null(scene);
    PawlSceneMaterialDesc material = pawl_scene_material_defaults();
    material.albedo = picture.text;
    assert_non_null(pawl_scene_material_create(scene, &material, NULL));
    pawl_scene_destroy(scene);
}

static void only_name_it(PawlHost *host)
{
    pawl_host_protect_input(host, picture.text);
}

TEST(a_picture_in_use_is_kept_under_any_of_its_names)
{
    static void (*const uses[])(PawlHost *) = {use_as_sprite, use_in_material, only_name_it};
    picture = write_picture("used.png");
    TestPath link = scratch_path("link.png");
    assert_int_equal(symlink("used.png", link.text), 0);
    for (size_t i = 0; i < PAWL_COUNT(uses); i++) {
        const char *name = i == 0 ? link.text : picture.text;
        assert_int_equal(run_with_screenshot(&(PawlHostDesc){.frame = uses[i]}, name), 2);
        assert_int_equal(width_of(picture.text), 1);
    }
}

TEST(an_asset_is_kept_even_if_this_run_would_not_load_it)
{
    TestPath asset = write_picture("assets/sprites/later.png");
    TestPath assets = scratch_path("assets");
    assert_int_equal(run_with_screenshot(&(PawlHostDesc){.assets = assets.text}, asset.text), 2);
    assert_int_equal(width_of(asset.text), 1);
}

TEST(an_earlier_screenshot_is_replaced)
{
    picture = write_picture("used.png");
    TestPath earlier = write_picture("assets-shots/earlier.png");
    TestPath assets = scratch_path("assets");
    PawlHostDesc desc = {.assets = assets.text, .frame = use_as_sprite};
    assert_int_equal(run_with_screenshot(&desc, earlier.text), 0);
    assert_int_equal(width_of(earlier.text), 160);
}

int run_output_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_in_use_is_kept_under_any_of_its_names),
        cmocka_unit_test(an_asset_is_kept_even_if_this_run_would_not_load_it),
        cmocka_unit_test(an_earlier_screenshot_is_replaced),
    };
    return cmocka_run_group_tests_name("output", tests, NULL, NULL);
}
