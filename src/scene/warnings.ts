import type { Object3D } from 'three';
import type { Warning } from '../state/status';

/** `problem` finishes a sentence that begins with the object's name. */
export type Warn = (code: string, object: Object3D, problem: string) => void;

/** Passes on each kind of warning once for each object. */
export function warnOnce(report: (warning: Warning) => void): Warn {
  const reported = new WeakMap<Object3D, Set<string>>();
  return (code, object, problem) => {
    const codes = reported.get(object) ?? new Set();
    if (codes.has(code)) return;
    reported.set(object, codes.add(code));
    report({ code, object, message: `${object.name ? `${object.type} "${object.name}"` : `An unnamed ${object.type}`} ${problem}` });
  };
}
