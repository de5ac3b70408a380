// extra is PostUniforms: the offset of the four samples, the threshold, and the region to read.
uniform sampler2D albedo_map;

in vec2 uv;
out vec4 result;

// Alpha is 0 on unlit surfaces, which must not bloom. Adding levels up takes it past 1.
vec3 blooming(vec2 at)
{
    vec4 texel = sample_region(albedo_map, extra[1], at);
    return texel.rgb * min(texel.a, 1.0);
}

void main()
{
    vec2 apart = extra[0].xy;
    vec3 light = 0.25 * (blooming(uv + apart) +
                         blooming(uv - apart) +
                         blooming(uv + vec2(apart.x, -apart.y)) +
                         blooming(uv - vec2(apart.x, -apart.y)));
    float peak = max(light.r, max(light.g, light.b)) + 1e-4;
    result = vec4(light * (clamp(peak - extra[0].z, 0.0, 8.0) / peak), 1);
}
