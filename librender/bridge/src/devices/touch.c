/* Areas are in units of which a phone's short side has about 1080, so a button is as large as a
 * thumb on any screen. A button's code is its action. */
#include <pawl/bridge/touch.h>

#include <pawl/core/text.h>

#define SHORT_SIDE 1080.0f
#define LARGEST_UNIT 0.45f /* in the window's own units, which suits a tablet */
#define STICK_RADIUS 150.0f
#define STICK_SHARE 0.4f /* of the width */
#define SPRINT_TILT 1.6f

enum { MENU_CODE = -1 };

typedef struct Place {
    float from_right, from_edge, radius;
    bool at_top;
} Place;

/* Round the right thumb, and then along the top. They leave the top and bottom edges to a HUD. */
static const Place places[] = {
    {360, 440, 130},      {115, 350, 85},       {115, 560, 85},       {610, 380, 85},
    {330, 690, 85},       {270, 170, 70, true}, {440, 170, 70, true}, {610, 170, 70, true},
    {780, 170, 70, true}, {950, 170, 70, true},
};
static const Place menu_place = {100, 170, 70, true};

static float pixels_per_unit(const PawlWindow *window)
{
    PawlSize size = pawl_window_size(window);
    return pawl_min(pawl_min(size.width, size.height) / SHORT_SIDE,
                    LARGEST_UNIT * pawl_window_scale(window));
}

static PawlVec2 size_in_units(const PawlWindow *window)
{
    PawlSize size = pawl_window_size(window);
    return glms_vec2_divs(pawl_vec2(size.width, size.height), pixels_per_unit(window));
}

static PawlControl control_of(int32_t code)
{
    return (PawlControl){.device = PAWL_DEVICE_TOUCH, .code = code};
}

static bool offers(const PawlTouchScreen *touch, PawlAction action)
{
    return touch->actions & PAWL_ACTION_BIT(action);
}

static PawlAction main_action(const PawlBindings *bindings)
{
    const PawlControls *defaults = &bindings->defaults;
    for (uint32_t i = 0; i < defaults->binding_count; i++) {
        PawlControl control = defaults->bindings[i].control;
        if (control.device == PAWL_DEVICE_MOUSE && control.code == PAWL_MOUSE_LEFT &&
            defaults->bindings[i].action < PAWL_MAX_ACTIONS) {
            return defaults->bindings[i].action;
        }
    }
    return pawl_bindings_first_button(bindings);
}

static void add_button(PawlControls *controls, PawlVec2 size, Place place, int32_t code)
{
    PawlVec2 centre = pawl_vec2(size.x - place.from_right,
                                place.at_top ? place.from_edge : size.y - place.from_edge);
    controls->areas[controls->area_count++] =
        (PawlTouchArea){.role = PAWL_TOUCH_BUTTON,
                        .min = glms_vec2_subs(centre, place.radius),
                        .max = glms_vec2_adds(centre, place.radius),
                        .code = code};
}

/* Binding again would let go of a button that is held. */
static void bind_once(PawlControls *controls, PawlAction action)
{
    for (uint32_t i = 0; i < controls->binding_count; i++) {
        PawlControl control = controls->bindings[i].control;
        if (control.device == PAWL_DEVICE_TOUCH && control.code == (int32_t)action) {
            return;
        }
    }
    pawl_controls_bind(controls, control_of((int32_t)action), action);
}

static void lay_out(const PawlTouchScreen *touch, PawlControls *controls, PawlVec2 size)
{
    const PawlBindings *bindings = touch->bindings;
    controls->area_count = 0;
    if (offers(touch, PAWL_ACTION_FORWARD)) {
        controls->areas[controls->area_count++] =
            (PawlTouchArea){.role = PAWL_TOUCH_LOOK, .max = size};
        controls->areas[controls->area_count++] =
            (PawlTouchArea){.role = PAWL_TOUCH_STICK,
                            .max = pawl_vec2(size.x * STICK_SHARE, size.y),
                            .radius = STICK_RADIUS};
    }
    if (touch->has_menu) {
        add_button(controls, size, menu_place, MENU_CODE);
    }
    PawlAction largest = main_action(bindings);
    for (size_t i = 0, next = 1; i < bindings->command_count; i++) {
        PawlAction action = bindings->commands[i].action;
        if (action < PAWL_ACTION_SPRINT || action >= PAWL_MAX_ACTIONS) {
            continue;
        }
        size_t place = action == PAWL_ACTION_SPRINT ? PAWL_COUNT(places)
                       : action == largest          ? 0
                                                    : next++;
        if (offers(touch, action)) {
            bind_once(controls, action);
        }
        if (offers(touch, action) && place < PAWL_COUNT(places)) {
            add_button(controls, size, places[place], (int32_t)action);
        }
    }
}

/* Returns whether it tapped the menu's button. */
static bool feed_finger(PawlControls *controls, const PawlDeviceEvent *event, PawlVec2 at)
{
    bool on_menu = false;
    for (uint32_t i = 0; i < controls->finger_count; i++) {
        const PawlFinger *finger = &controls->fingers[i];
        if (finger->id != event->code || finger->area.role != PAWL_TOUCH_BUTTON) {
            continue;
        }
        on_menu = finger->area.code == MENU_CODE;
        if (!on_menu) {
            pawl_controls_look(controls, at.x - finger->now.x, at.y - finger->now.y);
        }
    }
    PawlFingerPhase phase = !event->down    ? PAWL_FINGER_UP
                            : event->repeat ? PAWL_FINGER_MOVED
                                            : PAWL_FINGER_DOWN;
    pawl_controls_touch(controls, event->code, phase, at);
    return on_menu && !event->down;
}

