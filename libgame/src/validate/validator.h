/* What the parts of the validator share. */
#ifndef PAWL_LEVEL_VALIDATOR_H
#define PAWL_LEVEL_VALIDATOR_H

#include "level/brush_colliders.h"
#include "registry/check.h"

#include <pawl/core/path.h>

#define NO_TARGET UINT32_MAX

/* Cutting a solid by planes costs about as much as comparing this many boxes. */
enum { CUTTING_WORK = 20 };

/* What is known of an entity before any is checked. */
typedef struct EntityFacts {
    const PawlKind *kind; /* NULL if its type is unknown */
    uint32_t relays_to;   /* an entity, or NO_TARGET */
    bool named_by_another;
    bool name_is_marked; /* it is the first of its name, and all of them are named by another */
} EntityFacts;

typedef struct Validator {
    const PawlLevel *level;
    const PawlKinds *kinds;
    PawlIssues *issues;
    LevelNames names;
    Names materials;
    EntityFacts *facts;
    struct BodyCell *body_cells; /* room for every entity */
    PawlBounds bounds;           /* of the level */
    PawlBounds *mesh_bounds;
    PawlConvex *solids; /* by brush; zero for one that has no volume */
    PawlStatics *brush_statics;
    PawlPhysics *physics;    /* holds the box of each solid brush */
    uint32_t *solid_brushes; /* by collider */
    PawlStatics *support_statics;
    PawlPhysics *supports;      /* the swept box of each entity that can be stood on */
    uint32_t *support_entities; /* by collider */
    PawlCollider *found;        /* room for every brush or entity */
    size_t placement_work;      /* colliders looked at so far */
} Validator;

typedef struct IssuePath {
    char text[sizeof((PawlError){0}).path];
} IssuePath;

/* `rest` is empty, or starts with a dot. */
IssuePath pawl_item_path(const char *list, size_t index, const char *rest);
IssuePath pawl_material_path(const PawlLevelMaterial *material, const char *key);

static inline void set_group(PawlIssue *issue, const char *group)
{
    if (issue) {
        issue->group = group;
    }
}

/* brushes.c: each brush by itself, and pairs that overlap. */
bool pawl_prepare_brushes(Validator *validator, PawlArena *arena, PawlError *error);
void pawl_check_brushes(const Validator *validator);
/* Warns that the material is not defined. */
void pawl_warn_of_material(const Validator *validator, const char *path, const char *name);
double pawl_shared_volume(const PawlConvex *a, const PawlConvex *b);
/* "brushes[3]", or in a map "the brush at line 40". Terrains are numbered after the brushes. */
IssuePath pawl_brush_name(const PawlLevel *level, size_t index);

/* placement.c: what is buried, or outside the level. It needs `facts`. */
bool pawl_prepare_placement(Validator *validator, PawlArena *arena, PawlError *error);
void pawl_check_entity_placement(Validator *validator, PawlCheck *check);
void pawl_check_light_placement(Validator *validator, size_t index);

/* ground_files.c: fills in the samples and triangles that the level's text leaves to other files.
 * With no path, each is an error. */
void pawl_level_read_ground_files(PawlLevel *level, const char *level_path, PawlIssues *issues);

/* targets.c: targets that cannot be activated, and entities that nothing activates. */
void pawl_find_targets(Validator *validator);
void pawl_check_targeting(const Validator *validator, PawlCheck *check);

/* appearance.c: what is only drawn. */
void pawl_check_atmosphere(const PawlLevel *level, PawlIssues *issues);
void pawl_check_materials(const PawlLevel *level, PawlIssues *issues);
void pawl_check_lights(Validator *validator);

/* ground_files.c: finds a file that is read into the level. `level_path` may be NULL. */
bool pawl_level_find_part(const char *level_path, const char *name, PawlPath *path,
                          PawlError *error);
/* documents.c: reads the files that the game's own keys name. False if it reports an error. */
bool pawl_level_load_documents(PawlLevel *level, const char *level_path, const PawlKinds *kinds,
                               PawlIssues *issues);

#endif
