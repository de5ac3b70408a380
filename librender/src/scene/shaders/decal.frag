uniform sampler2D albedo_map; // coverage and brightness

INSIDE in vec3 uv;
INSIDE in vec4 tint_color;
INSIDE in float transmittance;
out vec4 result; // multiplies the picture

void main()
{
    vec2 mark = texture(albedo_map, uv.xy).rg;
    vec3 multiplier = mix(vec3(1), tint_color.rgb * mark.g, mark.r * tint_color.a * transmittance);
    result = vec4(HDR == 1 ? multiplier : sqrt(multiplier), 1);
}
