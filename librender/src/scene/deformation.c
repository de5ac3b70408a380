#include "scene_internal.h"

#include <pawl/core/hash.h>

#include <string.h>

#define MOST_TEXELS ((size_t)1 << 24) /* up to which a float counts exactly */

_Static_assert(sizeof(PawlTransform) == TEXELS_A_JOINT * sizeof(Texel), "a joint is copied whole");

static size_t rows_for(size_t texels)
{
    return (texels + TEXELS_A_ROW - 1) / TEXELS_A_ROW;
}

static size_t most_texels(const PawlScene *scene)
{
    size_t held = (size_t)scene->largest_side * TEXELS_A_ROW;
    return held < MOST_TEXELS ? held : MOST_TEXELS;
}

/* `texels` has whole rows. */
static void fill_texture(GLuint *texture, int unit, const Texel *texels, size_t rows)
{
    if (!*texture) {
        glGenTextures(1, texture);
    }
    bind_texture(unit, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, TEXELS_A_ROW, (GLsizei)rows, 0, GL_RGBA, GL_FLOAT,
                 texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glActiveTexture(GL_TEXTURE0);
}

/* Meshes ---------------------------------------------------------------------------------------*/

static uint32_t most_influences(const PawlModelPrimitive *source)
{
    uint32_t most = 0;
    for (size_t vertex = 0; vertex < source->vertex_count; vertex++) {
        while (most < source->influence_count &&
               source->influences[vertex * source->influence_count + most].weight > 0) {
            most++;
        }
    }
    return most;
}

/* What a target adds to the normal of a flat face. */
static PawlVec3 turn_of_face(const PawlModelPrimitive *source, const PawlVec3 *moves, size_t face)
{
    PawlVec3 before[3];
    PawlVec3 after[3];
    for (int i = 0; i < 3; i++) {
        uint32_t vertex = source->indices[3 * face + i];
        before[i] = source->positions[vertex];
        after[i] = vadd(before[i], moves[vertex]);
    }
    return vsub(vunit(pawl_polygon_area(after, 3)), vunit(pawl_polygon_area(before, 3)));
}

static void write_vertex(const Deformation *deformation, size_t index, Texel *texels)
{
    const PawlModelPrimitive *source = deformation->source;
    size_t vertex = source->normals ? index : source->indices[index];
    for (size_t i = 0; i < deformation->influence_texels; i++, texels++) {
        const PawlModelInfluence *pair =
            &source->influences[vertex * source->influence_count + 2 * i];
        *texels =
            (Texel){{(float)pair[0].joint, pair[0].weight, (float)pair[1].joint, pair[1].weight}};
    }
    for (size_t i = 0; 2 * i < deformation->texels - deformation->influence_texels; i++) {
        const PawlMorphTarget *target = &source->targets[i];
        PawlVec3 move = target->positions ? target->positions[vertex] : vall(0);
        PawlVec3 turn = source->normals && target->normals ? target->normals[vertex] : vall(0);
        if (!source->normals && target->positions) {
            turn = turn_of_face(source, target->positions, index / 3);
        }
        *texels++ = (Texel){{move.x, move.y, move.z}};
        *texels++ = (Texel){{turn.x, turn.y, turn.z}};
    }
}

bool pawl_mesh_make_deformable(PawlMesh *mesh, const PawlModelPrimitive *source,
                               uint32_t target_count, PawlError *error)
{
    const PawlScene *scene = mesh->resource.scene;
    Deformation *deformation = &mesh->deformation;
    *deformation =
        (Deformation){.source = source, .influence_texels = (most_influences(source) + 1) / 2};
    deformation->texels = deformation->influence_texels + 2 * target_count;
    size_t vertices = source->normals ? source->vertex_count : source->index_count;
    if (vertices > most_texels(scene) / deformation->texels) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "a mesh has %zu vertices, but with its joints and %u morph targets the "
                         "limit is %zu",
                         vertices, target_count, most_texels(scene) / deformation->texels);
    }
    size_t rows = rows_for(vertices * deformation->texels);
    Texel *texels = pawl_alloc(scene->allocator, rows * TEXELS_A_ROW, sizeof *texels);
    if (!texels) {
        return pawl_fail_memory(error);
    }
    for (size_t i = 0; i < vertices; i++) {
        write_vertex(deformation, i, &texels[i * deformation->texels]);
    }
    fill_texture(&deformation->texture, UNIT_DEFORMATION, texels, rows);
    pawl_free(scene->allocator, texels);
    return true;
}

