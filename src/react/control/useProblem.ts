import { useLayoutEffect } from 'react';
import { type Check, checkValues } from '../../state/checks';
import { useController } from './context';
import type { Controller } from './Controller';
import { type Halts, toError } from './Problems';

/** What `check` throws, if anything. */
export function errorOf(check: () => void): Error | undefined {
  try {
    check();
  } catch (thrown) {
    return toError(thrown);
  }
}

/** Reports `error` for as long as it is given. Throwing it would take the host page down with it. */
export function useProblem(controller: Controller, error: Error | undefined, halts: Halts = false): void {
  useLayoutEffect(() => error && controller.addProblem(error, halts), [controller, error, halts]);
}

/** Reports a scene component's first bad prop. Returns whether all are good; if not, the component should render nothing. */
export function useValidProps(owner: string, props: object, checks: Record<string, Check>): boolean {
  const error = errorOf(() => checkValues(owner, props, checks));
  useProblem(useController(owner), error);
  return !error;
}
