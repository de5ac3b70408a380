uniform sampler2D albedo_map;  // the scene, in linear light
uniform sampler2D surface_map; // its bloom

in vec2 uv;
out vec4 result;

void main()
{
    vec3 light = textureLod(albedo_map, uv, 0.0).rgb + 0.2 * textureLod(surface_map, uv, 0.0).rgb;
    result = vec4(tone_mapped(light), 1);
}
