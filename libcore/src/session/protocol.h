/* What peers say to each other. A message is a type byte and then, with numbers as varints unless a
 * width is given and text as pawl_put_text writes it:
 *
 * From a joiner
 *   HELLO       "PAWL", protocol; code, game, version, engine version, players, a name for each
 *   RECEIVED    bytes of pieces so far, of all parcels
 *   READY       world: it is built, so send its state
 *   INPUTS      world, 2-byte time stamp, ping, agreed step, least known step, for each seat how
 *               many more it knows; runs of its own seats
 *   DESYNC      world, the step that differed, the step of the state wanted
 *   DIFFERENCE  field, the host's value, its own
 * From the host
 *   ROSTER      seats, spectators; for each seat a byte of flags, occupant, ping, name
 *   PARCEL      world, kind, size: starts a parcel, and abandons any unfinished one
 *   PIECE       the next bytes of it
 *   INPUTS      world, 2-byte echo of the stamp, clock in sixteenths of a step (0: waiting), a
 *               confirmed step, its 8-byte hash; runs of any seats
 * From either
 *   BYE         why
 *
 * A run is a seat, a first step, a count, and for each step its occupant and row as packing.h codes
 * them. INPUTS is unreliable, and each repeats all that the other side is not known to have. The
 * rest is reliable. HELLO up to its protocol, and BYE, stay the same in every protocol. */
#ifndef PAWL_SESSION_PROTOCOL_H
#define PAWL_SESSION_PROTOCOL_H

enum { PROTOCOL = 1, HELLO_SIGNATURE = 0x4C574150 };

typedef enum MessageType {
    MESSAGE_HELLO = 1,
    MESSAGE_BYE,
    MESSAGE_INPUTS,
    MESSAGE_RECEIVED,
    MESSAGE_READY,
    MESSAGE_DESYNC,
    MESSAGE_DIFFERENCE,
    MESSAGE_ROSTER,
    MESSAGE_PARCEL,
    MESSAGE_PIECE,
} MessageType;

typedef enum ParcelKind { PARCEL_CONTENT, PARCEL_STATE } ParcelKind;

enum { SEAT_TAKEN = 1, SEAT_YOURS = 2, SEAT_BOT = 4, SEAT_LOADING = 8, SEAT_TROUBLE = 16 };

/* In steps. */
enum {
    LATE_STEPS = 30,     /* the host waits this long for an input, and then stands in for it */
    MOST_DUE_STEPS = 30, /* further behind, a joiner skips ahead and the host drops the time */
    GUESS_STEPS = 60,    /* a joiner runs at most this far past the confirmed step */
    RING_STEPS = 64,
    HISTORY_STEPS = 2048, /* inputs kept, for peers that are catching up */
    EARLY_STEPS = 256,    /* inputs further ahead than this are left to come again */
    LONGEST_RUN = 256,
    HIGHEST_STEP = 0x7FFF0000,
    CLOCK_PARTS = 16,
};

enum { GAME_NAME_SIZE = 64, HIGHEST_STEP_RATE = 240, HIGHEST_PING = 65535 };

#endif
