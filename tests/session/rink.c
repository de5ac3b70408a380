#include "rink.h"

static const PawlField input_fields[] = {
    PAWL_FIELD_RANGE(RinkInput, stick, PAWL_VEC2, -1, 1),
    PAWL_FIELD_RANGE(RinkInput, turn, PAWL_F32, -1, 1),
    PAWL_FIELD(RinkInput, occupant, PAWL_U32),
    PAWL_FIELD(RinkInput, shout, PAWL_BOOL),
    PAWL_FIELD(RinkInput, padding, PAWL_PADDING),
};
const PawlRowType rink_input_type = PAWL_ROW_TYPE(RinkInput, input_fields);

static const PawlField skater_fields[] = {
    PAWL_FIELD(Skater, occupant, PAWL_U32),  PAWL_FIELD(Skater, arrivals, PAWL_U32),
    PAWL_FIELD(Skater, shouts, PAWL_U32),    PAWL_FIELD(Skater, steps_pushing, PAWL_U32),
    PAWL_FIELD(Skater, heading, PAWL_F32),   PAWL_FIELD(Skater, position, PAWL_VEC2),
    PAWL_FIELD(Skater, velocity, PAWL_VEC2),
};
static const PawlRowType skater_type = PAWL_ROW_TYPE(Skater, skater_fields);

static const PawlField arena_fields[] = {
    PAWL_FIELD(Arena, step, PAWL_U32),
    PAWL_FIELD_RANGE(Arena, trophies, PAWL_U32, 0, 100),
};
static const PawlRowType arena_type = PAWL_ROW_TYPE(Arena, arena_fields);

static void skate(Rink *rink, uint32_t seat, const RinkInput *input)
{
    Skater *skater = &rink->skaters[seat];
    skater->arrivals += input->occupant && input->occupant != skater->occupant;
    skater->occupant = input->occupant;
    skater->heading += input->turn;
    skater->velocity = glms_vec2_add(glms_vec2_scale(skater->velocity, 0.9f),
                                     glms_vec2_scale(input->stick, 0.02f));
    skater->position = glms_vec2_add(skater->position, skater->velocity);
    skater->shouts += input->shout;
    if (input->shout) {
        pawl_event_list_add(&rink->noises, &(Noise){.seat = seat, .is_shout = true});
    }
    if (input->stick.x != 0 && ++skater->steps_pushing % 60 == 0) {
        pawl_event_list_add(&rink->noises, &(Noise){.seat = seat});
    }
}

static void step(void *user, const void *inputs, bool again)
{
    Rink *rink = user;
    pawl_event_lists_clear(&rink->noises, 1);
    for (uint32_t seat = 0; seat < rink->stepper.players; seat++) {
        skate(rink, seat, (const RinkInput *)inputs + seat);
    }
    if (++rink->arena->step == rink->nudge_at && rink->nudge_at) {
        rink->skaters[1].position.y += 0.25f;
    }
    pawl_event_lists_end_step(&rink->noises, 1, again);
}

static void predict(void *next, const void *last)
{
    ((RinkInput *)next)->stick = ((const RinkInput *)last)->stick;
}

static void mark_occupant(void *input, uint32_t occupant)
{
    ((RinkInput *)input)->occupant = occupant;
}

static void *add_rows(Rink *rink, const char *name, const PawlRowType *type, uint32_t count,
                      PawlError *error)
{
    PawlTableDesc desc = {
        .name = name, .type = type, .capacity = count, .count = count, .fixed = true};
    PawlTable *table = pawl_state_add_table(rink->state, &desc, error);
    return table ? table->rows : NULL;
}

bool rink_open(Rink *rink, uint32_t seats, const void *content, size_t content_size,
               const PawlAllocator *allocator, PawlError *error)
{
    *rink = (Rink){.state = pawl_state_create(allocator, error)};
    if (!rink->state) {
        return false;
    }
    pawl_state_bind_content(rink->state, pawl_hash(content, content_size, 0));
    rink->skaters = add_rows(rink, "skater", &skater_type, seats, error);
    rink->arena = add_rows(rink, "arena", &arena_type, 1, error);
    rink->noises = (PawlEventList){
        .items = rink->room, .size = sizeof(Noise), .capacity = PAWL_COUNT(rink->room)};
    rink->stepper = (PawlStepper){
        .game = "rink",
        .version = 1,
        .state = rink->state,
        .input_type = &rink_input_type,
        .players = seats,
        .step = step,
        .user = rink,
        .events = &rink->noises,
        .event_list_count = 1,
        .predict = predict,
        .mark_occupant = mark_occupant,
    };
    return rink->skaters && rink->arena;
}

void rink_close(Rink *rink)
{
    pawl_state_destroy(rink->state);
    *rink = (Rink){0};
}
