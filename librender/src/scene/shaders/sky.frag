// extra: the view's right, up and back; the zenith's colour, and 1 if there is a sky; the way to the
// sun; its colour.
uniform sampler2D albedo_map; // clouds

in vec2 uv;
out vec4 result;

void main()
{
    vec3 way = normalize(mat3(extra[0].xyz, extra[1].xyz, extra[2].xyz) * vec3(uv * 2.0 - 1.0, -1));
    float height = max(way.y, 0.0);
    float haze = (1.0 - height) * (1.0 - height) * (1.0 - height);
    float cloud = textureLod(albedo_map, way.xz / (height + 0.25) * 0.16, 0.0).r * (1.0 - haze);
    float off_sun = 1.0 - dot(way, extra[4].xyz);
    vec3 halo = extra[5].rgb * (0.004 / (off_sun + 0.012)) * (1.0 - haze);
    vec3 sky = mix(extra[3].rgb, fog.rgb, haze) + halo * 0.5 +
               extra[5].rgb * (clamp((0.0011 - off_sun) * 8000.0, 0.0, 1.0) * 4.0 * (1.0 - haze));
    sky = mix(sky, fog.rgb * 1.2 + extra[3].rgb * 0.4 + extra[5].rgb * 0.03 + halo, cloud);
    result = vec4(encoded(mix(fog.rgb, sky, extra[3].a)), 1);
}
