/* A small window and scene that tests of pictures share. */
#ifndef TEST_STUDIO_H
#define TEST_STUDIO_H

#include "windowed.h"

#define V pawl_vec3
enum { STUDIO_WIDTH = 160, STUDIO_HEIGHT = 90 };

typedef struct Studio {
    PawlWindow *window;
    PawlScene *scene;
    PawlMesh *cube; /* white, one metre across */
    PawlCamera camera;
    PawlImage picture;
    int warnings;
    char warning[512]; /* the last */
} Studio;

extern Studio studio;

/* For cmocka_run_group_tests. */
int studio_open(void **state);
int studio_close(void **state);

/* Ends the frame and keeps its picture. Fails the test on any OpenGL error. */
void studio_shoot(void);
/* The same for a frame whose views have been ended. */
void studio_read_window(void);
/* The colour, from 0 to 255, at which a point appears through `studio.camera`. */
PawlVec3 color_at(PawlVec3 point);
float brightness_at(PawlVec3 point);

#endif
