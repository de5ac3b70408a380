/* What becomes of a pickup that is taken. Alone it is gone. In co-op it waits for the partners who
 * have not had it, and a weapon for those who have yet to join. In deathmatch, or with a
 * `respawn`, it comes back. */
#include "parts.h"

enum { WEAPON_SECONDS = 8, SUPPLY_SECONDS = 20, POWER_SECONDS = 90 };

typedef struct Absence {
    uint32_t steps_left;
} Absence;

static void await_return(PawlSim *sim, PawlEntity self, void *row)
{
    Absence *absence = row;
    if (--absence->steps_left == 0) {
        pawl_remove(sim, self, &pawl_hidden_component);
        pawl_remove(sim, self, &shooter_absence_component);
    }
}

static const PawlField absence_fields[] = {PAWL_FIELD(Absence, steps_left, PAWL_U32)};
static const PawlRowType absence_type = PAWL_ROW_TYPE(Absence, absence_fields);
static const PawlMechanism absence_mechanism = {.step = await_return};

const PawlComponent shooter_absence_component = {
    .name = "shooter_absence", .type = &absence_type, .mechanism = &absence_mechanism};

bool shooter_may_take(const PawlSim *sim, PawlEntity pickup, PawlEntity player)
{
    return pawl_ask(sim, player, &pawl_collects).row &&
           !pawl_is_hidden_from(sim, pickup, pawl_seat_of(sim, player));
}

bool shooter_pickup_fires(const PawlSim *sim, PawlEntity pickup)
{
    PawlLogic logic = pawl_entity_logic(sim, pickup);
    return (logic.targets || logic.removes) && !pawl_get(sim, pickup, &pawl_hidden_component);
}

static bool has_everyone_had(const PawlSim *sim, PawlEntity pickup)
{
    for (uint32_t seat = 0; seat < PAWL_MAX_PLAYERS; seat++) {
        if (pawl_seat_occupant(sim, seat) && !pawl_is_hidden_from(sim, pickup, seat)) {
            return false;
        }
    }
    return true;
}

/* The seconds after which it comes back, or 0. */
static float absence_of(const PawlSim *sim, PawlEntity pickup, ShooterGiftId gift)
{
    float own = pawl_value_float(pawl_entity_properties(sim, pickup), "respawn", 0);
    if (own > 0 || shooter_mode(sim) != SHOOTER_DEATHMATCH) {
        return own;
    }
    bool is_power = gift == SHOOTER_GIFT_INVULNERABILITY || gift == SHOOTER_GIFT_BERSERK;
    return is_power ? POWER_SECONDS : gift == SHOOTER_GIFT_WEAPON ? WEAPON_SECONDS : SUPPLY_SECONDS;
}

/* Returns whether it is to be kept for later. */
static bool put_away(PawlSim *sim, PawlEntity pickup, uint32_t seat, ShooterGiftId gift)
{
    float seconds = absence_of(sim, pickup, gift);
    bool is_shared = shooter_mode(sim) == SHOOTER_COOP;
    if (seat == PAWL_NO_SEAT || gift == SHOOTER_GIFT_KEY || (seconds <= 0 && !is_shared)) {
        return false;
    }
    PawlHidden *hidden = pawl_add(sim, pickup, &pawl_hidden_component);
    hidden->seats |= is_shared ? 1U << seat : PAWL_ALL_SEATS;
    if (seconds <= 0) {
        return gift == SHOOTER_GIFT_WEAPON || !has_everyone_had(sim, pickup);
    }
    if (!pawl_get(sim, pickup, &shooter_absence_component)) {
        uint32_t steps = pawl_steps_in(seconds);
        *(Absence *)pawl_add(sim, pickup, &shooter_absence_component) = (Absence){steps + !steps};
    }
    return true;
}

void shooter_take_pickup(PawlSim *sim, PawlEntity pickup, PawlEntity player, const char *what,
                         ShooterPickup gift)
{
    PawlEvent taken = pawl_event_about(sim, pickup, player, what);
    taken.amount = gift.amount;
    PAWL_EMIT(sim, pawl_taken_event, taken);
    if (!pawl_get(sim, pickup, &pawl_hidden_component)) {
        PawlActivation activation = pawl_activation_by(sim, player);
        pawl_fire(sim, pickup, &activation);
    }
    if (!put_away(sim, pickup, pawl_seat_of(sim, player), gift.gift)) {
        pawl_entity_destroy(sim, pickup);
    }
}
