uniform sampler2D lightmap;
uniform vec4 effects; // whether bright texels glow, the time, whether it is a liquid, and a fence

in vec2 uv;
in vec2 chart_uv;
flat in vec4 chart;
INSIDE in vec3 eye;
INSIDE in vec3 place;
flat in mat3 axes;
flat in vec4 image_turn;

void main()
{
#if CLEAR
    const float turn = 6.2831853;
    vec2 rippled = uv + effects.z * 0.06 * sin(turn * (uv.yx + effects.y / 4.0));
    Surface surface = mapped_surface(rippled);
    if (texture(albedo_map, rippled, MIP_BIAS).a < 0.5 * effects.w) {
        discard;
    }
#else
    Surface surface = mapped_surface(uv);
#endif
    surface.normal.xy = mat2(image_turn) * surface.normal.xy;
#if UNLIT || NORMALS
    write_unlit(surface.albedo, axes * surface.normal, length(eye));
#else
    // Beside a chart lies another face's, or storage never written. Marking the input INSIDE is not
    // exact enough on every driver.
    vec2 lightmap_uv = clamp(chart_uv, chart.xy, chart.zw);
    vec4 root = textureLod(lightmap, lightmap_uv, 0.0);
    vec3 light = root.rgb * root.rgb * LIGHTMAP_RANGE;
    vec3 direct = textureLod(lightmap, lightmap_uv + vec2(0.5, 0), 0.0).xyz * vec3(4, 4, 1) - vec3(2, 2, 0);

    float distance = length(eye);
    vec3 to_eye = eye / distance;
    float share = max(dot(surface.normal, direct), 0.0);
    // The rest of the light is taken to come from above, so that bumps show in it too.
    float rest = (1.0 - direct.z) * dot(surface.normal, vec3(0.15, 0.5, 1));
    vec3 diffuse = light * (share + max(rest, 0.0));
    vec3 specular = light * (share * gloss(surface, normalize(direct + 1e-4), to_eye));
#if HDR
    surface.normal = axes * surface.normal;
    add_lights(surface, place, axes[2], -place / distance, vec3(1), diffuse, specular);
#endif
    float brightest = max(surface.albedo.r, max(surface.albedo.g, surface.albedo.b));
    vec3 lit = TOON == 1 ? reflected(surface, diffuse * root.a, specular * root.a)
                         : reflected(surface, diffuse, specular) * root.a;
    lit += surface.albedo * finish.z;
#if EMISSIVE
    lit += emission;
#endif
    write_surface(max(lit, surface.albedo * (effects.x * clamp(12.0 * brightest - 2.4, 0.0, 1.8))), distance);
#endif
}
