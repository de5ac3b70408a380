/* A player: a walker, or a body of the game's own, with health and keys, that an input steers. */
#ifndef PAWL_GAME_PLAYER_H
#define PAWL_GAME_PLAYER_H

#include <pawl/game/entity.h>
#include <pawl/game/input.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_PITCH (PAWL_PI / 2 - 0.01f)

typedef struct PawlPlayer {
    uint32_t number; /* of its seat */
    float yaw, pitch;
    float kick; /* added to the pitch of its aim; the game sets it, for recoil and the like */
    bool crouched;
    uint8_t padding[3];
} PawlPlayer;

extern const PawlComponent pawl_player_component;

/* Null if that seat is empty. */
PawlEntity pawl_player(const PawlSim *sim, uint32_t number);
/* The input of the current step, or of the last. Empty while the player cannot act. */
const PawlInput *pawl_player_input(const PawlSim *sim, uint32_t number);
/* The pitch of its aim, kick included. */
float pawl_player_pitch(const PawlSim *sim, PawlEntity player);
/* The one direction that use, aiming and the camera share. */
PawlVec3 pawl_player_aim(const PawlSim *sim, PawlEntity player);
/* Above the feet, at its present height; add it to a blended position for a camera. */
float pawl_player_eye_height(const PawlSim *sim, PawlEntity player);

/* Yaw 0 faces -Z, and a positive yaw turns left. */
static inline PawlVec3 pawl_direction(float yaw, float pitch)
{
    float level = pawl_cos(pitch);
    return pawl_vec3(-pawl_sin(yaw) * level, pawl_sin(pitch), -pawl_cos(yaw) * level);
}

static inline float pawl_yaw_of(PawlVec3 direction)
{
    return pawl_atan2(-direction.x, -direction.z);
}

/* A move axis (right, forward) as a direction along the ground, of the same length. */
static inline PawlVec3 pawl_move_to_world(PawlVec2 move, float yaw)
{
    float sine = pawl_sin(yaw);
    float cosine = pawl_cos(yaw);
    return pawl_vec3(move.x * cosine - move.y * sine, 0, -move.x * sine - move.y * cosine);
}

PAWL_END_DECLS

#endif
