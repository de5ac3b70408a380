// extra is PostUniforms: whether to flip the picture, and the regions of the two maps.
uniform sampler2D albedo_map;  // the view
uniform sampler2D surface_map; // its bloom

in vec2 uv;
out vec4 result;

void main()
{
    vec2 at = vec2(uv.x, mix(uv.y, 1.0 - uv.y, extra[0].w));
    vec3 color = sample_region(albedo_map, extra[1], at).rgb;
#if HDR
    color = tone_mapped(color + 0.2 * sample_region(surface_map, extra[2], at).rgb);
#endif
    result = vec4(color, 1);
}
