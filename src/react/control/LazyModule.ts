import { useEffect, useState } from 'react';
import { Lazy } from '../../state/Lazy';
import type { Controller } from './Controller';
import { toError } from './Problems';
import { useProblem } from './useProblem';

/** The module, once it is `wanted` and has arrived. Unlike React.lazy it never suspends. A failed download halts the viewer. */
export function useLazyModule<T>(controller: Controller, lazy: Lazy<T>, wanted = true): T | undefined {
  const [outcome, setOutcome] = useState<{ value?: T; error?: Error }>({ value: lazy.value });
  const missing = wanted && !outcome.value;
  useEffect(() => {
    if (missing) lazy.load().then((value) => setOutcome({ value }), (thrown) => setOutcome({ error: toError(thrown) }));
  }, [lazy, missing]);
  useProblem(controller, outcome.error, true);
  return wanted ? outcome.value : undefined;
}

export const engine = /* @__PURE__ */ new Lazy(() => import('../../tracer/engine'));
