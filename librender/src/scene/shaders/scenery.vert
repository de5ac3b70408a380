layout(location = 0) in vec3 position;
layout(location = 1) in vec4 coordinates; // in the material's maps, and in the lightmap
layout(location = 2) in vec3 normal;
layout(location = 3) in vec3 right;
layout(location = 4) in vec4 chart_corners; // its first and last samples in the lightmap
layout(location = 5) in vec4 image_axes;    // its right and up, along those of the face

invariant gl_Position;
out vec2 uv;
out vec2 chart_uv;
flat out vec4 chart;
INSIDE out vec3 eye; // along the face's right, up and normal
INSIDE out vec3 place;
flat out mat3 axes;
flat out vec4 image_turn;

void main()
{
    axes = mat3(right, cross(normal, right), normal);
    uv = coordinates.xy;
    chart_uv = coordinates.zw;
    chart = chart_corners;
    image_turn = image_axes;
    eye = -position * axes;
    place = position;
    gl_Position = view * vec4(position, 1);
}
