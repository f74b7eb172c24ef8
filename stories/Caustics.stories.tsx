import type { Meta, StoryObj } from '@storybook/react-vite';
import { Cylinder, Environment, PathTracedScene, Plane, Sphere } from 'react-path-traced';
import { MathUtils, Vector3 } from 'three';
import { frame, lightTracingControl, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

interface Args extends ViewerArgs {
  sunHeight: number;
  ior: number;
  lightTracing: boolean;
}

const sunAt = (height: number) => new Vector3().setFromSphericalCoords(10, MathUtils.degToRad(90 - height), -1.62);

/**
 * Glass and metal gather sunlight into caustics: a focus behind each ball, and a heart-shaped curve in the ring. A path from the camera
 * can never hit a light that has no size, so the tracer also sends paths from the sun. Switch `lightTracing` off, and the caustics go.
 */
const meta: Meta<Args> = {
  title: 'Showroom/Caustics',
  parameters,
  args: { sunHeight: 28, ior: 1.5, lightTracing: true, ...viewerArgs },
  argTypes: {
    sunHeight: { description: 'Degrees above the horizon.', ...range(10, 80, 1) },
    ior: { description: 'Of the glass. A higher index focuses sooner.', ...range(1.05, 2.4, 0.01) },
    lightTracing: lightTracingControl,
    ...viewerArgTypes,
  },
  render: ({ sunHeight, ior, lightTracing, ...viewer }) => (
    <PathTracedScene
      alt="Glass balls and a gold ring throw caustics in low sun"
      camera={{ position: [0.3, 5, 5.8], target: [0.1, 0.15, 0], fov: 24 }}
      controls={{ maxPolarAngle: 1.5 }}
      advanced={{ lightTracing }}
      style={frame('16 / 10')}
      {...viewer}
    >
      <directionalLight position={sunAt(sunHeight)} color="#fff1de" intensity={4.2} />
      <Environment preset="studio" intensity={0.2} />
      <Plane rotation={[-Math.PI / 2, 0, 0]} color="#d9c3ae" />
      <Cylinder open radius={0.85} height={0.38} position={[0.8, 0.19, 0.55]} finish="mirror" color="#ffe3a8" />
      <Sphere radius={0.55} position={[-0.95, 0.55, -0.85]} finish="glass" ior={ior} />
      <Sphere radius={0.32} position={[-1.5, 0.32, 0.3]} finish="glass" ior={ior} color="#8fd8f5" />
      <Sphere radius={0.22} position={[-1.1, 0.22, 1.2]} finish="glass" ior={ior} color="#ffa070" />
    </PathTracedScene>
  ),
};
export default meta;

export const Caustics: StoryObj<Args> = {};
