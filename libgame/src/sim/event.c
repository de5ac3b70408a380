#include "sim.h"

#include <pawl/core/hash.h>

PAWL_DEFINE_EVENT(pawl_spawned_event, PawlEvent, "spawned");
PAWL_DEFINE_EVENT(pawl_activated_event, PawlEvent, "activated");
PAWL_DEFINE_EVENT(pawl_refused_event, PawlEvent, "refused");
PAWL_DEFINE_EVENT(pawl_started_event, PawlEvent, "started");
PAWL_DEFINE_EVENT(pawl_stopped_event, PawlEvent, "stopped");
PAWL_DEFINE_EVENT(pawl_taken_event, PawlEvent, "taken");
PAWL_DEFINE_EVENT(pawl_reached_event, PawlEvent, "reached");
PAWL_DEFINE_EVENT(pawl_message_event, PawlEvent, "message");
PAWL_DEFINE_EVENT(pawl_jumped_event, PawlEvent, "jumped");
PAWL_DEFINE_EVENT(pawl_landed_event, PawlEvent, "landed");

/* Each visitor that enters a trigger may activate both that and its target, or be refused. */
static uint32_t usual_capacity(const PawlSim *sim, const PawlEventType *type)
{
    if (type == &pawl_contact_event) {
        return PAWL_USUAL_CONTACTS(sim->entities->capacity);
    }
    bool per_overlap =
        type == &pawl_activated_event || type == &pawl_refused_event || type == &pawl_message_event;
    return 2 * (sim->entities->capacity + (per_overlap ? sim->most_overlaps : 0));
}

static uint64_t identify_plain_event(const void *event)
{
    const PawlEvent *plain = event;
    const PawlEntity who[] = {plain->entity, plain->by};
    return pawl_hash(who, sizeof who, (uintptr_t)plain->text);
}

bool pawl_events_create(PawlSim *sim, void (*on_spawned)(void *sim, const void *event),
                        PawlError *error)
{
    sim->events = pawl_arena_alloc(&sim->arena, sim->kinds->event_type_count, sizeof *sim->events);
    for (uint32_t i = 0; i < sim->kinds->event_type_count && !sim->arena.failed; i++) {
        const PawlEventType *type = sim->kinds->event_types[i];
        uint32_t capacity = type->capacity ? type->capacity : usual_capacity(sim, type);
        bool is_plain = !type->identity && type->size == sizeof(PawlEvent);
        sim->events[i] = (PawlEventList){
            .items = pawl_arena_alloc(&sim->arena, capacity, type->size),
            .size = type->size,
            .capacity = capacity,
            .identity = is_plain ? identify_plain_event : type->identity,
            .listener = type == &pawl_spawned_event ? on_spawned : NULL,
            .user = sim,
        };
    }
    return !sim->arena.failed || pawl_fail_memory(error);
}

void pawl_events_clear(PawlSim *sim)
{
    pawl_event_lists_clear(sim->events, sim->kinds->event_type_count);
}

void pawl_events_notify(PawlSim *sim)
{
    pawl_event_lists_notify(sim->events, sim->kinds->event_type_count);
}

void pawl_emit(PawlSim *sim, const PawlEventType *type, const void *event)
{
    pawl_state_declare_write(sim->state); /* an event reports a change to the state */
    int number = registered_number(sim->kinds, type);
    if (number == NOT_REGISTERED) {
        pawl_sim_refuse(sim, "the event %s is not registered", type->name);
        return;
    }
    if (!pawl_event_list_add(&sim->events[number], event)) {
        pawl_sim_refuse(sim, "there was no room for another %s event: the limit is %u a step",
                        type->name, sim->events[number].capacity);
    }
}

PawlEvent pawl_event_about(const PawlSim *sim, PawlEntity entity, PawlEntity by, const char *text)
{
    return (PawlEvent){
        .entity = entity, .by = by, .position = pawl_entity_position(sim, entity), .text = text};
}

void pawl_emit_about(PawlSim *sim, const PawlEventType *type, PawlEntity entity, PawlEntity by,
                     const char *text)
{
    if (type->size > sizeof(PawlEvent)) {
        pawl_sim_refuse(sim, "the event %s is not a PawlEvent", type->name);
        return;
    }
    const PawlEvent event = pawl_event_about(sim, entity, by, text);
    pawl_emit(sim, type, &event);
}

PawlEvents pawl_events(const PawlSim *sim, const PawlEventType *type)
{
    int number = registered_number(sim->kinds, type);
    return number == NOT_REGISTERED ? (PawlEvents){0} : pawl_event_list_read(&sim->events[number]);
}

PawlEvents pawl_cancelled_events(const PawlSim *sim, const PawlEventType *type)
{
    int number = registered_number(sim->kinds, type);
    return number == NOT_REGISTERED ? (PawlEvents){0}
                                    : pawl_event_list_cancelled(&sim->events[number]);
}
