#include "chase.h"

PawlShape chaser_body(int number)
{
    const PawlShape bodies[BODY_COUNT] = {
        pawl_shape_capsule(0.35f, 1.7f), pawl_shape_box(pawl_vec3(0.7f, 1.8f, 0.7f)),
        pawl_shape_capsule(0.62f, 2.4f), pawl_shape_box(pawl_vec3(0.5f, 0.9f, 0.5f))};
    return bodies[number % BODY_COUNT];
}

Chase chase_open(PawlSimDesc desc, PawlShape body, const char *brushes, const char *entities)
{
    Chase chase = {.kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "chase"}), .body = body};
    pawl_kinds_add_standard(chase.kinds);
    pawl_kinds_add(chase.kinds, &pawl_crate_kind);
    pawl_kinds_add_body(chase.kinds, body);
    PawlBuffer text = {0};
    pawl_buffer_print(&text,
                      "{'brushes':[%s,{'at':[300,-0.5,0],'size':[2,1,2]}],"
                      "'entities':[%s%s{'type':'player_spawn','at':[300,0,0]}]}",
                      brushes, entities, entities[0] ? "," : "");
    for (size_t i = 0; i < text.size; i++) {
        text.data[i] = (char)(text.data[i] == '\'' ? '"' : text.data[i]);
    }
    PawlIssues issues = {0};
    chase.level = pawl_level_parse(text.data, text.size, chase.kinds, &issues);
    PawlError error = issues.first_error;
    desc.level = chase.level;
    desc.kinds = chase.kinds;
    chase.sim = chase.level ? pawl_sim_create(&desc, &error) : NULL;
    pawl_issues_free(&issues);
    pawl_buffer_free(&text);
    if (!chase.sim) {
        fail_msg("%s: %s", error.path, error.message);
    }
    return chase;
}

void chase_close(Chase *chase)
{
    pawl_sim_destroy(chase->sim);
    pawl_level_destroy(chase->level);
    pawl_kinds_destroy(chase->kinds);
}

PawlEntity chase_add(Chase *chase, PawlVec3 feet)
{
    PawlEntity chaser = pawl_entity_create(chase->sim);
    assert_true(chase->count < MAX_CHASERS);
    assert_true(pawl_actor_add(chase->sim, chaser,
                               &(PawlActorDesc){.body = chase->body, .feet = feet, .speed = 5.4f}));
    return chase->chasers[chase->count++] = chaser;
}

PawlEntity chase_named(const Chase *chase, const char *name)
{
    return pawl_entity_named(chase->sim, name);
}

PawlVec3 chaser_feet(const Chase *chase)
{
    return pawl_entity_feet(chase->sim, chase->chasers[0]);
}

static void step(Chase *chase)
{
    for (int i = 0; i < chase->count; i++) {
        pawl_actor_go_to(chase->sim, chase->chasers[i], chase->goal, 1);
        chase->lowest = pawl_min(chase->lowest, pawl_entity_feet(chase->sim, chase->chasers[i]).y);
    }
    pawl_sim_step(chase->sim, NULL);
}

void chase_wait(Chase *chase, float seconds)
{
    for (uint32_t steps = pawl_steps_in(seconds); steps > 0; steps--) {
        step(chase);
    }
}

bool chase_arrives(Chase *chase, float reach, float seconds)
{
    for (uint32_t steps = pawl_steps_in(seconds); steps > 0 && chase->count > 0; steps--) {
        step(chase);
        for (int i = chase->count - 1; i >= 0; i--) {
            PawlEntity chaser = chase->chasers[i];
            if (glms_vec3_distance(pawl_entity_feet(chase->sim, chaser), chase->goal) < reach) {
                pawl_entity_destroy(chase->sim, chaser);
                chase->chasers[i] = chase->chasers[--chase->count];
            }
        }
    }
    return chase->count == 0;
}
