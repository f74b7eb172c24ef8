import type { Meta, StoryObj } from '@storybook/react-vite';
import { Box, Cylinder, PathTracedScene, Plane, Sky, Sphere } from 'react-path-traced';
import { frame, lightTracingControl, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

interface Args extends ViewerArgs {
  bulbRadius: number;
  shade: string;
  lightTracing: boolean;
}

const BOOKS = ['#2f5560', '#c9a35a', '#9c4636'];

/**
 * The shade hides the bulb from most of the room, which is lit by the bright patches around it. Paths from the camera seldom find
 * those, so the tracer notices the shade and starts paths at the bulb as well. To compare, switch the denoiser off, choose 16 samples
 * and switch `lightTracing`.
 */
const meta: Meta<Args> = {
  title: 'Showroom/Bulb in a shade',
  parameters,
  args: { bulbRadius: 0.012, shade: '#f0e2c8', lightTracing: true, ...viewerArgs },
  argTypes: {
    bulbRadius: { description: 'In metres. A smaller bulb of the same power draws sharper arcs.', ...range(0.004, 0.04, 0.002) },
    shade: { description: 'It is opaque, and tints the light that it reflects.', control: 'color' },
    lightTracing: lightTracingControl,
    ...viewerArgTypes,
  },
  render: ({ bulbRadius, shade, lightTracing, ...viewer }) => (
    <PathTracedScene
      alt="A table lamp draws arcs of light on a wall"
      camera={{ position: [0.2, 0.36, 2.1], target: [0.2, 0.36, 0], fov: 24 }}
      controls={{ minAzimuthAngle: -1.2, maxAzimuthAngle: 1.2 }}
      advanced={{ lightTracing }}
      style={frame('16 / 10')}
      {...viewer}
    >
      <Sky top={[0.2, 0.24, 0.32]} bottom={[0.22, 0.2, 0.2]} />
      <Plane position={[0, 0, -0.19]} color="#c4c6b8" />
      <Box size={[2.2, 0.7, 0.46]} position={[0.2, -0.35, 0.04]} color="#a9825e" />
      <Sphere radius={0.1} position={[-0.1, 0.095, 0]} color="#c8623f" />
      <Cylinder radius={0.008} height={0.14} position={[-0.1, 0.25, 0]} color="#33302c" />
      <Cylinder open radius={0.15} height={0.2} position={[-0.1, 0.39, 0]} color={shade} />
      <Sphere radius={bulbRadius} position={[-0.1, 0.39, 0]} emissive="#ffdfb5" emissiveIntensity={0.17 / bulbRadius ** 2} />
      {BOOKS.map((color, i) => (
        <Box key={color} size={[0.24 - 0.02 * i, 0.028, 0.16]} position={[0.22, 0.014 + 0.028 * i, 0.05]} rotation={[0, 0.25 * i - 0.2, 0]} color={color} />
      ))}
      <Sphere radius={0.04} position={[0.21, 0.124, 0.05]} color="#eeeae0" />
      <Box size={[0.3, 0.4, 0.015]} position={[0.56, 0.42, -0.18]} color="#3b2d22" />
      <Box size={[0.275, 0.375, 0.015]} position={[0.56, 0.42, -0.178]} color="#f0ebdf" />
      <Cylinder radius={0.08} height={0.004} position={[0.56, 0.45, -0.17]} rotation={[Math.PI / 2, 0, 0]} color="#c8452f" />
    </PathTracedScene>
  ),
};
export default meta;

export const BulbInAShade: StoryObj<Args> = { name: 'Bulb in a shade' };
