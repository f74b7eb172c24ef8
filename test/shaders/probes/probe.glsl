// The two ends of probe.ts.
uniform sampler2D firstInputs;
uniform sampler2D secondInputs;
uniform int question;

out vec4 answer;

vec4 firstInput() { return texelFetch(firstInputs, ivec2(gl_FragCoord.xy), 0); }
vec4 secondInput() { return texelFetch(secondInputs, ivec2(gl_FragCoord.xy), 0); }