/* NULL if none is on it. */
static const PawlFinger *finger_on_stick(const PawlControls *controls)
{
    for (uint32_t i = 0; i < controls->finger_count; i++) {
        if (controls->fingers[i].area.role == PAWL_TOUCH_STICK) {
            return &controls->fingers[i];
        }
    }
    return NULL;
}

bool pawl_touch_feed(PawlTouchScreen *touch, PawlControls *controls, const PawlWindow *window,
                     PawlDeviceEvents events)
{
    for (size_t i = 0; i < events.count; i++) {
        PawlControl other;
        touch->in_use = events.items[i].type == PAWL_DEVICE_FINGER || controls->finger_count > 0 ||
                        (touch->in_use && !pawl_control_pressed(&events.items[i], &other));
    }
    if (touch->in_use) {
        lay_out(touch, controls, size_in_units(window));
    }
    bool wants_menu = false;
    for (const PawlDeviceEvent *event = events.items; event < events.items + events.count;
         event++) {
        if (event->type == PAWL_DEVICE_FINGER) {
            wants_menu |= feed_finger(controls, event,
                                      glms_vec2_divs(event->position, pixels_per_unit(window)));
        }
    }
    const PawlFinger *stick = finger_on_stick(controls);
    pawl_controls_set(controls, control_of(PAWL_ACTION_SPRINT),
                      stick && glms_vec2_distance(stick->landed, stick->now) >
                                   SPRINT_TILT * STICK_RADIUS);
    return wants_menu;
}

PawlKeyLabel pawl_touch_label(const PawlTouchScreen *touch, PawlAction action)
{
    PawlKeyLabel label = {""};
    for (size_t i = 0; i < touch->bindings->command_count; i++) {
        if (touch->bindings->commands[i].action == action) {
            pawl_format(label.text, sizeof label.text, "%s", touch->bindings->commands[i].label);
        }
    }
    return label;
}

static void draw_ring(PawlCanvas *canvas, PawlVec2 centre, float radius, bool held)
{
    pawl_draw_disc(canvas, centre, radius, held ? pawl_rgba(0xffffff, 0.35f) : pawl_rgba(0, 0.45f));
    pawl_draw_frame(canvas, pawl_rect_around(centre, 2 * radius, 2 * radius), radius, 5,
                    pawl_rgba(0xffffff, 0.5f));
}

/* At rest it shows where a thumb might land. */
static void draw_stick(const PawlControls *controls, PawlCanvas *canvas, const PawlTouchArea *area)
{
    const PawlFinger *finger = finger_on_stick(controls);
    PawlVec2 centre = finger ? finger->landed : pawl_vec2(290, area->max.y - places[0].from_edge);
    PawlVec2 drag = finger ? glms_vec2_sub(finger->now, finger->landed) : pawl_vec2(0, 0);
    drag = glms_vec2_scale(drag, STICK_RADIUS / pawl_max(glms_vec2_norm(drag), STICK_RADIUS));
    draw_ring(canvas, centre, STICK_RADIUS, controls->held & PAWL_ACTION_BIT(PAWL_ACTION_SPRINT));
    pawl_draw_disc(canvas, glms_vec2_add(centre, drag), 65,
                   pawl_rgba(0xffffff, finger ? 0.6f : 0.3f));
}

static void draw_button(const PawlTouchScreen *touch, const PawlControls *controls,
                        PawlCanvas *canvas, PawlFont *font, const PawlTouchArea *area)
{
    PawlColor ink = pawl_rgba(0xffffff, 0.9f);
    float radius = (area->max.x - area->min.x) / 2;
    PawlVec2 centre = glms_vec2_adds(area->min, radius);
    bool is_menu = area->code == MENU_CODE;
    draw_ring(canvas, centre, radius, !is_menu && controls->held & PAWL_ACTION_BIT(area->code));
    if (is_menu) {
        pawl_draw_rect(canvas, pawl_rect(centre.x - 24, centre.y - 28, 16, 56), ink);
        pawl_draw_rect(canvas, pawl_rect(centre.x + 8, centre.y - 28, 16, 56), ink);
        return;
    }
    PawlTextStyle style = {
        .font = font, .size = 0.46f * radius, .color = ink, .align = PAWL_ALIGN_CENTRE};
    pawl_draw_label(canvas, &style, pawl_rect_around(centre, 1.7f * radius, 1.2f * radius),
                    pawl_touch_label(touch, (PawlAction)area->code).text);
}

void pawl_touch_draw(const PawlTouchScreen *touch, const PawlControls *controls, PawlCanvas *canvas,
                     PawlFont *font)
{
    pawl_canvas_push(canvas);
    pawl_canvas_fit(canvas, size_in_units(pawl_canvas_window(canvas)));
    for (uint32_t i = 0; touch->in_use && i < controls->area_count; i++) {
        const PawlTouchArea *area = &controls->areas[i];
        if (area->role == PAWL_TOUCH_STICK) {
            draw_stick(controls, canvas, area);
        } else if (area->role == PAWL_TOUCH_BUTTON) {
            draw_button(touch, controls, canvas, font, area);
        }
    }
    pawl_canvas_pop(canvas);
}
