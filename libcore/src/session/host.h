/* The inside of a host. A guest is a joiner that has given the code. */
#ifndef PAWL_SESSION_HOST_H
#define PAWL_SESSION_HOST_H

#include "gate.h"
#include "parcel.h"
#include "runs.h"

enum { MOST_GUESTS = PAWL_MAX_SEATS + PAWL_MAX_SPECTATORS };

typedef enum GuestStage {
    GUEST_BUILDING, /* it is getting the content, and building the world */
    GUEST_LOADING,  /* it is getting its first state */
    GUEST_PLAYING,
} GuestStage;

typedef struct Guest {
    PawlPeer peer; /* 0: the place is free */
    GuestStage stage;
    uint32_t seats;                   /* a bit for each */
    char name[PAWL_PLAYER_NAME_SIZE]; /* for the log */
    double heard_at, late_until, roster_at;
    uint32_t roster_version;

    uint32_t has[PAWL_MAX_SEATS]; /* how many of each seat's inputs */
    uint32_t agreed;              /* the last step at which its hash was the host's */
    uint32_t ping;
    uint16_t stamp;
    double stamp_at; /* when it came */
    uint32_t stamps; /* in this update */
    Pacer pacer;

    ParcelSender parcels;
    PawlBuffer snapshot;    /* while it is being sent */
    uint32_t snapshot_step; /* of the last one */
    bool wants_snapshot, owes_difference;
    uint32_t wanted_step;
    double next_snapshot_at;
} Guest;

typedef enum SeatUse { SEAT_EMPTY, SEAT_OF_HOST, SEAT_OF_BOT, SEAT_OF_GUEST } SeatUse;

/* An empty seat remembers who had it last. */
typedef struct HostSeat {
    SeatUse use;
    Guest *guest;
    uint32_t occupant;
    char name[PAWL_PLAYER_NAME_SIZE]; /* as given, so perhaps empty */
} HostSeat;

typedef struct Host {
    PawlSession session;
    Gate gate;
    Guest guests[MOST_GUESTS];
    HostSeat seats[PAWL_MAX_SEATS];
    uint32_t last_occupant, roster_version;
    PawlBuffer content;
    uint32_t players_to_start;
    double
        patient_until; /* it waits so long for guests to load at step 0, or to agree at the last */
} Host;

static inline double guest_silence(const Host *host, const Guest *guest)
{
    return host->session.time_awake - guest->heard_at;
}

/* host_seats.c */

/* How many more players there is room for, in empty seats and bots'. */
uint32_t pawl_host_room(const Host *host);
/* Gives a player a seat, for which there is room. A guest's stays empty until it plays. */
uint32_t pawl_host_seat(Host *host, SeatUse use, Guest *guest, const char *name);
/* Frees a guest's place and seats. With a reason, it is told that and disconnected. */
void pawl_host_drop(Host *host, Guest *guest, const char *reason);
/* Shows the seats in the status. */
void pawl_host_show_seats(Host *host);
void pawl_host_send_roster_if_due(Host *host, Guest *guest);

/* host_admission.c */

/* Answers a stranger's first message. */
void pawl_host_admit(Host *host, const Stranger *stranger, Reader *in);

/* host_guests.c */

/* Starts a guest on the present world. */
void pawl_guest_send_world(Host *host, Guest *guest);
void pawl_guest_receive(Host *host, Guest *guest, Reader *in);
/* Sends what is due of the roster and parcels, or drops a guest that has timed out. */
void pawl_guest_serve(Host *host, Guest *guest, double elapsed);
void pawl_guest_send_inputs(Host *host, Guest *guest, bool has_stepped);

#endif
