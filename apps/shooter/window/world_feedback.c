/* Pickups, movers, liquids and players' comings and goings, as sounds, particles and messages. */
#include "feedback.h"
#include "sparks.h"

static void on_taken(Presenter *presenter, const PawlEvent *taken)
{
    static const struct {
        const char *sound, *format;
        uint32_t color;
    } gifts[SHOOTER_GIFT_COUNT] = {
        [SHOOTER_GIFT_HEALTH] = {"health", "+%.0f health", COLOR_LIFE},
        [SHOOTER_GIFT_ARMOUR] = {"armour", "+%.0f armour", COLOR_STEEL},
        [SHOOTER_GIFT_INVULNERABILITY] = {"power", "Invulnerable for %.0f seconds!", COLOR_GOLD},
        [SHOOTER_GIFT_BERSERK] = {"power", "Berserk: double damage for %.0f seconds!", COLOR_FLAME},
        [SHOOTER_GIFT_AIR] = {"power", "Air for %.0f seconds!", COLOR_WATER},
        [SHOOTER_GIFT_AMMO] = {"ammo", NULL, COLOR_BONE},
        [SHOOTER_GIFT_WEAPON] = {"weapon", NULL, COLOR_GOLD},
    };
    Recent *recent = recent_of(presenter, taken->by);
    if (recent) {
        recent->picked_up_at = presenter->time;
    }
    const ShooterRoster *roster = shooter_roster(presenter->sim);
    ShooterPickup pickup = {.gift = SHOOTER_GIFT_KEY};
    shooter_find_gift(roster, taken->text, &pickup);
    spark_glitter(presenter->effects, taken->position,
                  pickup.gift == SHOOTER_GIFT_WEAPON ? 0.6f : 0.2f);
    if (pickup.gift != SHOOTER_GIFT_KEY) {
        play_if_by_player(presenter, taken, gifts[pickup.gift].sound);
        const uint32_t color = gifts[pickup.gift].color;
        if (pickup.gift == SHOOTER_GIFT_WEAPON) {
            pawl_game_tell(presenter->game, taken->by, color, "You have the %s.",
                           roster->weapons[pickup.item].label);
        } else if (pickup.gift == SHOOTER_GIFT_AMMO) {
            pawl_game_tell(presenter->game, taken->by, color, "+%.0f %s", taken->amount,
                           roster->ammo[pickup.item].label);
        } else {
            pawl_game_tell(presenter->game, taken->by, color, gifts[pickup.gift].format,
                           taken->amount);
        }
        return;
    }
    play(presenter, "key", (PawlPlayDesc){0});
    const PawlPlayer *finder = pawl_get(presenter->sim, taken->by, &pawl_player_component);
    if (finder && presenter->game->in_match) {
        pawl_game_say(presenter->game, COLOR_GOLD, "%s found the %s key for you all.",
                      presenter->game->players[finder->number].name, taken->text);
    } else {
        pawl_game_say(presenter->game, COLOR_GOLD, "You have the %s key.", taken->text);
    }
}

static void on_secret(Presenter *presenter, const PawlEvent *event)
{
    (void)event;
    play(presenter, "secret", (PawlPlayDesc){0});
    pawl_game_say(presenter->game, COLOR_GOLD, "You found a secret!");
}

static void on_started(Presenter *presenter, const PawlEvent *started)
{
    static const char *const sounds[] = {[PAWL_MOVER_DOOR] = "door",
                                         [PAWL_MOVER_LIFT] = "lift",
                                         [PAWL_MOVER_TRAIN] = "lift",
                                         [PAWL_MOVER_TURNTABLE] = "lift"};
    const PawlMover *mover = pawl_get(presenter->sim, started->entity, &pawl_mover_component);
    if (mover && sounds[mover->style]) {
        sound_from(presenter, sounds[mover->style], started->entity, started->position);
    }
}

static void on_stopped(Presenter *presenter, const PawlEvent *stopped)
{
    if (distance_to_an_eye(presenter, stopped->position) < 16) {
        play(presenter, "clunk", (PawlPlayDesc){.positional = true, .position = stopped->position});
    }
}

