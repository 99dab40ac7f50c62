// Each instance is a run of particles of one emitter. A particle's whole life follows from its number.

// Mirrors ParticlePass::Packet.
layout(location = 0) in vec4 a_position_age;
layout(location = 1) in vec4 a_extent_lifetime;
layout(location = 2) in vec4 a_velocity_spread;
layout(location = 3) in vec4 a_acceleration_drag;
layout(location = 4) in vec4 a_color;
layout(location = 5) in vec4 a_end_color;
layout(location = 6) in vec4 a_sizes;    // At birth, at death; the streak; how much they vary
layout(location = 7) in vec4 a_numbers;  // The first, the count, the seed, the time over which they are born
layout(location = 8) in vec4 a_flags;    // x: they loop; y: they are additive

out vec2 v_corner;
out vec4 v_color;
out vec3 v_terms;  // How much it hides; its depth; its size

uniform mat4 view_projection;

// Four numbers from 0 to 1, by xorshift and multiplication.
vec4 chances(uint key) {
  uvec4 bits = uvec4(key * 4u) + uvec4(1u, 2u, 3u, 4u);
  bits = (bits ^ bits >> 16u) * 0x7feb352du;
  bits = (bits ^ bits >> 15u) * 0x846ca68bu;
  return vec4((bits ^ bits >> 16u) >> 8u) / 16777216.0;
}

void main() {
  float number = a_numbers.x + float(gl_VertexID / 4);
  float lifetime = a_extent_lifetime.w;
  float age = a_position_age.w - a_numbers.w * number / a_numbers.y;
  float turn = a_flags.x * floor(max(age, 0.0) / lifetime);
  age -= turn * lifetime;
  uint key = uint(number) + uint(a_numbers.z) * 0x9e3779b1u + (uint(turn) & 255u) * 0x85ebca6bu;
  vec4 place = chances(2u * key), way = chances(2u * key + 1u);
  float lived = age / (lifetime * (1.0 - a_sizes.w * place.w));
  v_corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
  v_color = vec4(0.0);
  v_terms = vec3(0.0);
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  if (number >= a_numbers.y || age < 0.0 || !(lived < 1.0)) return;

  float height = 2.0 * way.x - 1.0, around = 2.0 * pi * way.y;
  vec3 heading = vec3(sqrt(1.0 - height * height) * vec2(cos(around), sin(around)), height).xzy;
  vec3 launch = a_velocity_spread.xyz + heading * (a_velocity_spread.w * sqrt(way.z));
  // The closed form of v' = a - drag * v, with its series where that would lose its digits.
  float slowed = a_acceleration_drag.w * age;
  float coasting = slowed < 0.01 ? 1.0 - slowed / 2.0 : (1.0 - exp(-slowed)) / slowed;
  float falling = slowed < 0.01 ? 0.5 - slowed / 6.0 : (1.0 - coasting) / slowed;
  vec3 position = a_position_age.xyz + a_extent_lifetime.xyz * (place.xyz - 0.5) +
                  (launch * coasting + a_acceleration_drag.xyz * (falling * age)) * age;
  vec3 velocity = launch * exp(-slowed) + a_acceleration_drag.xyz * (coasting * age);

  float radius = 0.5 * mix(a_sizes.x, a_sizes.y, lived) * (1.0 - a_sizes.w * way.w);
  vec2 trail = 0.5 * a_sizes.z * vec2(dot(velocity, frame.right.xyz), dot(velocity, frame.up.xyz));
  vec2 along = length(trail) > 1e-6 ? normalize(trail) : vec2(1.0, 0.0);
  vec2 offset = (along * radius + trail) * v_corner.x + vec2(-along.y, along.x) * (radius * v_corner.y);
  gl_Position = view_projection * vec4(position + frame.right.xyz * offset.x + frame.up.xyz * offset.y, 1.0);

  v_color = mix(a_color, a_end_color, lived);
  v_color.a = saturate(v_color.a) * exp(-length(position) * frame.fog.w);
  v_terms = vec3(1.0 - a_flags.y, dot(position, frame.forward.xyz), radius);
}
