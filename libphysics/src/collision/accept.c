#include <pawl/physics/query.h>

bool pawl_accept_statics(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)user, (void)normal;
    return pawl_collider_is_static(collider);
}

bool pawl_accept_only(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)normal;
    return pawl_collider_equal(collider, *(const PawlCollider *)user);
}
