// Every mesh, in every pass. The defines are those of gpu::Feature.

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec2 a_uv0;
layout(location = 4) in vec2 a_uv1;
layout(location = 5) in vec4 a_color;
layout(location = 6) in uvec4 a_joints;
layout(location = 7) in vec4 a_weights;
layout(location = 8) in vec4 a_row0;
layout(location = 9) in vec4 a_row1;
layout(location = 10) in vec4 a_row2;
layout(location = 11) in vec4 a_tint;

uniform mat4 view_projection;

#if defined(SKINNED) || defined(MORPHED)
uniform sampler2D deformations;
uniform sampler2D morph_targets;
// Each instance has a record: three texels for each joint, and then a texel for each (target, weight) pair.
// [0]: the first record's first texel, joints, pairs. [1]: the mesh's vertices, and its morph texels a vertex.
uniform ivec4 deform[2];

vec4 entry(sampler2D table, int index) {
  int width = textureSize(table, 0).x;
  return texelFetch(table, ivec2(index % width, index / width), 0);
}
#endif

vec2 uv_for(int slot) {
  vec4 u = material[4 + 2 * slot];
  vec3 uv = vec3(u.w > 0.5 ? a_uv1 : a_uv0, 1.0);
  return vec2(dot(u.xyz, uv), dot(material[5 + 2 * slot].xyz, uv));
}

// The inverse transpose, times the determinant. It stays sound where a scale is zero.
vec3 turn_normal(mat3x4 rows, vec3 n) {
  vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
  return vec3(dot(cross(y, z), n), dot(cross(z, x), n), dot(cross(x, y), n));
}

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

void main() {
  vec3 position = a_position;
  vec3 normal = a_normal;
  vec3 tangent = a_tangent.xyz;

#if defined(SKINNED) || defined(MORPHED)
  int record = deform[0].x + gl_InstanceID * (3 * deform[0].y + deform[0].z);
#endif
#ifdef MORPHED
  for (int i = 0; i < deform[0].z; ++i) {
    vec2 target = entry(deformations, record + 3 * deform[0].y + i).xy;
    int at = (int(target.x) * deform[1].x + gl_VertexID) * deform[1].y;
    position += target.y * entry(morph_targets, at).xyz;
    if (deform[1].y > 1) normal += target.y * entry(morph_targets, at + 1).xyz;
    if (deform[1].y > 2) tangent += target.y * entry(morph_targets, at + 2).xyz;
  }
#endif

#ifdef SKINNED
  mat3x4 skin = mat3x4(0.0);
  for (int i = 0; i < 4; ++i) {
    int at = record + 3 * min(int(a_joints[i]), deform[0].y - 1);
    skin += a_weights[i] * mat3x4(entry(deformations, at), entry(deformations, at + 1), entry(deformations, at + 2));
  }
  position = vec4(position, 1.0) * skin;
  normal = unit(turn_normal(skin, normal));
  tangent = vec4(tangent, 0.0) * skin;
#endif

  mat3x4 world = mat3x4(a_row0, a_row1, a_row2);
  position = vec4(position, 0.0) * world + (vec3(a_row0.w, a_row1.w, a_row2.w) - frame.eye.xyz);
  gl_Position = view_projection * vec4(position, 1.0);
#ifdef DEPTH_CLAMP
  v_depth = gl_Position.z * 0.5 + 0.5;
  gl_Position.z = 0.0;
#endif
#ifdef POINTS
  gl_PointSize = point_size * frame.pixel.w;
#endif

  vec4 color = base_color * a_tint;
#ifdef VERTEX_COLORS
  color *= a_color;
#endif
#ifdef COLORED
  v_color = color;
#endif
#ifdef COLOR_TEXTURE
  v_color_uv = uv_for(0);
#endif
#ifdef FOG
  v_fog_path = position * (frame.fog.w * 1.442695);
  v_fog_color = fog_color(position);
#ifdef FINISHED_AT_VERTICES
  v_fog_color = for_target(v_fog_color);
#endif
#endif

  normal = unit(turn_normal(world, normal)) * handedness;
#ifdef LIT_AT_PIXELS
  v_position = position;
  v_normal = normal;
#endif
#ifdef MATTE
  vec3 in_shade = light_around(normal) * frame.sky_ground.w;
  vec3 in_sun = in_shade + frame.sun_light.rgb * (saturate(dot(normal, frame.to_sun.xyz)) / pi);
#ifdef FINISHED_AT_VERTICES
  in_shade = for_target(matte(color.rgb, in_shade));
  in_sun = for_target(matte(color.rgb, in_sun));
#endif
  v_in_sun = in_sun;
#ifdef SUN_SHADOW
  v_in_shade = in_shade;
#endif
#endif
#ifdef METALLIC_ROUGHNESS_TEXTURE
  v_metallic_roughness_uv = uv_for(1);
#endif
#ifdef NORMAL_TEXTURE
  v_normal_uv = uv_for(2);
  v_tangent = vec4(unit(vec4(tangent, 0.0) * world), a_tangent.w * handedness);
#endif
#ifdef OCCLUSION_TEXTURE
  v_occlusion_uv = uv_for(3);
#endif
#ifdef EMISSIVE_TEXTURE
  v_emissive_uv = uv_for(4);
#endif
#ifdef TRANSMISSION_TEXTURE
  v_transmission_uv = uv_for(5);
#endif

#if defined(SUN_SHADOW) && !defined(HIGH)
#ifdef DOUBLE_SIDED
  if (dot(normal, frame.to_sun.xyz) < 0.0) normal = -normal;
#endif
  vec3 lifted = position + normal * frame.cascade_scale[0].w;
  v_shadow.xyz = (mat3(frame.sun_space) * lifted) * frame.cascade_scale[0].xyz + frame.cascade_offset[0].xyz;
  v_shadow.w = dot(position, frame.forward.xyz) * (10.0 / frame.cascade_ends.w) - 9.0;
#endif
}
