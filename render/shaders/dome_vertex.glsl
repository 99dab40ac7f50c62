// The procedural sky at low quality, coloured at the vertices of a ball: 16 sides, 24 rings, 6 vertices a cell. With
// GLARE, a square around the sun.
out vec4 v_color;
out vec2 v_offset;

void main() {
  ivec2 corner = (ivec2(0x16, 0x34) >> (gl_VertexID % 6)) & 1;
#ifdef GLARE
  vec3 sun = frame.to_sun.xyz;
  vec3 x = normalize(cross(sun, abs(sun.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  v_offset = (vec2(corner) - 0.5) * 0.36;
  vec3 direction = sun + x * v_offset.x + cross(sun, x) * v_offset.y;
  v_color = vec4(behind_fog(tone_map(frame.sun_light.rgb), sun), above_horizon(sun.y));
  v_color.a *= saturate(dot(frame.sun_light.rgb, vec3(0.12)));
#else
  int cell = gl_VertexID / 6;
  vec2 at = vec2(ivec2(cell & 15, cell >> 4) + corner);
  // The rings crowd towards the horizon, where the colour changes fastest.
  float ring = at.y / 12.0 - 1.0;
  float pitch = ring * (0.1 + 0.9 * ring * ring) * (pi / 2.0);
  float yaw = mod(at.x, 16.0) * (pi / 8.0);
  vec3 direction = vec3(cos(yaw) * cos(pitch), sin(pitch), sin(yaw) * cos(pitch));
  float haze = sun_haze(1.0 - dot(direction, frame.to_sun.xyz)) * above_horizon(direction.y);
  v_color = vec4(behind_fog(tone_map(sky_gradient(direction.y, 0.0) + frame.sun_light.rgb * haze), direction), 1.0);
#endif
  v_color.rgb = for_target(v_color.rgb);
  float depth = dot(direction, frame.forward.xyz);
  vec2 across = vec2(dot(direction, frame.right.xyz), dot(direction, frame.up.xyz)) / sky_spread();
  // Any depth between the planes will do: the depth range moves it onto the far one.
  gl_Position = vec4(across, depth - 0.01, depth);
}
