/* Passing physics' contacts on to events and mechanisms. */
#include "sim.h"

#include <pawl/core/hash.h>
#include <pawl/game/body.h>

static uint64_t identify_contact(const void *event)
{
    const PawlContact *contact = event;
    const PawlEntity who[] = {contact->entity, contact->other};
    return pawl_hash(who, sizeof who, (uint64_t)(uintptr_t)contact->brush + contact->phase);
}

PAWL_DEFINE_EVENT_FULL(pawl_contact_event, PawlContact, "contact", 0, identify_contact);

static bool has_contact_event(const PawlKinds *kinds)
{
    return registered_number(kinds, &pawl_contact_event) != NOT_REGISTERED;
}

bool pawl_kinds_want_contacts(const PawlKinds *kinds)
{
    for (uint32_t i = 0; i < kinds->component_count; i++) {
        const PawlMechanism *mechanism = kinds->components[i].component->mechanism;
        if (mechanism && mechanism->contact) {
            return true;
        }
    }
    return has_contact_event(kinds);
}

static PawlContact from_other_side(PawlContact contact)
{
    return (PawlContact){
        .entity = contact.other,
        .other = contact.entity,
        .point = contact.point,
        .normal = glms_vec3_negate(contact.normal),
        .speed = contact.speed,
        .phase = contact.phase,
    };
}

static void tell_mechanisms(PawlSim *sim, PawlContact contact)
{
    PawlEntity self = contact.entity;
    for (ComponentIterator it = components_of(sim, self, sim->kinds->mechanisms);
         next_component(&it) && !sim->cache[self.index].destroy_pending;) {
        if (it.component->mechanism->contact) {
            it.component->mechanism->contact(sim, self, it.row, &contact);
        }
    }
}

void pawl_contacts_report(PawlSim *sim)
{
    PawlContactList contacts = pawl_physics_update_contacts(sim->physics);
    for (size_t i = 0; i < contacts.count; i++) {
        const PawlContactEvent *event = &contacts.items[i];
        const PawlContact contact = {
            .entity = {event->body_owner.index, event->body_owner.generation},
            .other = {event->other_owner.index, event->other_owner.generation},
            .brush = pawl_brush_of(sim, event->other),
            .point = event->point,
            .normal = event->normal,
            .speed = event->speed,
            .phase = event->phase,
        };
        if (has_contact_event(sim->kinds)) {
            PAWL_EMIT(sim, pawl_contact_event, contact);
        }
        tell_mechanisms(sim, contact);
        tell_mechanisms(sim, from_other_side(contact));
    }
}
