import { useSyncExternalStore } from 'react';

const query = () => matchMedia('(prefers-reduced-motion: reduce)');

export const prefersReducedMotion = () => query().matches;

function subscribe(onChange: () => void): () => void {
  const list = query();
  list.addEventListener('change', onChange);
  return () => list.removeEventListener('change', onChange);
}

export const useReducedMotion = () => useSyncExternalStore(subscribe, prefersReducedMotion, () => false);
