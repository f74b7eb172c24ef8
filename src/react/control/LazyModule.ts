import { useEffect, useState } from 'react';
import type { Controller } from './Controller';
import { toError } from './Problems';
import { useProblem } from './useProblem';

/** Code that is downloaded when first wanted. Unlike React.lazy it never suspends, and a later mount tries a failed download again. */
export class LazyModule<T> {
  value?: T;

  constructor(private readonly download: () => Promise<T>) {}

  async load(): Promise<T> {
    return (this.value ??= await this.download());
  }
}

/** The module, once it is `wanted` and has arrived. A failed download halts the viewer. */
export function useLazyModule<T>(controller: Controller, lazy: LazyModule<T>, wanted = true): T | undefined {
  const [outcome, setOutcome] = useState<{ value?: T; error?: Error }>({ value: lazy.value });
  const missing = wanted && !outcome.value;
  useEffect(() => {
    if (missing) lazy.load().then((value) => setOutcome({ value }), (thrown) => setOutcome({ error: toError(thrown) }));
  }, [lazy, missing]);
  useProblem(controller, outcome.error, true);
  return wanted ? outcome.value : undefined;
}

export const engine = /* @__PURE__ */ new LazyModule(() => import('../../tracer/PathTracer'));
