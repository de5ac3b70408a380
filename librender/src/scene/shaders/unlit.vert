layout(location = 0) in vec3 position;
layout(location = 1) in vec3 coordinates; // in the atlas of marks, and 1 if it glows
layout(location = 2) in vec4 vertex_color;

INSIDE out vec3 uv;
INSIDE out vec4 tint_color;
INSIDE out float transmittance;

void main()
{
    uv = coordinates;
    tint_color = vertex_color;
    transmittance = fog_transmittance(length(position));
    gl_Position = view * vec4(position, 1);
}
