// The material at one point, with its maps applied. The lobes read these; whoever calls them sets them all first.
vec3 materialColor;
float materialRoughness;
float materialMetalness;
float materialTransmission;
float materialIor;
// The index beyond the surface over the index on the viewer's side.
float materialEta;
bool materialIsThin;
vec3 materialSpecularColor;
float materialSpecularIntensity;
vec3 materialSheenColor;
float materialSheenRoughness;
float materialClearcoat;
float materialClearcoatRoughness;
// In the frame of the base's normal.
vec3 materialClearcoatNormal;
// Each of these is read only where its feature is compiled in.
float materialDiffuseRoughness;
// Along the frame's x.
float materialAnisotropy;
float materialRetroreflectivity;
float materialIridescence;
float materialFilmIor;
float materialFilmThickness;

bool isGlassy() {
  return materialTransmission * (1.0 - materialMetalness) > 0.5;
}
