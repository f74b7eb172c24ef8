#include "./denoiseState.glsl"
#include "./halves.glsl"

// One level of an a-trous filter, whose eight taps are each weighed by a network of one hidden layer.
// tools/denoiser/ does the same for training, so a change here needs the same there, and new weights.

uniform usampler2D source;
uniform int spacing;
uniform float leastOpenness;
// A picture that will be enlarged must keep what is in front apart from what is behind.
uniform bool isEnlarged;
// Rows of a weight for each hidden unit: for 8 features of the pixel, 16 of a tap, the 4 notes, the tap's weight,
// and what is mirrored in the pixel, in a tap, and in one but not the other.
uniform vec4 weights[32 * UNIT_GROUPS];

out uvec4 state;

// However the network judges it, a difference of far more than the root of this many variances is kept.
const float GATE = 64.0;

uvec4 guide;
vec4 own;
float ownVariance;

// The weights that every tap needs are read once, which halves the time on software renderers.
mat4 tapBlocks[4 * UNIT_GROUPS];
mat2x4 mirrorBlocks[UNIT_GROUPS];
vec4 unitWeights[UNIT_GROUPS], ownUnits[UNIT_GROUPS], unitSums[UNIT_GROUPS];
vec4 lightSum;
// Of weights, of variances, and of the taps' openness less the pixel's.
vec3 sums;

vec4 row(int index, int group) {
  return weights[index * UNIT_GROUPS + group];
}

mat4 block(int first, int group) {
  return mat4(row(first, group), row(first + 1, group), row(first + 2, group), row(first + 3, group));
}

float contrastOf(vec4 difference, float variance) {
  return balance(energy(difference), 2.0 * (variance + ownVariance));
}

// Columns: the tap's light less the pixel's; the same for its normal, and its variance; and twice four features that need no other tap,
// but for one that holds the tap's mirrored share until `addTap`.
// `more` is four more, one of them the contrast of colours, since a highlight does not scale with the albedo.
// `gate` is the most of its weight that it may keep, and its openness less the pixel's.
// A tap outside the picture is the pixel itself.
mat4 readTap(ivec2 offset, out vec4 more, out vec2 gate) {
  ivec2 pixel = ivec2(gl_FragCoord.xy), at = pixel + spacing * offset;
  bool isInside = at == clamp(at, ivec2(0), textureSize(source, 0) - 1);
  if (!isInside) at = pixel;
  uvec4 bits = texelFetch(source, at, 0), otherGuide = texelFetch(guides, at, 0);
  vec4 other = unpackHalves(bits.xy);
  vec4 notes = unpackHalves(bits.zw);
  vec3 albedo = guideAlbedo(guide), otherAlbedo = guideAlbedo(otherGuide), tint = other.rgb * ((otherAlbedo - albedo) / albedo);
  vec3 turn = guideNormal(otherGuide) - guideNormal(guide);
  float variance = exp2(notes.x), both = GATE * (variance + ownVariance), product = energy(other) * energy(own);
  bool isDiagonal = offset.x * offset.y != 0;
  gate = vec2(isInside ? both / (both + energy(other - own)) : 0.0, guideOpenness(otherGuide) - guideOpenness(guide));
  if (isEnlarged && guidesAreApart(guide, otherGuide, float(2 * spacing + 1))) gate.x = 0.0;
  more = vec4(notes.zw, contrastOf(other - own + vec4(tint, 0.0), variance), balance(lengthSquared(otherAlbedo), lengthSquared(albedo)));
  return mat4(
    other - own,
    turn, variance,
    balance(energy(other), energy(own)), balance(max(product - square(dot(other, own)), 0.0), 0.005 * product), notes.y, isDiagonal ? 1.0 : -1.0,
    balance(length(turn), 0.25), guideMirrored(otherGuide), balance(guideDepthGap(guide, otherGuide, float(spacing) * (isDiagonal ? 1.4 : 1.0)), 0.7),
    balance(distance(otherAlbedo, albedo), 0.3 * length(albedo)));
}

// With its opposite, a tap can tell a smooth slope, which they leave unchanged, from a step or a ridge.
void addTap(mat4 tap, mat4 opposite, vec4 more, vec2 gate) {
  float variance = tap[1].w, exponent = 0.0;
  float bend = balance(energy(tap[0] + opposite[0]), 4.0 * ownVariance + (variance + opposite[1].w));
  vec4 contrasts = vec4(contrastOf(tap[0], variance), contrastOf(opposite[0], opposite[1].w), bend, balance(variance, ownVariance));
  vec2 mirrored = vec2(tap[3].y, abs(tap[3].y - guideMirrored(guide)));
  tap[3].y = balance(length(tap[1].xyz + opposite[1].xyz), 0.25);
  for (int group = 0; group < UNIT_GROUPS; group++) {
    int at = 4 * group;
    vec4 units = max(ownUnits[group] + mirrorBlocks[group] * mirrored
      + tapBlocks[at] * contrasts + tapBlocks[at + 1] * tap[2] + tapBlocks[at + 2] * tap[3] + tapBlocks[at + 3] * more, 0.0);
    unitSums[group] += units;
    exponent += dot(units, unitWeights[group]);
  }
  float weight = gate.x * exp(min(exponent, 16.0));
  lightSum += weight * tap[0];
  sums += weight * vec3(1.0, weight * variance, gate.y);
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
  for (int group = 0; group < UNIT_GROUPS; group++) {
    ownUnits[group] = block(0, group) * notes + block(4, group) * setting + row(29, group) * guideMirrored(guide);
    mirrorBlocks[group] = mat2x4(row(30, group), row(31, group));
    unitSums[group] = vec4(0.0);
    unitWeights[group] = row(28, group);
    for (int i = 0; i < 4; i++) tapBlocks[4 * group + i] = block(8 + 4 * i, group);
  }

  lightSum = notes = vec4(0.0);
  sums = vec3(1.0, ownVariance, 0.0);
  int pair = 0;
  do {
    ivec2 offset = pair < 3 ? ivec2(pair - 1, 1) : ivec2(1, 0);
    vec4 moreAhead, moreBehind;
    vec4 gates;
    mat4 ahead = readTap(offset, moreAhead, gates.xy), behind = readTap(-offset, moreBehind, gates.zw);
    addTap(ahead, behind, moreAhead, gates.xy);
    addTap(behind, ahead, moreBehind, gates.zw);
  } while (++pair < 4);
  for (int group = 0; group < UNIT_GROUPS; group++) notes += 0.125 * unitSums[group] * block(24, group);
  notes.x = log2(sums.y / square(sums.x) * exp(min(notes.x, 20.0)) + LEAST_VARIANCE);
  // As a sum of differences, so that an even area stays exactly as it is.
  vec4 light = own + lightSum / sums.x;
  // Transparency is a share of the openness, or it would seep into a black thing's outline.
  float openness = guideOpenness(guide) + leastOpenness;
  light.a *= openness / max(openness + sums.z / sums.x, leastOpenness);
  state = packState(light, notes);
}
