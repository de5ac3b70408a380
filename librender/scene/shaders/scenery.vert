layout(location = 0) in vec3 position;
layout(location = 1) in vec4 coordinates; // in the material's maps, and in the lightmap
layout(location = 2) in vec3 normal;
layout(location = 3) in vec3 right;

invariant gl_Position;
out vec4 uv;
out vec3 eye; // along the face's right, up and normal
out vec3 place;
flat out mat3 axes;

void main()
{
    axes = mat3(right, cross(normal, right), normal);
    uv = coordinates;
    eye = -position * axes;
    place = position;
    gl_Position = view * vec4(position, 1);
}
