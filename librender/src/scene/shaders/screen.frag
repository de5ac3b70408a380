// A surface that shows a picture. It gives off the light that tone maps to the picture's colours.
#if !MESH
in vec2 uv;
INSIDE in vec3 place;
#endif

void main()
{
#if MESH
    vec3 light = light_for(from_srgb(texture(albedo_map, uv * finish.w).rgb)) * tint_color.rgb;
#else
    vec3 light = light_for(from_srgb(texture(albedo_map, uv).rgb));
#endif
    write_surface(light * color.rgb, length(place));
}
