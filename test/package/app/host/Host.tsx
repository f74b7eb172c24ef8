import type { ElementType, ReactNode } from 'react';
import * as library from 'react-path-traced';
import * as core from 'react-path-traced/core';

export const used = [library, core];

/** The kind of component that breaks when a package adds its own elements to JSX. */
export function Text({ as: Tag = 'p', children }: { as?: ElementType; children: ReactNode }) {
  return <Tag className="text">{children}</Tag>;
}

// @ts-expect-error The package's types are real, and not `any`.
export const wrong = <library.Model src="/a.glb" materials={{ Fabric: { roughness: 'high' } }} />;
