uniform sampler2D previous;

out vec4 mean;

void main() {
  mean = texelFetch(previous, ivec2(gl_FragCoord.xy), 0);
}
