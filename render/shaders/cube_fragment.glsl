// Fills one face of a cube map: from a panorama, or with BLUR from another cube map as a rough mirror sees it.
in vec2 v_ndc;
out vec4 out_color;

uniform sampler2D source_image;
uniform samplerCube background_map;
uniform vec4 parameters[1];  // The face, the roughness, the number of samples, the side of the face in texels.

vec3 direction_here() {
  float s = v_ndc.x, t = v_ndc.y;
  vec3 faces[6] = vec3[6](vec3(1, -t, -s), vec3(-1, -t, s), vec3(s, 1, t), vec3(s, -1, -t), vec3(s, -t, 1), vec3(-s, -t, -1));
  return normalize(faces[int(parameters[0].x)]);
}

void main() {
  vec3 n = direction_here();
#ifdef BLUR
  float alpha_squared = pow(max(parameters[0].y, 0.01), 4.0);
  float count = parameters[0].z;
  float source_side = float(textureSize(background_map, 0).x);
  vec3 x = normalize(cross(n, abs(n.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  vec3 y = cross(n, x);
  vec4 sum = vec4(0.0);
  for (float i = 0.0; i < count; ++i) {
    // Half vectors on a spiral, as dense as GGX is. Each reads the level whose texels are as large as its share.
    float u = (i + 0.5) / count;
    float cos_squared = (1.0 - u) / (1.0 + (alpha_squared - 1.0) * u);
    vec3 h = (x * cos(i * 2.39996) + y * sin(i * 2.39996)) * sqrt(saturate(1.0 - cos_squared)) + n * sqrt(cos_squared);
    vec3 l = 2.0 * dot(n, h) * h - n;
    float spread = cos_squared * (alpha_squared - 1.0) + 1.0;
    float solid_angle = 4.0 * pi * spread * spread / (alpha_squared * count);
    float texels = max(sqrt(solid_angle * 6.0 / (4.0 * pi)) * 1.5, 1.0 / parameters[0].w) * source_side;
    sum += vec4(textureLod(background_map, l, log2(texels)).rgb, 1.0) * saturate(dot(n, l));
  }
  out_color = vec4(sum.rgb / sum.a, 1.0);
#else
  vec2 uv = vec2(atan(n.x, -n.z) / (2.0 * pi) + 0.5, acos(clamp(n.y, -1.0, 1.0)) / pi);
  out_color = vec4(textureLod(source_image, uv, 0.0).rgb, 1.0);
#endif
}