void pawl_deformation_bind(const Deformation *deformation, const Program *program)
{
    bind_texture(UNIT_DEFORMATION, deformation->texture);
    glUniform2f(program->at[U_VERTEX_TEXELS], (float)deformation->influence_texels,
                (float)deformation->texels);
}

/* Poses ----------------------------------------------------------------------------------------*/

/* Also for the rest of the last row. */
static bool make_room(PawlScene *scene, size_t texels)
{
    bool room = texels <= most_texels(scene) - scene->poses.texels.count &&
                pawl_array_reserve(scene->allocator, &scene->poses.texels, texels + TEXELS_A_ROW);
    scene->stats.dropped += !room;
    return room;
}

bool pawl_poses_add_joints(PawlScene *scene, const PawlTransform *joints, uint32_t count,
                           MeshPose *pose)
{
    Poses *poses = &scene->poses;
    if (!make_room(scene, (size_t)count * TEXELS_A_JOINT)) {
        return false;
    }
    pose->first_joint = (uint32_t)poses->texels.count;
    pose->joint_count = count;
    memcpy(poses->texels.items + poses->texels.count, joints, count * sizeof *joints);
    poses->texels.count += (size_t)count * TEXELS_A_JOINT;
    return true;
}

bool pawl_poses_add_targets(PawlScene *scene, const float *weights, uint32_t count, MeshPose *pose)
{
    Poses *poses = &scene->poses;
    if (!make_room(scene, count)) {
        return false;
    }
    pose->first_target = (uint32_t)poses->texels.count;
    for (uint32_t i = 0; i < count; i++) {
        if (weights[i] != 0) {
            poses->texels.items[poses->texels.count++] = (Texel){{(float)i, weights[i]}};
        }
    }
    pose->target_count = (uint32_t)poses->texels.count - pose->first_target;
    return true;
}

void pawl_poses_upload(PawlScene *scene)
{
    Poses *poses = &scene->poses;
    if (poses->texels.count > 0) {
        fill_texture(&poses->texture, UNIT_POSES, poses->texels.items,
                     rows_for(poses->texels.count));
    }
}

PawlVec3 pawl_mesh_pose_attribute(const MeshPose *pose)
{
    return pawl_vec3(pose->joint_count ? (float)pose->first_joint : -1, (float)pose->first_target,
                     (float)pose->target_count);
}

uint64_t pawl_mesh_pose_hash(const Poses *poses, const MeshPose *pose, uint64_t seed)
{
    if (pose->joint_count) {
        seed = pawl_hash(&poses->texels.items[pose->first_joint],
                         pose->joint_count * sizeof(PawlTransform), seed);
    }
    if (pose->target_count) {
        seed = pawl_hash(&poses->texels.items[pose->first_target],
                         pose->target_count * sizeof(Texel), seed);
    }
    return seed;
}

PawlVec3 pawl_posed_corner(const Poses *poses, const MeshPose *pose, const Deformation *deformation,
                           size_t index)
{
    const PawlModelPrimitive *source = deformation->source;
    size_t vertex = source->indices[index];
    PawlVec3 point = source->positions[vertex];
    for (uint32_t i = 0; i < pose->target_count; i++) {
        const float *weighted = poses->texels.items[pose->first_target + i].floats;
        const PawlVec3 *moves = source->targets[(size_t)weighted[0]].positions;
        point = moves ? valong(point, moves[vertex], weighted[1]) : point;
    }
    PawlVec3 sum = pose->joint_count ? vall(0) : point;
    for (size_t i = 0; pose->joint_count && i < source->influence_count; i++) {
        PawlModelInfluence influence = source->influences[vertex * source->influence_count + i];
        PawlTransform joint;
        memcpy(&joint, &poses->texels.items[pose->first_joint + TEXELS_A_JOINT * influence.joint],
               sizeof joint);
        sum = valong(sum, pawl_transform_point(joint, point), influence.weight);
    }
    return sum;
}
