layout(location = 0) in vec3 position;
layout(location = 1) in vec3 coordinates; // in the picture of marks, and 1 if it glows
layout(location = 2) in vec4 vertex_color;

INSIDE out vec3 uv;
INSIDE out vec4 paint;
INSIDE out float clear;

void main()
{
    uv = coordinates;
    paint = vertex_color;
    clear = clearness(length(position));
    gl_Position = view * vec4(position, 1);
}
