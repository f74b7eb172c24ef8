#include "../bsdf/fresnel.glsl"
#include "../integrator/backdrop.glsl"
#include "../integrator/emission.glsl"
#include "./guide.glsl"

// Albedo, normal and depth at the first surface that blurs light, so that detail in mirrors and behind glass survives.
// The rays are those of the first samples of the trace pass, so the albedo has the same aliasing as the light.

uniform uint sampleCount;

out uvec4 guide;

const int MOST_SMOOTH_SCATTERINGS = 6;
// A reflection this sharp still shows its surroundings.
const float SHARP_ROUGHNESS = 0.12;

void main() {
  vec3 albedo = vec3(0.0), normal = vec3(0.0);
  float depth = 0.0, slope = 0.0, hits = 0.0;

  uint stream = pixelStream();
  uint index = 0u;
  int scatterings = 0;
  vec3 origin, direction, throughput;
  uvec4 media;
  do {
    float reach = HUGE;
    if (scatterings == 0) {
      reach = cameraRay(sobolPair(reverseBits(index), stream), origin, direction);
      throughput = vec3(1.0);
      media = IN_AIR;
      viewDirection = direction;
      pathSeesThrough = true;
      pathCrossedLast = false;
    }
    uint placement;
    vec3 point;
    bool fromCamera = scatterings == 0;
    uint found = traverse(origin, direction, reach, fromCamera ? CAMERA_RAY : PATH_RAY, raySalt(stream, reverseBits(index), scatterings, false), placement, point);
    bool hit = found != NOTHING;
    loadSurface(found, placement, point);
    loadShading(direction);
    vec3 emission = emissionAtEnd(hit, origin, direction, reach, fromCamera, 0.0, vec3(0.0));
    if (!hit && leadsToBackdrop(pathCrossedLast, direction)) emission = vec3(0.0);
    albedo += throughput * (emission + areaLightsAlong(origin, direction, reach, fromCamera, 0.0, vec3(0.0), vec3(0.0)));

    float cosine = -dot(direction, shadingNormal);
    if (hit && fromCamera) {
      depth += reach;
      slope += pixelSizeAt(surfacePosition) / (reach * max(-dot(direction, facingNormal), 0.05));
      hits += 1.0;
    }

    uvec4 beyond = mediaBeyond(media);
#ifdef HAS_SOLIDS
    refractBetween(media.x, beyond.x, 0.0);
#endif
    bool isGlass = (1.0 - materialMetalness) * materialTransmission > 0.5;
#ifdef HAS_ANISOTROPY
    materialRoughness = max(materialRoughness, materialAnisotropy);
#endif
    if (hit && materialRoughness < SHARP_ROUGHNESS && (isGlass || materialMetalness > 0.5) && scatterings < MOST_SMOOTH_SCATTERINGS) {
      bool crosses = isGlass && dielectricFresnel(cosine, materialEta) < 0.5;
      if (!crosses) direction = reflect(direction, shadingNormal);
      else if (!materialIsThin) direction = normalize(refractThrough(-direction, shadingNormal, materialEta));
      origin = offsetOrigin(crosses);
      if (crosses) media = beyond;
      pathSeesThrough = pathSeesThrough && isGlass;
      pathCrossedLast = crosses;
      throughput *= isGlass && !materialIsThin ? sqrt(materialColor) : materialColor;
      scatterings++;
    } else {
      if (hit) {
        albedo += throughput * (materialColor + 0.1 * materialSheenColor + 0.04 * (materialSpecularIntensity * (1.0 - materialMetalness) + materialClearcoat));
        normal += mix(shadingNormal, clearcoatNormal, 0.5 * materialClearcoat);
      }
      scatterings = 0;
      index++;
    }
  } while (index < sampleCount);

  guide = packGuide(albedo / float(sampleCount), normal / float(sampleCount), depth / max(hits, 1.0), min(slope / max(hits, 1.0), 1.0));
}
