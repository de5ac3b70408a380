#include <pawl/game/controls.h>

#include <math.h>
#include <string.h>

/* Hysteresis: an analogue trigger that rests near the threshold must not flicker on and off. */
static const float press_depth = 0.2f;
static const float release_depth = 0.1f;

void pawl_controls_init(PawlControls *controls)
{
    *controls =
        (PawlControls){.look_sensitivity = 0.0022f, .stick_turn_rate = 3.2f, .dead_zone = 0.2f};
}

static PawlBinding *find_binding(PawlControls *controls, PawlControl control)
{
    for (uint32_t i = 0; i < controls->binding_count; i++) {
        PawlBinding *binding = &controls->bindings[i];
        if (binding->control.device == control.device && binding->control.code == control.code) {
            return binding;
        }
    }
    return NULL;
}

static float action_value(const PawlControls *controls, PawlAction action)
{
    float value = 0;
    for (uint32_t i = 0; i < controls->binding_count; i++) {
        if (controls->bindings[i].action == action) {
            value = pawl_max(value, controls->bindings[i].value);
        }
    }
    return value;
}

void pawl_controls_set(PawlControls *controls, PawlControl control, float value)
{
    PAWL_STANDARD_FLOATS;
    PawlBinding *binding = find_binding(controls, control);
    if (!binding) {
        return;
    }
    bool was_down = binding->value > 0;
    bool down = value >= (was_down ? release_depth : press_depth);
    binding->value = down ? pawl_min(value, 1) : 0;
    if (binding->action >= PAWL_MAX_ACTIONS) {
        controls->slot = down && !was_down ? binding->action - PAWL_SLOT(0) + 1 : controls->slot;
        return;
    }
    uint32_t bit = PAWL_ACTION_BIT(binding->action);
    uint32_t held =
        action_value(controls, binding->action) > 0 ? controls->held | bit : controls->held & ~bit;
    controls->pressed |= held & ~controls->held;
    controls->released |= controls->held & ~held;
    controls->held = held;
}

void pawl_controls_unbind(PawlControls *controls, PawlControl control)
{
    PawlBinding *binding = find_binding(controls, control);
    if (binding) {
        pawl_controls_set(controls, control, 0);
        PawlBinding *last = &controls->bindings[--controls->binding_count];
        memmove(binding, binding + 1, (size_t)(last - binding) * sizeof *binding);
    }
}

bool pawl_controls_bind(PawlControls *controls, PawlControl control, PawlAction action)
{
    pawl_controls_unbind(controls, control);
    if (controls->binding_count == PAWL_MAX_BINDINGS) {
        return false;
    }
    controls->bindings[controls->binding_count++] = (PawlBinding){control, action, 0};
    return true;
}

void pawl_controls_unbind_action(PawlControls *controls, PawlAction action, PawlDevice device)
{
    for (uint32_t i = controls->binding_count; i-- > 0;) {
        if (controls->bindings[i].action == action &&
            controls->bindings[i].control.device == device) {
            pawl_controls_unbind(controls, controls->bindings[i].control);
        }
    }
}

void pawl_controls_look(PawlControls *controls, float dx, float dy)
{
    PAWL_STANDARD_FLOATS;
    if (isfinite(dx) && isfinite(dy)) {
        controls->look_motion = glms_vec2_add(controls->look_motion, pawl_vec2(dx, dy));
    }
}

void pawl_controls_set_sticks(PawlControls *controls, PawlVec2 move, PawlVec2 look)
{
    controls->move_stick = move;
    controls->look_stick = look;
}

static const PawlTouchArea *area_at(const PawlControls *controls, PawlVec2 at)
{
    for (uint32_t i = controls->area_count; i-- > 0;) {
        const PawlTouchArea *area = &controls->areas[i];
        if (at.x >= area->min.x && at.x < area->max.x && at.y >= area->min.y &&
            at.y < area->max.y) {
            return area;
        }
    }
    return NULL;
}

/* A button is down while any finger that landed on it is. */
static void refresh_button(PawlControls *controls, const PawlTouchArea *area)
{
    bool down = false;
    for (uint32_t i = 0; i < controls->finger_count; i++) {
        const PawlTouchArea *touched = &controls->fingers[i].area;
        down |= touched->role == PAWL_TOUCH_BUTTON && touched->code == area->code;
    }
    pawl_controls_set(controls, (PawlControl){PAWL_DEVICE_TOUCH, area->code}, down);
}

