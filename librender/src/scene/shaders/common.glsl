// Goes before every stage. Positions are relative to the camera.
//
// With several samples a pixel, a plain input is worked out at the pixel's centre even if that is
// outside the triangle, which takes it past any value that a corner has. One marked INSIDE is not.

uniform mat4 view;
uniform vec4 fog; // colour, and density for exp2
uniform float exposure;
uniform vec4 extra[6];

// Unlike normalize, defined for zero.
vec3 unit(vec3 vector)
{
    return vector * inversesqrt(dot(vector, vector) + 1e-30);
}

// From linear light to what a screen is sent: a filmic curve, then a close fit to sRGB.
vec3 tone_mapped(vec3 light)
{
    vec3 x = light * exposure;
    x = x * (2.4 * x + 0.17) / (x * (2.4 * x + 0.9) + 0.27);
    return min(12.92 * x, 1.13005 * sqrt(max(x - 0.00228, 0.00085)) - 0.13448 * x + 0.005719);
}

// What is written to the render target: at low quality, tone mapped already. The curve would make
// negative light bright.
vec3 encoded(vec3 light)
{
    light = clamp(light, 0.0, 64.0);
#if HDR
    return light;
#else
    return tone_mapped(light);
#endif
}

float fog_transmittance(float distance)
{
    return exp2(-fog.a * distance);
}
