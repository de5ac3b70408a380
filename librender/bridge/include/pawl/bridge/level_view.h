/* A level being played, drawn in a scene.
 *
 *     for (PawlInput input; pawl_controls_next_step(&controls, &clock, &input);) {
 *         pawl_sim_step(sim, &input);
 *         pawl_level_view_step(view);
 *     }
 *     float fraction = pawl_clock_fraction(&clock);
 *     PawlCamera camera = pawl_level_view_camera(view, 0, fraction);
 *     pawl_level_view_draw(view, &camera, fraction);
 *     ...the game's own meshes, lights and effects...
 *     pawl_scene_end(scene, width, height); */
#ifndef PAWL_BRIDGE_LEVEL_VIEW_H
#define PAWL_BRIDGE_LEVEL_VIEW_H

#include <pawl/game/sim.h>
#include <pawl/render/scene.h>

PAWL_BEGIN_DECLS

typedef struct PawlLevelView PawlLevelView;

typedef struct PawlLevelViewDesc {
    PawlScene *scene; /* it and the simulation must outlive the view */
    const PawlSim *sim;
    /* The level's file. Images and models are sought in its folder, then in the two above. */
    const char *level_path;
    /* Offered every live entity each frame, with its pose blended; `visible` is what
     * pawl_entity_view says. Return false to leave it to the view, which knows movers, buttons,
     * keys, exits, crates, light fixtures and `model` properties, draws other visible things as
     * plain shapes, and leaves out a player whose eyes the camera is in. May be NULL. */
    bool (*draw)(void *user, const PawlView *entity, bool visible);
    void *user;
    const char *fallback_folder; /* the last place for images and models; may be NULL */
} PawlLevelViewDesc;

PawlLevelView *pawl_level_view_create(const PawlLevelViewDesc *desc, PawlError *error);
void pawl_level_view_destroy(PawlLevelView *view);

/* Call after each step, or each step back. */
void pawl_level_view_step(PawlLevelView *view);
/* Call after a rollback has corrected the present. What it moved is drawn where it was, and eases
 * to its true place in about a quarter of a second, unless that is over 3 m away. */
void pawl_level_view_correct(PawlLevelView *view);
/* Call after a restart or a load, so that nothing is drawn on its way from the old place. */
void pawl_level_view_snap(PawlLevelView *view);

/* The entity's centre, `fraction` of the way through the last step, with stairs smoothed. */
PawlPose pawl_level_view_pose(const PawlLevelView *view, PawlEntity entity, float fraction);
/* Through a player's eyes, with crouching eased too. */
PawlCamera pawl_level_view_camera(const PawlLevelView *view, uint32_t player, float fraction);

/* Begins the scene's frame in the level's atmosphere, and gives it brushes, lights and entities. */
void pawl_level_view_draw(PawlLevelView *view, const PawlCamera *camera, float fraction);

#define PAWL_MAX_STAINS 1024 /* one more takes the place of the oldest */

/* A mark that lasts, such as a scorch or a puddle. It lands where a ray meets the level. */
typedef struct PawlStain {
    PawlVec3 from, way; /* the ray ends at their sum */
    float size;
    PawlVec3 color; /* this and the next two are as in PawlDecal */
    float fade;
    PawlMark mark;
    float seconds; /* that it takes to spread */
} PawlStain;

/* It stays, turned at random, until the simulation is back before the present step. Returns false,
 * leaving none, if the ray meets nothing or an entity, or three like it lie there already. */
bool pawl_level_view_stain(PawlLevelView *view, const PawlStain *stain);
uint32_t pawl_level_view_stain_count(const PawlLevelView *view);

/* The line of the level's file that has the brush or entity picked; 0 if that is not known. */
uint32_t pawl_level_view_line(const PawlLevelView *view, const PawlPick *pick);

/* The level's, to read or change. */
PawlAtmosphere *pawl_level_view_atmosphere(PawlLevelView *view);
/* NULL if the level has none of that name. */
const PawlSceneMaterial *pawl_level_view_material(const PawlLevelView *view, const char *name);
/* The colour in which a key of that name and its locks are drawn: "red", "brass", or any other. */
PawlVec3 pawl_key_tint(const char *name);

PAWL_END_DECLS

#endif
