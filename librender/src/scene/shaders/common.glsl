// Goes before every stage. Positions are relative to the camera.
//
// With several samples a pixel, a plain input is worked out at the pixel's centre even if that is
// outside the triangle, which takes it past any value that a corner has. One marked INSIDE is not.

uniform mat4 view;
uniform vec4 fog; // colour, and density for exp2
uniform vec2 fog_curve; // the same for no distance, and for its square
uniform float exposure;
uniform vec4 extra[6];

// Unlike normalize, defined for zero.
vec3 unit(vec3 vector)
{
    return vector * inversesqrt(dot(vector, vector) + 1e-30);
}

// From linear light to what a screen gives off.
vec3 filmic(vec3 light)
{
    vec3 x = light * exposure;
    return x * (2.4 * x + 0.17) / (x * (2.4 * x + 0.9) + 0.27);
}

// A close fit.
vec3 to_srgb(vec3 x)
{
    return min(12.92 * x, 1.13005 * sqrt(max(x - 0.00228, 0.00085)) - 0.13448 * x + 0.005719);
}

vec3 from_srgb(vec3 srgb)
{
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 tone_mapped(vec3 light)
{
    return to_srgb(filmic(light));
}

// The inverse of filmic. White would take infinite light, so it stops just short.
vec3 light_for(vec3 shown)
{
    vec3 y = min(shown, 0.93);
    vec3 a = 2.4 * (1.0 - y);
    vec3 b = 0.17 - 0.9 * y;
    return (sqrt(b * b + 1.08 * a * y) - b) / (2.0 * a * exposure);
}

// Reads the part of a render target that is in use. `region` is its size in texture coordinates,
// and the centre of its last texel.
vec4 sample_region(sampler2D target, vec4 region, vec2 uv)
{
    return textureLod(target, min(uv * region.xy, region.zw), 0.0);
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
    float amount = 1.0 - exp2(-fog_curve.x - (fog.a + fog_curve.y * distance) * distance);
    // Squared fog is meant to be mixed in sRGB, where a thin layer shows far less than in linear light.
    return 1.0 - amount * (fog_curve.y > 0.0 ? 0.25 + 0.75 * amount : 1.0);
}
