import { Canvas, type CanvasProps, useThree } from '@react-three/fiber';
import { type ReactNode, Suspense, useLayoutEffect } from 'react';
import type { Controller } from '../react/control/Controller';
import { Boundary } from './Boundary';
import { COVER } from './layout';
import { Stage, type StageProps } from './Stage';
import { Surface } from './Surface';

const CANVAS = {
  async gl({ canvas }) {
    const { gl } = new Surface(canvas as HTMLCanvasElement);
    // Making a context and mounting a scene would be a long task together.
    await new Promise((resolve) => setTimeout(resolve));
    return gl;
  },
  // Follows the display; `maxPixels` does the limiting.
  dpr: [0.25, 4],
  // The layout size, which a CSS transform does not change.
  resize: { offsetSize: true, scroll: false, debounce: 0 },
} satisfies CanvasProps;

/** A viewer's R3F root. It and all that it imports are downloaded only when a viewer starts. */
export function Viewport({ covered, children, ...stage }: StageProps & { covered: boolean; children?: ReactNode }) {
  const { controller } = stage;
  return (
    <Canvas {...CANVAS} style={{ ...COVER, zIndex: -1, opacity: covered ? 0 : undefined }}>
      <Stage {...stage} />
      <Content controller={controller}>{children}</Content>
    </Canvas>
  );
}

function Content({ controller, children }: { controller: Controller; children?: ReactNode }) {
  // drei's <Html> loses its content if R3F connects its events after it has mounted.
  const connected = useThree((state) => Boolean(state.events.connected));
  const loading = <Loading controller={controller} />;
  return (
    <Boundary controller={controller} retries>
      <Suspense fallback={loading}>{connected ? children : loading}</Suspense>
    </Boundary>
  );
}

/** Counts suspended children as a load. */
function Loading({ controller }: { controller: Controller }) {
  useLayoutEffect(() => controller.beginLoad(), [controller]);
  return null;
}
