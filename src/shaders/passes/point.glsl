flat in vec4 value;

out vec4 color;

void main() {
  color = value;
}
