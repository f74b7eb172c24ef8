import type { Meta, StoryObj } from '@storybook/react-vite';
import { type Advanced, Box, Cone, Cylinder, Environment, type EnvironmentPreset, type Finish, Fog, PathTracedScene, type Settings, ShadowCatcher, Sphere } from 'react-path-traced';
import { choice, frame, lightTracingControl, parameters, range, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

const SHAPES = { sphere: Sphere, box: Box, cylinder: Cylinder, cone: Cone };
const SIZES = { sphere: { radius: 0.6 }, box: { size: 1.2 }, cylinder: { radius: 0.5, height: 1.2 }, cone: { radius: 0.6, height: 1.2 } };

interface Args extends ViewerArgs, Required<Advanced>, Pick<Settings, 'roulette' | 'seed' | 'noiseTarget'> {
  shape: keyof typeof SHAPES;
  finish: Finish;
  color: string;
  roughness: number;
  cloudiness: number;
  preset: EnvironmentPreset;
  rotation: number;
  background: string;
  reflectivity: number;
  fStop: number | 'pinhole';
}

const [subject, stage, sampling] = ['Subject', 'Stage', 'Sampling'].map((category) => ({ table: { category } }));

/** Most of the settings in one place. Try glass with some `cloudiness` for jade, or the `'sunset'` preset for long shadows. The docs page shows the JSX for what you choose. */
const meta: Meta<Args> = {
  title: 'Playground',
  parameters,
  args: {
    shape: 'sphere', finish: 'glass', color: '#c4ede0', roughness: 0, cloudiness: 0,
    preset: 'studio', rotation: 0, background: '#ece6db', reflectivity: 0, fStop: 'pinhole',
    lightSampling: 'mis', lightSamples: 1, sampler: 'sobol', lightTracing: true, roulette: 'throughput', seed: 0, noiseTarget: 0.004,
    ...viewerArgs,
  },
  argTypes: {
    shape: { ...subject, ...choice(Object.keys(SHAPES)) },
    finish: { ...subject, ...choice(['matte', 'plastic', 'metal', 'mirror', 'glass']) },
    color: { ...subject, control: 'color' },
    roughness: { ...subject, if: { arg: 'finish', neq: 'matte' }, ...range(0, 1, 0.01) },
    cloudiness: { ...subject, description: 'The density of a `<Fog>` in the glass.', if: { arg: 'finish', eq: 'glass' }, ...range(0, 20, 0.5) },
    preset: { ...stage, ...choice(['studio', 'soft', 'dramatic', 'daylight', 'sunset']) },
    rotation: { ...stage, description: 'Turns the lighting, in radians.', ...range(0, 6.28, 0.01) },
    background: { ...stage, control: 'color' },
    reflectivity: { ...stage, description: 'Of the unseen floor.', ...range(0, 1, 0.05) },
    fStop: { ...stage, description: 'The scene is metres wide, so it takes a very wide lens to blur it.', ...choice(['pinhole', 0.7, 0.35, 0.18]) },
    lightSampling: { ...sampling, ...choice(['hemisphere', 'bsdf', 'light', 'mis']) },
    lightSamples: { ...sampling, description: 'Shadow rays at each hit.', ...range(1, 64, 1) },
    sampler: { ...sampling, ...choice(['sobol', 'random']) },
    lightTracing: { ...sampling, ...lightTracingControl },
    roulette: { ...sampling, ...choice(['off', 'throughput', 'adrrs', 'ears']) },
    seed: { ...sampling, ...range(0, 99, 1) },
    noiseTarget: { ...sampling, description: 'A region rests once its noise is below this.', ...range(0, 0.03, 0.001) },
    ...viewerArgTypes,
  },
  render: ({ shape, finish, color, roughness, cloudiness, preset, rotation, reflectivity, fStop, lightSampling, lightSamples, sampler, lightTracing, ...viewer }) => {
    const Shape = SHAPES[shape];
    return (
      <PathTracedScene
        alt={`A ${finish} ${shape} among other solids`}
        camera={{ position: [0.6, 2, 6], target: [0, 0.5, 0], fov: 24 }}
        depthOfField={fStop !== 'pinhole' && { fStop, target: [0, 0.6, 0.4] }}
        advanced={{ lightSampling, lightSamples, sampler, lightTracing }}
        style={frame('16 / 10')}
        {...viewer}
      >
        <Environment preset={preset} rotation={rotation} />
        <Shape {...SIZES[shape]} position={[0, 0.6, 0]} rotation={[0, 0.6, 0]} finish={finish} color={color} roughness={roughness}>
          {cloudiness > 0 && <Fog density={cloudiness} color={color} />}
        </Shape>
        <Cone radius={0.45} height={1.3} position={[-1.15, 0.65, -0.9]} color="#d9694a" />
        <Box size={0.7} position={[1.1, 0.35, -0.9]} rotation={[0, 0.9, 0]} finish="plastic" color="#24586b" />
        <Sphere radius={0.22} position={[0.95, 0.22, 0.7]} finish="metal" color="#ffd9a0" />
        <ShadowCatcher reflectivity={reflectivity} />
      </PathTracedScene>
    );
  },
};
export default meta;

export const Playground: StoryObj<Args> = {};
