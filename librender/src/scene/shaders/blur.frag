// extra is PostUniforms: the offset of the four samples, the threshold, and the region to read.
uniform sampler2D albedo_map;

in vec2 uv;
out vec4 result;

void main()
{
    vec2 apart = extra[0].xy;
    vec3 light = 0.25 * (sample_region(albedo_map, extra[1], uv + apart) +
                         sample_region(albedo_map, extra[1], uv - apart) +
                         sample_region(albedo_map, extra[1], uv + vec2(apart.x, -apart.y)) +
                         sample_region(albedo_map, extra[1], uv - vec2(apart.x, -apart.y)));
    float peak = max(light.r, max(light.g, light.b)) + 1e-4;
    result = vec4(light * (clamp(peak - extra[0].z, 0.0, 8.0) / peak), 1);
}
