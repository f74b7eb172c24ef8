import { useEffect, useState } from 'react';
import { type Cost, usePathTracer, useRenderStatus } from 'react-path-traced';

/** Describes the work of the provider's viewer, measured each time its picture is finished. */
export function CostFigures({ describe }: { describe(cost: Cost): string }) {
  const tracer = usePathTracer();
  const isComplete = useRenderStatus().phase === 'complete';
  const [cost, setCost] = useState<Cost>();
  useEffect(() => {
    if (!isComplete) return;
    let isCurrent = true;
    tracer.measureCost().then((measured) => isCurrent && setCost(measured), (error) => isCurrent && console.error(error));
    return () => {
      isCurrent = false;
      setCost(undefined);
    };
  }, [tracer, isComplete]);
  return <span aria-busy={!cost}>{cost ? describe(cost) : 'Counting…'}</span>;
}
