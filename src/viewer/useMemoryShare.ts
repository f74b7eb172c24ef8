import { useFrame } from '@react-three/fiber';
import { useEffect, useRef, useState } from 'react';
import type { Texture } from 'three';
import type { Controller } from '../react/control/Controller';
import { keyOf } from '../react/values';
import { textureSize } from '../scene/textureSize';
import { deviceLimits } from '../state/deviceLimits';
import { type Demand, divide, FULL_SHARE, type Share } from './memoryBudget';
import type { Surface } from './Surface';
import { weigh } from './weigh';

/** A scene is weighed as each load ends, and this often besides. */
const WEIGH_INTERVAL_MS = 500;

const demands = new Map<Surface, Demand>();
let shares: Map<Surface, Share> | undefined;
let budget = 0;

function shareOf(surface: Surface): Share {
  const bytes = surface.shared.budget;
  if (!shares || bytes !== budget) {
    const divided = divide((budget = bytes), [...demands.values()]);
    shares = new Map([...demands.keys()].map((key, i) => [key, divided[i]]));
  }
  return shares.get(surface) ?? FULL_SHARE;
}

const sizesOf = (textures: Texture[]) => textures.map(textureSize).filter(({ width }) => width > 0);

/** A tracer sizes its atlases once, so a new texture limit needs a new tracer. */
const tracerKeyOf = ({ traces, textureSide }: Share) => (traces ? textureSide : null);

/** Keeps a viewer within its part of the page's memory. It must not draw while `isChanging()`. */
export function useMemoryShare(controller: Controller, surface: Surface, near: boolean) {
  const [tracerKey, setTracerKey] = useState(tracerKeyOf(FULL_SHARE));
  const state = useRef({ weighedAt: -Infinity, loadsEnded: 0, wantedKey: tracerKey, liveKey: tracerKey });

  useEffect(() => void (state.current.liveKey = tracerKey), [tracerKey]);
  useEffect(
    () => () => {
      demands.delete(surface);
      shares = undefined;
    },
    [surface],
  );

  useFrame(({ scene }) => {
    const { current } = state;
    const last = demands.get(surface);
    const pixels = surface.wantedPixels;
    const dispensable = !near && !controller.awaited && !controller.capturing;
    const capturePixels = controller.capturing ? deviceLimits().tile ** 2 : 0;
    const due = current.loadsEnded !== controller.loadsEnded || (!dispensable && performance.now() - current.weighedAt > WEIGH_INTERVAL_MS);
    current.loadsEnded = controller.loadsEnded;
    if (due || last?.pixels !== pixels || last.dispensable !== dispensable || last.capturePixels !== capturePixels) {
      current.weighedAt = performance.now();
      const { images, panoramas, triangles } = weigh(scene);
      const demand = { pixels, capturePixels, dispensable, triangles, textures: sizesOf(images), panoramas: sizesOf(panoramas) };
      if (keyOf(demand) !== keyOf(last)) shares = undefined;
      demands.set(surface, demand);
    }

    // A capture would die with its tracer.
    if (controller.capturing && current.liveKey !== null) return;
    const share = shareOf(surface);
    surface.keepWithin(share);
    if (tracerKeyOf(share) === current.wantedKey) return;
    setTracerKey((current.wantedKey = tracerKeyOf(share)));
    // three uploads them again when they are next needed, within the new limit.
    for (const texture of weigh(scene).textures) texture.dispose();
  }, 0.75);

  return { tracerKey, isChanging: () => state.current.wantedKey !== state.current.liveKey };
}
