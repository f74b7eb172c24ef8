import { useEffect } from 'react';

/** Frees the GPU side of `resource` when it is replaced or unmounted. three uploads it again if StrictMode brings it back. */
export function useDisposal<T extends { dispose(): void }>(resource: T): T {
  useEffect(() => () => resource.dispose(), [resource]);
  return resource;
}
