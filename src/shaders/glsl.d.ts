declare module '*.glsl' {
  const shader: import('./assemble').ShaderModule;
  export default shader;
}
