uniform sampler2D albedo_map; // coverage and brightness

INSIDE in vec3 uv;
INSIDE in vec4 paint;
INSIDE in float clear;
out vec4 result; // multiplies the picture

void main()
{
    vec2 mark = texture(albedo_map, uv.xy).rg;
    vec3 stain = mix(vec3(1), paint.rgb * mark.g, mark.r * paint.a * clear);
    result = vec4(HDR == 1 ? stain : sqrt(stain), 1);
}
