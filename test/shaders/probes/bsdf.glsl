#include "../../../src/shaders/bsdf/bsdf.glsl"
#include "./probe.glsl"

uniform sampler2D albedoTable;
uniform vec3 outgoing;
uniform float color, roughness, metalness, transmission, eta, thin, sheen, sheenRoughness, clearcoat, clearcoatRoughness;
uniform float diffuseRoughness, anisotropy, retroreflectivity, iridescence, filmThickness;

const int SAMPLE = 0, WEIGH = 1, EVALUATE = 2, EVALUATE_PAIR = 3;

void main() {
  materialColor = vec3(color);
  materialRoughness = roughness;
  materialMetalness = metalness;
  materialTransmission = transmission;
  materialIor = max(eta, 1.0 / eta);
  materialIsThin = thin > 0.0;
  materialSpecularColor = vec3(1.0);
  materialSpecularIntensity = 1.0;
  materialSheenColor = vec3(sheen);
  materialSheenRoughness = sheenRoughness;
  materialClearcoat = clearcoat;
  materialClearcoatRoughness = clearcoatRoughness;
  materialClearcoatNormal = vec3(0.0, 0.0, 1.0);
  materialEta = eta;
  materialDiffuseRoughness = diffuseRoughness;
  materialAnisotropy = anisotropy;
  materialRetroreflectivity = retroreflectivity;
  materialIridescence = iridescence;
  materialFilmIor = 1.3;
  materialFilmThickness = filmThickness;

  vec3 incoming = firstInput().xyz, smoothWeight = vec3(0.0);
  vec3 toViewer = question == EVALUATE_PAIR ? secondInput().xyz : outgoing;
  // A viewer below the surface sees it upside down.
  if (toViewer.z < 0.0) {
    toViewer.z = -toViewer.z;
    incoming.z = -incoming.z;
    if (!materialIsThin) materialEta = 1.0 / eta;
  }
  prepareBsdf(albedoTable, toViewer);
  int kind = SCATTER_ROUGH;
  if (question <= WEIGH) kind = sampleBsdf(firstInput().xy, firstInput().z, incoming, smoothWeight);
  float pdf;
  vec3 value = evaluateBsdf(albedoTable, incoming, pdf);

  if (question == SAMPLE) answer = vec4(incoming, kind == SCATTER_ROUGH);
  if (question == WEIGH) answer = vec4(kind == SCATTER_ROUGH ? value.r / max(pdf, TINY) : 0.0, kind == SCATTER_SMOOTH ? smoothWeight.r : 0.0, 0.0, 0.0);
  if (question == EVALUATE) answer = vec4(value, pdf);
  if (question == EVALUATE_PAIR) answer = vec4(value.r / abs(incoming.z), transmission > 0.0 ? glassScale : 1.0, 0.0, 0.0);
}
