// Stretches an image over the viewport. With HIGH it is read as light, and written as sRGB codes.
in vec2 v_ndc;
out vec4 out_color;

uniform sampler2D source_image;

void main() {
  vec3 color = textureLod(source_image, v_ndc * 0.5 + 0.5, 0.0).rgb;
#ifdef HIGH
  color = mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92, lessThan(color, vec3(0.0031308)));
#endif
  out_color = vec4(color, 1.0);
}
