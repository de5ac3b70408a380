/* The hero's movements, as functions of the share of each clip that has passed. */
#include "hero.h"

#define V pawl_vec3

static float wave(float turns)
{
    return pawl_sin(2 * PAWL_PI * turns);
}

/* Side 0 is the left. The right one is turned as its mirror image. */
static void turn_side(Posture *posture, int side, int joint, PawlVec3 turn)
{
    posture->turns[joint + side * SIDE_JOINTS] = side ? V(turn.x, -turn.y, -turn.z) : turn;
}

static void idle(Posture *posture, float share)
{
    float breath = wave(2 * share);
    float bend = 7 + 3 * breath;
    /* The knees give, and the hips sink by as much as keeps the feet on the ground. */
    posture->lift = 0.41f * (pawl_cos(bend * PAWL_PI / 180) - 1);
    posture->turns[CHEST] = V(1 + 2 * breath, 4 * wave(share), 0);
    posture->turns[HEAD] =
        V(-2 - 2 * wave(2 * share - 0.1f), 14 * wave(share), 3 * wave(share + 0.2f));
    posture->turns[HAT] = V(3 * wave(2 * share - 0.25f), 0, 0);
    posture->turns[SCARF] = V(-4, -22, 0);
    posture->turns[SCARF_END] = V(-62 + 6 * wave(2 * share), 5 * wave(3 * share), 0);
    for (int side = 0; side < 2; side++) {
        turn_side(posture, side, ARM, V(3, 0, -6 + 2 * breath));
        turn_side(posture, side, FOREARM, V(-16 - 4 * wave(2 * share - 0.15f), 0, 0));
        turn_side(posture, side, THIGH, V(-bend, 8, 2));
        turn_side(posture, side, SHIN, V(2 * bend, 0, 0));
        turn_side(posture, side, FOOT, V(-bend, 0, -2));
    }
}

static void run(Posture *posture, float share)
{
    posture->lift = 0.015f + 0.045f * wave(2 * share - 0.3f);
    posture->turns[HIPS] = V(8, -10 * wave(share), 0);
    posture->turns[CHEST] = V(8 + 2 * wave(2 * share), 22 * wave(share), 0);
    posture->turns[HEAD] = V(-12 - 3 * wave(2 * share - 0.1f), -10 * wave(share), 0);
    posture->turns[HAT] = V(-6 + 6 * wave(2 * share - 0.5f), 0, 0);
    posture->turns[SCARF] = V(4 + 10 * wave(2 * share), -14 * wave(share), 0);
    posture->turns[SCARF_END] = V(-12 + 26 * wave(2 * share - 0.25f), 12 * wave(share - 0.3f), 0);
    for (int side = 0; side < 2; side++) {
        float phase = share + 0.5f * (float)side;
        float ahead = wave(phase);
        /* The knee folds most just after the leg has left the ground behind. */
        float fold = 0.5f + 0.5f * wave(phase + 0.33f);
        turn_side(posture, side, THIGH, V(-18 - 48 * ahead, 0, 0));
        turn_side(posture, side, SHIN, V(14 + 92 * fold * fold, 0, 0));
        turn_side(posture, side, FOOT, V(6 - 18 * wave(phase + 0.05f), 0, 0));
        turn_side(posture, side, ARM, V(2 + 52 * ahead, 0, -4));
        turn_side(posture, side, FOREARM, V(-72 + 18 * ahead, 0, -10));
    }
}

/* It springs up with one fist raised, tucks its legs, and ends falling with its arms out. */
static void jump(Posture *posture, float share)
{
    float rising = 1 - glm_smoothstep(0.3f, 0.9f, share);
    float tuck = pawl_sin(PAWL_PI * pawl_min(1.15f * share, 1));
    posture->turns[CHEST] = V(-6 * rising + 12 * tuck, -12 * rising, 0);
    posture->turns[HEAD] = V(pawl_lerp(10, -16, rising), 10 * rising, 0);
    posture->turns[HAT] = V(pawl_lerp(-12, 6, rising), 0, 0);
    posture->turns[SCARF] = V(pawl_lerp(38, -4, rising), 0, 0);
    posture->turns[SCARF_END] = V(pawl_lerp(30, -50, rising), 0, 0);
    turn_side(posture, 0, ARM, glms_vec3_lerp(V(-10, 0, 72), V(-125, 0, 12), rising));
    turn_side(posture, 1, ARM, glms_vec3_lerp(V(-10, 0, 72), V(45, 0, 8), rising));
    turn_side(posture, 0, THIGH, V(pawl_lerp(-8, 22, rising) - 35 * tuck, 0, 6));
    turn_side(posture, 1, THIGH, V(pawl_lerp(-32, -60, rising) - 22 * tuck, 0, 6));
    turn_side(posture, 0, SHIN, V(22 + 65 * tuck, 0, 0));
    turn_side(posture, 1, SHIN, V(pawl_lerp(42, 80, rising) + 25 * tuck, 0, 0));
    for (int side = 0; side < 2; side++) {
        turn_side(posture, side, FOREARM, V(-30, 0, 20 * (1 - rising)));
        turn_side(posture, side, FOOT, V(pawl_lerp(5, 30, rising), 0, 0));
    }
}

const Clip hero_clips[CLIP_COUNT] = {{.name = "Idle", .seconds = 4, .pose = idle},
                                     {.name = "Run", .seconds = 0.6f, .pose = run},
                                     {.name = "Jump", .seconds = 0.7f, .pose = jump}};
