#include "sim.h"

#include <string.h>

const PawlEventType pawl_spawned_event = {"spawned", sizeof(PawlEvent)};
const PawlEventType pawl_activated_event = {"activated", sizeof(PawlEvent)};
const PawlEventType pawl_refused_event = {"refused", sizeof(PawlEvent)};
const PawlEventType pawl_started_event = {"started", sizeof(PawlEvent)};
const PawlEventType pawl_stopped_event = {"stopped", sizeof(PawlEvent)};
const PawlEventType pawl_taken_event = {"taken", sizeof(PawlEvent)};
const PawlEventType pawl_reached_event = {"reached", sizeof(PawlEvent)};
const PawlEventType pawl_message_event = {"message", sizeof(PawlEvent)};
const PawlEventType pawl_jumped_event = {"jumped", sizeof(PawlEvent)};
const PawlEventType pawl_landed_event = {"landed", sizeof(PawlEvent)};

/* Each visitor that enters a trigger may activate both that and its target, or be refused. */
static uint32_t usual_capacity(const PawlSim *sim, const PawlEventType *type)
{
    bool per_overlap =
        type == &pawl_activated_event || type == &pawl_refused_event || type == &pawl_message_event;
    return 2 * (sim->entities->capacity + (per_overlap ? sim->most_overlaps : 0));
}

bool pawl_events_create(PawlSim *sim, PawlError *error)
{
    for (uint32_t i = 0; i < sim->kinds->event_type_count; i++) {
        const PawlEventType *type = sim->kinds->event_types[i];
        EventList *list = &sim->events[i];
        list->capacity = type->capacity ? type->capacity : usual_capacity(sim, type);
        list->items = pawl_arena_alloc(&sim->arena, list->capacity, type->size);
    }
    return !sim->arena.failed || pawl_fail_memory(error);
}

void pawl_events_clear(PawlSim *sim)
{
    for (uint32_t i = 0; i < sim->kinds->event_type_count; i++) {
        sim->events[i].count = 0;
    }
    sim->announced = 0;
}

void pawl_emit(PawlSim *sim, const PawlEventType *type, const void *event)
{
    int number = registered_number(sim->kinds, type);
    if (number == NOT_REGISTERED) {
        pawl_sim_refuse(sim, "the event %s is not registered", type->name);
        return;
    }
    EventList *list = &sim->events[number];
    if (list->count == list->capacity) {
        pawl_sim_refuse(sim, "there was no room for another %s event: the limit is %u a step",
                        type->name, list->capacity);
        return;
    }
    memcpy(list->items + (size_t)list->count++ * type->size, event, type->size);
}

void pawl_emit_about(PawlSim *sim, const PawlEventType *type, PawlEntity entity, PawlEntity by,
                     const char *text)
{
    pawl_emit(sim, type, &(PawlEvent){entity, by, pawl_entity_position(sim, entity), .text = text});
}

PawlEvents pawl_events(const PawlSim *sim, const PawlEventType *type)
{
    int number = registered_number(sim->kinds, type);
    if (number == NOT_REGISTERED) {
        return (PawlEvents){0};
    }
    const EventList *list = &sim->events[number];
    return (PawlEvents){list->items, list->items + (size_t)list->count * type->size, list->count};
}
