/* Pictures of things at the origin, against a magenta background. */
#ifndef TEST_SHOTS_H
#define TEST_SHOTS_H

#include "studio.h"

/* Zeroed, it is from 4 m along +z, in a faint ambient light. */
typedef struct Shot {
    PawlVec3 eye, target;
    PawlVec3 to_sun; /* zero: there is none */
    bool dark;       /* no ambient light */
} Shot;

#define SUNNY ((Shot){.to_sun = V(0, 0.5f, 1)})

void begin_shot(Shot shot);
/* It must load with no warning. */
PawlModel *load_model(TestPath path);
void shoot_loaded(const PawlModel *model, Shot shot);
void shoot_model(TestPath path, Shot shot);

typedef enum Hue { OTHER_HUE, BACKGROUND, BLACK, GREY, RED, ORANGE, YELLOW, GREEN, BLUE } Hue;

Hue hue_at(PawlVec3 point);
/* In the whole picture. */
int count_pixels(Hue hue);

int run_small_model_tests(void);
int run_gltf_tests(void);
int run_khronos_tests(void);
int run_shading_tests(void);

#endif
