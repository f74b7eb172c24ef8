// A fixed stand-in for the display, so that a change of tone mapping or background does not restart a finished picture.
// It gives the colour over black, and the brightness over white, each from 0 to 1.
vec4 displayed(vec4 estimate) {
  vec4 light = max(vec4(estimate.rgb, dot(estimate.rgb, vec3(1.0 / 3.0)) + 1.0 - estimate.a), 1e-4);
  return pow(light / (1.0 + light), vec4(1.0 / 2.2));
}
