/* pawl-physics with nothing else: a character walks up a step and pushes a crate off it. */
#include <pawl/physics.h>

#include <stdio.h>

int main(void)
{
    const PawlColliderDesc level[] = {
        {.shape = pawl_shape_box(pawl_vec3(40, 1, 40)), .centre = {{0, -0.5f, 0}}},
        {.shape = pawl_shape_box(pawl_vec3(4, 0.3f, 4)), .centre = {{4, 0.15f, 0}}},
    };
    PawlError error;
    PawlStatics *statics = pawl_statics_create(level, PAWL_COUNT(level), NULL, &error);
    PawlPhysics *physics =
        statics ? pawl_physics_create(&(PawlPhysicsDesc){.statics = statics}, &error) : NULL;
    if (!physics) {
        fprintf(stderr, "%s\n", error.message);
        pawl_statics_destroy(statics);
        return 1;
    }
    PawlCharacter walker = pawl_character_add(physics, &(PawlCharacterDesc){0}, NULL);
    PawlBodyDesc box = pawl_body_desc(pawl_shape_box(pawl_vec3(1, 1, 1)), pawl_vec3(5, 2, 0));
    PawlBody crate = pawl_body_add(physics, &box, NULL);

    const float step = 1.0f / 60;
    for (int i = 0; i < 180; i++) {
        pawl_physics_step_bodies(physics, step);
        pawl_character_step(physics, walker, &(PawlCharacterInput){.wish.x = 0.5f}, NULL, step);
        pawl_character_push(physics, walker, pawl_vec3(3, 0, 0));
        pawl_physics_clear_displacements(physics);
    }

    PawlVec3 centre = pawl_body_state(physics, crate).centre;
    PawlHit hit = {0};
    pawl_physics_ray(physics, centre, pawl_vec3(-20, 0, 0), NULL, &hit);
    printf("The crate is at x = %.2f, y = %.2f; the walker is %.2f m behind its middle.\n",
           centre.x, centre.y, 20 * hit.fraction);
    pawl_physics_destroy(physics);
    pawl_statics_destroy(statics);
    return centre.x > 6.5f && centre.y < 0.6f ? 0 : 1;
}
