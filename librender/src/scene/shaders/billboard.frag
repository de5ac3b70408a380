uniform sampler2D albedo_map; // coverage and brightness

INSIDE in vec3 uv;
INSIDE in vec4 tint_color;
INSIDE in float transmittance;
out vec4 result;

void main()
{
    vec2 mark = texture(albedo_map, uv.xy).rg;
    float cover = mark.r * tint_color.a;
    vec3 light = tint_color.rgb * (mark.g * transmittance);
    if (uv.z > 0.5) {
        result = vec4(encoded(light * (cover * cover)) * (HDR == 1 ? 1.0 : 0.8), 0);
    } else {
        result = vec4(encoded(light + fog.rgb * (1.0 - transmittance)) * cover, cover);
    }
}
