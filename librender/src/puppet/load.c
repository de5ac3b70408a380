/* Reading a puppet's parts. */
#include "puppet_internal.h"

#include "scene/detail_maps.h"

#include <string.h>

int pawl_puppet_find_joint(const PawlPuppet *puppet, const char *name)
{
    size_t length = strcspn(name, ".");
    const char *side = name + length;
    bool left = strcmp(side, ".left") == 0;
    for (int i = 0; i < puppet->joint_count; i++) {
        const Joint *joint = &puppet->joints[i];
        if (strncmp(joint->name, name, length) == 0 && joint->name[length] == 0 &&
            joint->left == left && (left || !*side || strcmp(side, ".right") == 0)) {
            return i;
        }
    }
    return NO_JOINT;
}

typedef enum Progress { UNREAD, READING, READ } Progress;

typedef struct Reader {
    PawlPuppet *puppet;
    Sources sources;
    PawlMeshBuilder shapes[DETAIL_LEVELS][PAWL_MAX_PUPPET_JOINTS]; /* of each joint */
    PawlJson parts[PAWL_MAX_PUPPET_JOINTS];
    Progress progress[PAWL_MAX_PUPPET_JOINTS];
    size_t count;
} Reader;

static void read_part(Reader *reader, size_t index);

/* Reads the parent first, wherever it stands in the file. */
static int read_parent(Reader *reader, const PawlJson *part)
{
    const char *name = pawl_json_string(part, "parent", NULL);
    if (!name) {
        return NO_JOINT;
    }
    size_t length = strcspn(name, ".");
    for (size_t i = 0; i < reader->count; i++) {
        const char *key = reader->parts[i].key;
        if (strncmp(key, name, length) != 0 || key[length]) {
            continue;
        }
        if (reader->progress[i] == READING) {
            pawl_json_report(part, "parent", PAWL_ERROR, "\"%s\" itself follows this part", name);
            return NO_JOINT;
        }
        read_part(reader, i);
    }
    int joint = pawl_puppet_find_joint(reader->puppet, name);
    if (joint == NO_JOINT) {
        pawl_json_report(part, "parent", PAWL_ERROR, "no part is named \"%s\"", name);
    }
    return joint;
}

static void report_limit(const PawlJson *part)
{
    pawl_json_report(part, NULL, PAWL_ERROR, "the limit is %d parts", PAWL_MAX_PUPPET_JOINTS);
}

/* Shapes that gave a message are not read again, which would repeat it, and so stay fine. */
static void read_shapes(Reader *reader, const PawlJson *part, int joint)
{
    const float least_angle = 0.01f; /* of what is worth drawing: about six pixels */
    PawlJson shapes = pawl_json_array(part, "shapes");
    Sources coarse = reader->sources;
    coarse.least_size = least_angle * reader->puppet->coarse_from;
    size_t messages = pawl_sources_issue_count(&reader->sources);
    pawl_puppet_read_shapes(&reader->shapes[FINE][joint], &shapes, &reader->sources);
    if (coarse.least_size > 0 && pawl_sources_issue_count(&reader->sources) == messages) {
        pawl_puppet_read_shapes(&reader->shapes[COARSE][joint], &shapes, &coarse);
    }
}

static void add_joints(Reader *reader, const PawlJson *part, int parent)
{
    PawlPuppet *puppet = reader->puppet;
    PawlJson newer = pawl_sources_check_keys(
        &reader->sources, part,
        (const char *[]){"stiff", "held", "parent", "pivot", "pair", "shapes", NULL}, 2);
    Joint joint = {.name = pawl_arena_copy_string(&puppet->arena, part->key),
                   .parent = parent,
                   .pivot = pawl_json_vec3(part, "pivot", pawl_vec3(0, 0, 0)),
                   .stiff = pawl_json_bool(&newer, "stiff", false),
                   .held = pawl_json_bool(&newer, "held", false),
                   .paired = pawl_json_bool(part, "pair", false)};
    if (puppet->joint_count + 1 + joint.paired > PAWL_MAX_PUPPET_JOINTS) {
        report_limit(part);
        return;
    }
    if (!joint.name) {
        return;
    }
    read_shapes(reader, part, puppet->joint_count);
    pawl_joint_find_hull(&joint, &reader->shapes[FINE][puppet->joint_count]);
    puppet->joints[puppet->joint_count++] = joint;
    if (joint.paired) {
        const Joint *above = joint.parent == NO_JOINT ? NULL : &puppet->joints[joint.parent];
        joint.parent += above && above->paired && !above->left;
        joint.left = true;
        puppet->joints[puppet->joint_count++] = joint;
    }
}

static void read_part(Reader *reader, size_t index)
{
    if (reader->progress[index] == UNREAD) {
        reader->progress[index] = READING;
        PawlJson part = pawl_json_object(&reader->parts[index], NULL);
        add_joints(reader, &part, read_parent(reader, &part));
        reader->progress[index] = READ;
    }
}

