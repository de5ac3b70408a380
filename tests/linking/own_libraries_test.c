/* A program with its own stb_image and GL loader, linked with every object of pawl-render. */
#include "support.h"

#include <pawl/render.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>

/* As glad would define them. */
void (*glad_glClear)(unsigned);
int GLAD_GL_VERSION_3_3;
int gladLoadGL(void *load);

int gladLoadGL(void *load)
{
    return load != NULL;
}

TEST(both_copies_decode_an_image_alike)
{
    PawlImage image;
    assert_true(pawl_image_create(&image, 1, 2, NULL, NULL));
    pawl_image_pixel(&image, 0, 1)[2] = 200;
    TestPath path = scratch_path("own.png");
    assert_true(pawl_image_save(&image, path.text, NULL));

    int width = 0;
    int height = 0;
    uint8_t *own = stbi_load(path.text, &width, &height, NULL, 4);
    assert_memory_equal(own, image.pixels, 8);
    stbi_image_free(own);

    /* GL programs set this, and their copy differs from ours in the formats that it knows. */
    stbi_set_flip_vertically_on_load(1);
    PawlImage loaded;
    assert_true(pawl_image_load(&loaded, path.text, NULL, NULL));
    assert_memory_equal(loaded.pixels, image.pixels, 8);
    pawl_image_free(&loaded);
    pawl_image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_copies_decode_an_image_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
