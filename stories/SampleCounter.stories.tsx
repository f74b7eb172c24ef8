import type { Meta, StoryObj } from '@storybook/react-vite';
import type { CSSProperties } from 'react';
import { AreaLight, Box, Cone, Cylinder, PathTracedScene, Plane, Sphere } from 'react-path-traced';
import { useDenoise, usePathTracer, useRenderStatus, useSampleCount } from 'react-path-traced';
import { frame, parameters, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

const BAR: CSSProperties = {
  position: 'absolute',
  inset: 'auto 12px 12px',
  display: 'flex',
  flexWrap: 'wrap',
  alignItems: 'center',
  gap: 14,
  padding: '8px 14px',
  borderRadius: 8,
  background: '#15151acc',
  color: 'white',
  accentColor: '#ffb36b',
  font: '14px system-ui, sans-serif',
  fontVariantNumeric: 'tabular-nums',
};
const BUTTON: CSSProperties = { padding: '4px 12px', border: 0, borderRadius: 5, background: '#ffffff26', color: 'inherit', font: 'inherit', cursor: 'pointer' };

function Readout() {
  const samples = useSampleCount();
  const { phase, progress } = useRenderStatus();
  const [denoise, setDenoise] = useDenoise();
  const tracer = usePathTracer();
  return (
    <div style={BAR}>
      <span style={{ minWidth: '6.5em' }}>{samples} samples</span>
      <progress aria-label="Progress" value={progress} style={{ flex: 1 }} />
      <label>
        <input type="checkbox" checked={denoise} onChange={(event) => setDenoise(event.target.checked)} /> Denoise
      </label>
      <button style={BUTTON} onClick={phase === 'paused' ? tracer.resume : tracer.pause}>
        {phase === 'paused' ? 'Resume' : 'Pause'}
      </button>
      <button style={BUTTON} onClick={tracer.restart}>
        Restart
      </button>
    </div>
  );
}

/**
 * The overlay reads `useSampleCount()` and `useRenderStatus()`, and acts through `useDenoise()` and `usePathTracer()`.
 * The picture stops at 16 samples so that there is noise to see: switch the denoiser, and the count stays.
 */
const meta: Meta<ViewerArgs> = {
  title: 'Textbook/Sample counter and denoiser',
  parameters,
  args: { ...viewerArgs, samples: 16 },
  argTypes: viewerArgTypes,
  render: (viewer) => (
    <PathTracedScene
      alt="A still life of solids around a glowing ball"
      camera={{ position: [0.8, 1.7, 6], target: [0, 0.55, 0], fov: 26 }}
      controls={{ minAzimuthAngle: -1.2, maxAzimuthAngle: 1.2, maxPolarAngle: 1.55 }}
      overlay={<Readout />}
      style={frame('16 / 10')}
      {...viewer}
    >
      <Plane rotation={[-Math.PI / 2, 0, 0]} color="#cfc6bb" />
      <Plane position={[0, 0, -1.4]} color="#6f8796" />
      <Cylinder radius={0.42} height={0.8} position={[-1.1, 0.4, -0.1]} color="#d9694a" />
      <Sphere radius={0.34} position={[-1.1, 1.14, -0.1]} finish="metal" color="#ffd9a0" roughness={0.2} />
      <Cone radius={0.5} height={1.55} position={[0.05, 0.775, -0.55]} color="#f0e9dc" />
      <Box size={0.75} position={[1.15, 0.375, 0]} rotation={[0, 0.7, 0]} finish="plastic" color="#24586b" />
      <Sphere radius={0.2} position={[0.05, 0.2, 0.55]} emissive="#ffb36b" emissiveIntensity={7} />
      <AreaLight size={[2, 2]} position={[-3.5, 3.5, 2.5]} target={[0, 0.5, 0]} color="#dfe9ff" intensity={14} />
    </PathTracedScene>
  ),
};
export default meta;

export const SampleCounter: StoryObj<ViewerArgs> = { name: 'Sample counter and denoiser' };
