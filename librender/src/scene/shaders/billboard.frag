uniform sampler2D albedo_map; // coverage and brightness

INSIDE in vec3 uv;
INSIDE in vec4 paint;
INSIDE in float clear;
out vec4 result;

void main()
{
    vec2 mark = texture(albedo_map, uv.xy).rg;
    float cover = mark.r * paint.a;
    vec3 light = paint.rgb * (mark.g * clear);
    if (uv.z > 0.5) {
        result = vec4(stored(light * (cover * cover)) * (HDR == 1 ? 1.0 : 0.8), 0);
    } else {
        result = vec4(stored(light + fog.rgb * (1.0 - clear)) * cover, cover);
    }
}
