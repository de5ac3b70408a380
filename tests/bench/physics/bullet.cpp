#include "workloads.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <utility>
#include <vector>

namespace
{

/* Bullet's default of 0.04 rounds the edges of boxes, which changes what a sweep hits. */
const float MARGIN = 0.001f;

btVector3 to_bullet(PawlVec3 v)
{
    return btVector3(v.raw[0], v.raw[1], v.raw[2]);
}

btTransform placed_at(const btVector3 &centre)
{
    return btTransform(btQuaternion::getIdentity(), centre);
}

class World
{
    /* First, so that what the world refers to outlives it. */
    std::vector<std::shared_ptr<void>> owned;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btGhostPairCallback ghost_pairs;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;

  public:
    btDiscreteDynamicsWorld bullet{&dispatcher, &broadphase, &solver, &configuration};

    explicit World(const Job &job)
    {
        bullet.setGravity(btVector3(0, -GRAVITY, 0));
        bullet.setForceUpdateAllAabbs(false);
        if (job.solids->heightfield) {
            add_heightfield(*job.solids->heightfield, job.layout == ACCELERATED);
        } else if (job.layout == MESH) {
            add_mesh(job.solids);
        } else {
            add_solids(job.solids, job.layout == COMPOUND ? make<btCompoundShape>() : nullptr);
        }
        broadphase.optimize();
    }

    template <typename Type, typename... Arguments> Type *make(Arguments &&...arguments)
    {
        Type *made = new Type(std::forward<Arguments>(arguments)...);
        owned.emplace_back(made);
        return made;
    }

    btBoxShape *make_box(const btVector3 &size)
    {
        btBoxShape *box = make<btBoxShape>(size / 2);
        box->setMargin(MARGIN);
        return box;
    }

    btCapsuleShape *make_capsule()
    {
        return make<btCapsuleShape>(CAPSULE_RADIUS, CAPSULE_HEIGHT - 2 * CAPSULE_RADIUS);
    }

    void track_ghosts()
    {
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
    }

    btCollisionObject *add_fixed(btCollisionShape *shape, const btVector3 &centre)
    {
        btCollisionObject *object = make<btCollisionObject>();
        object->setCollisionShape(shape);
        object->setWorldTransform(placed_at(centre));
        object->setFriction(btSqrt(CRATE_FRICTION)); /* a pair multiplies them */
        object->setActivationState(ISLAND_SLEEPING);
        bullet.addCollisionObject(object);
        return object;
    }

  private:
    static const PawlPolyhedron &surface_of(const PawlConvex &solid)
    {
        static PawlPolyhedron shape;
        pawl_polyhedron_build(&shape, &solid);
        return shape;
    }

    btConvexShape *make_solid(const PawlConvex &solid)
    {
        if (solid.plane_count == 0) {
            return make_box(to_bullet(solid.half_extents) * 2);
        }
        const PawlPolyhedron &shape = surface_of(solid);
        btConvexHullShape *hull = make<btConvexHullShape>();
        hull->setMargin(0); /* unlike a box's, a hull's is added outside it */
        for (uint32_t i = 0; i < shape.corner_count; i++) {
            hull->addPoint(to_bullet(shape.corners[i]));
        }
        return hull;
    }

    void add_solids(const BenchSolids *solids, btCompoundShape *compound)
    {
        for (size_t i = 0; i < solids->count; i++) {
            btConvexShape *shape = make_solid(solids->items[i]);
            if (compound) {
                compound->addChildShape(placed_at(to_bullet(solids->items[i].centre)), shape);
            } else {
                add_fixed(shape, to_bullet(solids->items[i].centre));
            }
        }
        if (compound) {
            compound->getDynamicAabbTree()->optimizeTopDown();
            add_fixed(compound, btVector3(0, 0, 0));
        }
    }

