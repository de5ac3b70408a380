/* Shows a model. Drag to turn it and scroll to zoom; Left and Right change the clip, Space pauses
 * and S changes the shading. */
#include <pawl/render.h>

#include <math.h>
#include <popt.h>
#include <stdio.h>
#include <string.h>

static struct {
    char *clip, *shading;
    float time;
    int bounds;
} given = {.time = NAN};

typedef struct Viewer {
    PawlModelData *data; /* until the model takes it over */
    PawlScene *scene;
    PawlModel *model;
    PawlTransform place;
    int32_t clip; /* -1: at rest */
    float seconds, yaw, pitch, zoom;
    PawlShading shading;
    bool paused, dragging;
    PawlVec2 mouse;
} Viewer;

static bool choose_clip(Viewer *viewer, PawlError *error)
{
    const PawlModelData *data = viewer->data;
    viewer->paused = !isnan(given.time);
    viewer->seconds = viewer->paused ? given.time : 0;
    if (!given.clip) {
        viewer->clip = data->clip_count > 0 && (viewer->paused || !given.bounds) ? 0 : -1;
        return true;
    }
    viewer->clip = pawl_model_data_clip(data, given.clip);
    char names[200] = "";
    for (uint32_t i = 0; i < data->clip_count; i++) {
        pawl_format_append(names, sizeof names, " #%u \"%s\"", i, data->clips[i].name);
    }
    return viewer->clip >= 0 ||
           pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "no clip is named \"%s\"; it has%s",
                     given.clip, names[0] ? names : " none");
}

static bool choose_shading(Viewer *viewer, PawlError *error)
{
    for (PawlShading i = 0; given.shading && i < PAWL_SHADING_COUNT; i++) {
        if (pawl_shading_name(i) && strcmp(pawl_shading_name(i), given.shading) == 0) {
            viewer->shading = i;
            return true;
        }
    }
    return !given.shading ||
           pawl_fail(error, PAWL_CAUSE_USAGE, NULL, "there is no shading \"%s\"", given.shading);
}

static PawlModelPose pose_of(const Viewer *viewer)
{
    PawlModelPose pose = {0};
    pawl_model_pose_add(&pose, viewer->clip, viewer->seconds, 1);
    return pose;
}

/* Prints the posed model's box, or places the model so that this box is in the middle of view. */
static bool measure(Viewer *viewer, PawlError *error)
{
    PawlRig *rig = pawl_rig_create(viewer->data, error);
    if (!rig) {
        return false;
    }
    PawlModelPose pose = pose_of(viewer);
    pawl_rig_pose(rig, &pose);
    PawlBounds box = pawl_rig_bounds(rig);
    pawl_rig_destroy(rig);
    float diagonal = glms_vec3_distance(box.min, box.max);
    if (!isfinite(diagonal)) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "the model is too large to measure");
    }
    if (given.bounds) {
        printf("{\"min\": [%.9g, %.9g, %.9g], \"max\": [%.9g, %.9g, %.9g]}\n", box.min.x, box.min.y,
               box.min.z, box.max.x, box.max.y, box.max.z);
    }
    viewer->place =
        pawl_transform_move(pawl_transform_scale(pawl_transform_identity(), 4 / diagonal),
                            glms_vec3_negate(pawl_bounds_centre(box)));
    return true;
}

static bool prepare(PawlHost *host)
{
    Viewer *viewer = host->state;
    const char *file = host->options.file;
    PawlError error;
    if (!file) {
        pawl_fail(&error, PAWL_CAUSE_USAGE, NULL, "name a .gltf, .glb or .obj file");
        return pawl_host_fail(host, NULL, &error);
    }
    PawlIssues issues = {0};
    viewer->data = pawl_model_read(file, NULL, &issues);
    bool read = pawl_host_report(host, file, &issues);
    pawl_issues_free(&issues);
    host->finished = given.bounds;
    return read && ((choose_clip(viewer, &error) && choose_shading(viewer, &error) &&
                     measure(viewer, &error)) ||
                    pawl_host_fail(host, file, &error));
}

static bool start(PawlHost *host)
{
    Viewer *viewer = host->state;
    PawlError error;
    viewer->scene = pawl_scene_create(
        &(PawlSceneDesc){.quality = PAWL_QUALITY_MEDIUM, .log = host->log}, &error);
    if (viewer->scene) {
        viewer->model = pawl_model_create(viewer->scene, viewer->data, &error);
        viewer->data = NULL;
    }
    viewer->yaw = 0.35f;
    viewer->pitch = -0.2f;
    return viewer->model || pawl_host_fail(host, host->options.file, &error);
}

