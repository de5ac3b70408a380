/* Several players at one window: whose each device is, and which part of the picture.
 *
 *     PawlSeating seating = {.count = 2, .seats[0].keyboard = true};
 *     int seat = pawl_seating_route(&seating, &event);     for each event
 *     PawlRect area = pawl_split_screen(window, seat, seating.count); */
#ifndef PAWL_BRIDGE_SEATING_H
#define PAWL_BRIDGE_SEATING_H

#include <pawl/render/canvas.h>
#include <pawl/render/devices.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_LOCAL_SEATS 4

enum { PAWL_FOR_NOBODY = -1, PAWL_FOR_ALL = -2 };

typedef struct PawlSeatDevices {
    bool keyboard; /* with the mouse, and all else that is no gamepad */
    bool has_gamepad;
    bool unplugged; /* `gamepad` was, and is this seat's again if it comes back */
    int gamepad;
} PawlSeatDevices;

/* Set `count`, and give the first seat the device that is in use. */
typedef struct PawlSeating {
    uint32_t count;
    PawlSeatDevices seats[PAWL_MAX_LOCAL_SEATS];
} PawlSeating;

/* The seat that the event is for. A lone seat has every device. With more, a press on a free device
 * gives it to the first seat that has none, or else to the first seat of all, and does no more. */
int pawl_seating_route(PawlSeating *seating, const PawlDeviceEvent *event);
bool pawl_seating_has_device(const PawlSeating *seating, uint32_t seat);

/* A seat's share of `whole`, in whole pixels. Two lie one above the other, unless the picture is
 * very wide; of three, the first has a half. */
PawlRect pawl_split_screen(PawlRect whole, uint32_t seat, uint32_t count);

PAWL_END_DECLS

#endif
