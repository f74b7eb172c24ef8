import { useSyncExternalStore } from 'react';
import type { Status } from '../state/status';
import { useController } from './control/context';
import type { Controller } from './control/Controller';
import type { PathTracerHandle } from './control/handle';

type Published = ReturnType<Controller['published']['get']>;

/** Re-renders its caller only when the selected part changes. */
export function usePublished<T>({ published }: Controller, select: (value: Published) => T): T {
  const read = () => select(published.get());
  return useSyncExternalStore(published.subscribe, read, read);
}

/** The samples per pixel so far. Re-renders only its caller, a few times a second, and always for the final value. */
export function useSampleCount(): number {
  return usePublished(useController('useSampleCount()'), ({ status }) => status.samples);
}

/** The whole status, a few times a second and at each change of phase. */
export function useRenderStatus(): Status {
  return usePublished(useController('useRenderStatus()'), ({ status }) => status);
}

/** Whether the denoiser is on, and its switch. The `denoise` prop sets it at first and whenever the prop changes. */
export function useDenoise(): [denoise: boolean, setDenoise: (denoise: boolean) => void] {
  const controller = useController('useDenoise()');
  return [usePublished(controller, ({ denoise }) => denoise), controller.setDenoise];
}

/** The viewer's handle. It never changes and never causes a re-render. */
export function usePathTracer(): PathTracerHandle {
  return useController('usePathTracer()').handle;
}
