/* Sweeps a sphere from the player's centre to where the camera wants to be, and stops at the first
 * wall. The centre is always clear of walls, so the camera is too. */
#include <pawl/bridge/follow_camera.h>

#include <pawl/core.h>
#include <pawl/game.h>
#include <pawl/physics.h>

#include <math.h>

#define CLEARANCE 0.25f /* from walls, so that the near plane stays out of them */
#define EASING_RATE 10  /* per second */
#define MOST_LAG 1      /* metres by which the camera trails a jump or a fall */
#define RESTING_PITCH 0.35f

PawlCamera pawl_follow_camera_update(PawlFollowCamera *follow, const PawlSim *sim, PawlPose player,
                                     float seconds)
{
    float reach = follow->distance > 0 ? follow->distance : 6;
    float height = follow->height != 0 ? follow->height : 0.7f;
    float ease = follow->following ? 1 - expf(-EASING_RATE * seconds) : 1;
    PawlVec3 centre = player.position;
    follow->following = true;
    follow->eased_y = pawl_clamp(pawl_lerp(follow->eased_y, centre.y, ease), centre.y - MOST_LAG,
                                 centre.y + MOST_LAG);

    PawlVec3 target = pawl_vec3(centre.x, follow->eased_y + height, centre.z);
    PawlVec3 back =
        pawl_direction(player.yaw + PAWL_PI, pawl_clamp(RESTING_PITCH - player.pitch, -0.5f, 1.4f));
    PawlVec3 line = glms_vec3_sub(pawl_vec3_along(target, back, reach), centre);
    PawlHit wall = {.fraction = 1};
    pawl_physics_sweep(pawl_sim_physics(sim), pawl_shape_sphere(CLEARANCE), centre, line,
                       &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &wall);
    follow->eased_distance =
        pawl_min(wall.fraction * reach, pawl_lerp(follow->eased_distance, reach, ease));

    float share = follow->eased_distance / reach;
    return pawl_camera_looking_at(
        pawl_vec3_along(centre, line, share),
        pawl_vec3_along(glms_vec3_lerp(centre, target, share), back, -0.1f));
}
