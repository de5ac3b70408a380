layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec3 vertex_color;
layout(location = 4) in vec4 vertex_finish; // glow, shine, shade, fade
layout(location = 5) in vec4 vertex_right;  // and the sign of the picture's up
layout(location = 6) in mat4x3 transform;
layout(location = 10) in vec4 instance_tint; // and the share of its own glow that is left
layout(location = 11) in vec3 instance_glow;
layout(location = 12) in vec3 instance_ambient;
layout(location = 13) in vec3 instance_visibility;
layout(location = 15) in vec2 vertex_second_uv;

INSIDE out vec3 place, normal, right, up, ambient;
INSIDE out vec4 tint_color; // and shine
INSIDE out vec4 glow;  // added light, and a multiple of the colour
INSIDE out float vertex_alpha;
out vec2 uv, second_uv;
flat out vec3 visibility;

void main()
{
    vec3 point = position, facing = vertex_normal;
    mat4x3 placed = transform;
#if POSED
    deform(point, facing, placed);
#endif
    mat3 turn = mat3(placed);
    mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
    float handedness = dot(turn[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    place = placed * vec4(point, 1);
    normal = unit(cofactors * facing) * handedness;
    right = unit(turn * vertex_right.xyz);
    up = cross(normal, right) * (vertex_right.w * handedness);
    ambient = instance_ambient * (1.0 - vertex_finish.z);
    tint_color = vec4(vertex_color * instance_tint.rgb, vertex_finish.y);
    glow = vec4(instance_glow, vertex_finish.x * instance_tint.a);
    vertex_alpha = 1.0 - vertex_finish.w;
    uv = vertex_uv;
    second_uv = vertex_second_uv;
    visibility = instance_visibility;
    gl_Position = view * vec4(place, 1);
}
