/* A program for page_test.mjs. It says what it hears, adds a letter to a stored file for each
 * click, and a full stop when it ends. The keys L, F and Q lock the mouse, go fullscreen and quit.
 */
#include <pawl/core.h>
#include <pawl/render.h>

#define SAY(host, ...) pawl_log(&(host)->log, PAWL_LOG_WARNING, __VA_ARGS__)

typedef struct Probe {
    PawlBuffer stored;
    PawlSize size;
    char field[32];
} Probe;

static void store(PawlHost *host, const char *more)
{
    PawlBuffer *stored = &((Probe *)host->state)->stored;
    pawl_buffer_print(stored, "%s", more);
    pawl_data_folder_write(&host->data, "stored", stored->data, stored->size, NULL);
}

static bool start(PawlHost *host)
{
    PawlBuffer *stored = &((Probe *)host->state)->stored;
    pawl_file_read(pawl_data_folder_path(&host->data, "stored").text, stored, NULL);
    SAY(host, "stored <%s>", stored->size ? stored->data : "");
    SAY(host, "seed %d", host->options.has_seed ? (int)host->options.seed : 0);
    return true;
}

static void obey(PawlHost *host, PawlKey key)
{
    if (key == PAWL_KEY_L) {
        pawl_window_capture_mouse(host->window, true);
    } else if (key == PAWL_KEY_F) {
        host->settings->fullscreen = true;
    } else if (key == PAWL_KEY_Q) {
        pawl_window_close(host->window);
    }
}

static void hear(PawlHost *host, const PawlDeviceEvent *event)
{
    const char *way = event->down ? "down" : "up";
    switch (event->type) {
    case PAWL_DEVICE_KEY:
        SAY(host, "key %s %s", pawl_key_name(event->code), way);
        obey(host, event->down ? event->code : PAWL_KEY_NONE);
        break;
    case PAWL_DEVICE_MOUSE_BUTTON:
        SAY(host, "button %s at %.0f %.0f", way, event->position.x, event->position.y);
        if (event->down) {
            store(host, "x");
        }
        break;
    case PAWL_DEVICE_MOUSE_LOOK:
        SAY(host, "look %.0f %.0f", event->delta.x, event->delta.y);
        break;
    case PAWL_DEVICE_FINGER:
        SAY(host, "finger %s at %.0f %.0f", way, event->position.x, event->position.y);
        break;
    case PAWL_DEVICE_FOCUS:
        SAY(host, "focus %s", event->down ? "gained" : "lost");
        break;
    case PAWL_DEVICE_GAMEPAD_BUTTON:
        SAY(host, "pad button %d %s", event->code, way);
        break;
    case PAWL_DEVICE_GAMEPAD_AXIS:
        SAY(host, "pad axis %d %.2f", event->code, event->value);
        break;
    default:
        break;
    }
}

static void frame(PawlHost *host)
{
    Probe *probe = host->state;
    for (size_t i = 0; i < host->events.count; i++) {
        hear(host, &host->events.items[i]);
    }
    PawlSize size = pawl_window_size(host->window);
    if (size.width != probe->size.width || size.height != probe->size.height) {
        SAY(host, "size %d %d, scale %g", size.width, size.height, pawl_window_scale(host->window));
    }
    probe->size = size;
    if (host->settings_changed) {
        SAY(host, "fullscreen %s", host->settings->fullscreen ? "on" : "off");
    }
    if (pawl_ui_text_field(host->ui, "field", pawl_rect(0, 0, 20, 20), probe->field,
                           sizeof probe->field)
            .changed) {
        SAY(host, "field <%s>", probe->field);
    }
}

static bool open_dropped(PawlHost *host)
{
    PawlBuffer bytes = {0};
    bool read = pawl_file_read(host->options.file, &bytes, NULL);
    SAY(host, "dropped %s: %s", pawl_path_name(host->options.file), read ? bytes.data : "");
    pawl_buffer_free(&bytes);
    return read;
}

static void save(PawlHost *host)
{
    store(host, ".");
    pawl_buffer_free(&((Probe *)host->state)->stored);
}

int main(int argc, char **argv)
{
    static const char *const entries[] = {"stored", NULL};
    const PawlHostDesc desc = {.data_entries = entries,
                               .accepts = PAWL_HOST_FILE | PAWL_HOST_SEED | PAWL_HOST_RECORD,
                               .start = start,
                               .frame = frame,
                               .save = save,
                               .open_dropped = open_dropped,
                               .state_size = sizeof(Probe)};
    return pawl_host_run(&desc, argc, argv);
}
