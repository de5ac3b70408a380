// Goes before mesh.vert. Morphs a vertex, and finds the transform that its joints give it.
//
// For each vertex, `deformation` has pairs of influences as (joint, weight, joint, weight), and then
// a move and a change of normal for each morph target. `poses` has three texels for each joint, and
// (target, weight) for each target that is in use.
layout(location = 14) in vec3 instance_pose; // first joint or -1, first target, number of targets

const int TEXELS_A_ROW = 2048;

uniform sampler2D deformation, poses;
uniform vec2 vertex_texels; // of influences, and in all

vec4 texel(sampler2D table, int index)
{
    return texelFetch(table, ivec2(index % TEXELS_A_ROW, index / TEXELS_A_ROW), 0);
}

mat4x3 joint(float number)
{
    int first = int(instance_pose.x) + 3 * int(number);
    return mat4x3(texel(poses, first), texel(poses, first + 1), texel(poses, first + 2));
}

void deform(inout vec3 point, inout vec3 facing, inout mat4x3 placed)
{
    int first = gl_VertexID * int(vertex_texels.y);
    int pairs = int(vertex_texels.x);
    for (int i = 0; i < int(instance_pose.z); i++) {
        vec2 weighted = texel(poses, int(instance_pose.y) + i).xy;
        int target = first + pairs + 2 * int(weighted.x);
        point += weighted.y * texel(deformation, target).xyz;
        facing += weighted.y * texel(deformation, target + 1).xyz;
    }
    if (instance_pose.x >= 0.0) {
        mat4x3 skin = mat4x3(0.0);
        for (int i = 0; i < pairs; i++) {
            vec4 pair = texel(deformation, first + i);
            skin += pair.y * joint(pair.x) + pair.w * joint(pair.z);
        }
        placed = placed * mat4(skin);
    }
}
