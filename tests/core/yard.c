#include "yard.h"

static const PawlField ball_fields[] = {
    PAWL_FIELD(Ball, generation, PAWL_U32),
    PAWL_FIELD_RANGE(Ball, position, PAWL_VEC3, -10, 10),
    PAWL_FIELD_RANGE(Ball, velocity, PAWL_VEC3, -50, 50),
    PAWL_FIELD_INTO(Ball, leader, PAWL_WEAK_HANDLE, "ball"),
    PAWL_FIELD(Ball, bounces, PAWL_U16),
    PAWL_FIELD(Ball, heavy, PAWL_BOOL),
    PAWL_FIELD(Ball, padding, PAWL_PADDING),
};
const PawlRowType ball_type = PAWL_ROW_TYPE(Ball, ball_fields);

static const PawlField court_fields[] = {
    PAWL_FIELD(Court, random, PAWL_U64),
    PAWL_FIELD(Court, step, PAWL_U32),
    PAWL_FIELD(Court, wind, PAWL_F32),
    PAWL_FIELD_INTO(Court, newest, PAWL_HANDLE, "ball"),
};
const PawlRowType court_type = PAWL_ROW_TYPE(Court, court_fields);

static const PawlField kick_fields[] = {
    PAWL_FIELD_RANGE(Kick, turn, PAWL_F32, -1, 1),
    PAWL_FIELD(Kick, remove, PAWL_U8),
    PAWL_FIELD(Kick, spawn, PAWL_BOOL),
    PAWL_FIELD(Kick, padding, PAWL_PADDING),
};
const PawlRowType kick_type = PAWL_ROW_TYPE(Kick, kick_fields);

static void spawn(Yard *yard)
{
    PawlHandle handle = pawl_table_acquire(yard->balls);
    Ball *ball = pawl_table_get(yard->balls, handle);
    if (ball) {
        for (int axis = 0; axis < 3; axis++) {
            ball->position.raw[axis] = pawl_random_between(&yard->court->random, -9, 9);
        }
        ball->heavy = pawl_random_below(&yard->court->random, 2);
        ball->leader = yard->court->newest;
        yard->court->newest = handle;
    }
}

static void obey(Yard *yard, const Kick *kick)
{
    Court *court = yard->court;
    court->wind = pawl_wrap_angle(court->wind + kick->turn + yard->drift);
    pawl_table_release(yard->balls, pawl_table_handle(yard->balls, kick->remove - 1U));
    if (!pawl_table_get(yard->balls, court->newest)) {
        court->newest = (PawlHandle){0};
    }
    if (kick->spawn) {
        spawn(yard);
    }
}

/* Returns how often it bounced. */
static uint32_t fly(const Yard *yard, Ball *ball)
{
    const Ball *leader = pawl_table_get(yard->balls, ball->leader);
    float wind = yard->court->wind;
    PawlVec3 pull = pawl_vec3(pawl_sin(wind), ball->heavy ? -9 : -3, pawl_cos(wind));
    if (leader) {
        pull = glms_vec3_add(pull,
                             pawl_vec3_direction(glms_vec3_sub(leader->position, ball->position)));
    }
    uint32_t bounces = 0;
    for (int axis = 0; axis < 3; axis++) {
        float speed = pawl_clamp(ball->velocity.raw[axis] + pull.raw[axis] / 60, -40, 40);
        float place = ball->position.raw[axis] + speed / 60;
        bool outside = place < -10 || place > 10;
        ball->position.raw[axis] = pawl_clamp(place, -10, 10);
        ball->velocity.raw[axis] = outside ? -speed : speed;
        bounces += outside;
    }
    ball->bounces += bounces;
    return bounces;
}

static void step(void *user, const void *inputs, bool again)
{
    Yard *yard = user;
    yard->court->step++;
    yard->drift *= 1.5f;
    for (int player = 0; player < YARD_PLAYERS; player++) {
        obey(yard, (const Kick *)inputs + player);
    }
    uint32_t bounces = 0;
    for (uint32_t i = 0; i < yard->balls->count; i++) {
        Ball *ball = pawl_table_get(yard->balls, pawl_table_handle(yard->balls, i));
        bounces += ball ? fly(yard, ball) : 0;
        if (ball && i == 0 && yard->nudge_at && yard->court->step == yard->nudge_at) {
            ball->velocity.y += 0.001f;
        }
    }
    yard->bounce_events = again ? 0 : bounces;
}

static void drop_events(void *user)
{
    ((Yard *)user)->bounce_events = 0;
}

bool yard_open(Yard *yard, uint64_t seed, const PawlAllocator *allocator, PawlError *error)
{
    static const PawlTableDesc balls = {"ball", &ball_type, YARD_BALLS, .pooled = true};
    static const PawlTableDesc court = {"court", &court_type, 1, .count = 1, .fixed = true};
    *yard = (Yard){.state = pawl_state_create(allocator, error)};
    PawlStateHooks hooks = {.restored = drop_events, .user = yard};
    if (!yard->state || !pawl_state_add_table(yard->state, &balls, error) ||
        !pawl_state_add_table(yard->state, &court, error) ||
        !pawl_state_add_hooks(yard->state, &hooks, error)) {
        return false;
    }
    pawl_state_bind_content(yard->state, 1);
    yard->balls = pawl_state_table(yard->state, 0);
    yard->court = pawl_state_table(yard->state, 1)->rows;
    yard->court->random = pawl_random_seed(seed, 0);
    yard->stepper = (PawlStepper){"yard", 1, yard->state, &kick_type, YARD_PLAYERS, step, yard};
    for (int i = 0; i < 10; i++) {
        spawn(yard);
    }
    return true;
}

void yard_close(Yard *yard)
{
    pawl_state_destroy(yard->state);
}

Kicks yard_kicks(uint32_t step)
{
    Kicks kicks = {0};
    for (uint32_t player = 0; player < YARD_PLAYERS; player++) {
        PawlRandom random = pawl_random_seed(step / 16, player);
        Kick *kick = &kicks.player[player];
        kick->turn = pawl_random_between(&random, -0.1f, 0.1f);
        if (step % 16 == 0) {
            kick->spawn = pawl_random_below(&random, 2);
            /* Ball 0 stays, for tests to look at. */
            kick->remove = (uint8_t)(2 + pawl_random_below(&random, YARD_BALLS));
        }
    }
    return kicks;
}

void yard_run(const Yard *yard, const PawlStepper *stepper, uint32_t steps)
{
    for (uint32_t i = 0; i < steps; i++) {
        Kicks kicks = yard_kicks(yard->court->step);
        pawl_stepper_step(stepper, &kicks);
    }
}
