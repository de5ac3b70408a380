INSIDE in vec3 place, normal, right, up, ambient;
INSIDE in vec4 tint_color, glow;
in vec2 uv;
flat in vec3 visibility;

void main()
{
    vec3 smooth_normal = unit(normal);
#if MAPPED
    Surface surface = mapped_surface(uv * finish.w);
    surface.normal = mat3(right, up, smooth_normal) * surface.normal;
#else
    Surface surface = Surface(color.rgb, smooth_normal, finish.x, finish.y);
#endif
    surface.albedo *= tint_color.rgb;
    surface.roughness = mix(surface.roughness, 0.35, tint_color.a);
    surface.metalness = mix(surface.metalness, 1.0, tint_color.a);

    float distance = length(place);
    vec3 to_eye = -place / distance;
    // Ambient light comes mostly from above, and picks out the outline.
    float rim = 1.0 - abs(dot(smooth_normal, to_eye));
    vec3 diffuse = ambient * (1.3 + dot(surface.normal, vec3(0.12, 0.55, 0.18)));
    vec3 specular = ambient * (rim * rim * rim * 1.5);
    add_lights(surface, place, smooth_normal, to_eye, visibility, diffuse, specular);
    write_surface(reflected(surface, diffuse, specular) + surface.albedo * (finish.z + glow.a) + glow.rgb,
                  distance);
}
