import type { Meta, StoryObj } from '@storybook/react-vite';
import { type CSSProperties, useState } from 'react';
import { AreaLight, Box, PathTracedScene, Plane, Sky, Sphere } from 'react-path-traced';
import { checker } from './props/textures';
import { frame, parameters, type ViewerArgs, viewerArgs, viewerArgTypes } from './props/viewerControls';

type Args = Omit<ViewerArgs, 'denoise'>;

const tiles = checker('#e4ded2', '#46525e');
const FILL: CSSProperties = { position: 'absolute', inset: 0, width: '100%', height: '100%', margin: 0 };
const LABEL: CSSProperties = { position: 'absolute', top: 12, padding: '4px 10px', borderRadius: 5, background: '#15151acc', color: 'white', font: '14px system-ui' };

function StillLife({ style, ...viewer }: ViewerArgs & { style: CSSProperties }) {
  return (
    <PathTracedScene
      alt={`Glass, metal and plastic on tiles, ${viewer.denoise ? 'denoised' : 'raw'}`}
      camera={{ position: [0.4, 1.9, 5.6], target: [0, 0.5, 0], fov: 26 }}
      controls={false}
      style={style}
      {...viewer}
    >
      <Plane rotation={[-Math.PI / 2, 0, 0.6]}>
        <meshStandardMaterial map={tiles} roughness={0.45} />
      </Plane>
      <Plane position={[0, 0, -1.4]} color="#c98f6f" />
      <Sphere radius={0.5} position={[-1.15, 0.5, 0.1]} finish="glass" />
      <Box size={0.85} position={[0, 0.425, -0.4]} rotation={[0, 0.6, 0]} finish="plastic" color="#24586b" />
      <Sphere radius={0.5} position={[1.15, 0.5, 0.1]} finish="metal" color="#ffd9a0" roughness={0.25} />
      <AreaLight size={[2, 2]} position={[-3, 3.5, 2.5]} target={[0, 0.5, 0]} intensity={12} />
      <Sky bottom={[0.3, 0.27, 0.24]} top={[0.15, 0.2, 0.3]} />
    </PathTracedScene>
  );
}

function Wipe(viewer: Args) {
  const [split, setSplit] = useState(50);
  return (
    <div style={{ ...frame('16 / 10'), position: 'relative', overflow: 'hidden' }}>
      <StillLife {...viewer} denoise={false} style={FILL} />
      <StillLife {...viewer} denoise style={{ ...FILL, clipPath: `inset(0 0 0 ${split}%)` }} />
      <div style={{ ...FILL, left: `${split}%`, width: 2, background: 'white' }} />
      <span style={{ ...LABEL, left: 12 }}>Raw</span>
      <span style={{ ...LABEL, right: 12 }}>Denoised</span>
      <input
        type="range"
        aria-label="Where raw ends and denoised begins"
        step={0.5}
        value={split}
        onChange={(event) => setSplit(event.target.valueAsNumber)}
        style={{ position: 'absolute', inset: 'auto 0 12px', width: '100%', margin: 0, accentColor: 'white' }}
      />
    </div>
  );
}

/** Two viewers take the very same samples, and one denoises them. Drag the slider, and try other counts. */
const meta: Meta<Args> = {
  title: 'Textbook/Raw and denoised',
  parameters: { ...parameters, controls: { exclude: ['denoise'] } },
  args: { ...viewerArgs, samples: 4 },
  argTypes: viewerArgTypes,
  render: (viewer) => <Wipe {...viewer} />,
};
export default meta;

export const RawAndDenoised: StoryObj<Args> = { name: 'Raw and denoised' };
