/* Turning about the vertical. */
#ifndef PAWL_PHYSICS_TURN_H
#define PAWL_PHYSICS_TURN_H

#include "vec.h"

/* A yaw to the left. Zeroed, it is no turn. */
typedef struct Turn {
    float sine, versine; /* the second is 1 - cosine */
} Turn;

/* A collider's move in one step: it turns about its centre, and that is shifted. */
typedef struct Move {
    Vec shift;
    float yaw;
} Move;

HOT Turn turn_of(float yaw)
{
    if (yaw == 0) {
        return (Turn){0};
    }
    float half_sine = pawl_sin(0.5f * yaw);
    return (Turn){pawl_sin(yaw), 2 * half_sine * half_sine};
}

HOT bool is_turned(Turn turn)
{
    return turn.sine != 0 || turn.versine != 0;
}

/* How far the turn moves the end of `arm`. */
HOT Vec turn_chord(Turn turn, Vec arm)
{
    return (Vec){arm[Z], 0, -arm[X]} * turn.sine - vec_flat(arm) * turn.versine;
}

HOT Vec turned(Turn turn, Vec v)
{
    return is_turned(turn) ? v + turn_chord(turn, v) : v;
}

HOT Vec turned_back(Turn turn, Vec v)
{
    return turned((Turn){-turn.sine, turn.versine}, v);
}

/* The half extents of the box around a turned box. */
HOT Vec turned_half_extents(Turn turn, Vec half)
{
    return vec_abs(turned(turn, (Vec){half[X], half[Y], 0})) +
           vec_abs(turned(turn, (Vec){0, 0, half[Z]}));
}

HOT bool is_still(Move move)
{
    return vec_is_zero(move.shift) && move.yaw == 0;
}

/* How far the move takes a point that starts at `arm` from the collider's centre. */
HOT Vec move_at(Move move, Vec arm)
{
    return move.yaw == 0 ? move.shift : move.shift + turn_chord(turn_of(move.yaw), arm);
}

#endif
