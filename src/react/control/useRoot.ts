import { type Ref, useImperativeHandle, useInsertionEffect, useLayoutEffect, useState } from 'react';
import { DEFAULT_SETTINGS, mergeSettings, SETTING_NAMES, type Settings } from '../../state/settings';
import { useByValue } from '../values';
import type { Callbacks } from './callbacks';
import type { Controller } from './Controller';
import type { PathTracerHandle } from './handle';
import { errorOf, useProblem } from './useProblem';

/** The props that <PathTracedScene> and <PathTracing> share. */
export interface RootProps extends Partial<Settings>, Callbacks {
  /** Receives the handle that `usePathTracer()` returns. */
  ref?: Ref<PathTracerHandle>;
}

/**
 * Hands a root component's props to its controller, and reports a bad one. `checkOwnProps` throws for those beyond the settings.
 * `taken` turns true if the controller already serves another root.
 */
export function useRoot(name: string, controller: Controller, props: RootProps, checkOwnProps: () => void) {
  const [identity] = useState({});
  const [refusedBy, setRefusedBy] = useState<Controller>();

  // eslint-disable-next-line react-hooks/set-state-in-effect -- a claim can be tried only once the component has committed
  useLayoutEffect(() => setRefusedBy(controller.claim(identity) ? undefined : controller), [controller, identity]);
  // Unlike other effects, this one is not replayed by StrictMode or undone by Suspense, so it marks the real unmount.
  useInsertionEffect(() => () => controller.release(identity), [controller, identity]);

  const given = Object.fromEntries(SETTING_NAMES.map((setting) => [setting, props[setting]]));
  const merge = () => mergeSettings(name, DEFAULT_SETTINGS, given);
  const error = errorOf(merge) ?? errorOf(checkOwnProps);
  const settings = useByValue(error ? undefined : merge());
  const { onProgress, onComplete, onWarning, onError, ref } = props;
  useLayoutEffect(() => controller.configure(identity, { onProgress, onComplete, onWarning, onError }, settings));

  useProblem(controller, error, true);
  useImperativeHandle(ref, () => controller.handle, [controller]);
  return { valid: !error, taken: refusedBy === controller };
}
