uniform sampler2D color_texture;
uniform sampler2D metallic_roughness_texture;
uniform sampler2D normal_texture;
uniform sampler2D occlusion_texture;
uniform sampler2D emissive_texture;
uniform sampler2D transmission_texture;
uniform sampler2D occlusion_map;

#ifndef DEPTH_ONLY
out vec4 out_color;
#endif

#ifdef LIT_AT_PIXELS
Surface surface_here(vec3 base) {
  Surface s;
  s.position = v_position;
  s.to_eye = -normalize(mix(frame.forward.xyz, v_position, frame.eye.w));
  s.smooth_normal = v_normal * inversesqrt(max(dot(v_normal, v_normal), 1e-12));
  s.normal = s.smooth_normal;
#ifdef NORMAL_TEXTURE
  vec3 bump = texture(normal_texture, v_normal_uv).xyz * 2.0 - 1.0;
  vec3 bitangent = cross(s.normal, v_tangent.xyz) * v_tangent.w;
  s.normal = normalize((v_tangent.xyz * bump.x + bitangent * bump.y) * normal_scale + s.normal * bump.z);
#endif
#ifdef DOUBLE_SIDED
  if (!gl_FrontFacing) {
    s.normal = -s.normal;
    s.smooth_normal = -s.smooth_normal;
  }
#endif

  float metallic = metallic_factor;
  s.roughness = roughness_factor;
#ifdef METALLIC_ROUGHNESS_TEXTURE
  vec4 factors = texture(metallic_roughness_texture, v_metallic_roughness_uv);
  metallic *= factors.b;
  s.roughness *= factors.g;
#endif
  // Any smoother, and a highlight is smaller than a pixel and flickers.
  s.roughness = max(s.roughness, 0.07);
  s.diffuse = base * (0.96 * (1.0 - metallic));
  s.specular = mix(vec3(0.04), base, metallic);
  return s;
}

#ifdef GLASS
float transmission() {
#ifdef TRANSMISSION_TEXTURE
  return transmission_factor * texture(transmission_texture, v_transmission_uv).r;
#else
  return transmission_factor;
#endif
}

// What goes through instead of being scattered, less what is reflected at a glance.
vec3 transmitted(vec3 base) {
  Surface s = surface_here(base);
  return s.diffuse * transmission() * (1.0 - pow(1.0 - saturate(dot(s.normal, s.to_eye)), 5.0));
}
#endif

vec3 shade(vec3 base) {
  Surface s = surface_here(base);
#ifdef GLASS
  s.diffuse *= 1.0 - transmission();
#endif
  vec3 light = ambient_light(s);
#ifdef OCCLUSION_TEXTURE
  light *= mix(1.0, texture(occlusion_texture, v_occlusion_uv).r, occlusion_strength);
#endif
#ifdef SCREEN_OCCLUSION
  light *= texelFetch(occlusion_map, ivec2(gl_FragCoord.xy), 0).r;
#endif
#if defined(SUN_SHADOW) && defined(HIGH)
  float sunlit = cascades_visibility(s);
#else
  float sunlit = sun_visibility();
#endif
  light += reflected(s, frame.to_sun.xyz) * frame.sun_light.rgb * sunlit;
#ifdef LIGHTS
  light += punctual_lights(s);
#endif
  vec3 emitted = emissive_factor;
#ifdef EMISSIVE_TEXTURE
  emitted *= texture(emissive_texture, v_emissive_uv).rgb;
#endif
  return tone_map(light + emitted);
}
#endif

#ifdef MATTE
vec3 from_vertices() {
#ifdef SUN_SHADOW
  return mix(v_in_shade, v_in_sun, sun_visibility());
#else
  return v_in_sun;
#endif
}
#endif

void main() {
  vec4 color = vec4(1.0);
#ifdef COLORED
  color = v_color;
#endif
#ifdef COLOR_TEXTURE
  color *= texture(color_texture, v_color_uv);
#endif

#if defined(FILTERING)
  color.rgb = transmitted(color.rgb);
#ifdef FOG
  color.rgb *= exp2(-length(v_fog_path));
#endif
  color.rgb = for_target(color.rgb);
#elif defined(FINISHED_AT_VERTICES)
  color.rgb = from_vertices();
#ifdef FOG
  // Both colours are encoded already, and their squares are close enough to linear.
  color.rgb = sqrt(mix(v_fog_color * v_fog_color, color.rgb * color.rgb, exp2(-length(v_fog_path))));
#endif
#else
#if defined(MATTE)
  color.rgb = matte(color.rgb, from_vertices());
#elif defined(LIT)
  color.rgb = shade(color.rgb);
#endif
#if defined(FOG) && defined(IMAGE_LIGHT)
  color.rgb = mix(fog_color(v_fog_path), color.rgb, exp2(-length(v_fog_path)));
#elif defined(FOG)
  color.rgb = mix(v_fog_color, color.rgb, exp2(-length(v_fog_path)));
#endif
  color.rgb = for_target(color.rgb);
#endif

#ifdef DEPTH_CLAMP
  // With ShadowPass's polygon offset, which does not apply to this.
  gl_FragDepth = saturate(v_depth + max(abs(dFdx(v_depth)), abs(dFdy(v_depth))) + 2.0 / 65535.0);
#endif
#ifdef MASKED
  if (color.a < alpha_cutoff) discard;
#endif
#if defined(FILTERING)
  out_color = vec4(mix(vec3(1.0), color.rgb, mix(1.0, color.a, heeds_opacity)), 1.0);
#elif defined(GLASS)
  out_color = vec4(color.rgb * mix(1.0, color.a, heeds_opacity), 1.0);
#elif defined(BLENDED)
  out_color = color;
#elif !defined(DEPTH_ONLY)
  out_color = vec4(color.rgb, 1.0);
#endif
}