    void add_heightfield(const PawlHeightfield &field, bool accelerated)
    {
        std::vector<short> &heights = *make<std::vector<short>>();
        for (size_t i = 0; i < size_t(field.columns) * field.rows; i++) {
            heights.push_back(short(field.samples[i] - 32768));
        }
        btVector3 pitch = to_bullet(pawl_heightfield_pitch(&field));
        btHeightfieldTerrainShape *shape = make<btHeightfieldTerrainShape>(
            int(field.columns), int(field.rows), heights.data(), pitch.y(), -32768 * pitch.y(),
            32767 * pitch.y(), 1, false);
        shape->setLocalScaling(btVector3(pitch.x(), 1, pitch.z()));
        if (accelerated) {
            shape->buildAccelerator();
        }
        add_fixed(shape, to_bullet(pawl_bounds_centre(field.bounds)));
    }

    void add_mesh(const BenchSolids *solids)
    {
        btTriangleMesh *mesh = make<btTriangleMesh>();
        for (size_t i = 0; i < solids->count; i++) {
            const PawlPolyhedron &shape = surface_of(solids->items[i]);
            btVector3 centre = to_bullet(solids->items[i].centre);
            for (uint32_t face = 0; face < shape.face_count; face++) {
                const uint16_t *loop = shape.loops + shape.faces[face].first;
                for (uint32_t k = 2; k < shape.faces[face].count; k++) {
                    mesh->addTriangle(centre + to_bullet(shape.corners[loop[0]]),
                                      centre + to_bullet(shape.corners[loop[k - 1]]),
                                      centre + to_bullet(shape.corners[loop[k]]));
                }
            }
        }
        add_fixed(make<btBvhTriangleMeshShape>(mesh, true), btVector3(0, 0, 0));
    }
};

BenchResult start_clock()
{
    return BenchResult{-bench_seconds(), 0, 0};
}

void cast_ray(const World &world, PawlVec3 origin, PawlVec3 translation, BenchResult *result)
{
    btVector3 from = to_bullet(origin);
    btVector3 to = from + to_bullet(translation);
    btCollisionWorld::ClosestRayResultCallback closest(from, to);
    world.bullet.rayTest(from, to, closest);
    if (closest.hasHit()) {
        count_hit(result, closest.m_closestHitFraction, translation);
    }
}

BenchResult run_rays(void *user)
{
    const Job &job = *static_cast<Job *>(user);
    World world(job);
    BenchResult result = start_clock();
    for (size_t i = 0; i < job.input->rows; i++) {
        cast_ray(world, bench_vec3(job.input, i, 0), bench_vec3(job.input, i, 3), &result);
    }
    result.seconds += bench_seconds();
    return result;
}

BenchResult run_sweeps(void *user)
{
    const Job &job = *static_cast<Job *>(user);
    World world(job);
    const btCapsuleShape *capsule = world.make_capsule();
    BenchResult result = start_clock();
    for (size_t i = 0; i < job.input->rows; i++) {
        btVector3 from = to_bullet(bench_vec3(job.input, i, 0));
        btVector3 to = from + to_bullet(bench_vec3(job.input, i, 3));
        btCollisionWorld::ClosestConvexResultCallback closest(from, to);
        world.bullet.convexSweepTest(capsule, placed_at(from), placed_at(to), closest);
        if (closest.hasHit()) {
            count_hit(&result, closest.m_closestHitFraction, bench_vec3(job.input, i, 3));
        }
    }
    result.seconds += bench_seconds();
    return result;
}

PawlVec3 feet_of(btKinematicCharacterController *walker)
{
    const btVector3 &centre = walker->getGhostObject()->getWorldTransform().getOrigin();
    return pawl_vec3(centre.x(), centre.y() - CAPSULE_HEIGHT / 2, centre.z());
}

BenchResult run_walkers(void *user)
{
    const Job &job = *static_cast<Job *>(user);
    World world(job);
    world.track_ghosts();
    btCapsuleShape *capsule = world.make_capsule();
    std::vector<btKinematicCharacterController *> walkers;
    for (size_t i = 0; i < job.input->rows; i++) {
        btPairCachingGhostObject *ghost = world.make<btPairCachingGhostObject>();
        ghost->setCollisionShape(capsule);
        ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        walkers.push_back(world.make<btKinematicCharacterController>(ghost, capsule, STEP_HEIGHT,
                                                                     btVector3(0, 1, 0)));
        walkers[i]->setGravity(btVector3(0, -GRAVITY, 0));
        ghost->setWorldTransform(placed_at(to_bullet(bench_vec3(job.input, i, 0)) +
                                           btVector3(0, CAPSULE_HEIGHT / 2, 0)));
        world.bullet.addCollisionObject(ghost, btBroadphaseProxy::CharacterFilter,
                                        btBroadphaseProxy::StaticFilter);
    }
    BenchResult result = start_clock();
    for (int step = 0; step < WALK_STEPS; step++) {
        world.bullet.computeOverlappingPairs();
        for (size_t i = 0; i < walkers.size(); i++) {
            PawlVec3 before = feet_of(walkers[i]);
            walkers[i]->setWalkDirection(to_bullet(walker_heading(job.input, i, step)) *
                                         (WALK_SPEED * STEP_SECONDS));
            walkers[i]->updateAction(&world.bullet, STEP_SECONDS);
            count_stride(&result, bench_row(job.input, i), before, feet_of(walkers[i]), step);
        }
    }
    result.seconds += bench_seconds();
    return result;
}

BenchResult run_crates(void *user)
{
    Job &job = *static_cast<Job *>(user);
    World world(job);
    btBoxShape *box = world.make<btBoxShape>(btVector3(CRATE_SIZE, CRATE_SIZE, CRATE_SIZE) / 2);
    std::vector<btRigidBody *> crates;
    for (size_t i = 0; i < job.input->rows; i++) {
        btRigidBody::btRigidBodyConstructionInfo info(1, nullptr, box);
        info.m_startWorldTransform = placed_at(to_bullet(bench_vec3(job.input, i, 0)));
        info.m_friction = btSqrt(CRATE_FRICTION);
        crates.push_back(world.make<btRigidBody>(info));
        crates[i]->setAngularFactor(0);
        crates[i]->setActivationState(DISABLE_DEACTIVATION);
        world.bullet.addRigidBody(crates[i]);
    }
    BenchResult result = start_clock();
    for (int step = 0; step < CRATE_STEPS; step++) {
        world.bullet.stepSimulation(STEP_SECONDS, 0);
    }
    result.seconds += bench_seconds();
    for (size_t i = 0; i < crates.size(); i++) {
        count_crate(&result, &job, i, crates[i]->getWorldTransform().getOrigin().y());
    }
    return result;
}

BenchResult run_movers(void *user)
{
    const Job &job = *static_cast<Job *>(user);
    World world(job);
    btBoxShape *box = world.make_box(btVector3(1, 1, 1));
    std::vector<btCollisionObject *> movers;
    for (size_t i = 0; i < job.input->rows; i++) {
        movers.push_back(world.add_fixed(box, to_bullet(mover_place(job.input, i, 0))));
    }
    BenchResult result = start_clock();
    for (int step = 1; step <= MOVER_STEPS; step++) {
        for (size_t i = 0; i < movers.size(); i++) {
            movers[i]->setWorldTransform(placed_at(to_bullet(mover_place(job.input, i, step))));
            world.bullet.updateSingleAabb(movers[i]);
        }
        world.bullet.computeOverlappingPairs();
        for (size_t i = 0; i < movers.size(); i++) {
            cast_ray(world, mover_eye(job.input, i, step), mover_gaze(job.input, i), &result);
        }
    }
    result.seconds += bench_seconds();
    return result;
}

} // namespace

Runner *const bullet_runners[TASKS] = {run_rays,    run_rays,   run_sweeps,
                                       run_walkers, run_crates, run_movers};
