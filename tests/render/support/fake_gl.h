/* Makes Mesa as unkind as OpenGL allows. Each lasts until the next window is created. */
#ifndef TEST_FAKE_GL_H
#define TEST_FAKE_GL_H

/* A texture made with no pixels is filled with 255, where Mesa would give zeros. */
void fake_gl_dirty_new_textures(void);
/* The device says that a texture may be this many pixels a side, and refuses more. 0: its own. */
void fake_gl_limit_textures(int side);
/* How many times a texture has been given storage. */
int fake_gl_texture_allocations(void);

#endif
