// extra: how far apart the four samples are, and the brightness below which light is dropped.
uniform sampler2D albedo_map;

in vec2 uv;
out vec4 result;

void main()
{
    vec2 apart = extra[0].xy;
    vec3 light = 0.25 * (textureLod(albedo_map, uv + apart, 0.0).rgb +
                         textureLod(albedo_map, uv - apart, 0.0).rgb +
                         textureLod(albedo_map, uv + vec2(apart.x, -apart.y), 0.0).rgb +
                         textureLod(albedo_map, uv - vec2(apart.x, -apart.y), 0.0).rgb);
    float peak = max(light.r, max(light.g, light.b)) + 1e-4;
    result = vec4(light * (clamp(peak - extra[0].z, 0.0, 8.0) / peak), 1);
}
