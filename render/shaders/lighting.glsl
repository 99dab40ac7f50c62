// The light that leaves a surface: glTF's metallic-roughness model, shadows, punctual lights and ambient light.
#ifdef LIT

struct Surface {
  vec3 position;
  vec3 normal;
  vec3 smooth_normal;  // Before the normal texture.
  vec3 to_eye;
  vec3 diffuse;
  vec3 specular;  // Seen head on.
  float roughness;
};

// For one lux from direction `l`. GGX, with Hammon's fit of the height-correlated Smith term.
vec3 reflected(Surface s, vec3 l) {
  float alpha = s.roughness * s.roughness;
  float nl = saturate(dot(s.normal, l));
  float nv = dot(s.normal, s.to_eye);
  float lv = 1.0 + dot(l, s.to_eye);
  float half_scale = inversesqrt(max(2.0 * lv, 1e-8));
  float nh = saturate((nl + nv) * half_scale);
  float grazing = saturate(1.0 - lv * half_scale);
  nv = abs(nv) + 1e-4;
  float spread = nh * nh * (alpha * alpha - 1.0) + 1.0;
  float lobe = 0.5 * alpha * alpha / (spread * spread * mix(2.0 * nl * nv, nl + nv, alpha) + 1e-12);
  float fresnel = grazing * grazing;
  fresnel *= fresnel * grazing;
  return mix(s.diffuse + s.specular * lobe, vec3(lobe), fresnel) * (nl / pi);
}

#if defined(SUN_SHADOW) || defined(SPOT_SHADOWS)
float shadow_at(sampler2DShadow map, vec3 at, float texel) {
#ifdef HIGH
  // A tent six texels wide, read as three by three bilinear pairs.
  vec2 corner = floor(at.xy / texel - 0.5);
  vec2 f = at.xy / texel - 0.5 - corner;
  vec2 weights[3] = vec2[3](3.0 - 2.0 * f, vec2(5.0), 1.0 + 2.0 * f);
  vec2 offsets[3] = vec2[3]((2.0 - f) / weights[0] - 1.5, (2.0 + f) / 5.0 + 0.5, f / weights[2] + 2.5);
  float sum = 0.0;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      vec2 uv = (corner + vec2(offsets[x].x, offsets[y].y)) * texel;
      sum += weights[x].x * weights[y].y * textureLod(map, vec3(uv, at.z), 0.0);
    }
  }
  return sum / 81.0;
#else
  return textureLod(map, at, 0.0);
#endif
}

// How many texels to lift a point off its surface, so that the filter does not find the surface itself.
float lift(float nl) {
#ifdef HIGH
  return 0.6 + 2.4 * sqrt(saturate(1.0 - nl * nl));
#else
  return 1.5;
#endif
}
#endif

#ifdef SUN_SHADOW
uniform sampler2DShadow sun_shadow_map;

#ifdef HIGH
float cascade_shadow(Surface s, int cascade) {
  vec4 scale = frame.cascade_scale[cascade];
  vec4 offset = frame.cascade_offset[cascade];
  vec3 lifted = s.position + s.smooth_normal * (scale.w * lift(dot(s.smooth_normal, frame.to_sun.xyz)));
  return shadow_at(sun_shadow_map, (mat3(frame.sun_space) * lifted) * scale.xyz + offset.xyz, offset.w);
}

float cascades_visibility(Surface s) {
  float depth = dot(s.position, frame.forward.xyz);
  int cascade = int(dot(vec4(greaterThan(vec4(depth), frame.cascade_ends)), vec4(1.0)));
  if (cascade > 3) return 1.0;
  float visible = cascade_shadow(s, cascade);
  // Over its last tenth a cascade gives way to the next, and the last one to no shadow.
  float fade = depth / frame.cascade_ends[cascade] * 10.0 - 9.0;
  if (fade > 0.0) visible = mix(visible, cascade < 3 ? cascade_shadow(s, cascade + 1) : 1.0, fade);
  return visible;
}
#endif
#endif

