#include <pawl/bridge/seating.h>

#include <math.h>

#define VERY_WIDE 2.2f /* times its height */

static bool is_from_a_gamepad(const PawlDeviceEvent *event)
{
    return event->type == PAWL_DEVICE_GAMEPAD || event->type == PAWL_DEVICE_GAMEPAD_BUTTON ||
           event->type == PAWL_DEVICE_GAMEPAD_AXIS;
}

static bool is_a_press(const PawlDeviceEvent *event)
{
    return event->down && !event->repeat &&
           (event->type == PAWL_DEVICE_KEY || event->type == PAWL_DEVICE_MOUSE_BUTTON ||
            event->type == PAWL_DEVICE_GAMEPAD_BUTTON);
}

static bool owns(const PawlSeatDevices *seat, const PawlDeviceEvent *event)
{
    return is_from_a_gamepad(event)
               ? (seat->has_gamepad || seat->unplugged) && seat->gamepad == event->gamepad
               : seat->keyboard;
}

bool pawl_seating_has_device(const PawlSeating *seating, uint32_t seat)
{
    return seating->count == 1 || seating->seats[seat].keyboard || seating->seats[seat].has_gamepad;
}

static void claim(PawlSeating *seating, const PawlDeviceEvent *press)
{
    uint32_t waiting = 0;
    while (waiting < seating->count && pawl_seating_has_device(seating, waiting)) {
        waiting++;
    }
    PawlSeatDevices *seat = &seating->seats[waiting < seating->count ? waiting : 0];
    if (!is_from_a_gamepad(press)) {
        /* A key that pauses the game must not cost a player the place of an unplugged pad. */
        (seat->unplugged ? seating->seats : seat)->keyboard = true;
    } else if (!seat->has_gamepad) {
        *seat = (PawlSeatDevices){
            .keyboard = seat->keyboard, .has_gamepad = true, .gamepad = press->gamepad};
    }
}

int pawl_seating_route(PawlSeating *seating, const PawlDeviceEvent *event)
{
    if (seating->count <= 1 || event->type == PAWL_DEVICE_FOCUS) {
        return PAWL_FOR_ALL;
    }
    for (uint32_t i = 0; i < seating->count; i++) {
        PawlSeatDevices *seat = &seating->seats[i];
        if (!owns(seat, event)) {
            continue;
        }
        if (event->type == PAWL_DEVICE_GAMEPAD) {
            seat->has_gamepad = event->down;
            seat->unplugged = !event->down;
        }
        return (int)i;
    }
    if (is_a_press(event)) {
        claim(seating, event);
    }
    return PAWL_FOR_NOBODY;
}

static PawlRect half_of(PawlRect whole, bool side_by_side, bool second)
{
    float w = side_by_side ? floorf(whole.w / 2) : 0;
    float h = side_by_side ? 0 : floorf(whole.h / 2);
    return second ? pawl_rect(whole.x + w, whole.y + h, whole.w - w, whole.h - h)
                  : pawl_rect(whole.x, whole.y, side_by_side ? w : whole.w,
                              side_by_side ? whole.h : h);
}

PawlRect pawl_split_screen(PawlRect whole, uint32_t seat, uint32_t count)
{
    if (count <= 1) {
        return whole;
    }
    bool wide = count < 4 && whole.w > VERY_WIDE * whole.h;
    uint32_t in_first = count / 2;
    bool second = seat >= in_first;
    PawlRect half = half_of(whole, wide, second);
    uint32_t sharing = second ? count - in_first : in_first;
    return sharing == 1 ? half : half_of(half, !wide, seat != (second ? in_first : 0));
}
