in vec2 v_ndc;
out vec4 out_color;

uniform samplerCube background_map;
uniform vec4 parameters[1];  // x: 1 if the image is HDR

float random_at(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell) + 4096) * uvec2(0x9e3779b1u, 0x85ebca77u);
  uint mixed = bits.x ^ bits.y;
  mixed = (mixed ^ (mixed >> 15)) * 0xc2b2ae3du;
  return float((mixed ^ (mixed >> 13)) >> 8) / 16777216.0;
}

float value_noise(vec2 p) {
  vec2 cell = floor(p);
  vec2 t = smoothstep(0.0, 1.0, p - cell);
  return mix(mix(random_at(cell), random_at(cell + vec2(1, 0)), t.x),
             mix(random_at(cell + vec2(0, 1)), random_at(cell + vec2(1, 1)), t.x), t.y);
}

vec3 with_clouds(vec3 sky, vec3 direction) {
  vec2 p = direction.xz / (direction.y + 0.14) * 1.5;
  float thickness = 0.0;
  for (float weight = 0.5; weight > 0.02; weight *= 0.5) {
    thickness += weight * value_noise(p);
    p = mat2(1.7, 1.2, -1.2, 1.7) * p + 7.3;
  }
  float edge = mix(0.8, 0.1, frame.sky_zenith.w);
  float cover = smoothstep(edge, edge + 0.26, thickness) * smoothstep(0.01, 0.16, direction.y);
  // As bright as the haze allows, so that a dark sky has dark clouds, and greyer where they are thick.
  vec3 lit = mix(frame.sky_horizon.rgb, vec3(dot(frame.sky_horizon.rgb, vec3(0.333))), 0.7) * 1.3;
  return mix(sky, lit * (1.0 - 0.35 * smoothstep(edge + 0.2, edge + 0.55, thickness)), 0.9 * cover);
}

vec3 procedural_sky(vec3 direction) {
  float away = 1.0 - dot(direction, frame.to_sun.xyz);
  float sun = (sun_haze(away) + sun_glare(away)) * above_horizon(direction.y);
  vec3 sky = sky_gradient(direction.y, 0.0) + frame.sun_light.rgb * sun;
  if (direction.y > 0.0 && frame.sky_zenith.w > 0.0) sky = with_clouds(sky, direction);
  // The noise breaks up the bands that eight bits leave in a slow gradient.
  return tone_map(sky * (1.0 + (random_at(gl_FragCoord.xy) - 0.5) * 0.012));
}

void main() {
  vec2 across = v_ndc * sky_spread();
  vec3 direction = normalize(frame.forward.xyz + frame.right.xyz * across.x + frame.up.xyz * across.y);
#ifdef IMAGE_LIGHT
  vec3 color = texture(background_map, direction).rgb * frame.sky_horizon.w;
  if (parameters[0].x > 0.0) color = tone_map(color);
#else
  vec3 color = procedural_sky(direction);
#endif
  out_color = vec4(for_target(behind_fog(color, direction)), 1.0);
}
