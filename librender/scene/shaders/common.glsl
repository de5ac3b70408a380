// Goes before every stage. Positions are relative to the camera.

uniform mat4 view;
uniform vec4 fog; // colour, and density for exp2
uniform float exposure;
uniform vec4 extra[6];

// From linear light to what a screen is sent: a filmic curve, then a close fit to sRGB.
vec3 developed(vec3 light)
{
    vec3 x = light * exposure;
    x = x * (2.4 * x + 0.17) / (x * (2.4 * x + 0.9) + 0.27);
    return min(12.92 * x, 1.13005 * sqrt(max(x - 0.00228, 0.00085)) - 0.13448 * x + 0.005719);
}

// What is written to the picture, which at low quality is developed at once.
vec3 stored(vec3 light)
{
#if HDR
    return min(light, 64.0);
#else
    return developed(light);
#endif
}

float clearness(float distance)
{
    return exp2(-fog.a * distance);
}
