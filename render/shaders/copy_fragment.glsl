// Stretches an image over the viewport. With HIGH it is read as light, and written as sRGB codes.
// With TO_TEXTURE it is the reverse, and is turned over, since an image's rows run from the top.
in vec2 v_ndc;
out vec4 out_color;

uniform sampler2D source_image;

void main() {
#ifdef TO_TEXTURE
  vec3 color = textureLod(source_image, v_ndc * vec2(0.5, -0.5) + 0.5, 0.0).rgb;
  color = mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
#else
  vec3 color = textureLod(source_image, v_ndc * 0.5 + 0.5, 0.0).rgb;
#endif
#ifdef HIGH
  color = mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, lessThan(color, vec3(0.0031308)));
#endif
  out_color = vec4(color, 1.0);
}
