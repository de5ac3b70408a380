INSIDE in vec4 paint;
out vec4 result;

void main()
{
    result = vec4(stored(paint.rgb), 1) * extra[0].x;
}