static void press(Viewer *viewer, PawlKey key)
{
    int32_t choices = (int32_t)pawl_model_data(viewer->model)->clip_count + 1;
    if (key == PAWL_KEY_LEFT || key == PAWL_KEY_RIGHT) {
        viewer->clip = (viewer->clip + 1 + choices + (key == PAWL_KEY_LEFT ? -1 : 1)) % choices - 1;
        viewer->seconds = 0;
    } else if (key == PAWL_KEY_SPACE) {
        viewer->paused = !viewer->paused;
    } else if (key == PAWL_KEY_S) {
        viewer->shading = (viewer->shading + 1) % PAWL_SHADING_COUNT;
    }
}

static void take_event(Viewer *viewer, const PawlDeviceEvent *event)
{
    if (event->type == PAWL_DEVICE_KEY && event->down) {
        press(viewer, event->code);
    } else if (event->type == PAWL_DEVICE_WHEEL) {
        viewer->zoom = pawl_clamp(viewer->zoom + 0.1f * event->delta.y, -2, 3);
    } else if (event->type == PAWL_DEVICE_MOUSE_BUTTON) {
        viewer->dragging = event->down;
        viewer->mouse = event->position;
    } else if (event->type == PAWL_DEVICE_MOUSE_MOVE && viewer->dragging) {
        PawlVec2 turn = glms_vec2_scale(glms_vec2_sub(viewer->mouse, event->position), 0.008f);
        viewer->yaw += turn.x;
        viewer->pitch = pawl_clamp(viewer->pitch + turn.y, -1.5f, 1.5f);
        viewer->mouse = event->position;
    }
}

static void draw_model(const Viewer *viewer, PawlSize size)
{
    static const PawlAtmosphere studio = {.ambient = {{0.17f, 0.18f, 0.2f}},
                                          .fog_color = {{0.08f, 0.09f, 0.11f}}};
    PawlCamera camera = {.yaw = viewer->yaw, .pitch = viewer->pitch, .field_of_view = 0.6f};
    PawlTransform eye = pawl_camera_transform(&camera);
    camera.position = glms_vec3_scale(eye.z, 6.8f * expf(-viewer->zoom));
    PawlModelPose pose = pose_of(viewer);
    pawl_scene_begin(viewer->scene, &camera, &studio);
    pawl_scene_add_light(viewer->scene, &(PawlSceneLight){.type = PAWL_SCENE_DIRECTIONAL_LIGHT,
                                                          .direction = pawl_transform_vector(
                                                              eye, pawl_vec3(0.5f, -0.6f, -1)),
                                                          .color = pawl_vec3(1, 0.97f, 0.92f),
                                                          .intensity = 2});
    pawl_scene_draw_posed_model(viewer->scene, viewer->model, viewer->place, &pose,
                                &(PawlLook){.shading = viewer->shading});
    pawl_scene_end(viewer->scene, size.width, size.height);
}

static void frame(PawlHost *host)
{
    Viewer *viewer = host->state;
    for (size_t i = 0; i < host->events.count; i++) {
        take_event(viewer, &host->events.items[i]);
    }
    char caption[256] = "";
    if (viewer->clip >= 0) {
        const PawlModelClip *clip = &pawl_model_data(viewer->model)->clips[viewer->clip];
        viewer->seconds = viewer->paused ? viewer->seconds
                                         : pawl_clip_wrap(clip, viewer->seconds + host->seconds);
        pawl_format(caption, sizeof caption, "#%d %s   %.2f of %.2f s", viewer->clip, clip->name,
                    viewer->seconds, clip->seconds);
    }
    draw_model(viewer, pawl_window_size(host->window));
    PawlRect window = pawl_canvas_visible(host->canvas);
    pawl_draw_text(host->canvas, &(PawlTextStyle){.font = host->font, .size = 28},
                   pawl_vec2(window.x + 24, window.y + 36), caption);
}

static void stop(PawlHost *host)
{
    Viewer *viewer = host->state;
    pawl_model_data_destroy(viewer->data);
    pawl_scene_destroy(viewer->scene);
}

int main(int argc, char **argv)
{
    static struct poptOption options[] = {
        {"clip", 0, POPT_ARG_STRING, &given.clip, 0, "play this clip; #0 is the first", "NAME"},
        {"time", 0, POPT_ARG_FLOAT, &given.time, 0, "hold this moment of it", "SECONDS"},
        {"bounds", 0, POPT_ARG_NONE, &given.bounds, 0,
         "print min and max of the posed vertices, and quit", NULL},
        {"shading", 0, POPT_ARG_STRING, &given.shading, 0,
         "unlit, lambert, blinn-phong, pbr, toon or normals", "NAME"},
        POPT_TABLEEND};
    const PawlHostDesc desc = {.title = "Model viewer",
                               .accepts = PAWL_HOST_FILE,
                               .options = options,
                               .prepare = prepare,
                               .start = start,
                               .frame = frame,
                               .stop = stop,
                               .state_size = sizeof(Viewer)};
    return pawl_host_run(&desc, argc, argv);
}
