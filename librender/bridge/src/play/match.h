/* What a game keeps for playing together: on a split screen, with bots, or online. */
#ifndef PAWL_BRIDGE_MATCH_H
#define PAWL_BRIDGE_MATCH_H

#include <pawl/core/path.h>
#include <pawl/game/online.h>
#include <pawl/net/sockets.h>

#define MAX_LISTED_LEVELS 32
#define DESYNC_FOLDER "desyncs"  /* in the data folder */
#define CAMPAIGN_MODE "campaign" /* the host's level is part of its campaign */

typedef enum Role { ROLE_LOCAL, ROLE_HOST, ROLE_JOINER } Role;

/* Who plays at this machine, from level to level of a match. */
typedef struct Party {
    Role role;
    uint32_t people, bots;
} Party;

/* The levels that a match can be played in. */
typedef struct LevelList {
    PawlPath paths[MAX_LISTED_LEVELS];
    char names[MAX_LISTED_LEVELS][64];
    const char *labels[MAX_LISTED_LEVELS + 1]; /* the names, and NULL */
    int count;
    int first_of_campaign; /* the rest follow from it */
} LevelList;

/* What the command line and the menus have chosen for the next match. */
typedef struct MatchChoices {
    int versus; /* 0 or 1 */
    int level;  /* in the list */
    int people, bots;
    PawlMatchOptions options;
    bool spectate;
    char name[PAWL_PLAYER_NAME_SIZE];
    char address[256];
    char code[PAWL_MAX_JOIN_CODE + 1];     /* to join with */
    char own_code[PAWL_MAX_JOIN_CODE + 1]; /* to host with; empty until one is needed */
    char port[8];
    PawlNetAddresses own_addresses; /* at which others could reach this host */
} MatchChoices;

/* Zeroed, there is none. */
typedef struct Connection {
    PawlNet *net;
    PawlOnline *online;
    PawlSession *session;
    const PawlSessionStatus *status;
    uint32_t ended_at; /* the step at which the level was first seen to end; 0: it has not */
    uint32_t desyncs_saved;
} Connection;

#endif
