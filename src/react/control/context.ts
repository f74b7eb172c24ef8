import { context as canvasContext, type RootStore } from '@react-three/fiber';
import { createContext, use } from 'react';
import { Controller } from './Controller';

/** The controller that the hooks below follow. */
export const ControllerContext = createContext<Controller | null>(null);
/** A provider's controller, on offer to the viewer below it. */
export const OfferContext = createContext<Controller | null>(null);

const canvasControllers = new WeakMap<RootStore, Controller>();

/** Hooks may sit beside <PathTracing>, or mount before it, so its controller belongs to the canvas. */
function controllerOf(store: RootStore): Controller {
  const { previousRoot } = store.getState();
  if (previousRoot) return controllerOf(previousRoot);
  const controller = canvasControllers.get(store) ?? new Controller();
  canvasControllers.set(store, controller);
  return controller;
}

/** `user` names the hook or component, for the error. */
export function useController(user: string): Controller {
  const provided = use(ControllerContext);
  if (provided) return provided;
  const store = use(canvasContext);
  if (store) return controllerOf(store);
  throw new Error(
    `${user} must be inside a <PathTracedScene> (as a child or in \`overlay\`) or an R3F <Canvas>. ` +
      'To use the hooks elsewhere, wrap both their component and the viewer in <PathTracerProvider>.',
  );
}
