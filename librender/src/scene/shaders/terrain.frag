// The way to the sun and whether it has a shadow map; its colour; and a ShaderCover for each cover.
uniform vec4 ground[11];
uniform sampler2D first_cover_map, second_cover_map, third_cover_map;

float within(float value, vec2 range, float blend)
{
    return smoothstep(-0.5, 0.5, min(value - range.x, range.y - value) / blend);
}

void add_cover(inout Surface surface, sampler2D map, int first, bool sideways, vec3 at, vec3 facing, float slope)
{
    vec4 ranges = ground[first], look = ground[first + 1], layout_of = ground[first + 2];
    float share = within(slope, ranges.xy, layout_of.x) * within(at.y, ranges.zw, layout_of.y);
    at *= layout_of.z;
    vec3 texel;
    if (sideways) {
        vec2 weights = facing.xz * facing.xz;
        weights = weights * weights + 1e-9;
        texel = mix(texture(map, vec2(at.z, -at.y), MIP_BIAS).rgb, texture(map, vec2(at.x, -at.y), MIP_BIAS).rgb,
                    weights.y / (weights.x + weights.y));
    } else {
        texel = texture(map, at.xz, MIP_BIAS).rgb;
    }
    surface.albedo = mix(surface.albedo, look.rgb * texel, share);
    surface.normal = mix(surface.normal, facing, share);
    surface.roughness = mix(surface.roughness, look.a, share);
    surface.metalness *= 1.0 - share;
}

// From the shadow map, which fades towards its edges into what the vertices say.
float sunlight(vec3 facing)
{
#if HDR
    vec3 in_sun = (sun_view * vec4(place + 0.07 * facing, 1)).xyz;
    float mapped = ground[0].w * clamp(8.0 - 8.2 * max(abs(in_sun.x), abs(in_sun.y)), 0.0, 1.0) *
                   float(abs(in_sun.z) < 1.0);
    in_sun = (in_sun * 0.5 + vec3(0.5, 1.5, 0.5)) * vec3(SUN_SHADOW_SIDE, SUN_SHADOW_SIDE, 1);
    return mix(vertex_alpha, unshadowed(vec3(1), facing, in_sun, vec4(1)), mapped);
#else
    return vertex_alpha;
#endif
}

void main()
{
    vec3 facing = unit(normal);
    vec3 at = vec3(uv.x, second_uv.x, uv.y);
    float slope = acos(clamp(facing.y, 0.0, 1.0));
#if BURIED
    Surface surface = Surface(vec3(0), facing, 1.0, 0.0);
#else
    Surface surface = mapped_surface(uv * finish.w);
    surface.normal = tangent_frame(facing) * surface.normal;
#endif
#if COVER_1
    add_cover(surface, first_cover_map, 2, SIDEWAYS_1 == 1, at, facing, slope);
#endif
#if COVER_2
    add_cover(surface, second_cover_map, 5, SIDEWAYS_2 == 1, at, facing, slope);
#endif
#if COVER_3
    add_cover(surface, third_cover_map, 8, SIDEWAYS_3 == 1, at, facing, slope);
#endif
    float distance = length(place);
#if UNLIT || NORMALS
    write_unlit(surface.albedo, surface.normal, distance);
#else
    vec3 to_eye = -place / distance;
    // Fixed light has no direction, so it is taken to come from above.
    vec3 diffuse = (ambient + 0.06 * ground[1].rgb) * (1.0 + dot(surface.normal, vec3(0.1, 0.3, 0.15))) +
                   tint_color.rgb * max(0.25 + dot(surface.normal, vec3(0.3, 0.75, 0.2)), 0.2);
    vec3 sun = ground[1].rgb * (max(dot(surface.normal, ground[0].xyz), 0.0) * sunlight(facing));
    vec3 specular = sun * gloss(surface, ground[0].xyz, to_eye);
    diffuse += sun;
    add_lights(surface, place, facing, to_eye, visibility, diffuse, specular);
    write_surface(reflected(surface, diffuse, specular) + surface.albedo * finish.z, distance);
#endif
}
