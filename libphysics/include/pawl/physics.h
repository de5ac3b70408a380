/* pawl-physics: collision, queries, characters and bodies that do not rotate.
 *
 * A step is these calls in this order; leave out what you do not use:
 *
 *     pawl_collider_move               for each door, lift and platform
 *     pawl_physics_reindex
 *     pawl_physics_step_bodies
 *     pawl_character_step              for each character
 *     pawl_character_push              for each character that shoves bodies
 *     pawl_physics_update_contacts
 *     pawl_physics_update_overlaps
 *     pawl_physics_clear_displacements
 *
 * Metres, seconds and kilograms; +Y is up. */
#ifndef PAWL_PHYSICS_H
#define PAWL_PHYSICS_H

#include <pawl/core.h>

#include <pawl/physics/body.h>
#include <pawl/physics/character.h>
#include <pawl/physics/collider.h>
#include <pawl/physics/compound.h>
#include <pawl/physics/contact.h>
#include <pawl/physics/mover.h>
#include <pawl/physics/overlap.h>
#include <pawl/physics/query.h>
#include <pawl/physics/shape.h>
#include <pawl/physics/world.h>

#endif
