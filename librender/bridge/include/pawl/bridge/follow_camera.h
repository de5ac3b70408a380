/* A third-person camera, behind and above a player. The player's yaw and pitch steer it.
 *
 *     PawlPose pose = pawl_level_view_pose(view, player, fraction);
 *     PawlCamera camera = pawl_follow_camera_update(&follow, sim, pose, seconds);
 *
 * It moves in at once when a wall comes between, and eases out again. */
#ifndef PAWL_BRIDGE_FOLLOW_CAMERA_H
#define PAWL_BRIDGE_FOLLOW_CAMERA_H

#include <pawl/game/sim.h>
#include <pawl/render/camera.h>

PAWL_BEGIN_DECLS

/* Zeroed, it is ready. */
typedef struct PawlFollowCamera {
    float distance; /* metres behind the player; 0: 6 */
    float height;   /* of the point it looks at, above the player's centre; 0: 0.7 */

    bool following; /* clear it after a restart or a load, and it does not ease from where it was */
    float eased_y, eased_distance;
} PawlFollowCamera;

/* `seconds` have passed since the last call. */
PawlCamera pawl_follow_camera_update(PawlFollowCamera *follow, const PawlSim *sim, PawlPose player,
                                     float seconds);

PAWL_END_DECLS

#endif
