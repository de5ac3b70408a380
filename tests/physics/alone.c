/* Links only pawl-physics and pawl-core: a character shoves a crate off a ledge, twice over. */
#include <pawl/physics.h>

#include <stdio.h>
#include <stdlib.h>

static void shove(PawlPhysics *physics, PawlCharacter character)
{
    for (int step = 0; step < 120; step++) {
        const PawlCharacterInput input = {.wish = pawl_vec3(step < 40 ? 1 : 0, 0, 0)};
        pawl_physics_step_bodies(physics, 1.0f / 60);
        pawl_character_step(physics, character, &input, NULL, 1.0f / 60);
        pawl_character_push(physics, character, glms_vec3_scale(input.wish, 6));
        pawl_physics_clear_displacements(physics);
    }
}

int main(void)
{
    const PawlColliderDesc floors[] = {
        {pawl_shape_box(pawl_vec3(8, 2, 8)), pawl_vec3(0, -1, 0)},
        {pawl_shape_box(pawl_vec3(40, 1, 40)), pawl_vec3(0, -2.5f, 0)},
    };
    PawlStatics *statics = pawl_statics_create(floors, 2, NULL, NULL);
    PawlPhysics *physics = pawl_physics_create(&(PawlPhysicsDesc){.statics = statics}, NULL);
    PawlCharacter character = pawl_character_add(physics, &(PawlCharacterDesc){0}, NULL);
    const PawlBodyDesc desc =
        pawl_body_desc(pawl_shape_box(pawl_vec3(1, 1, 1)), pawl_vec3(2, 0.5f, 0));
    PawlBody crate = pawl_body_add(physics, &desc, NULL);

    PawlState *live = pawl_physics_state(physics);
    PawlState *start = pawl_state_clone(live, NULL);
    shove(physics, character);
    uint64_t first_time = pawl_state_hash(live);
    pawl_state_copy(live, start);
    shove(physics, character);

    float height = pawl_body_state(physics, crate).centre.y;
    bool repeated = pawl_state_hash(live) == first_time;
    printf("the crate ends at y = %.3f, %s\n", height, repeated ? "both times" : "once");
    pawl_state_destroy(start);
    pawl_physics_destroy(physics);
    pawl_statics_destroy(statics);
    return repeated && height > -1.501f && height < -1.499f ? EXIT_SUCCESS : EXIT_FAILURE;
}
