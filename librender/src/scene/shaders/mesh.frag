vec3 lit(Surface surface, vec3 smooth_normal, vec3 to_eye)
{
    vec3 around = ambient;
#if OCCLUSION_MAP
    around *= mix(1.0, read_map(occlusion_map, OCCLUSION_SLOT).r, strengths.y);
#endif
    // Ambient light comes mostly from above, and picks out the outline.
    float rim = 1.0 - abs(dot(smooth_normal, to_eye));
    vec3 diffuse = around * (TOON == 1 ? 1.3 : 1.3 + dot(surface.normal, vec3(0.12, 0.55, 0.18)));
    vec3 specular = PBR == 1 ? around * (rim * rim * rim * 1.5) : vec3(0);
    add_lights(surface, place, smooth_normal, to_eye, visibility, diffuse, specular);
    vec3 light = reflected(surface, diffuse, specular) + surface.albedo * (finish.z + glow.a) + glow.rgb;
#if EMISSIVE && EMISSION_MAP
    light += emission * read_map(emission_map, EMISSION_SLOT).rgb;
#elif EMISSIVE
    light += emission;
#endif
    return light;
}

void main()
{
    vec3 smooth_normal = unit(normal);
    Surface surface = mesh_surface(smooth_normal);
#if DOUBLE_SIDED
    float side = gl_FrontFacing ? 1.0 : -1.0;
    surface.normal *= side;
    smooth_normal *= side;
#endif
    float distance = length(place);
#if UNLIT || NORMALS
    cut_out();
    write_unlit(surface.albedo + glow.rgb, surface.normal, distance);
#else
    vec3 light = lit(surface, smooth_normal, -place / distance);
    cut_out();
    write_surface(light, distance);
#endif
}
