import { type ReactNode, useState } from 'react';
import { ControllerContext, OfferContext } from './control/context';
import { Controller } from './control/Controller';

export interface PathTracerProviderProps {
  /** One viewer, and any DOM that uses the hooks. */
  children?: ReactNode;
}

/** Lets DOM anywhere below it use the hooks for the one viewer below it. */
export function PathTracerProvider({ children }: PathTracerProviderProps) {
  const [controller] = useState(() => new Controller());
  return (
    <OfferContext value={controller}>
      <ControllerContext value={controller}>{children}</ControllerContext>
    </OfferContext>
  );
}
