#include "./denoiseNetwork.glsl"
#include "./denoiseState.glsl"
#include "./halves.glsl"

// One level of an a-trous filter, whose eight taps are each weighed by a network of one hidden layer.
// tools/denoiser/ does the same for training, so a change here needs the same there, and new weights.
// The network's rows are for 8 features of the pixel, 16 of a tap, the 4 notes, the tap's weight,
// and what is mirrored in the pixel, in a tap, and in one but not the other.

uniform usampler2D source;
uniform int spacing;
uniform float leastOpenness;
// A picture that will be enlarged must keep what is in front apart from what is behind.
uniform bool isEnlarged;

out uvec4 state;

// However the network judges it, a difference of far more than the root of this many variances is kept.
const float GATE = 64.0;

uvec4 guide;
vec4 own, lightSum;
float ownVariance;
mat2x4 ownUnits, unitSums;
// Of weights, of variances, and of the taps' openness less the pixel's.
vec3 sums;

float contrastOf(vec4 difference, float variance) {
  return balance(energy(difference), 2.0 * (variance + ownVariance));
}

// Columns: the tap's light less the pixel's; the same for its normal, and its variance; the most of its weight that it may keep,
// and its openness less the pixel's. `units` are the hidden units, but for the features that need the opposite tap.
// A tap outside the picture is the pixel itself.
mat3x4 readTap(ivec2 offset, out mat2x4 units) {
  ivec2 pixel = ivec2(gl_FragCoord.xy), at = pixel + spacing * offset;
  bool isInside = at == clamp(at, ivec2(0), textureSize(source, 0) - 1), isDiagonal = offset.x * offset.y != 0;
  if (!isInside) at = pixel;
  uvec4 bits = texelFetch(source, at, 0), otherGuide = texelFetch(guides, at, 0);
  vec4 other = unpackHalves(bits.xy), notes = unpackHalves(bits.zw);
  // A thing and the background about it share their shadow, but no light.
  if (isEmpty(otherGuide) != isEmpty(guide)) other.rgb = own.rgb;
  vec3 albedo = divisorOf(guide), otherAlbedo = divisorOf(otherGuide), turn = guideNormal(otherGuide) - guideNormal(guide);
  // A highlight does not scale with the albedo, so the contrast of colours counts too.
  vec4 tint = vec4(other.rgb * ((otherAlbedo - albedo) / albedo), 0.0);
  float variance = exp2(notes.x), both = GATE * (variance + ownVariance), product = energy(other) * energy(own), mirrored = guideMirrored(otherGuide);
  float depthGap = guideDepthGap(guide, otherGuide, float(spacing) * (isDiagonal ? 1.4 : 1.0));
  units = ownUnits + row(30) * mirrored + row(31) * abs(mirrored - guideMirrored(guide))
    + feed(12, vec4(balance(energy(other), energy(own)), balance(max(product - square(dot(other, own)), 0.0), 0.005 * product), notes.y, isDiagonal ? 1.0 : -1.0))
    + row(16) * balance(length(turn), 0.25) + row(18) * balance(depthGap, 0.7) + row(19) * balance(distance(otherAlbedo, albedo), 0.3 * length(albedo))
    + feed(20, vec4(notes.zw, contrastOf(other - own + tint, variance), balance(lengthSquared(otherAlbedo), lengthSquared(albedo))));
  bool counts = isInside && !(isEnlarged && guidesAreApart(guide, otherGuide, float(2 * spacing + 1)));
  return mat3x4(other - own, turn, variance, counts ? both / (both + energy(other - own)) : 0.0, guideOpenness(otherGuide) - guideOpenness(guide), 0.0, 0.0);
}

// With its opposite, a tap can tell a smooth slope, which they leave unchanged, from a step or a ridge.
void addTap(mat3x4 tap, mat3x4 opposite, mat2x4 units) {
  float variance = tap[1].w, gate = tap[2].x, opening = tap[2].y;
  float bend = balance(energy(tap[0] + opposite[0]), 4.0 * ownVariance + (variance + opposite[1].w));
  units += feed(8, vec4(contrastOf(tap[0], variance), contrastOf(opposite[0], opposite[1].w), bend, balance(variance, ownVariance)))
    + row(17) * balance(length(tap[1].xyz + opposite[1].xyz), 0.25);
  units = rectified(units);
  unitSums += units;
  float weight = gate * exp(min(weigh(28, units), 16.0));
  lightSum += weight * tap[0];
  sums += weight * vec3(1.0, weight * variance, opening);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  uvec4 bits = texelFetch(source, pixel, 0);
  vec4 notes = unpackHalves(bits.zw);
  guide = texelFetch(guides, pixel, 0);
  own = unpackHalves(bits.xy);
  ownVariance = exp2(notes.x);

  notes.x = balance(sqrt(ownVariance), 0.1 * length(own));
  vec4 setting = vec4(balance(4.0, sqrt(samplesAt(pixel))), 2.0 * guideGloss(guide) - 1.0, 2.0 * lengthSquared(guideNormal(guide)) - 2.0, 1.0);
  ownUnits = feed(0, notes) + feed(4, setting) + row(29) * guideMirrored(guide);

  unitSums = mat2x4(0.0);
  lightSum = vec4(0.0);
  sums = vec3(1.0, ownVariance, 0.0);
  int pair = 0;
  do {
    ivec2 offset = pair < 3 ? ivec2(pair - 1, 1) : ivec2(1, 0);
    mat2x4 unitsAhead, unitsBehind;
    mat3x4 ahead = readTap(offset, unitsAhead), behind = readTap(-offset, unitsBehind);
    addTap(ahead, behind, unitsAhead);
    addTap(behind, ahead, unitsBehind);
  } while (++pair < 4);
  notes = 0.125 * vec4(weigh(24, unitSums), weigh(25, unitSums), weigh(26, unitSums), weigh(27, unitSums));
  notes.x = log2(sums.y / square(sums.x) * exp(min(notes.x, 20.0)) + LEAST_VARIANCE);
  // As a sum of differences, so that an even area stays exactly as it is.
  vec4 light = own + lightSum / sums.x;
  // Transparency is a share of the openness, or it would seep into a black thing's outline.
  float openness = guideOpenness(guide) + leastOpenness;
  light.a *= openness / max(openness + sums.z / sums.x, leastOpenness);
  state = packState(light, notes);
}
