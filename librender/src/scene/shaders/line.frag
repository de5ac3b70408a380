INSIDE in vec4 tint_color;
out vec4 result;

void main()
{
    result = vec4(encoded(tint_color.rgb), 1) * extra[0].x;
}
