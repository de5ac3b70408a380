// A surface that shows a picture. It gives off the light that tone maps to the picture's colours.
in vec2 uv;
INSIDE in vec3 place;
#if MESH
INSIDE in vec4 tint_color;
#endif

void main()
{
#if MESH
    vec3 light = light_for(texture(albedo_map, uv * finish.w).rgb) * tint_color.rgb;
#else
    vec3 light = light_for(texture(albedo_map, uv).rgb);
#endif
    write_surface(light * color.rgb, length(place));
}
