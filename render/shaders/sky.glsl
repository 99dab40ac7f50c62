// What the background's shaders share.

// An orthographic camera would see one colour, so it is shown what a narrow lens would see.
vec2 sky_spread() {
  return frame.eye.w > 0.0 ? vec2(frame.right.w, frame.up.w) : vec2(frame.right.w / frame.up.w, 1.0) * 0.25;
}

// How much of the sun's light is seen in a direction whose cosine to it is 1 - `away`.
float sun_haze(float away) { return 0.012 / (away + 0.2); }
float sun_glare(float away) { return 0.0007 / (away + 0.004) + saturate((1.4e-4 - away) * 3e4) * 4.0; }
float above_horizon(float y) { return saturate(y * 12.0 + 0.2); }

vec3 behind_fog(vec3 color, vec3 direction) {
#ifdef FOG
  // The fog is a layer 20 m deep: thin overhead and solid at the horizon.
  color = mix(fog_color(direction), color, exp(-frame.fog.w * 20.0 / max(direction.y, 1e-6)));
#endif
  return color;
}