#if defined(SUN_SHADOW) && !defined(HIGH)
float sun_visibility() { return max(shadow_at(sun_shadow_map, v_shadow.xyz, 0.0), saturate(v_shadow.w)); }
#else
float sun_visibility() { return 1.0; }
#endif

#ifdef LIGHTS
// Mirrors LightGrid's.
struct PunctualLight {
  vec4 position;   // w: 1 / reach^2, or negative for a directional light
  vec4 color;      // w: the cone's scale
  vec4 direction;  // w: the cone's offset
  vec4 shadow;     // x: which map, or negative; y: its texel in metres at 1 m; z: a texel of the atlas
};
layout(std140) uniform Lights { PunctualLight lights[256]; };
// A bit for each light that touches a column, a row or a slice of the view: 32 of each.
layout(std140) uniform LightMasks { uvec4 light_masks[192]; };
uniform sampler2DShadow spot_shadow_map;

vec3 punctual_light(Surface s, int index) {
  vec4 position = lights[index].position;
  vec4 color = lights[index].color;
  vec4 direction = lights[index].direction;
  vec3 l = -direction.xyz;
  float arriving = 1.0;
  if (position.w >= 0.0) {
    l = position.xyz - s.position;
    float squared = max(dot(l, l), 1e-8);
    l *= inversesqrt(squared);
    float used = squared * position.w;
    float cone = saturate(dot(-l, direction.xyz) * color.w + direction.w);
    arriving = saturate(1.0 - used * used) * cone * cone / squared;
#ifdef SPOT_SHADOWS
    vec4 shadow = lights[index].shadow;
    // A map reaches 82 degrees from the axis. Beyond that lies another light's.
    if (shadow.x >= 0.0 && arriving > 0.0 && dot(-l, direction.xyz) > 0.139) {
      vec3 lifted = s.position + s.smooth_normal * (shadow.y * sqrt(squared) * lift(dot(s.smooth_normal, l)));
      vec4 at = frame.spot_space[int(shadow.x)] * vec4(lifted, 1.0);
      arriving *= shadow_at(spot_shadow_map, at.xyz / at.w, shadow.z);
    }
#endif
  }
  return reflected(s, l) * color.rgb * arriving;
}

vec3 punctual_lights(Surface s) {
  float depth = max(dot(s.position, frame.forward.xyz), 1e-9);
  vec3 place = vec3(gl_FragCoord.xy * frame.pixel.xy * 32.0, log2(depth) * frame.slicing.x + frame.slicing.y);
  ivec3 cell = 2 * (ivec3(clamp(place, 0.0, 31.0)) + ivec3(0, 32, 64));
  vec3 sum = vec3(0.0);
  for (int word = 0; word < int(frame.slicing.z); ++word) {
    ivec3 at = cell + (word >> 2);
    uint bits = (light_masks[at.x] & light_masks[at.y] & light_masks[at.z])[word & 3];
    while (bits != 0u) {
      uint lowest = bits & (~bits + 1u);
      bits ^= lowest;
      sum += punctual_light(s, word * 32 + int(floatBitsToUint(float(lowest)) >> 23) - 127);
    }
  }
  return sum;
}
#endif

vec3 ambient_light(Surface s) {
  float nv = saturate(dot(s.normal, s.to_eye));
  vec3 mirrored = 2.0 * nv * s.normal - s.to_eye;
  float alpha = s.roughness * s.roughness;
  vec3 around = light_around(s.normal);
#ifdef IMAGE_LIGHT
  vec3 seen = environment_at(mix(mirrored, s.normal, alpha), s.roughness);
#else
  vec3 seen = mix(sky_gradient(mirrored.y, 2.0 * alpha), around, s.roughness * (2.0 - s.roughness));
#endif
  // Schlick's term, weakened by roughness, stands in for the integral of the specular lobe.
  float grazing = (1.0 - nv) * (1.0 - nv);
  grazing *= grazing * (1.0 - s.roughness) * (1.0 - alpha);
  return mix(s.diffuse * around + s.specular * seen, seen, grazing) * frame.sky_ground.w;
}

#endif