static void on_broke(Presenter *presenter, const PawlBreak *broke)
{
    sound_from(presenter, "crumble", broke->entity, broke->position);
    spark_rubble(presenter->effects, broke->position, broke->size, 3);
}

static void on_activated(Presenter *presenter, const PawlEvent *activated)
{
    const PawlRelay *relay = pawl_get(presenter->sim, activated->entity, &pawl_relay_component);
    const PawlMover *mover = pawl_get(presenter->sim, activated->entity, &pawl_mover_component);
    if ((relay && !relay->on_touch) || (mover && mover->style == PAWL_MOVER_BUTTON)) {
        sound_from(presenter, "button", activated->entity, activated->position);
    }
}

static void on_landed(Presenter *presenter, const PawlEvent *landed)
{
    Recent *recent = recent_of(presenter, landed->entity);
    if (recent && landed->amount > 6) {
        recent->landed_at = presenter->time;
        play_if_by_player(presenter, landed, "land");
    }
}

static void on_teleported(Presenter *presenter, const PawlEvent *event)
{
    sound_from(presenter, "teleport", event->entity, event->position);
    if (is_local(presenter, event->entity)) {
        recent_of(presenter, event->entity)->teleported_at = presenter->time;
    } else {
        spark_arrival(presenter->effects, event->position);
    }
}

static void on_entered(Presenter *presenter, const PawlSeatEvent *event)
{
    presenter->players[event->seat] =
        (Recent){.switched_at = presenter->time, .teleported_at = presenter->time};
    sound_from(presenter, "spawn", event->player, event->position);
    if (!is_local(presenter, event->player)) {
        spark_arrival(presenter->effects, event->position);
    }
}

static void on_left(Presenter *presenter, const PawlSeatEvent *event)
{
    PawlGame *game = presenter->game;
    for (PawlSeat *seat = game->seats; seat < game->seats + game->seat_count; seat++) {
        if (shooter_mode(game->sim) == SHOOTER_COOP && !seat->watching &&
            seat->player != event->seat) {
            pawl_game_tell(game, seat->entity, COLOR_ASH,
                           "To go to where your partner left, hold [%s] and press [%s].",
                           pawl_game_label(game, seat, PAWL_ACTION_CROUCH).text,
                           pawl_game_label(game, seat, PAWL_ACTION_USE).text);
        }
    }
}

static void on_pushed(Presenter *presenter, const PawlEvent *event)
{
    play_if_by_player(presenter, event, "gust");
}

static void on_splashed(Presenter *presenter, const PawlEvent *event)
{
    splash(presenter, event->entity, event->position, event->amount);
}

static void on_surfaced(Presenter *presenter, const PawlEvent *event)
{
    if (event->amount > 4) {
        play_if_by_player(presenter, event, "gasp");
    }
}

static void on_refused(Presenter *presenter, const PawlEvent *event)
{
    play_if_by_player(presenter, event, "locked");
}

static void on_jumped(Presenter *presenter, const PawlEvent *event)
{
    play_if_by_player(presenter, event, "jump");
}

void react_to_world(Presenter *presenter)
{
    REACT(shooter_secret_event, on_secret);
    REACT(pawl_joined_event, on_entered);
    REACT(pawl_left_event, on_left);
    REACT(pawl_respawned_event, on_entered);
    REACT(pawl_taken_event, on_taken);
    REACT(pawl_refused_event, on_refused);
    REACT(pawl_activated_event, on_activated);
    REACT(pawl_started_event, on_started);
    REACT(pawl_stopped_event, on_stopped);
    REACT(pawl_broke_event, on_broke);
    REACT(pawl_jumped_event, on_jumped);
    REACT(pawl_landed_event, on_landed);
    REACT(pawl_teleported_event, on_teleported);
    REACT(pawl_pushed_event, on_pushed);
    REACT(pawl_splashed_event, on_splashed);
    REACT(pawl_surfaced_event, on_surfaced);
}
