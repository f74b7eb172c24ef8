import { AreaLight, Box, PathTracedScene, type PathTracedSceneProps, Quad, Sphere } from 'react-path-traced';
import { frame } from './viewerControls';

const QUARTER = Math.PI / 2;
const PLASTER = '#e9e5de';
const STEPS = [0, 1, 2, 3, 4, 5, 6];

export interface RoomProps extends PathTracedSceneProps {
  /** The side of the light, whose power stays the same. */
  lightSize?: number;
  /** Turns the light to the ceiling, so that most of the room is lit indirectly. */
  uplight?: boolean;
}

/** A viewer of the textbook's room: coloured walls that bleed, stairs that cast shadows, and a mirror ball. */
export function Room({ lightSize = 0.8, uplight = false, ...viewer }: RoomProps) {
  return (
    <PathTracedScene
      camera={{ position: [0, 1, 3.8], target: [0, 1, 0], fov: 38 }}
      controls={false}
      background="black"
      noiseTarget={0}
      // Caustics from light paths would blur the comparison of camera paths.
      advanced={{ lightTracing: false }}
      style={frame('1')}
      {...viewer}
    >
      <Quad size={[2, 2]} rotation={[-QUARTER, 0, 0]} color={PLASTER} />
      <Quad size={[2, 2]} position={[0, 2, 0]} rotation={[QUARTER, 0, 0]} color={PLASTER} />
      <Quad size={[2, 2]} position={[0, 1, -1]} color={PLASTER} />
      <Quad size={[2, 2]} position={[-1, 1, 0]} rotation={[0, QUARTER, 0]} color="#e8604c" />
      <Quad size={[2, 2]} position={[1, 1, 0]} rotation={[0, -QUARTER, 0]} color="#3f9fb5" />
      {STEPS.map((step) => (
        <Box key={step} size={[0.3, 0.06, 0.6]} position={[0.75 - 0.265 * step, 0.17 + 0.19 * step, -0.7]} color={PLASTER} />
      ))}
      <Sphere radius={0.32} position={[-0.45, 0.32, 0.2]} color={PLASTER} />
      <Sphere radius={0.22} position={[0.45, 0.22, 0.45]} finish="mirror" color="#f0f0f0" />
      <AreaLight
        size={[lightSize, lightSize]}
        position={[0, uplight ? 1.7 : 1.998, 0.1]}
        rotation={[uplight ? QUARTER : -QUARTER, 0, 0]}
        color="#fff6ea"
        intensity={8.5 / lightSize ** 2}
      />
    </PathTracedScene>
  );
}