void pawl_controls_touch(PawlControls *controls, int64_t finger, PawlFingerPhase phase, PawlVec2 at)
{
    PAWL_STANDARD_FLOATS;
    for (uint32_t i = 0; i < controls->finger_count; i++) {
        PawlFinger *known = &controls->fingers[i];
        if (known->id != finger) {
            continue;
        }
        PawlTouchArea area = known->area;
        if (area.role == PAWL_TOUCH_LOOK && phase != PAWL_FINGER_DOWN) {
            pawl_controls_look(controls, at.x - known->now.x, at.y - known->now.y);
        }
        known->now = at;
        /* A second DOWN for the same finger means that its UP was lost. */
        if (phase != PAWL_FINGER_MOVED) {
            *known = controls->fingers[--controls->finger_count];
            refresh_button(controls, &area);
        }
        break;
    }
    const PawlTouchArea *area = area_at(controls, at);
    if (phase == PAWL_FINGER_DOWN && area && controls->finger_count < PAWL_MAX_TOUCHES) {
        controls->fingers[controls->finger_count++] = (PawlFinger){finger, *area, at, at};
        refresh_button(controls, area);
    }
}

void pawl_controls_discard(PawlControls *controls)
{
    controls->pressed = controls->released = controls->slot = 0;
    controls->look_motion = glms_vec2_zero();
}

void pawl_controls_clear(PawlControls *controls)
{
    uint32_t released = controls->released | controls->held;
    for (uint32_t i = 0; i < controls->binding_count; i++) {
        controls->bindings[i].value = 0;
    }
    controls->held = controls->finger_count = 0;
    controls->move_stick = controls->look_stick = glms_vec2_zero();
    pawl_controls_discard(controls);
    controls->released = released;
}

/* Zero inside the dead zone, rising smoothly to length 1 at full tilt. */
static PawlVec2 live_tilt(PawlVec2 tilt, float dead_zone)
{
    float length = glms_vec2_norm(tilt);
    dead_zone = pawl_clamp(dead_zone, 0, 0.95f);
    if (!isfinite(length) || length <= dead_zone) {
        return glms_vec2_zero();
    }
    return glms_vec2_scale(tilt, (pawl_min(length, 1) - dead_zone) / (1 - dead_zone) / length);
}

static PawlVec2 move_axis(const PawlControls *controls)
{
    PawlVec2 move = live_tilt(controls->move_stick, controls->dead_zone);
    move.x += action_value(controls, PAWL_ACTION_RIGHT) - action_value(controls, PAWL_ACTION_LEFT);
    move.y +=
        action_value(controls, PAWL_ACTION_FORWARD) - action_value(controls, PAWL_ACTION_BACK);
    for (uint32_t i = 0; i < controls->finger_count; i++) {
        const PawlFinger *finger = &controls->fingers[i];
        if (finger->area.role == PAWL_TOUCH_STICK) {
            PawlVec2 drag =
                pawl_vec2(finger->now.x - finger->landed.x, finger->landed.y - finger->now.y);
            move = glms_vec2_add(
                move, live_tilt(glms_vec2_divs(drag, finger->area.radius), controls->dead_zone));
        }
    }
    return move;
}

static PawlVec2 take_look(PawlControls *controls, uint32_t steps_left)
{
    PawlVec2 motion = glms_vec2_divs(controls->look_motion, steps_left ? (float)steps_left : 1);
    controls->look_motion = glms_vec2_sub(controls->look_motion, motion);
    PawlVec2 tilt = live_tilt(controls->look_stick, controls->dead_zone);
    /* Squared, so that a slight tilt aims finely. */
    float turn = glms_vec2_norm(tilt) * controls->stick_turn_rate * PAWL_STEP_SECONDS;
    float right = tilt.x * turn + motion.x * controls->look_sensitivity;
    float up = tilt.y * turn - motion.y * controls->look_sensitivity;
    return pawl_vec2(0 - right, controls->invert_pitch ? 0 - up : up);
}

PawlInput pawl_controls_take(PawlControls *controls, uint32_t steps_left)
{
    PAWL_STANDARD_FLOATS;
    PawlInput input = {
        .move = move_axis(controls),
        .look = take_look(controls, steps_left),
        .held = controls->held,
        .pressed = controls->pressed,
        .released = controls->released,
        .slot = controls->slot,
    };
    for (PawlAction action = 0; action < PAWL_MAX_ACTIONS; action++) {
        if (pawl_input_held(&input, action)) {
            input.slack[action] = (uint8_t)roundf(255 * (1 - action_value(controls, action)));
        }
    }
    controls->pressed = controls->released = controls->slot = 0;
    return pawl_input_limited(input);
}

bool pawl_controls_next_step(PawlControls *controls, PawlClock *clock, PawlInput *input)
{
    if (clock->paused) {
        pawl_controls_discard(controls);
    }
    if (!pawl_clock_take_step(clock)) {
        return false;
    }
    *input = pawl_controls_take(controls, clock->due + 1);
    return true;
}
