// The mean brightness of the filtered map over each cell of a square grid, four cells a texel.

uniform sampler2D source;
uniform float side;
uniform vec3 channelWeights;
// Two for each texel of the map, which integrates its bilinear filter exactly.
uniform ivec2 taps;

out vec4 quarters;

void main() {
  quarters = vec4(0.0);
  for (int y = 0; y < 2 * taps.y; y++) {
    for (int x = 0; x < 2 * taps.x; x++) {
      vec2 offset = (vec2(x, y) + 0.5) / vec2(taps);
      float brightness = dot(channelWeights, textureLod(source, (2.0 * floor(gl_FragCoord.xy) + offset) / side, 0.0).rgb);
      vec2 upper = step(1.0, offset);
      quarters += brightness * vec2(1.0 - upper.x, upper.x).xyxy * vec2(1.0 - upper.y, upper.y).xxyy;
    }
  }
  quarters /= float(taps.x * taps.y);
}
