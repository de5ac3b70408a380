/* Seams between hulls. The sums of flush boxes overlap by the sweeper's width, so the face that is
 * hit most squarely is the real one. Those of slanted hulls can meet edge to edge, so a hidden
 * side is told by its place instead: it is hit behind the first face, or its whole solid is flush
 * with a face that is hit just after it. */
#include "sweeper.h"

static const float FLUSH = 0.5f * GAP;
static const float SAME_PLANE = 0.999f; /* the cosine between normals */

static bool is_met(const Obstacle *obstacle)
{
    return obstacle->fraction != FAR;
}

static Obstacle *first_met(const Sweeper *sweeper)
{
    Obstacle *first = sweeper->obstacles;
    for (Obstacle *obstacle = first + 1; obstacle < sweeper->obstacles + sweeper->count;
         obstacle++) {
        if (obstacle->fraction < first->fraction ||
            (obstacle->fraction == first->fraction && obstacle_precedes(obstacle, first))) {
            first = obstacle;
        }
    }
    return first;
}

/* Whether sliding along another face, which stops the trace before this hit, would pass it by. */
static bool is_flush_with_another(const Sweeper *sweeper, const Obstacle *hit, Vec motion)
{
    for (const Obstacle *other = sweeper->obstacles; other < sweeper->obstacles + sweeper->count;
         other++) {
        if (!is_met(other) || other->stop > hit->fraction ||
            vec_dot(other->normal, hit->normal) > SAME_PLANE) {
            continue;
        }
        Vec touch = sweeper->at + motion * other->fraction - hit->centre;
        if (pawl_minkowski_reach(&hit->sum, other->normal) <
            vec_dot(touch, other->normal) + FLUSH) {
            return true;
        }
    }
    return false;
}

/* Whether the face that was hit is within the gap of the place where `first` stops the trace. */
static bool crowds(const Sweeper *sweeper, const Obstacle *hit, const Obstacle *first, Vec motion)
{
    if (hit->stop > first->stop) {
        return false;
    }
    Separation gap =
        pawl_minkowski_separation(&hit->sum, sweeper->at + motion * first->stop - hit->centre);
    return gap.distance < 1.5f * GAP && vec_dot(gap.normal, hit->normal) > 0.98f;
}

float pawl_drop_hidden_hits(Sweeper *sweeper, Vec motion)
{
    Obstacle *first = first_met(sweeper);
    for (; is_flush_with_another(sweeper, first, motion); first = first_met(sweeper)) {
        first->fraction = FAR;
    }
    float stop = first->stop;
    for (Obstacle *hit = sweeper->obstacles; hit < sweeper->obstacles + sweeper->count; hit++) {
        if (is_met(hit) && (vec_dot(hit->normal, first->normal) > SAME_PLANE ||
                            crowds(sweeper, hit, first, motion))) {
            stop = pawl_min(stop, hit->stop);
        } else {
            hit->fraction = FAR;
        }
    }
    return stop;
}