static void read_parts(Reader *reader, const PawlJson *root)
{
    pawl_json_require(root, "parts");
    PawlJson parts = pawl_json_object(root, "parts");
    for (PawlJson member = {0}; pawl_json_next_member(&parts, &member);) {
        if (reader->count == PAWL_MAX_PUPPET_JOINTS) {
            report_limit(&member);
            return;
        }
        reader->parts[reader->count++] = member;
    }
    for (size_t i = 0; i < reader->count; i++) {
        read_part(reader, i);
    }
    pawl_puppet_read_clips(reader->puppet, &reader->sources);
}

static void create_meshes(Reader *reader, Detail detail, float creases, PawlScene *scene,
                          PawlIssues *issues)
{
    PawlPuppet *puppet = reader->puppet;
    PawlMeshBuilder *shapes = reader->shapes[detail];
    PawlError error = {0};
    if (creases > 0 && !pawl_shade_creases(shapes, PAWL_MAX_PUPPET_JOINTS, creases)) {
        pawl_fail_memory(&error);
    }
    for (int i = 0; i < puppet->joint_count && !error.cause; i++) {
        PawlMesh **mesh = &puppet->joints[i].meshes[detail];
        if (puppet->joints[i].left) {
            *mesh = puppet->joints[i - 1].meshes[detail];
        } else if (shapes[i].index_count > 0 || shapes[i].failed) {
            *mesh = pawl_mesh_create(scene, &shapes[i], &error);
        }
        if (*mesh && reader->sources.textured) {
            puppet->material = pawl_scene_detailed_material(scene, &error);
        }
    }
    if (error.cause) {
        pawl_issues_add_error(issues, &error);
    }
    for (size_t i = 0; i < PAWL_MAX_PUPPET_JOINTS; i++) {
        pawl_mesh_builder_free(&shapes[i]);
    }
}

static void read_puppet(PawlPuppet *puppet, PawlScene *scene, const PawlJson *root,
                        const char *path)
{
    static const char *const keys[] = {"kits",  "groups", "creases", "coarseFrom", "paints",
                                       "parts", "clips",  "version", NULL};
    if (!pawl_json_check_version(root, "version", "puppet", NEWEST_VERSION)) {
        return;
    }
    Reader reader = {.puppet = puppet};
    for (size_t i = 0; i < PAWL_MAX_PUPPET_JOINTS; i++) {
        reader.shapes[FINE][i] = reader.shapes[COARSE][i] =
            pawl_mesh_builder(root->issues->allocator);
    }
    pawl_sources_open(&reader.sources, root, path);
    PawlJson newer = pawl_sources_check_keys(&reader.sources, root, keys, 4);
    puppet->coarse_from = pawl_max(pawl_json_float(&newer, "coarseFrom", 0), 0);
    pawl_check_paints(&reader.sources);
    read_parts(&reader, root);
    pawl_sources_close(&reader.sources);
    float creases = pawl_clamp(pawl_json_float(&newer, "creases", 0), 0, 1);
    for (Detail detail = FINE; detail < DETAIL_LEVELS; detail++) {
        create_meshes(&reader, detail, creases, scene, root->issues);
    }
}

static void read_file(PawlPuppet *puppet, PawlScene *scene, const char *path, PawlIssues *issues)
{
    PawlJson root;
    if (pawl_path_is_model(path)) {
        pawl_puppet_read_model(puppet, scene, path, issues);
    } else if (pawl_json_load(&root, path, issues)) {
        read_puppet(puppet, scene, &root, path);
        pawl_json_free(&root);
    }
}

PawlPuppet *pawl_puppet_load(PawlScene *scene, const char *path, PawlIssues *issues)
{
    size_t errors_before = issues->errors;
    PawlPuppet *puppet = pawl_alloc(issues->allocator, 1, sizeof *puppet);
    if (puppet) {
        puppet->arena.allocator = issues->allocator;
        puppet->fit = pawl_transform_identity();
        read_file(puppet, scene, path, issues);
    }
    if (!puppet || puppet->arena.failed) {
        pawl_issues_add_out_of_memory(issues);
    }
    if (issues->errors > errors_before) {
        pawl_puppet_destroy(puppet);
        return NULL;
    }
    return puppet;
}

void pawl_puppet_destroy(PawlPuppet *puppet)
{
    if (!puppet) {
        return;
    }
    for (int i = 0; i < puppet->joint_count; i++) {
        for (Detail detail = FINE; detail < DETAIL_LEVELS && !puppet->joints[i].left; detail++) {
            pawl_mesh_destroy(puppet->joints[i].meshes[detail]);
        }
    }
    pawl_model_destroy(puppet->model);
    const PawlAllocator *allocator = puppet->arena.allocator;
    pawl_arena_free(&puppet->arena);
    pawl_free(allocator, puppet);
}
